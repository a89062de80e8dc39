"""What the reader marks in a document."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.document import Span
from mdsgui.documents.table import CELL_GAP, Cell
from mdsgui.summary.quote import Quote


class Ink(Enum):
    SELECTED = auto()
    ANSWER = auto()
    CUT = auto()
    FOUND = auto()


class Mark(NamedTuple):
    start: int
    end: int
    ink: Ink


def marks_of(span: Span, quote: Quote | None) -> list[Mark]:
    """A sentence's marks. They do not overlap, because Qt paints overlapping selections unreliably."""
    if quote and quote.row and (answering := quote.answering_cell):
        return _marks_of_row(quote, answering)
    cuts = [Mark(cut.start, cut.end, Ink.CUT) for cut in quote.variant.cuts] if quote else []
    inner = [*cuts, Mark(*quote.answering, Ink.ANSWER)] if quote and quote.answering else cuts
    edges = sorted({0, span.end - span.start, *(edge for mark in inner for edge in (mark.start, mark.end))})

    def ink_at(place: int) -> Ink:
        return next((mark.ink for mark in inner if mark.start <= place < mark.end), Ink.SELECTED)

    return [Mark(span.start + start, span.start + end, ink_at(start)) for start, end in pairwise(edges)]


def _marks_of_row(quote: Quote, answering: Cell) -> list[Mark]:
    """A row's marks. They stop short of the answering cell, since a mark that touches a cell fills it."""
    marks = [
        Mark(quote.start, answering.start - len(CELL_GAP), Ink.SELECTED),
        Mark(answering.start, answering.end, Ink.ANSWER),
        Mark(answering.end + len(CELL_GAP), quote.end, Ink.SELECTED),
    ]
    return [mark for mark in marks if mark.start < mark.end]
