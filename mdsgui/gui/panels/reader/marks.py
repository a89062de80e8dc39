"""What the reader marks in a document."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.document import Span
from mdsgui.summary.quote import Quote


class Ink(Enum):
    SELECTED = auto()
    CUT = auto()
    FOUND = auto()


class Mark(NamedTuple):
    start: int
    end: int
    ink: Ink


def marks_of(span: Span, quote: Quote | None) -> list[Mark]:
    """Kept and cut stretches in turn, because Qt paints selections that overlap unreliably."""
    cuts = quote.variant.cuts if quote else ()
    edges = [span.start, *(span.start + edge for cut in cuts for edge in (cut.start, cut.end)), span.end]
    stretches = enumerate(pairwise(edges))
    return [
        Mark(start, end, Ink.CUT if place % 2 else Ink.SELECTED)
        for place, (start, end) in stretches
        if start < end
    ]
