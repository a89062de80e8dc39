"""A document's title and date: from its text first, then from its name, then from its properties."""

import datetime
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block, Content
from mdsgui.documents.document import PROSE, Kind
from mdsgui.documents.structure.block_kinds import FRONT_BLOCKS
from mdsgui.documents.structure.date_labels import is_other_label, labels_own_date, names_other_event
from mdsgui.documents.structure.dates import DATE, MONTH, find_date
from mdsgui.documents.structure.furniture import WEEKDAY
from mdsgui.documents.structure.headings import UNSTYLED_LEVEL, is_division

_COVER_BLOCKS = 40
_LABEL_WORDS = 3  # more words are a headline, in which "closes" or "deadline" labels nothing
_SUBJECT = re.compile(r"(?i:subject|re|title): (.*)")
# What stands at the top of many documents, and so tells none from another.
_NO_TITLE = re.compile(
    r"(?i)\W*(?:united states(?: of america| .*court\b.*| securities.*)?|securities and exchange commission"
    r"|washington, d\.?c\..*|(?:strictly )?(?:private (?:and|&) )?confidential|draft|memo(?:randum)?"
    r"|(?:press|news|media) release|for immediate release|(?:table of )?contents|abstract|untitled.*"
    r"|.*\b(?:navigation|menu|accessibility links)|(?:word |powerpoint )?(?:document|presentation)\d*"
    r"|slide \d+|microsoft word - .*|.*\.(?:docx?|pdf|jpe?g|tiff?|png|indd|dvi|rtf)|[\d\W]+)\W*"
)
_MONTH_AND_YEAR = rf"(?P<month>{MONTH}),? (?P<year>\d{{4}})"
# "Plan for March 2027" is about a date, and "Minutes, 4 March 2019" has one.
_IN_HEADING = re.compile(
    rf"(?:^|[,:(–—-] ?|\b(?:of|held on|dated|[Rr]eport|[Mm]inutes) )(?:{DATE}|{_MONTH_AND_YEAR})\)?$"
)
_DATE_START = re.compile(rf"{WEEKDAY}?(?:{DATE}|{_MONTH_AND_YEAR})")
_YEAR = r"(?P<year>19[5-9]\d|20[0-4]\d)"
_IN_NAME = [
    re.compile(rf"(?<!\d){_YEAR}(?P<gap>[-. ]?)(?P<month>0[1-9]|1[0-2])(?P=gap)(?P<day>[0-3]\d)(?!\d)"),
    re.compile(rf"(?<![^\W\d])(?P<month>{MONTH})[- ]{_YEAR}(?!\d)"),
    re.compile(rf"(?<!\d){_YEAR}-(?P<month>0[1-9]|1[0-2])(?![\d-])"),
    re.compile(rf"(?<=[^\W\d][- ]){_YEAR}(?![\d-]\d|\w)|^{_YEAR.replace('year', 'first')}(?=[- ][^\W\d])"),
]


class Dating(NamedTuple):
    first_day: datetime.date | None = None
    stated: str = ""
    is_by_name: bool = False


def find_title(content: Content, blocks: Sequence[Block]) -> tuple[str, int]:
    """The title, and the number of the block that it is, or -1."""
    title = clean(content.title)
    for block in blocks[:FRONT_BLOCKS]:
        if not title and block.kind is Kind.BYLINE and (subject := _SUBJECT.match(block.text)):
            title = subject[1]
    cover = blocks[:_COVER_BLOCKS]
    headings = [
        n for n, block in enumerate(cover) if block.kind is Kind.HEADING and _may_be_title(block.text)
    ]
    if title:
        return title, next((number for number in headings if cover[number].text == title), -1)
    known = clean(content.fallback_title)
    first_prose = len(list(takewhile(lambda block: block.kind not in PROSE, cover)))
    levels = [block.level for block in blocks if block.kind is Kind.HEADING and block.level]

    def is_title(number: int) -> bool:
        level = cover[number].level
        is_largest = 0 < level < UNSTYLED_LEVEL - 1 and level == min(levels) and levels.count(level) == 1
        return (
            number < first_prose or (is_largest and len(levels) > 1) or known.startswith(cover[number].text)
        )

    if found := list(filter(is_title, headings)):  # a letterhead may stand above the title
        best = min(found, key=lambda number: cover[number].level or UNSTYLED_LEVEL)
        return cover[best].text, best
    return known if _may_be_title(known) else "", -1


def _may_be_title(text: str) -> bool:
    return not _NO_TITLE.fullmatch(text) and not is_division(text)


def find_dating(content: Content, front: Sequence[tuple[str, Kind]], name: str, text: str) -> Dating:
    """The document's date. `front` holds its first spans, and `name` is its file's name."""
    own = [
        span
        for number, span in enumerate(front)
        if span[1] not in PROSE and not _dates_another_event(front, number)
    ]
    lines = (find_date(line) for line, kind in own if kind in (Kind.DATELINE, Kind.BYLINE))
    if day := content.date or next(filter(None, lines), None):
        return _whole(day)
    for line, _ in filter(own.__contains__, takewhile(lambda span: span[1] not in PROSE, front)):
        if found := _IN_HEADING.search(line):
            dating = _period(found) or _whole(find_date(found[0]))
            if dating.stated:
                return dating
    fallback = _whole(content.fallback_date)
    named = _in_name(name.rpartition(".")[0].replace("_", " "), text)
    is_only_year = len(named.stated) == len("2019")
    if not named.stated or (is_only_year and fallback.stated.startswith(named.stated)):
        return fallback
    return named._replace(is_by_name=True)


def _dates_another_event(front: Sequence[tuple[str, Kind]], number: int) -> bool:
    """Whether the words before a date, or on the line above a lone date, give it to another event."""
    line, kind = front[number]
    if not (date := _DATE_START.search(line)):
        return False
    label = line[: date.start()].strip()
    if not label and number:
        above = front[number - 1][0]
        if above.endswith(":"):
            return not labels_own_date(above)
        return len(above.split()) <= _LABEL_WORDS and not find_date(above) and is_other_label(above)
    if kind is Kind.BYLINE and not _SUBJECT.match(line):
        return False
    is_field = ":" in label and (label.endswith(":") or kind is Kind.BYLINE)
    return (
        not labels_own_date(label) if is_field else names_other_event(" ".join(label.split()[-_LABEL_WORDS:]))
    )


def _in_name(stem: str, text: str) -> Dating:
    if not re.search(r"\d{4}", stem) or is_other_label(re.split(rf"\d|\b{MONTH}", stem)[0]):
        return Dating()
    if day := find_date(stem):
        return _whole(day)
    for pattern in _IN_NAME:
        if (found := pattern.search(stem)) and (dating := _period(found)):
            # A bare year in a name may only count files, so the text must have it too.
            return dating if "-" in dating.stated or dating.stated in text else Dating()
    return Dating()


def _whole(day: datetime.date | None) -> Dating:
    return Dating(day, day.isoformat()) if day else Dating()


def _period(found: re.Match[str]) -> Dating | None:
    parts = found.groupdict()
    year = parts.get("year") or parts.get("first")
    month = parts.get("month") or "01"
    day = parts.get("day") or "01"
    first_day = year and find_date(f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}")
    if not first_day:
        return None
    known = sum(bool(parts.get(name)) for name in ("month", "day"))
    return Dating(first_day, "-".join(first_day.isoformat().split("-")[: known + 1]))
