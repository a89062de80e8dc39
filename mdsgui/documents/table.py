"""A table's row, with all that is needed to read it alone. Everything is in the source's own words."""

from typing import NamedTuple

CELL_GAP = " | "


class Cell(NamedTuple):
    head: str  # empty if there is none, or if it is not certain
    value: str
    start: int
    end: int


class Table(NamedTuple):
    caption: str = ""  # or the sentence that introduces it
    unit: str = ""  # "in millions, except per share data"
    head_lines: tuple[str, ...] = ()  # as printed


class Row(NamedTuple):
    table: Table
    group: str  # the labels that it stands under, outermost first: "Assets: Current"
    label: str  # its first cell
    cells: tuple[Cell, ...]  # the cells after the label that are not empty
    label_head: str = ""

    @property
    def full_label(self) -> str:
        return ": ".join(filter(None, [self.group, self.label]))

    @property
    def is_paired(self) -> bool:
        """Whether any of its cells has a head."""
        return any(cell.head for cell in self.cells)


class RowForm(NamedTuple):
    """What turns a line of cells into a Row. Rows share one, so a long table costs little memory."""

    table: Table
    group: str
    heads: tuple[str, ...]  # one for each cell, the label included
    has_label: bool
    lengths: tuple[int, ...] = ()  # the cells' lengths, given only if a cell holds a bar of its own

    def row(self, text: str, start: int) -> Row:
        cells = []
        at = 0
        for head, length in zip(self.heads, self.lengths or map(len, text.split(CELL_GAP)), strict=True):
            cells.append(Cell(head, text[at : at + length], start + at, start + at + length))
            at += length + len(CELL_GAP)
        if not self.has_label:
            return Row(self.table, self.group, "", tuple(cells))
        return Row(self.table, self.group, cells[0].value, tuple(cells[1:]), cells[0].head)
