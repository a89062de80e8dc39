"""The date of the event that a sentence tells of, where that is certain."""

import datetime
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from mdsgui.documents.structure.dates import DATE, DAY, MONTH, WEEKDAY_NAME, WEEKDAY_NAMES, find_date
from mdsgui.language.english.tense import Tense, tense_at, verb_of
from mdsgui.language.english.vocabulary import any_of, whole_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_YEAR = r"(?:1\d|20)\d\d"
_PERIOD = r"(?:day|week(?:end)?|month|year|decade|century|spring|summer|autumn|fall|winter)"
_TIME = re.compile(
    rf"(?<![\w-])(?:(?:{WEEKDAY_NAME},? )?(?P<full>{DATE})"
    rf"|(?P<month>(?=[A-Z]){MONTH},? (?:of )?\d{{4}})"
    rf"|(?:(?P<its_weekday>{WEEKDAY_NAME}),? )?(?P<day>(?:(?=[A-Z]){MONTH} {DAY}"
    rf"|{DAY} (?:of )?(?=[A-Z]){MONTH})(?:,? (?:of )?(?P<its_year>last|this|next) year)?)"
    rf"|(?P<weekday>{WEEKDAY_NAME})|(?P<near>[Yy]esterday|[Tt]oday|[Tt]omorrow)"
    r"|(?P<last>[Ll]ast (?:year|month))"
    rf"|(?<=[Ii]n )(?P<year>{_YEAR})"
    # These place nothing, but a date beside one may be counted from it.
    rf"|(?i:(?:last|next|that|following|previous|same|every|each) {_PERIOD}|this week(?:end)?"
    rf"|{_PERIOD}s? (?:ago|later|earlier)))(?![\w-])"
)
_NAMED_YEAR = re.compile(rf"(?<![\w$£€.,]){_YEAR}(?![.,]?\d)")
# After these, a date bounds, compares or names something, and is not when the sentence's event happened.
_BOUNDS = any_of(
    """since until till by before after from of to than between and or through for the a its their our as
    at dated ended ending every each last next that this previous following black good easter palm usa"""
)
_NOT_WHEN = re.compile(rf"(?i)\b{_BOUNDS} (?:on |in )?$")
_NAMES_SOMETHING = re.compile(
    r"['’]s\b| (?:Times|Telegraph|Show|Herald|Mirror|programme)\b| ?(?:[-–]|to|and|through) ?\d"
)
_COMPARES = whole_words("versus compared than fiscal up_from down_from")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_NEAR_YEARS = {"last": -1, "this": 0, "next": 1}
_SURE_DAYS = 150  # a day without its year is taken to be this near its document
_QUOTED = re.compile(r'["“][^"”]*(?:["”]|$)')


def event_date(
    text: str, written: datetime.date | None, parse: Callable[[str], "Doc | None"], setting: str = ""
) -> str | None:
    """The date of the sentence's event, as "2019-02-04", "2019-02" or "2019".

    `written` is its document's day, if that is known. `parse` gives nothing where there is no parser.
    `setting` is the text that leads up to the sentence, which may have moved the story to another year.
    """
    found = list(_TIME.finditer(text))
    if len(found) != 1 or not (kind := found[0].lastgroup):
        return None
    [time] = found
    if _NOT_WHEN.search(text[: time.start()][-30:]) or _NAMES_SOMETHING.match(text, time.end()):
        return None
    if kind == "year" and time.start() != len("In "):  # elsewhere it mostly dates an aside
        return None
    is_stated = kind in ("full", "month", "year")
    if not is_stated and (not written or _is_quoted(time)):
        return None
    parsed = parse(text)
    phrase = parsed.char_span(*time.span(), alignment_mode="expand") if parsed else None
    if _may_count_something(time, phrase):
        return None
    if is_stated or not written:
        return _stated_date(kind, time[kind])
    if kind == "last":
        return _last_period(time, written) if phrase and verb_of(phrase) else None
    tense = tense_at(phrase) if phrase else None
    if kind == "near":
        day = _near_day(time[kind].lower(), written, tense)
    elif time["its_year"]:
        day = _day_in(time, written.year + _NEAR_YEARS[time["its_year"]])
    elif tense and set(_NAMED_YEAR.findall(f"{setting} {text}")) <= {str(written.year)}:
        day = _nearest_day(time, written, tense) if kind == "day" else _weekday(time[kind], written, tense)
    else:
        day = None
    return str(day) if day else None


def _is_quoted(time: re.Match[str]) -> bool:
    """A quotation was spoken on another day than it was printed."""
    return any(quoted.start() < time.start() < quoted.end() for quoted in _QUOTED.finditer(time.string))


def _may_count_something(time: re.Match[str], phrase: "Span | None") -> bool:
    """Whether the year may be a count, as in "In 2000 cases" or "On 3 May 2000 people marched"."""
    if not re.match(r"\d \w", time.string[time.end() - 1 :]):
        return False
    if not phrase:
        return True
    after = phrase.doc[phrase.end :]
    head = next((token for token in after if not token.tag_.startswith(("JJ", "VBN", "VBG"))), after[0])
    return head.tag_ in ("NN", "NNS") or after[0].lower_ == "of"


def _stated_date(kind: str, words: str) -> str | None:
    if kind == "year":
        return words
    day = find_date(words if kind == "full" else f"1 {words.replace(' of', '')}")
    return str(day)[: 10 if kind == "full" else 7] if day else None


def _last_period(time: re.Match[str], written: datetime.date) -> str | None:
    if _COMPARES.search(time.string):
        return None
    month_before = written.replace(day=1) - datetime.timedelta(days=1)
    return str(written.year - 1) if time[0].endswith("year") else str(month_before)[:7]


def _near_day(word: str, written: datetime.date, tense: Tense | None) -> datetime.date | None:
    may_mean_nowadays = word == "today" and not tense
    return None if may_mean_nowadays else written + datetime.timedelta(days=_NEAR_DAYS[word])


def _day_in(time: re.Match[str], year: int) -> datetime.date | None:
    """The named day in that year, or None if it does not fall on the weekday that is named with it."""
    day_and_month = re.sub(r",? (?:of )?\w+ year$", "", time["day"])
    day = find_date(f"{day_and_month} {year}")
    return day if day and time["its_weekday"] in (None, WEEKDAY_NAMES[day.weekday()]) else None


def _nearest_day(time: re.Match[str], written: datetime.date, tense: Tense) -> datetime.date | None:
    days = filter(None, (_day_in(time, year) for year in (written.year, written.year + tense)))
    return next((day for day in days if 0 <= (day - written).days * tense <= _SURE_DAYS), None)


def _weekday(name: str, written: datetime.date, tense: Tense) -> datetime.date | None:
    distance = (WEEKDAY_NAMES.index(name) - written.weekday()) * tense % 7
    if tense is Tense.FUTURE and not distance:  # later today, or in a week
        return None
    return written + datetime.timedelta(days=distance * tense)
