"""What the analyst is looking at, held in a form that outlives any one summary."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.documents.document import PROSE, Span
from mdsgui.summary.result import Summary


class Location(NamedTuple):
    source: str
    offset: int | None = None  # None is the document as a whole
    wording: str | None = None  # None is whichever variant the summary has, or else the original


def location_of(summary: Summary, candidate: int, exact: bool = False) -> Location:
    pool = summary.pool
    source = pool.index.documents[pool.document[candidate]].source
    span = pool.index.spans[pool.sentence[candidate]]
    return Location(source, span.start, pool.passages.texts[candidate] if exact else None)


def span_at(spans: Sequence[Span], offset: int) -> Span:
    return spans[max(0, bisect_right(spans, offset, key=lambda span: span.start) - 1)]


def candidate_at(summary: Summary, location: Location) -> int | None:
    """None for a whole document, one that is left out, or text that is not body text."""
    index = summary.pool.index
    number = index.document_numbers.get(location.source)
    if number is None or location.offset is None:
        return None
    span = span_at(summary.split[location.source][1], location.offset)
    if span.kind not in PROSE:
        return None
    first, last = np.searchsorted(index.document_of, [number, number + 1]).tolist()
    sentence = bisect_left(index.spans, span, first, last)
    if (worded := summary.pool.worded(sentence, location.wording)) is not None:
        return worded
    return next((quote.candidate for quote in summary.sentences if quote.sentence == sentence), sentence)
