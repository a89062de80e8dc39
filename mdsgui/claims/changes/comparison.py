"""Two documents, compared line by line."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter

from mdsgui.claims.changes.change import Change, ChangeKind, Passage
from mdsgui.claims.changes.date_rolls import with_rolls_marked
from mdsgui.corpus.alignment import Line, align
from mdsgui.documents.document import Document, Kind, Span
from mdsgui.support.progress import SILENT, Progress

_DIVISION = r"(?i:article|section|clause|item|note|part|chapter|schedule|appendix|annex|§) ?"
_NUMBER = r"(?:\d{1,3}[A-Za-z]?(?:\.\d{1,3})*|[A-Za-z]|[ivxIVX]{1,5})"
_BULLET = r"(?:[•◦▪●·*–-] )?"
_NUMBERED = re.compile(
    rf"{_BULLET}(?:(?:\({_NUMBER}\)|{_NUMBER}[.)]|{_DIVISION}{_NUMBER} ?[.:–—-]) ?(?=\D))?"
)
_DOUBTFUL_NUMBER = re.compile(r"(\d+) +|([A-Z])\. *")
_LONGEST_FOLIO = 6  # digits
_MOST_PAGES_ADRIFT = 10  # a cover and contents are often not counted
_NOTE_MARK = re.compile(r"\(\d\)")
_NUMBERED_HEADING = re.compile(
    rf"(?:{_DIVISION}{_NUMBER}\b|\d\d?(?:\.\d\d?)*\b|{_NUMBER}[.)])[ .:)–—-]*(?=[^\d\s])"
)
# Editions keep this share of the shorter one's text. Two companies' reports share a form, so they need more.
_LEAST_RELATED = 0.2
_LEAST_RELATED_ACROSS_SUBJECTS = 0.5

Split = tuple[Document, Sequence[Span]]


class Relation(StrEnum):
    EQUAL = "equal"
    EDITIONS = "editions"
    UNRELATED = "unrelated"


@dataclass(frozen=True, eq=False)
class Comparison:
    old: Document
    new: Document
    changes: Sequence[Change]
    relation: Relation
    anchors: Sequence[tuple[int, int]]  # offsets in the two at which the same words start

    @property
    def names(self) -> tuple[str, str]:
        """The two editions' periods if those tell them apart, or else their sources."""
        periods = self.old.period, self.new.period
        is_told = all(periods) and periods[0] != periods[1] and self.old.subject == self.new.subject
        return periods if is_told else (self.old.source, self.new.source)

    @property
    def label(self) -> str:
        return " to ".join(self.names)

    def place_across(self, change: Change) -> int:
        """Where a passage that is in one edition alone would stand in the other."""
        side = int(bool(change.new))
        before = (anchor for anchor in self.anchors if anchor[side] < change.passage.start)
        first = (self.old if side else self.new).blocks[0].start
        return max(before, key=itemgetter(side), default=(first, first))[1 - side]


def without_number(heading: str) -> str:
    found = _NUMBERED_HEADING.match(heading)
    return heading[found.end() :] if found else heading


def compare(old: Split, new: Split, progress: Progress = SILENT) -> Comparison:
    progress.report("Comparing the editions")
    sides = list(_passages(*old)), list(_passages(*new))
    same, changed = align(list(map(_line, sides[0])), list(map(_line, sides[1])), progress)
    changes = [Change(_joined(sides[0], pair.old), _joined(sides[1], pair.new)) for pair in changed]
    changes = _without_furniture(changes, *sides)
    anchors = [(sides[0][pair.old.start].start, sides[1][pair.new.start].start) for pair in same]
    shorter = min(sum(each.end - each.start for each in side) for side in sides)
    kept = sum(sides[1][number].end - sides[1][number].start for pair in same for number in pair.new)
    kept += sum(len(change.passage.text) for change in changes if change.kind is ChangeKind.REWORDED)
    subjects = {document.subject.casefold() for document, _ in (old, new)} - {""}
    is_related = kept > shorter * (_LEAST_RELATED_ACROSS_SUBJECTS if len(subjects) > 1 else _LEAST_RELATED)
    relation = Relation.EQUAL if not changes else Relation.EDITIONS if is_related else Relation.UNRELATED
    return Comparison(old[0], new[0], with_rolls_marked(changes, old[0], new[0]), relation, anchors)


def _passages(document: Document, spans: Sequence[Span]) -> Iterator[Passage]:
    texts = [document.text[start:end] for start, end, _ in spans]
    lengths = [
        _numbering(text, span.kind, document.clause_at(span.start))
        for text, span in zip(texts, spans, strict=True)
    ]
    numbers = {text[:length].strip(" .") for text, length in zip(texts, lengths, strict=True)}
    for span, text, length in zip(spans, texts, lengths, strict=True):
        numbering = 0 if _is_out_of_sequence(text[:length], numbers) else length
        if any(map(str.isalnum, text[numbering:])) and not _is_marker(document, span, text):
            yield Passage(document, *span, numbering)


def _is_out_of_sequence(opening: str, numbers: Container[str]) -> bool:
    """Whether it only looks numbered, as "J. Smith" does: nothing counts up to it or on from it."""
    if not (found := _DOUBTFUL_NUMBER.fullmatch(opening)):
        return False
    figure, letter = found.groups()
    neighbours = (str(int(figure) + step) if figure else chr(ord(letter) + step) for step in (-1, 1))
    return not any(each in numbers for each in (*neighbours, *(["II"] if letter == "I" else [])))


def _is_marker(document: Document, span: Span, text: str) -> bool:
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


def _line(passage: Passage) -> Line:
    heading = without_number(passage.headings[-1]).casefold() if passage.headings else ""
    return Line(passage.text[passage.numbering :], heading, passage.kind is Kind.TABLE)


def _joined(passages: Sequence[Passage], numbers: range) -> Passage | None:
    return passages[numbers[0]]._replace(end=passages[numbers[-1]].end) if numbers else None


def _without_furniture(
    changes: Sequence[Change], old: Sequence[Passage], new: Sequence[Passage]
) -> list[Change]:
    """Drops added or removed table heads and running titles: they recur on each page, and are layout."""

    def repeated(passages: Sequence[Passage]) -> set[str]:
        return {each.text for each in passages if _is_repeated_by_page(each)}

    in_both = repeated(old) & repeated(new)
    return [change for change in changes if (change.old and change.new) or change.passage.text not in in_both]


def _is_repeated_by_page(passage: Passage) -> bool:
    is_head = passage.kind is Kind.TABLE and not passage.document.outline.rows.at(passage.start)
    return is_head or passage.kind is Kind.OTHER
