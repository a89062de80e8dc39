"""What a format's reader is given and hands over, before it is cleaned, labelled and given offsets."""

import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mdsgui.documents.document import Kind
from mdsgui.documents.sources.limits import Budget
from mdsgui.documents.table import RowForm
from mdsgui.support.workers import Failure


class RawFile(NamedTuple):
    """A file, or a member of one, with the means to read it."""

    data: bytes
    budget: Budget
    passwords: Sequence[str] = ()
    ocr_model: Path | None = None  # without it, scans are left unread
    as_text: bool = False  # whether a file of no known type is read as plain text


class Block(NamedTuple):
    """A paragraph, heading, item or row. Offsets are into `text`, which must then be clean already."""

    text: str
    kind: Kind = Kind.BODY
    level: int = 0  # a heading's or list item's depth: 1 is the outermost, and 0 is not known
    label: str = ""  # a heading for this block alone, such as the first cell of its row
    speaker: str = ""
    places: Sequence[tuple[int, str]] = ()  # where each slide or time stamp begins
    row: RowForm | None = None  # set for a table's row of data, whose text must be clean already
    lines: Sequence[int] = ()  # where it is printed, in the form of `Pages.lines`
    is_centred: bool = False  # whether a printed heading is centred
    number: str = ""  # the automatic number that is shown before it, and is not in its text: "4.2", "(a)"
    is_on_slide: bool = False  # its kind and level come from the slide's layout, and not from its words


class Content(NamedTuple):
    blocks: Sequence[Block]
    title: str = ""
    date: datetime.date | None = None
    # These come from the file's properties, which a template may have set, so the text's own are preferred.
    fallback_title: str = ""
    fallback_date: datetime.date | None = None
    author: str = ""  # who speaks wherever no one else is named, as the sender of a mail does
    page_labels: Sequence[str] = ()  # one for each page of a paged format
    # These three list pages, counted from 1.
    recognised: Sequence[int] = ()  # read by OCR
    illegible: Sequence[int] = ()  # pictures in which OCR found no text
    awaiting_ocr: Sequence[int] = ()
    is_private: bool = False  # it was locked, so nothing of it may be kept on disk unasked


class Sheet(NamedTuple):
    """The cells of a worksheet, a CSV file or a JSON Lines file."""

    rows: Sequence[Sequence[str]]
    name: str = ""
    header: Sequence[str] = ()  # given only where the format keeps it apart from the rows
    # The same rows without their number formats, if any has one: 0.55 for 55%. Projects know a row by these.
    stored_rows: Sequence[Sequence[str]] = ()


class Packed(NamedTuple):
    """A member that another reader has yet to read."""

    extension: str
    data: bytes


class Member(NamedTuple):
    """A file or message inside another file.

    `suffix` follows its holder's source: "/report.pdf", "#2", or nothing for the holder's own text.
    """

    suffix: str
    held: Content | Packed | Failure


Outcome = Content | list[Sheet] | Failure  # what came of reading one file or member


class Part(NamedTuple):
    """A file or one of its members, with what came of reading it."""

    suffix: str
    reading: Outcome


Reading = Content | list[Sheet] | Iterator[Member]
