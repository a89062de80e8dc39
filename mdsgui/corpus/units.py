"""What can be quoted besides prose: a table's rows, slides' titles, footnotes and signature lines."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from mdsgui.documents.document import Document, Kind, Span
from mdsgui.documents.table import CELL_GAP, Cell, Row

_SIGNATURE_BLOCKS = 8  # a signature stands among so many blocks at a document's end
_LONGEST_SIGNATURE = 300  # characters; a longer block is a disclaimer or code


class UnitKind(StrEnum):
    SENTENCE = "sentence"
    ITEM = "item"
    ROW = "row"
    HEADING = "heading"
    FOOTNOTE = "footnote"

    @classmethod
    def of(cls, span: Span) -> "UnitKind":
        kinds = {
            Kind.LIST_ITEM: cls.ITEM,
            Kind.TABLE: cls.ROW,
            Kind.HEADING: cls.HEADING,
            Kind.FOOTNOTE: cls.FOOTNOTE,
        }
        return kinds.get(span.kind, cls.SENTENCE)


def other_units(document: Document, spans: Sequence[Span]) -> Iterator[Span]:
    last_blocks = document.blocks[-_SIGNATURE_BLOCKS:]
    for span in spans:
        match span.kind:
            case Kind.TABLE if document.outline.rows.at(span.start):
                yield span
            case Kind.FOOTNOTE:
                yield span
            case Kind.HEADING if document.place_at(span.start).startswith("slide"):
                yield span
            case Kind.OTHER if span in last_blocks and span.end - span.start <= _LONGEST_SIGNATURE:
                letters = sum(map(str.isalpha, document.text[span.start : span.end]))
                if letters > 1:  # not a bullet or a number
                    yield span


def paired(cells: Sequence[Cell]) -> str:
    return "; ".join(f"{cell.head}: {cell.value}" if cell.head else cell.value for cell in cells)


def row_in_words(row: Row) -> str:
    """A row in one line: "Current assets: Inventories — 2023: 8,454; 2022: 8,420 (in millions)".

    Where the heads are not certain, their lines come first as they are printed, and nothing is paired.
    """
    if row.is_paired:
        text = " — ".join(filter(None, [row.full_label, paired(row.cells)]))
    else:
        cells = CELL_GAP.join(filter(None, [row.full_label, *(cell.value for cell in row.cells)]))
        text = " — ".join([*row.table.head_lines, cells])
    return f"{text} ({row.table.unit})" if row.table.unit else text


def row_name(row: Row) -> str:
    """What a row is about: its group, its label and its worded cells, without its figures."""
    worded = (cell.value for cell in row.cells if any(map(str.isalpha, cell.value)))
    return ": ".join(filter(None, [row.group, "; ".join(filter(None, [row.label, *worded]))]))
