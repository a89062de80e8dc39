"""Date ranges, as they are typed and as documents fall into them."""

import calendar
import datetime
import re

from mdsgui.documents.document import Document
from mdsgui.documents.structure.dates import MONTH, find_date
from mdsgui.summary.settings import Scope
from mdsgui.support.errors import MdsguiError

Period = tuple[datetime.date, datetime.date]  # its first and its last day


def period_of(stated: str) -> Period:
    """The first and last day of "2019", "2019-02" or "2019-02-04"."""
    year, month, day = [*map(int, stated.split("-")), None, None][:3]
    assert year is not None
    last_month = 12 if month is None else month
    first = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    return first, datetime.date(year, last_month, day or calendar.monthrange(year, last_month)[1])


def typed_period(text: str) -> Period:
    text = text.strip()
    found = re.fullmatch(rf"({MONTH}),? (\d{{4}})", text)
    if found and (first := find_date(f"1 {found[1]} {found[2]}")):
        return period_of(f"{first.year}-{first.month}")
    try:
        if re.fullmatch(r"\d{4}(?:-\d\d?){0,2}", text):
            return period_of(text)
    except ValueError:
        raise MdsguiError(f"There is no such date as {text}.") from None
    if day := find_date(text):
        return day, day
    if readings := [str(day) for order in (True, False) if (day := find_date(text, order))]:
        raise MdsguiError(f"The date {text} is ambiguous. Write {' or '.join(readings)}.")
    raise MdsguiError(f"“{text}” is not a date. Write it as 2019-02-04, 2019-02 or 2019.")


def typed_range(
    since: str | datetime.date | None, until: str | datetime.date | None
) -> dict[str, datetime.date | None]:
    """A typed range as the fields of a scope. A month or a year counts whole."""
    first = typed_period(str(since))[0] if since else None
    last = typed_period(str(until))[1] if until else None
    if first and last and first > last:
        raise MdsguiError(f"The range begins ({first}) after it ends ({last}).")
    return {"since": first, "until": last}


def overlaps(stated: str, scope: Scope) -> bool:
    first, last = period_of(stated)
    return (scope.since or last) <= last and first <= (scope.until or first)


def is_in_range(document: Document, scope: Scope) -> bool:
    if not (scope.since or scope.until):
        return True
    return overlaps(document.stated_date, scope) if document.stated_date else scope.with_undated
