"""The numbers of headings, clauses, items and pages. A renumbered passage has not changed."""

import re
from collections.abc import Container, Sequence

from mdsgui.documents.document import Document, Kind, Span

_DIVISION = r"(?i:article|section|clause|item|note|part|chapter|schedule|appendix|annex|§) ?"
_NUMBER = r"(?:\d{1,3}[A-Za-z]?(?:\.\d{1,3})*|[A-Za-z]|[ivxIVX]{1,5})"
_BULLET = r"(?:[•◦▪●·*–-] )?"
_NUMBERED = re.compile(
    rf"{_BULLET}(?:(?:\({_NUMBER}\)|{_NUMBER}[.)]|{_DIVISION}{_NUMBER} ?[.:–—-]) ?(?=\D))?"
)
_DOUBTFUL_NUMBER = re.compile(r"(\d+) +|([A-Z])\. *")
_NOTE_MARK = re.compile(r"\(\d\)")
_NUMBERED_HEADING = re.compile(
    rf"(?:{_DIVISION}{_NUMBER}\b|\d\d?(?:\.\d\d?)*\b|{_NUMBER}[.)])[ .:)–—-]*(?=[^\d\s])"
)
_LONGEST_FOLIO = 6  # digits
_MOST_PAGES_ADRIFT = 10  # a cover and contents are often not counted


def without_number(heading: str) -> str:
    found = _NUMBERED_HEADING.match(heading)
    return heading[found.end() :] if found else heading


def number_lengths(document: Document, spans: Sequence[Span]) -> list[int]:
    """For each span, the length of the number or bullet that it opens on, or 0."""
    openings = []
    for start, end, kind in spans:
        text = document.text[start:end]
        openings.append(text[: _numbering(text, kind, document.clause_at(start))])
    numbers = {opening.strip(" .") for opening in openings}
    return [0 if _is_out_of_sequence(opening, numbers) else len(opening) for opening in openings]


def _numbering(text: str, kind: Kind, clause: str) -> int:
    """The length of the opening number. Only a clause's may lack a stop, or "1.5 GW" would pass for one."""
    if kind is Kind.TABLE and not _NOTE_MARK.fullmatch(text):
        return 0
    if kind is Kind.HEADING and (length := len(text) - len(without_number(text))):
        return length
    if clause and text.startswith(f"{clause} "):
        return len(clause) + 1
    found = _NUMBERED.match(f"{text} " if kind is Kind.OTHER or text.endswith(")") else text)
    return found.end() if found else 0


def _is_out_of_sequence(opening: str, numbers: Container[str]) -> bool:
    """Whether it only looks numbered, as "J. Smith" does: nothing counts up to it or on from it."""
    if not (found := _DOUBTFUL_NUMBER.fullmatch(opening)):
        return False
    figure, letter = found.groups()
    neighbours = (str(int(figure) + step) if figure else chr(ord(letter) + step) for step in (-1, 1))
    return not any(each in numbers for each in (*neighbours, *(["II"] if letter == "I" else [])))


def is_marker(document: Document, span: Span, text: str) -> bool:
    """Whether the text is only a page's number, a clause's number or Word's bullet "o"."""
    page = document.page_at(span.start)
    is_folio = (
        page
        and text.isdecimal()
        and len(text) < _LONGEST_FOLIO
        and abs(int(text) - page) <= _MOST_PAGES_ADRIFT
    )
    return span.kind is Kind.OTHER and bool(
        is_folio or text.rstrip(".") in ("o", document.clause_at(span.start))
    )
