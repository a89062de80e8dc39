"""What reading produces: documents, their outlines, and the collection that holds them."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from mdsgui.documents.pages import Pages
from mdsgui.documents.structure.dates import written_day
from mdsgui.documents.table import Row, RowForm
from mdsgui.support.wording import printable

Value = TypeVar("Value")

_AFTER_NAME = re.compile(r"(?: \(\d+\))?(?=$|[/#])")  # two files of one name are numbered


class Kind(StrEnum):
    """What a stretch of text is. Each value is shown to the analyst as it stands."""

    BODY = "body text"
    LIST_ITEM = "list item"
    HEADING = "heading"
    SPEAKER = "speaker"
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


@dataclass(frozen=True, slots=True)
class Marks(Generic[Value]):
    """Values along a text, each of which holds from its offset to the next one's."""

    starts: tuple[int, ...] = ()
    values: tuple[Value, ...] = ()

    def at(self, offset: int) -> Value | None:
        place = bisect_right(self.starts, offset)
        return self.values[place - 1] if place else None


@dataclass(frozen=True, slots=True)
class Outline:
    """What is known of each stretch of a document's text."""

    sections: Marks[tuple[str, ...]] = Marks()  # the headings above it, outermost first
    clauses: Marks[str] = Marks()  # "4.2", "4.2(a)"
    speakers: Marks[str] = Marks()
    places: Marks[str] = Marks()  # "slide 3", "0:13"
    lead_ins: Marks[Span | None] = Marks()  # the block that introduces a list item
    rows: Marks[RowForm | None] = Marks()
    units: Marks[str] = Marks()  # declared for a whole part: "amounts in millions"


@dataclass(frozen=True, slots=True)
class Document:
    """`text` is NFC, and within a block its words are parted by single spaces."""

    source: str  # unique in its collection, with forward slashes: "a/report.pdf", "tickets.csv#12"
    path: Path
    text: str
    blocks: tuple[Span, ...]
    title: str = ""
    date: datetime.date | None = None  # the first day of a month or year, if that is all that is known
    language: str = "en"
    stated_date: str = ""  # as much of it as is known: "2019-02-04", "2019-02" or "2019"
    is_dated_by_name: bool = False
    outline: Outline = Outline()
    pages: Pages | None = None
    is_private: bool = False  # it was locked, so nothing of it may be kept on disk unasked
    sheet: str = ""  # the name of the workbook's sheet that it is, or is a row of
    table: str = ""  # the source of a row's table
    cells_digest: str = ""  # a digest of all a row's cells, which tells rows with the same text apart
    other_cells: str = ""  # a row's cells other than its text, as one line
    other_cells_form: RowForm | None = None
    # These come from the collection as a whole, and from the analyst. Each may be empty.
    subject: str = ""  # whom it is about
    period: str = ""  # the time that it covers: "2023", "Q3 2023", "14 May 2024"
    segments: frozenset[str] = frozenset()  # the named parts of its subject, in lower case
    segment_reach: Marks[str] = Marks()  # a segment's heading, where its type does not show what it heads
    is_notice: bool = False  # a "we" addresses a "you" in it, as in a policy

    @property
    def written_date(self) -> str:
        return written_day(self.date, self.stated_date.count("-") + 1) if self.date else ""

    @property
    def identity(self) -> str:
        """The subject and the period, as one line."""
        return " · ".join(filter(None, [self.subject, self.period]))

    @property
    def record(self) -> Row | None:
        """The other cells of an export's row. They are not in `text`, so their offsets are 0."""
        if not self.other_cells_form:
            return None
        row = self.other_cells_form.row(self.other_cells, 0)
        return row._replace(cells=tuple(cell._replace(start=0, end=0) for cell in row.cells))

    @property
    def is_transcript(self) -> bool:
        return len(set(self.outline.speakers.values) - {""}) > 1

    @property
    def lasting_name(self) -> str:
        """Its name in a project of version 3. A row goes by its cells, since its number may change."""
        return f"{self.table}#{self.cells_digest}" if self.table else self.source

    @property
    def file_source(self) -> str:
        """The source of the file that holds it, which is its own unless it is a row or a member."""
        if "/" not in self.source and "#" not in self.source:
            return self.source
        name = printable(self.path.name)
        start = -1
        while (start := self.source.find(name, start + 1)) >= 0:
            opens_a_part = self.source[start - 1 : start] in ("", "/")
            if opens_a_part and (found := _AFTER_NAME.match(self.source, start + len(name))):
                return self.source[: found.end()]
        return self.source

    def page_at(self, offset: int) -> int | None:
        """The page at an offset, counted from 1 by its place in the file and not by its label."""
        return self.pages.page_at(offset) if self.pages else None

    def place_at(self, offset: int) -> str:
        """What to cite: "p. 213", "slide 3", "0:13", or nothing."""
        if self.pages:
            return f"p. {self.pages.labels[self.pages.page_at(offset) - 1]}"
        return self.outline.places.at(offset) or ""

    def headings_at(self, offset: int) -> tuple[str, ...]:
        """The headings that the offset stands under, outermost first."""
        return self.outline.sections.at(offset) or ()

    def clause_at(self, offset: int) -> str:
        """The number of the innermost clause, typed or automatic: "4.2", "4.2(a)", or nothing."""
        return self.outline.clauses.at(offset) or ""

    def is_recognised(self, start: int, end: int) -> bool:
        """Whether the stretch begins or ends on a page that was read by OCR."""
        pages = self.pages
        return bool(pages and pages.recognised & {pages.page_at(start), pages.page_at(end - 1)})

    def row_at(self, start: int) -> Row | None:
        """The row of data whose block starts at `start`. Heads, units and group labels are not rows."""
        form = self.outline.rows.at(start)
        if not form or (start and self.text[start - 1] != "\n") or self.text[start : start + 1] in "\n":
            return None
        end = self.text.find("\n", start)
        return form.row(self.text[start:end] if end >= 0 else self.text[start:], start)

    def unit_at(self, offset: int) -> str:
        """The unit, such as "in millions", that is declared earlier for the figures in prose at an offset."""
        return self.outline.units.at(offset) or ""


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str
    columns: tuple[str, ...] = ()  # the columns to choose from, if a table's text column is not obvious
    needs_password: bool = False
    awaits_ocr: bool = False
    may_be_text: bool = False  # its type is unknown, and it could be read as plain text


@dataclass(frozen=True, eq=False)
class Collection:
    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()
    # Each file's stamp, taken before the file was read.
    stamps: Mapping[Path, tuple[int, ...]] = field(default_factory=dict)
