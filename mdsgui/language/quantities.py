"""The one parser of the amounts and the times that a sentence states."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from mdsgui.documents.cleaning import word_set
from mdsgui.language.english.vocabulary import MONTH, WEEKDAY, any_of
from mdsgui.language.words import STOP_WORDS, folded, terms_of

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {
    word: value for value, word in enumerate(f"{_ONES} sixteen seventeen eighteen nineteen".split())
} | {
    word: 10 * tens
    for tens, word in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
# These are scales only beside a currency. Elsewhere "5m" may be metres.
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9, "t": 1e12, "tn": 1e12}
_CURRENCIES = {
    **dict.fromkeys(["us$", "usd", "dollar", "dollars"], "$"),
    **dict.fromkeys(["gbp", "pound", "pounds"], "£"),
    **dict.fromkeys(["eur", "euro", "euros"], "€"),
}
_CURRENCY_WORD = any_of(" ".join(filter(str.isalpha, _CURRENCIES)))
_MINUS = r"(?<![\w)%])[-−–]"
NUMBER_WORD = any_of(" ".join(sorted(_NUMBERS, key=len, reverse=True)))
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_FIGURE = re.compile(
    r"(?i)(?:\b(?:(?P<least>at least|more than|over|above|upwards of)"
    r"|(?P<most>up to|(?:fewer|less) than|under|at most|as many as)"
    r"|(?P<about>about|around|some|nearly|almost|roughly|approximately|an estimated|close to)) )?"
    rf"(?P<amount>(?P<minus>{_MINUS}|\b(?:minus|negative) )?"
    r"(?P<currency>(?-i:\b[A-Z]{1,2})?[$£€¥₹]|\b(?:USD|GBP|EUR) ?)?"
    r"(?(currency)(?:(?P<inner_minus>[-−])|(?P<bracket>\())?|(?<![\w.,:/])(?<![A-Za-z]-))"
    rf"(?:(?:between (?={_NUMBER} and))?(?P<digits>{_NUMBER})(?:(?:[-–]| to | and )(?P<upper>{_NUMBER}))?"
    rf"|(?P<words>{NUMBER_WORD}(?:-{NUMBER_WORD})?"
    r"|a(?= (?:dozen|hundred|thousand|million|billion)\b))(?! of\b| another))"
    r"(?(bracket)\)?)"
    rf"(?P<scales>(?: {any_of(' '.join(_SCALES))}\b)+"
    rf"| ?{any_of(' '.join(_SHORT_SCALES))}\b(?(currency)|(?:(?<=bn)|(?= {_CURRENCY_WORD}\b))))?"
    rf"(?:(?P<percent> ?%| per ?cent\b)| (?P<currency_word>{_CURRENCY_WORD})\b)?)"
    r"(?![\d:]|st\b|nd\b|rd\b|th\b|(?(words)\w|(?!)))"
)
# A unit's symbol, in which case matters: "mg", "mW", "MW", "°C".
_SYMBOL = re.compile(r" ?(°[CF]?|(?:mc|[nµμmckMGT])?(?:[gmlLtWVB]|Wh|Hz)|lbs?|oz|ft)(?![\w'’])")
# A number in any language: "1 200", "1.200,5", "-3".
_PLAIN_NUMBER = re.compile(
    rf"(?P<minus>{_MINUS})?"
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*)"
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
_PREPOSITIONS = word_set("by to from at for of in on per after before within until since")
_ABOUT = 0.15
_ROUNDED = 0.02  # a round thousand may stand for an amount this near it
_MOST_ROUNDED = 0.08  # "6 million" may stand for an amount this near it
_UNIT_WORDS = 3


class Figure(NamedTuple):
    start: int
    end: int
    value: float
    low: float
    high: float
    unit: str  # "$", "%", "mg", "people", "dead", the stem of its noun, or nothing
    is_measure: bool  # its unit is a currency, a percentage or a symbol, and so means one thing only
    preposition: str  # "rose by 5" is not "rose to 5"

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
            _plain_time(kind, value),
        )
        for found in _TIME.finditer(text)
        for kind, value in found.groupdict().items()
        if value and not (value == "May" and not found.start())
    ]


def _plain_time(kind: str, words: str) -> str:
    """A time in one spelling, so that "Feb" equals "February", and "3 pm" equals "15:00"."""
    if kind != "clock":
        return words.lower()[:3] if "month" in kind else re.sub(r"\W", "", words.lower())
    hour, minute, *_ = [*map(int, re.findall(r"\d+", words)), 0]
    if half := re.search("[ap]", words):
        hour = hour % 12 + 12 * (half[0] == "p")
    return f"{hour}:{minute}"


class Number(NamedTuple):
    start: int
    end: int
    value: float | str  # its digits, if it is no one number, as "1.2.3" is not


def numbers_in(text: str, decimal_mark: str) -> list[Number]:
    """The numbers of a text in any language. In Spanish "1.200" is 1200, and "3,5" is three and a half."""
    thousands = "," if decimal_mark == "." else "."
    numbers = []
    for found in _PLAIN_NUMBER.finditer(text):
        digits = re.sub(rf"\s|[{thousands}](?=\d{{3}}(?!\d))", "", found["digits"]).replace(",", ".")
        signed = f"-{digits}" if found["minus"] else digits
        numbers.append(Number(*found.span(), float(signed) if digits.count(".") < 2 else signed))
    return numbers


def figures_in(text: str) -> Iterator[Figure]:
    times = times_in(text)
    for found in _FIGURE.finditer(text):
        is_time = any(time.start < found.end() and found.start() < time.end for time in times)
        measure, end = _measure(text, found)
        unit = measure or _counted_thing(text, found)
        before = text[: found.start()]
        is_label = any(label.start() < found.start() < label.end() for label in LABEL.finditer(text))
        follows_name = found["digits"] and re.search(r"\w [A-Z]\w* $", before)  # "Boeing 737"
        if not (is_time or is_label or (not unit and (follows_name or found[0].lower() == "one"))):
            word_before = "".join(before.lower().split()[-1:])
            preposition = word_before if word_before in _PREPOSITIONS else ""
            yield Figure(found.start(), end, *_signed(found), unit, bool(measure), preposition)


def in_one_spelling(text: str) -> str:
    """The text with its amounts in one spelling, so that "$5B" and "5 billion dollars" read the same."""

    def spelt(found: re.Match[str]) -> str:
        if found["upper"] or found["bracket"] or text[: found.start()].endswith("("):
            return found[0]
        bound = text[found.start() : found.start("amount")]
        minus = "minus " if _is_negative(found) else ""
        return f"{bound}{minus}{_count(found) * _scale(found):.15g} {_sign_of_unit(found)}".rstrip()

    return _FIGURE.sub(spelt, text)


def has_bare_amount(text: str) -> bool:
    """Whether it has money without a scale such as "million", which a heading above may then give."""
    return any(found["currency"] and not found["scales"] for found in _FIGURE.finditer(text))


def without_amounts(text: str) -> str:
    return _FIGURE.sub(" ", text)


def _is_negative(found: re.Match[str]) -> bool:
    """Accountants write a loss as $(5)."""
    return bool(found["minus"] or found["inner_minus"] or found["bracket"])


def _signed(found: re.Match[str]) -> tuple[float, float, float]:
    value, low, high = _range(found)
    return (-value, -high, -low) if _is_negative(found) else (value, low, high)


def _as_listed(words: str) -> str:
    """The spelling in the tables above. A pattern that ignores case also matches "İ", "ı" and "ſ"."""
    return folded(words.upper())


def _scale(found: re.Match[str]) -> float:
    words = _as_listed(found["scales"] or "").split()
    return math.prod(_SCALES.get(word) or _SHORT_SCALES[word] for word in words)


def _count(found: re.Match[str]) -> float:
    if found["digits"]:
        return float(found["digits"].replace(",", ""))
    return sum(_NUMBERS.get(word, 1) for word in _as_listed(found["words"]).split("-"))


def _range(found: re.Match[str]) -> tuple[float, float, float]:
    scale = _scale(found)
    digits = found["digits"] or ""
    value = _count(found) * scale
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


def _sign_of_unit(found: re.Match[str]) -> str:
    currency = (found["currency"] or found["currency_word"] or "").strip()
    return "%" if found["percent"] else _CURRENCIES.get(currency.lower(), currency)


def _measure(text: str, found: re.Match[str]) -> tuple[str, int]:
    """The figure's currency, percentage or unit symbol, if any, and where the figure ends with it."""
    if sign := _sign_of_unit(found):
        return sign, found.end()
    symbol = _SYMBOL.match(text, found.end())
    return (symbol[1], symbol.end()) if symbol else ("", found.end())


def _counted_thing(text: str, found: re.Match[str]) -> str:
    following = re.match(r"[ -]?((?:[A-Za-z]+ ?){0,3})", text[found.end() :])
    terms = []
    for term in terms_of(following[1] if following else "")[:_UNIT_WORDS]:
        if term in STOP_WORDS and term != "other":
            break
        terms.append(term)
    fate = _fate(text, found)
    if _PEOPLE.intersection(terms) or "other" in terms or (fate and not terms):
        return fate or "people"
    return terms[0] if terms else ""


def _fate(text: str, found: re.Match[str]) -> str:
    """What befell the people counted: "killed 3", "3 were killed", "the death toll rose to 3"."""
    clause_before = re.split(r"[,;]| and ", text[: found.start()])[-1]
    clause_after = re.split(r"[,;]| and ", text[found.end() :])[0]
    for words in (" ".join(clause_before.split()[-2:]), " ".join(clause_after.split()[:5]), clause_before):
        for fate, pattern in _FATES.items():
            if pattern.search(words):
                return fate
    return ""
