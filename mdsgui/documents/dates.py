"""Dates as documents write them. One that could be read in two ways (01/02/2024) is left unread."""

import datetime
import re

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:{MONTH} {_DAY},? \d{{4}}|{_DAY}(?: of |[ -]){MONTH},?[ -]\d{{4}}"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})"
)
_DATE = re.compile(rf"(?<!\d){DATE}(?!\d)")


def find_date(text: str) -> datetime.date | None:
    if not (found := _DATE.search(text)):
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
    if name := re.search(MONTH, found[0]):
        (day, year), month = numbers, _MONTHS.index(name[0][:3].lower()) + 1
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        (month, day), year = sorted(numbers[:2]), numbers[2]
        if month != day <= 12:
            return None
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None
