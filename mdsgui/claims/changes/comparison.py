"""Two documents, compared line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter

from mdsgui.claims.changes.change import Change, ChangeKind, EditionPassage
from mdsgui.claims.changes.date_rolls import with_rolls_marked
from mdsgui.claims.changes.numbering import is_marker, number_lengths, without_number
from mdsgui.corpus.alignment import Line, align
from mdsgui.documents.document import Document, Kind, Span
from mdsgui.support.progress import SILENT, Progress

# Editions keep this share of the shorter one's text. Two companies' reports share a form, so they need more.
_LEAST_RELATED = 0.2
_LEAST_RELATED_ACROSS_SUBJECTS = 0.5

Split = tuple[Document, Sequence[Span]]


class EditionRelation(StrEnum):
    EQUAL = "equal"
    EDITIONS = "editions"
    UNRELATED = "unrelated"


@dataclass(frozen=True, eq=False)
class Comparison:
    old: Document
    new: Document
    changes: Sequence[Change]
    relation: EditionRelation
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
    relation = (
        EditionRelation.EQUAL
        if not changes
        else EditionRelation.EDITIONS
        if is_related
        else EditionRelation.UNRELATED
    )
    return Comparison(old[0], new[0], with_rolls_marked(changes, old[0], new[0]), relation, anchors)


def _passages(document: Document, spans: Sequence[Span]) -> Iterator[EditionPassage]:
    for span, numbering in zip(spans, number_lengths(document, spans), strict=True):
        text = document.text[span.start : span.end]
        if any(map(str.isalnum, text[numbering:])) and not is_marker(document, span, text):
            yield EditionPassage(document, *span, numbering)


def _line(passage: EditionPassage) -> Line:
    heading = without_number(passage.headings[-1]).casefold() if passage.headings else ""
    return Line(passage.text[passage.numbering :], heading, passage.kind is Kind.TABLE)


def _joined(passages: Sequence[EditionPassage], numbers: range) -> EditionPassage | None:
    return passages[numbers[0]]._replace(end=passages[numbers[-1]].end) if numbers else None


def _without_furniture(
    changes: Sequence[Change], old: Sequence[EditionPassage], new: Sequence[EditionPassage]
) -> list[Change]:
    """Drops added or removed table heads and running titles: they recur on each page, and are layout."""

    def repeated(passages: Sequence[EditionPassage]) -> set[str]:
        return {each.text for each in passages if _is_repeated_by_page(each)}

    in_both = repeated(old) & repeated(new)
    return [change for change in changes if (change.old and change.new) or change.passage.text not in in_both]


def _is_repeated_by_page(passage: EditionPassage) -> bool:
    is_head = passage.kind is Kind.TABLE and not passage.document.outline.rows.at(passage.start)
    return is_head or passage.kind is Kind.OTHER
