"""What the analyst is looking at, held in a form that outlives any one summary."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.documents.document import Span


class Location(NamedTuple):
    source: str
    offset: int | None = None  # None is the document as a whole
    wording: str | None = None  # None is whichever variant the summary has, or else the original


def span_at(spans: Sequence[Span], offset: int) -> Span:
    return spans[max(0, bisect_right(spans, offset, key=lambda span: span.start) - 1)]
