"""The subject and the period that a document states of itself, on its first page."""

import datetime
import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import PurePosixPath

from mdsgui.documents.document import PROSE, Document
from mdsgui.documents.structure.dates import DATE, find_date, written_day
from mdsgui.documents.table import CELL_GAP
from mdsgui.language.english.names import looks_like_a_name
from mdsgui.language.english.vocabulary import any_of, whole_words
from mdsgui.language.periods import PERIOD
from mdsgui.language.words import tokens_of

_COVER = 3000  # characters
_OPENING = 200  # characters, in which a notice names its author
_TITLE_LINES = 4
_LONGEST_LINE = 250  # characters; a longer one is a paragraph
_LONGEST_LABEL = 30
_FEWEST_MENTIONS = 3
_WEEK = datetime.timedelta(days=7)  # a year of 52 weeks may end so far into the next

_WORD = r"(?:\d*[A-Z]|[a-z][A-Z])[\w&'’.-]*"
NAME = rf"{_WORD}(?:,? (?:(?:&|and|of|de) )?{_WORD}){{0,5}}"
_LEGAL_FORM = "(?i:{})".format(
    any_of(
        r"""inc incorporated corp corporation co company ltd limited plc llc llp l\.?p gmbh ag s\.?a
        n\.?v b\.?v pty"""
    )
)
_LEGAL_ENDING = re.compile(rf"(?:,? (?:& )?{_LEGAL_FORM}\.?)+$")
_FIRM = re.compile(rf"{NAME}(?:,? (?:& )?{_LEGAL_FORM}\.?)")
_FIRM_ALONE = re.compile(rf"({_FIRM.pattern})(?: \(.*)?")
_LABEL_BELOW = re.compile(r"(?i)\(?(?:exact )?name of (?:the )?(?:registrant|issuer|company)\b")
_LABEL_BEFORE = re.compile(r"(?i)(?:(?:company|entity|issuer)(?: name)?|name of \w+ company): (.+)")
_CALLED_WE = re.compile(
    rf"({NAME}(?: plc)?)(?: and its \w+(?: \w+)?)?,? \([^()]{{0,80}}[\"“‘'](?i:we|us)[,\"”’']"
)
# What an organisation calls the documents that it issues about itself.
_OWN_DOCUMENT = whole_words(
    r"""(?:annual|interim|quarterly|half-year(?:ly)?)_(?:report|review|results|accounts)(?:_and_accounts)?
    financial_(?:statements|results) earnings_(?:call|release)(?:_transcript)?
    privacy_(?:policy|notice|statement) terms_(?:of_(?:use|service)|and_conditions)"""
)
_PERIODICAL = whole_words(
    r"""reports? review results accounts budget earnings minutes meeting statements? bulletin newsletter
    update survey"""
)
_ENDED = re.compile(
    rf"(?i)\b(?P<span>year|5[23] weeks|(?:twelve|12) months|quarter|\w+ (?:months|weeks)|(?:\w+ly )?period)"
    rf" (?:ended|ending|to) ?(?:on )?(?P<day>{DATE})"
)
_WHOLE_YEAR = re.compile(r"(?i)year|5[23] |twelve|12 ")
_SITE = re.compile(r"(?:[a-z\d-]+\.)*?(([a-z\d-]+)\.(?:com|org|net|gov|edu|io|(?:co|org|ac)\.[a-z]{2}))")


def is_periodical(words: str) -> bool:
    return bool(_PERIODICAL.search(words))


def stated_subject(document: Document, is_notice: bool) -> str:
    """The name that the document gives its subject, or "". The surest signs are tried first."""
    lines = _lines(document)
    names = _labelled(lines), _standing_alone(document, lines), _called_we(document), _in_title(document)
    name = next((name for found in names for name in found), "")
    if not name and is_notice:
        name = next(_of_notice(document), "")
    return name and _as_spelt_in(document.text, _bare(name))


def stated_period(document: Document) -> str:
    for line in _lines(document) if _is_about_itself(document) else ():
        ended = _ENDED.search(line) if len(line) < _LONGEST_LINE else None
        is_own = ended and (line.lower().startswith("for the") or not line.endswith("."))
        if ended and is_own and (day := find_date(ended["day"])):
            if _WHOLE_YEAR.match(ended["span"]):
                return str((day - _WEEK).year)
            return f"{ended['span'].capitalize()} to {written_day(day - _WEEK, 2)}"
    for line in _title_lines(document):
        # "Minutes, 4 March 2019" has a date, and "Report blames council for 2019 flood" is a headline.
        found = PERIOD.search(line) if is_periodical(line) and not find_date(line) else None
        if found and (found.end() == len(line) or _OWN_DOCUMENT.search(line) or not found.start()):
            return found[0]
    return ""


def _lines(document: Document) -> list[str]:
    lines = document.text[:_COVER].replace(CELL_GAP, "\n").split("\n")
    return [line for line in lines if line.strip("_ ")]


def _title_lines(document: Document) -> list[str]:
    front = takewhile(lambda block: block.kind not in PROSE, document.blocks[:_TITLE_LINES])
    return list(dict.fromkeys([document.title, *(document.text[start:end] for start, end, _ in front)]))


def _is_about_itself(document: Document) -> bool:
    """Whether a line of its cover calls it a report or the like."""
    front = takewhile(lambda block: block.start < _COVER, document.blocks)
    lines = (document.text[start:end] for start, end, _ in front if end - start < _LONGEST_LINE)
    is_called = any(_OWN_DOCUMENT.search(line) for line in lines if not line.endswith((".", ":")))
    return is_called or is_periodical(document.title)


def _labelled(lines: list[str]) -> Iterator[str]:
    for above, line in pairwise(["", *lines]):
        if "name" not in line.lower() and ": " not in line[:_LONGEST_LABEL]:
            continue
        if label := _LABEL_BELOW.search(line, 0, _LONGEST_LINE):
            # In a PDF, the label may have run together with the name that is printed before it.
            if found := re.search(rf"{NAME}(?: plc)?$", line[: label.start()].strip() or above):
                yield found[0]
        elif found := _LABEL_BEFORE.fullmatch(line):
            yield found[1]


def _standing_alone(document: Document, lines: list[str]) -> Iterator[str]:
    """The most mentioned firm with a line to itself. A cover also names its auditor or its publisher."""
    is_own = _is_about_itself(document)
    front = [document.title, *lines] if is_own else [document.title]
    firms = [found[1] for line in front if (found := _FIRM_ALONE.fullmatch(line))]
    text = document.text.lower() if firms else ""
    mentions = {firm: text.count(_bare(firm).lower()) for firm in firms}
    if firms and (is_own or mentions[firms[0]] >= _FEWEST_MENTIONS):
        yield max(mentions, key=mentions.__getitem__)


def _bare(name: str) -> str:
    return _LEGAL_ENDING.sub("", re.sub(r"^(?:The|THE) ", "", name))


def _called_we(document: Document) -> Iterator[str]:
    cover = document.text[:_COVER]
    if re.search(r"[\"“‘'](?i:we|us)\b", cover) and (found := _CALLED_WE.search(cover)):
        yield _OWN_DOCUMENT.split(found[1])[-1].strip()


def _in_title(document: Document) -> Iterator[str]:
    """The name that a title such as "Harbour Foods: Annual Report 2022" has besides its kind and period."""
    lines = _title_lines(document)
    for own in (lines[:count] for count in range(1, len(lines) + 1)):
        rests = (_OWN_DOCUMENT.sub("|", PERIOD.sub("|", line)) for line in own if not find_date(line))
        pieces = (piece for rest in rests for piece in re.split(r"[|:–—(),]| - |^of |^for ", rest))
        names = {re.sub(r"^(?:of|for) |['’]s$", "", piece.strip()) for piece in pieces} - {""}
        is_alone = len(names) == 1 and any(map(_OWN_DOCUMENT.search, own))
        if is_alone and re.fullmatch(rf"{NAME}(?: plc)?", name := names.pop()):
            is_used = re.search(rf"[a-z,] {re.escape(name)}\b", document.text[:_COVER])
            if " " in name or looks_like_a_name(name) or is_used:
                yield name


def _of_notice(document: Document) -> Iterator[str]:
    """A notice's author: the site that its file is named after, or a name that it opens on and repeats."""
    stem = PurePosixPath(document.source).stem.lower()
    site = _SITE.fullmatch(stem)
    if site:
        spelt = r"[ -]?".join(map(re.escape, site[2].replace("-", "")))
        names = re.findall(rf"\b(?=[A-Z])(?i:{spelt})\b", document.text)
        yield max(names, key=names.count, default=site[1])
    for found in re.finditer(NAME, _OWN_DOCUMENT.sub(".", document.text[:_OPENING])):
        words = found[0].rstrip(".").split()
        runs = (
            " ".join(words[start:end]) for start in range(len(words)) for end in range(len(words), start, -1)
        )
        for name in runs:
            if document.text.count(name) >= _FEWEST_MENTIONS and _has_proper_word(name, document.text):
                yield name


def _has_proper_word(name: str, text: str) -> bool:
    return any(looks_like_a_name(word) and f" {word.lower()} " not in text for word in tokens_of(name))


def _as_spelt_in(text: str, name: str) -> str:
    """The name as the text spells it, since a cover is often in capitals."""
    if not name.isupper():
        return name
    spellings = (found[0] for found in re.finditer(rf"{re.escape(name[0])}(?i:{re.escape(name[1:])})", text))
    return next((each for each in spellings if not each.isupper()), name)
