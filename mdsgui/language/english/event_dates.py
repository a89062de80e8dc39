"""The date of the event that a sentence tells of, where that is certain."""

import datetime
import re

from mdsgui.documents.structure.dates import DATE, DAY, MONTH, WEEKDAY_NAME, WEEKDAY_NAMES, find_date
from mdsgui.language.english.vocabulary import any_of, whole_words

_TIME = re.compile(
    rf"(?<![\w-])(?:(?:{WEEKDAY_NAME},? )?(?P<full>{DATE})"
    rf"|(?P<month>(?=[A-Z]){MONTH},? (?:of )?\d{{4}})"
    rf"|(?:{WEEKDAY_NAME},? )?(?P<day>(?=[A-Z]){MONTH} {DAY}"
    rf"|{DAY} (?:of )?(?=[A-Z]){MONTH})"
    rf"|(?P<weekday>{WEEKDAY_NAME})|(?P<near>[Yy]esterday|[Tt]oday|[Tt]omorrow)"
    r"|(?P<last>[Ll]ast (?:year|month))"
    r"|(?<=[Ii]n )(?P<year>(?:1[6-9]|20)\d\d)"
    r"|(?:last|next|this) week(?:end)?|(?:days|weeks|months|years) (?:ago|later|earlier))(?![\w-])"
)
# After these, a date bounds, compares or names something, and is not when the sentence's event happened.
_BOUNDS = any_of(
    """since until till by before after from of to than between and or through for the a its their our as
    at dated ended ending every each last next that this previous following black good easter palm usa"""
)
_NOT_WHEN = re.compile(rf"(?i)\b{_BOUNDS} (?:on |in )?$")
_NAMES_SOMETHING = re.compile(
    r"['’]s\b| (?:Times|Telegraph|Show|Herald|Mirror|programme)\b| ?(?:[-–]|to|and|through) ?\d"
)
_FUTURE = re.compile(r"\b(?:will|shall|(?:is|are) (?:due |set |expected |scheduled |going )?to)\b")
_UNCERTAIN = re.compile(
    r"\b(?:would|could|might|may|if|had been|(?:was|were) (?:due|set|expected|scheduled|to))\b"
)
_PAST = whole_words(
    r"""\w{2,}ed was were said took won lost began struck hit met left made gave found held told fell rose
    came went broke"""
)
_NOWADAYS = re.compile(r"(?i)\btoday,? (?:are|is|remains?)\b|\b(?:still|even) today\b")
_COMPARES = whole_words("versus compared than fiscal up_from down_from")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_SURE_DAYS = 150  # a day without its year is taken to be this near its document
_QUOTED = re.compile(r'["“][^"”]*(?:["”]|$)')


def event_date(text: str, written: datetime.date | None) -> str | None:
    """As "2019-02-04", "2019-02" or "2019". `written` is its document's day, if that is known."""
    found = list(_TIME.finditer(text))
    if len(found) != 1 or not (kind := found[0].lastgroup):
        return None
    [time] = found
    if _NOT_WHEN.search(text[: time.start()][-30:]) or _NAMES_SOMETHING.match(text, time.end()):
        return None
    words = time[kind]
    if kind in ("full", "month"):
        day = find_date(words if kind == "full" else f"1 {words.replace(' of', '')}")
        return str(day)[: 10 if kind == "full" else 7] if day else None
    if kind == "year":
        return words if time.start() == len("In ") else None  # elsewhere it mostly dates an aside
    # A quotation was spoken on another day than it was printed.
    if not written or any(quoted.start() < time.start() < quoted.end() for quoted in _QUOTED.finditer(text)):
        return None
    if kind == "last" and _COMPARES.search(text):
        return None
    if kind == "last":
        month_before = written.replace(day=1) - datetime.timedelta(days=1)
        return str(written.year - 1) if words.endswith("year") else str(month_before)[:7]
    day = _relative_day(kind, words, text, written)
    return str(day) if day else None


def _relative_day(kind: str, words: str, text: str, written: datetime.date) -> datetime.date | None:
    is_past, is_future = bool(_PAST.search(_FUTURE.split(text)[0])), bool(_FUTURE.search(text))
    if kind == "near":
        means_nowadays = words.lower() == "today" and (not (is_past or is_future) or _NOWADAYS.search(text))
        return None if means_nowadays else written + datetime.timedelta(days=_NEAR_DAYS[words.lower()])
    if kind == "day":
        days = (find_date(f"{words} {year}") for year in range(written.year - 1, written.year + 2))
        near = next((day for day in days if day and abs((day - written).days) <= _SURE_DAYS), None)
        return None if near and near > written and not is_future else near
    back = (written.weekday() - WEEKDAY_NAMES.index(words)) % 7
    if is_past == is_future or _UNCERTAIN.search(text) or (is_future and not back):
        return None
    return written - datetime.timedelta(days=back - 7 * is_future)
