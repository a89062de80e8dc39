"""The years, quarters and months that some words name, and how two periods stand to each other."""

import re
from collections import defaultdict
from functools import lru_cache

from mdsgui.documents.structure.dates import MONTH, MONTH_NAMES, find_date
from mdsgui.language.quantities import times_in

YEAR = r"(?:19[5-9]\d|20[0-4]\d)"
_QUARTER = r"(?:[QH][1-4]|(?i:(?:first|second|third|fourth)[ -](?:quarter|half)))"
# A period as a title, a file's name or a question writes it.
PERIOD = re.compile(
    rf"(?<![^\W_])(?:(?:{_QUARTER}|{MONTH}),? (?:of )?)?"
    rf"(?:(?i:FY) ?(?:20)?\d\d|{YEAR}(?:[-/–]\d\d(?![-/\d]))?)"
    rf"(?: {_QUARTER})?(?![^\W_])"
)
_SHORT_YEAR = re.compile(r"(?i)\bFY ?(?:20)?(?=\d\d\b)")
_SPLIT_YEAR = re.compile(r"\b(\d\d)(\d\d)[-/–](\d\d)\b(?![-/])")
_QUARTERS = {
    f"{place}quarter": f"q{number}" for number, place in enumerate(["first", "second", "third", "fourth"], 1)
}
_LAST_MONTHS = {
    **{name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)},
    **{f"q{number}": 3 * number for number in range(1, 5)},
}
_REMEMBERED = 20_000


def times_by_kind(text: str) -> defaultdict[str, set[str]]:
    """The text's years, quarters and months, each in one spelling."""
    times = defaultdict[str, set[str]](set)
    for each in times_in(_SHORT_YEAR.sub(" 20", f" {text}")):
        if each.kind in ("year", "quarter", "month"):
            times[each.kind].add(_QUARTERS.get(each.value, each.value))
    for century, first, second in _SPLIT_YEAR.findall(text):
        if int(second) == int(first) + 1:
            times["year"].add(century + second)
    return times


def years_in(text: str) -> list[int]:
    return sorted(map(int, times_by_kind(text)["year"]))


@lru_cache(maxsize=_REMEMBERED)
def end_of(period: str) -> tuple[int, ...]:
    """The period's last year, month and day, for putting periods in order. Empty if it names no year."""
    if day := find_date(period):
        return day.year, day.month, day.day
    times = times_by_kind(period)
    month = max((_LAST_MONTHS.get(each, 12) for each in times["month"] or times["quarter"]), default=12)
    return (max(map(int, times["year"])), month, 31) if times["year"] else ()
