"""A table in plain text, whose cells are parted by bars or tabs, or lined up with spaces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.tabular.bands import Band, columns_met, value_bands
from mdsgui.documents.structure.tabular.figures import is_figure
from mdsgui.documents.structure.tabular.grid import Cells, GridCell, count_heads, grid_blocks, with_signs

_RULE = re.compile(r"[+|:\s]*[-=_]{3}[-=_+|:\s]*")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_EM = 2  # characters


def typed_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """The blocks of a typed table. `lines` must keep their leading space."""
    lines = [line for line in lines if not _RULE.fullmatch(line)] or lines
    mark = next((mark for mark in "|\t" if 2 * sum(mark in line.strip() for line in lines) > len(lines)), "")
    if mark:
        split = [(line.strip().strip(mark) if mark == "|" else line).split(mark) for line in lines]
        rows = [row for cells in split if (row := _parted(cells))]
        is_aligned = len({len(cells) for cells in split if len(cells) > 1}) == 1
    else:
        rows = _lined_up([row for line in lines if (row := _spaced(line.expandtabs()))])
        is_aligned = True
    if len(rows) > 1:
        yield from grid_blocks(rows, count_heads(rows), is_aligned)
    else:
        yield from (Block(line, Kind.TABLE) for line in lines)


def _parted(cells: Sequence[str]) -> Cells:
    return with_signs(
        [GridCell(text, Band(at, at + 1)) for at, cell in enumerate(cells) if (text := clean(cell))]
    )


def _spaced(line: str) -> Cells:
    found = _SPACED_CELL.finditer(line)
    return with_signs([GridCell(text, Band(*each.span())) for each in found if (text := clean(each[0]))])


def _lined_up(rows: Sequence[Cells]) -> list[Cells]:
    """Measure cells in columns instead of characters. A head that touches no column gets its own."""
    with_figures = [row for row in rows if any(is_figure(cell.text) for cell in row[1:])]
    bands = value_bands(cell.band for row in with_figures or rows for cell in row[1:])
    first = bands[0].left if bands else 0
    others = (cell.band for row in rows for cell in row[1:] if not any(map(cell.band.meets, bands)))
    bands = sorted([*bands, *value_bands(others)])
    margin = min((row[0].band.left for row in rows), default=0)

    def placed(cell: GridCell, is_first: bool) -> GridCell:
        over = columns_met(cell.band, bands)
        if not over or (is_first and cell.band.left < (margin + first) / 2):
            return replace(cell, band=Band(0, 1), indent=cell.band.left / _EM)
        return replace(cell, band=Band(over[0], over[-1] + 1))

    return [[placed(cell, cell is row[0]) for cell in row] for row in rows]
