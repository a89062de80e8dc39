"""What a cell holds: a figure, a period, or a sign that belongs to the figure beside it."""

import re

CURRENCIES = "$£€¥₹"
_CURRENCY = rf"(?:[A-Z]{{1,2}})?[{CURRENCIES}]"
_MONTH = r"(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)"
_YEAR = re.compile(r"(?<![\d,.$])(?:19|20)\d\d(?![\d%]|[.,]\d)")
_NUMERIC_PERIOD = re.compile(
    r"(?:(?:19|20)\d\d(?: ?[-–—/] ?\d{2,4}){0,2}|\d\d?([/.-])\d\d?\1\d{2,4})\+?(?: ?(?:\(\d\)|\*),?)*:?"
)
_FIGURE = re.compile(
    r"[\W\d]*\d[\W\d]*(?:x|bps?|pts?|pp|\([a-z]\))?"
    rf"|[(+−-]*{_CURRENCY} ?\(?\d[\d.,]* ?(?:[A-Za-z]{{1,8}}\)?)?"
    r"|\d+\.\d+ [a-z]+"
    rf"|(?:{_CURRENCY} ?)?[-–—−][-–— ]*%?"
)
_THOUSANDS = re.compile(rf"(?<![\d,.])[{CURRENCIES}'’(] ?000\b")
_PLAIN_NUMBER = re.compile(r"[<>]? ?\d{1,3}(?: ?[-–] ?\d{1,3})?\+?[ *†]*|\(\d\)")
_SIGN_BEFORE = re.compile(rf"\(?{_CURRENCY} ?\(?|\(")
_SIGN_AFTER = re.compile(r"\)? ?%\)?|\)|bps?|pts?")
_NAMES_TIME = re.compile(
    rf"(?i)(?:(?:for|the|as|of|at|fiscal|financial|calendar|ended|ending|end|and|to|on|three|six|nine|twelve"
    rf"|(?:year|quarter|month|week|period)s?|{_MONTH}[a-z]*|fy\d*|\d+)\b[\W]*)+"
)
_LONGEST = 60  # characters; nothing longer is a figure or a period


def is_figure(text: str) -> bool:
    """Whether a cell is a figure. A dash for nil is, and a year or date is not, since it may be a head."""
    if len(text) > _LONGEST or not _FIGURE.fullmatch(text):
        return False
    return not (_NUMERIC_PERIOD.fullmatch(text) or _THOUSANDS.search(text))


def is_plain_number(text: str) -> bool:
    """Whether it is a small number that may name a column: a model, a level or a band of ages."""
    return bool(_PLAIN_NUMBER.fullmatch(text))


def years_in(text: str) -> frozenset[str]:
    return frozenset(_YEAR.findall(text))


def names_time(text: str) -> bool:
    """Whether it says when and nothing else: "2023", "Year ended May 31,"."""
    return len(text) <= _LONGEST and not is_figure(text) and bool(_NAMES_TIME.fullmatch(text))


def is_dated_period(text: str) -> bool:
    """Whether it says when and nothing else, and has a year."""
    return bool(years_in(text)) and names_time(text)


def belong_together(before: str, after: str) -> bool:
    """Whether two cells are a figure and its sign. Accounts set signs apart, so that digits line up."""
    if _SIGN_BEFORE.fullmatch(before):
        return is_figure(after) or after.isdecimal()
    return bool(_SIGN_AFTER.fullmatch(after)) and is_figure(before) and not before.endswith("%")


def joined(before: str, after: str) -> str:
    return before + after if after[0] in ",)%" or before.endswith("(") else f"{before} {after}"
