"""What reading produces."""

import datetime
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Kind(StrEnum):
    """What a stretch of text is. Each value is shown to the analyst as it stands."""

    BODY = "body text"
    LIST_ITEM = "list item"
    HEADING = "heading"
    BYLINE = "byline"
    DATELINE = "dateline"
    CAPTION = "caption"
    TABLE = "table"
    FOOTNOTE = "footnote"
    REFERENCE = "reference"
    OTHER = "other matter"


PROSE = frozenset({Kind.BODY, Kind.LIST_ITEM})


class Span(NamedTuple):
    """A block or a sentence, as offsets into its document's text."""

    start: int
    end: int
    kind: Kind


@dataclass(frozen=True)
class Document:
    """`text` is NFC, and within a block its words are parted by single spaces."""

    source: str  # unique in its collection, with forward slashes: "a/report.pdf", "tickets.csv#12"
    path: Path
    text: str
    blocks: tuple[Span, ...]
    title: str = ""
    date: datetime.date | None = None
    page_starts: tuple[int, ...] = ()
    language: str = "en"
    table: str = ""  # for a row, its table's source
    cells_digest: str = ""  # for a row, of all its cells: it tells rows with the same text apart

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str
    columns: tuple[str, ...] = ()  # for a table whose text column is not obvious: the ones to choose from


@dataclass(frozen=True, eq=False)
class Collection:
    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()
