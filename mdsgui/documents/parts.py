"""The parts that a document's headings divide it into."""

from dataclasses import replace
from typing import NamedTuple

from mdsgui.documents.document import Document, Kind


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
    """Its text stays whole, so that offsets and pages mean the same."""
    sections = document.outline.sections
    blocks = tuple(
        block for block in document.blocks if (sections.at(block.start) or ())[: len(headings)] == headings
    )
    return (
        replace(document, blocks=blocks) if any(block.kind is not Kind.HEADING for block in blocks) else None
    )
