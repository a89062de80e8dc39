"""Dates as documents write them. One that could be read in two ways (01/02/2024) is left unread."""

import datetime
import re
from collections.abc import Sequence

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAY_NAME = f"(?:{'|'.join(WEEKDAY_NAMES)})"
_MONTHS = [name[:3].lower() for name in MONTH_NAMES]
MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:{MONTH} {DAY},? \d{{4}}|{DAY}(?: of |[ -]){MONTH},?[ -]\d{{4}}"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
)
_DATE = re.compile(rf"(?<!\d){DATE}(?!\d)")
_NUMERIC = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d{4}")

_REAL_YEARS = range(1000, 3000)  # programs write 0001 or 9999 for no date
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)


def find_date(text: str, day_first: bool | None = None) -> datetime.date | None:
    if not (found := _DATE.search(text)):
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
    if name := re.search(MONTH, found[0]):
        day, year = numbers
        month = _MONTHS.index(name[0][:3].lower()) + 1
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        first, second, year = numbers
        if first == second or max(first, second) > 12:  # it can be read in only one way
            day_first = first > second
        if day_first is None:
            return None
        day = first if day_first else second
        month = second if day_first else first
    try:
        return datetime.date(year, month, day) if year in _REAL_YEARS else None
    except ValueError:
        return None


def written_day(day: datetime.date, parts: int = 3) -> str:
    """A day in English, whatever the locale. Two `parts` give its month and year, and one its year."""
    return " ".join([str(day.day), MONTH_NAMES[day.month - 1], str(day.year)][-parts:])


def column_dates(cells: Sequence[str]) -> list[datetime.date | None]:
    """Each cell's date. One 25/03/2024 tells how to read all, and numbers are Excel's or Unix time."""
    pairs = [(int(found[1]), int(found[2])) for cell in cells if (found := _NUMERIC.match(cell.strip()))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    return [(find_date(cell, day_first) or _counted_date(cell.strip())) if cell else None for cell in cells]


def _counted_date(cell: str) -> datetime.date | None:
    if found := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", cell):
        return _EXCEL_EPOCH + datetime.timedelta(days=int(found[1]))
    if found := re.fullmatch(r"([12]\d{9})(?:\d{3}|\.\d+)?", cell):
        return _UNIX_EPOCH + datetime.timedelta(seconds=int(found[1]))
    return find_date(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", cell))
