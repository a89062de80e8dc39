"""The parts that a document's headings divide it into."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mdsgui.documents.document import Document, Kind, Span


class Heading(NamedTuple):
    path: tuple[str, ...]  # outermost first, and itself last
    start: int


def headings_of(document: Document) -> list[Heading]:
    sections = document.outline.sections
    starts: dict[tuple[str, ...], int] = {}
    for start, path in zip(sections.starts, sections.values, strict=True):
        for depth in range(len(path)):
            starts.setdefault(path[: depth + 1], start)
    return [Heading(*each) for each in starts.items()]


def only_spoken_by(document: Document, speaker: str) -> Document:
    speakers = document.outline.speakers
    return replace(
        document, blocks=tuple(block for block in document.blocks if speakers.at(block.start) == speaker)
    )


def only_under(document: Document, headings: tuple[str, ...]) -> Document | None:
    """The document with only the blocks under `headings`. Its text stays whole, so offsets still hold."""
    sections = document.outline.sections
    blocks = tuple(
        block for block in document.blocks if (sections.at(block.start) or ())[: len(headings)] == headings
    )
    return (
        replace(document, blocks=blocks) if any(block.kind is not Kind.HEADING for block in blocks) else None
    )


def only_where(document: Document, spans: Sequence[Span], is_wanted: Callable[[int], bool]) -> Document:
    """The document with only the wanted spans.

    `spans` are its sentences and other lines. Blocks would be too coarse, since a paragraph may run over a
    page.
    """
    wanted = [span for span in spans if is_wanted(span.start)]
    starts = [span.start for span in wanted]
    blocks = []
    for block in document.blocks:
        if own := wanted[bisect_left(starts, block.start) : bisect_left(starts, block.end)]:
            blocks.append(Span(own[0].start, own[-1].end, block.kind))
    return replace(document, blocks=tuple(blocks))
