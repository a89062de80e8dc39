"""The amounts and the times that a sentence states."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from mdsgui.language.english.vocabulary import MONTH, WEEKDAY, any_of
from mdsgui.language.words import STOP_WORDS, terms_of

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {
    word: value for value, word in enumerate(f"{_ONES} sixteen seventeen eighteen nineteen".split())
} | {
    word: 10 * tens
    for tens, word in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 1e3,
    "k": 1e3,
    "million": 1e6,
    "m": 1e6,
    "billion": 1e9,
    "bn": 1e9,
    "trillion": 1e12,
}
_CURRENCIES = {"$": "$", "dollar": "$", "£": "£", "pound": "£", "€": "€", "euro": "€"}
_WORD = any_of(" ".join(sorted(_NUMBERS, key=len, reverse=True)))
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_FIGURE = re.compile(
    r"(?i)(?:\b(?:(?P<least>at least|more than|over|above|upwards of)"
    r"|(?P<most>up to|(?:fewer|less) than|under|at most|as many as)"
    r"|(?P<about>about|around|some|nearly|almost|roughly|approximately|an estimated|close to)) )?"
    r"(?:US)?(?P<sign>[$£€])?(?<![\w.,:/])(?<![A-Za-z]-)"
    rf"(?:(?:between (?={_NUMBER} and))?(?P<digits>{_NUMBER})(?:(?:[-–]| to | and )(?P<upper>{_NUMBER}))?"
    rf"|(?P<words>{_WORD}(?:-{_WORD})?|a(?= (?:dozen|hundred|thousand|million|billion)\b))(?! of\b| another))"
    r"(?P<scales>(?: (?:dozen|hundred|thousand|million|billion|trillion)\b)+|(?(sign)(?:m|bn|k)\b|(?!)))?"
    r"(?P<percent> ?%| per ?cent\b)?(?![\d:]|st\b|nd\b|rd\b|th\b|(?(words)\w|(?!)))"
)
_TIME = re.compile(
    rf"\b(?:(?P<weekday>{WEEKDAY})|(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>{MONTH})"
    rf"|(?P<month_first>{MONTH})(?: (?P<day_last>\d\d?)(?:st|nd|rd|th)?\b)?"
    r"|(?<![$£€\d,.])(?P<year>1[5-9]\d\d|20\d\d)\b(?!,\d| (?:people|workers|tonnes|homes|jobs))"
    r"|(?P<quarter>(?:first|second|third|fourth)[ -](?:quarter|half)|Q[1-4])"
    r"|(?P<relative>(?:last|this|next) (?:year|month|week))"
    r"|(?P<clock>\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d))"
)
# A number that names a thing, and counts nothing.
LABEL = re.compile(
    r"(?i)\b(?:stage|round|phase|flight|route|line|gate|room|berth|pier|platform|ward|site|unit|case|item"
    r"|clause"
    r"|section|chapter|page|version|order|invoice|ticket|number|no\.) \d+(?:\.\d+)*\b(?![,%]\d*\w)"
)
_PEOPLE = frozenset(
    terms_of(
        """people persons others workers employees staff jobs men women passengers civilians residents
        victims lives dead deaths fatalities injuries injured killed died wounded hurt missing crew"""
    )
)
_FATES = {
    "dead": re.compile(r"(?i)\b(?:kill\w*|die[sd]|dead|deaths?|fatalit\w+|lives|perished|bodies)\b"),
    "hurt": re.compile(r"(?i)\b(?:injur\w+|wound\w+|hurt|hospitali\w+)\b"),
    "missing": re.compile(r"(?i)\bmissing\b"),
}
_ABOUT = 0.15
_ROUNDED = 0.02  # a round thousand may stand for an amount this near it
_MOST_ROUNDED = 0.08  # and "6 million" for one this near
_UNIT_WORDS = 3


class Figure(NamedTuple):
    start: int
    end: int
    value: float
    low: float
    high: float
    unit: str  # "$", "%", "people", "dead", the stem of its noun, or nothing

    def allows(self, other: "Figure") -> bool:
        return self.low <= other.value <= self.high or other.low <= self.value <= other.high


class Time(NamedTuple):
    start: int
    end: int
    kind: str
    value: str


def times_in(text: str) -> list[Time]:
    """A day and its month are two times in one place, so that "in June" agrees with "on 14 June"."""
    return [
        Time(
            *found.span(),
            kind.partition("_")[0],
            value.lower()[:3] if "month" in kind else re.sub(r"\W", "", value.lower()),
        )
        for found in _TIME.finditer(text)
        for kind, value in found.groupdict().items()
        if value and not (value == "May" and not found.start())
    ]


def figures_in(text: str) -> Iterator[Figure]:
    times = times_in(text)
    for found in _FIGURE.finditer(text):
        is_time = any(time.start < found.end() and found.start() < time.end for time in times)
        unit = _unit(text, found)
        is_label = any(label.start() < found.start() < label.end() for label in LABEL.finditer(text))
        follows_name = found["digits"] and re.search(r"\w [A-Z]\w* $", text[: found.start()])  # "Boeing 737"
        if not (is_time or is_label or (not unit and (follows_name or found[0].lower() == "one"))):
            yield Figure(*found.span(), *_range(found), unit)


def _range(found: re.Match[str]) -> tuple[float, float, float]:
    scale = math.prod(_SCALES[word] for word in (found["scales"] or "").lower().split())
    digits = (found["digits"] or "").replace(",", "")
    count = (
        float(digits) if digits else sum(_NUMBERS.get(word, 1) for word in found["words"].lower().split("-"))
    )
    value = count * scale
    if found["upper"]:
        upper = float(found["upper"].replace(",", "")) * scale
        is_range = upper > value and (" and " not in found[0] or "between" in found[0].lower())
        if is_range and not re.search(r"(?i)from $", found.string[: found.start()]):
            return value, value, upper
        return upper, upper, upper  # "from 4 to 6" ends at 6
    if found["least"] or found["most"]:
        return (value, value, math.inf) if found["least"] else (value, 0, value)
    if found["about"]:
        margin = _ABOUT * value
    elif scale > _SCALES["thousand"] or "." in digits:
        margin = min(scale * 0.1 ** len(digits.partition(".")[2]) / 2, _MOST_ROUNDED * value)
    else:
        margin = _ROUNDED * value if value % _SCALES["thousand"] == 0 else 0
    return value, value - margin, value + margin


def _unit(text: str, found: re.Match[str]) -> str:
    if found["percent"] or found["sign"]:
        return found["sign"] or "%"
    following = re.match(r"[ -]?((?:[A-Za-z]+ ?){0,3})", text[found.end() :])
    terms = []
    for term in terms_of(following[1] if following else "")[:_UNIT_WORDS]:
        if term in STOP_WORDS and term != "other":
            break
        terms.append(term)
    if terms and terms[0] in _CURRENCIES:
        return _CURRENCIES[terms[0]]
    fate = _fate(text, found)
    if _PEOPLE.intersection(terms) or "other" in terms or (fate and not terms):
        return fate or "people"
    return terms[0] if terms else ""


def _fate(text: str, found: re.Match[str]) -> str:
    """What befell them: "killed 3", "3 were killed", "the death toll rose to 3"."""
    clause_before = re.split(r"[,;]| and ", text[: found.start()])[-1]
    clause_after = re.split(r"[,;]| and ", text[found.end() :])[0]
    for words in (" ".join(clause_before.split()[-2:]), " ".join(clause_after.split()[:5]), clause_before):
        for fate, pattern in _FATES.items():
            if pattern.search(words):
                return fate
    return ""
