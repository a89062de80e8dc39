"""A grid of cells, as markup or a sheet gives it, to lines of heads and rows of data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.tabular.bands import Band, column_of, columns_met, value_bands
from mdsgui.documents.structure.tabular.figures import (
    belong_together,
    is_figure,
    is_plain_number,
    joined,
    names_time,
    years_in,
)
from mdsgui.documents.structure.tabular.groups import Entry
from mdsgui.documents.structure.tabular.heads import Head, Heads, column_heads
from mdsgui.documents.structure.tabular.rows import BodyRow, row_blocks
from mdsgui.documents.structure.tabular.units import is_unit
from mdsgui.documents.table import CELL_GAP

_HEAD_ROWS = 6  # the most rows of heads, counting a title, a unit and the label of a first group


@dataclass(slots=True)
class GridCell:
    """A cell whose text is clean, and not empty."""

    text: str
    band: Band  # in the grid's columns
    is_marked: bool = False  # it is marked up as a head, or is in bold
    indent: float = 0  # ems


Cells = Sequence[GridCell]


def with_signs(row: Cells) -> Cells:
    cells: list[GridCell] = []
    for cell in row:
        if cells and belong_together(cells[-1].text, cell.text):
            last = cells[-1]
            band = Band(last.band.left, cell.band.right)
            cells[-1] = replace(last, text=joined(last.text, cell.text), band=band)
        else:
            cells.append(cell)
    return cells


def grid_blocks(rows: Sequence[Cells], head_count: int, is_aligned: bool = True) -> Iterator[Block]:
    """A block for each row. Heads that come again further down begin a new table."""
    left = min(row[0].band.left for row in rows)
    start, body = 0, head_count
    number = body + 1
    while number < len(rows):
        if count := _new_heads(rows, number, left, rows[start:body]):
            yield from _table(rows[start:body], rows[body:number], left, is_aligned)
            start, body = number, number + count
        number += count + 1
    yield from _table(rows[start:body], rows[body:], left, is_aligned)


def count_heads(rows: Sequence[Cells], is_export: bool = False) -> int:
    """How many of the first rows are heads. An export's first row is taken to name its columns."""
    left = min(row[0].band.left for row in rows)
    top = rows[: _HEAD_ROWS + 1]
    first_data = next((at for at, row in enumerate(top) if _has_figures(row, left, at == 0)), None)
    count = 0
    for number, row in enumerate(top[:-1] if first_data is None else top[:first_data]):
        if not _values(row, left):
            continue
        if count and not _heads_go_on(rows[count - 1], row, left, first_data is not None):
            break
        count = number + 1
    if not count or is_export or all(cell.is_marked for cell in rows[count - 1]):
        return count
    return 0 if _may_be_fields(rows[count - 1 :], left) else count


def _values(row: Cells, left: float) -> Cells:
    return row[1:] if row[0].band.left == left else row


def _has_figures(row: Cells, left: float, is_first: bool) -> bool:
    """Whether a row has data. Plain numbers that are marked as heads or have no label do not count."""
    values = _values(row, left)
    figures = [cell for cell in values if is_figure(cell.text)]
    may_be_heads = (is_first and all(cell.is_marked for cell in row)) or len(values) == len(row) > 1
    return bool(figures) and not (may_be_heads and all(is_plain_number(cell.text) for cell in figures))


def _heads_go_on(above: Cells, row: Cells, left: float, has_figures: bool) -> bool:
    values, upper = _values(row, left), _values(above, left)
    if all(cell.is_marked for cell in row) or all(is_unit(cell.text) for cell in values):
        return True
    if any(cell.band.right - cell.band.left > 1 for cell in upper) and len(upper) < len(values):
        return True
    if not has_figures:
        return False
    if len(values) == len(row) or len(upper) < len(values) or is_unit(row[0].text):
        return True
    return len(upper) == len(above) and not all(years_in(cell.text) for cell in upper)


def _may_be_fields(rows: Sequence[Cells], left: float) -> bool:
    """Whether two columns may be names and values with no heads, as in "Owner | Ann Lee"."""
    if max(map(len, rows)) > 2 or rows[0][0].band.left > left or years_in(rows[0][-1].text):
        return False
    return not all(is_figure(row[1].text) for row in rows[1:] if len(row) > 1)


def _new_heads(rows: Sequence[Cells], start: int, left: float, earlier: Sequence[Cells]) -> int:
    count = 0
    for row in rows[start : min(start + _HEAD_ROWS, len(rows) - 1)]:
        values = _values(row, left)
        if not values or any(is_figure(cell.text) for cell in values):
            break
        are_periods = (
            all(names_time(cell.text) for cell in values) and len({cell.text for cell in values}) > 1
        )
        is_like_heads = are_periods or len(values) == len(row) or all(cell.is_marked for cell in values)
        if not (count or row in earlier or (is_like_heads and _is_among_figures(rows, start, values))):
            break
        count += 1
    is_label = count == 1 and len(rows[start]) == 1 and len(rows[start + 1]) > 2
    is_units = count == 1 and all(is_unit(cell.text) for cell in rows[start])
    return 0 if is_label or is_units else count


def _is_among_figures(rows: Sequence[Cells], number: int, values: Cells) -> bool:
    near = [
        cell for row in rows[max(0, number - 2) : number + _HEAD_ROWS] for cell in row if is_figure(cell.text)
    ]
    return all(any(cell.band.meets(figure.band) for figure in near) for cell in values)


def _table(top: Sequence[Cells], body: Sequence[Cells], left: float, is_aligned: bool) -> Iterator[Block]:
    head_lines = [CELL_GAP.join(cell.text for cell in row) for row in top]
    yield from (Block(line, Kind.TABLE) for line in head_lines)
    lowest = _values(top[-1], left) if top else ()
    bands = value_bands(cell.band for row in body for cell in row[1:] or _lone_figure(row, left))
    # A column that is empty, or is only ever first in its row, is known by its head.
    bands = sorted([*bands, *(cell.band for cell in lowest if not any(map(cell.band.meets, bands)))])
    heads = column_heads([_heads(row, bands, row is top[-1]) for row in top], range(1, len(bands) + 1))

    @cache
    def columns(cells: tuple[Band, ...]) -> tuple[int, ...]:
        has_label = not bands or cells[0].left < bands[0].left
        return (0,) * has_label + tuple(column_of(cell, bands) for cell in cells[has_label:])

    rows = [_body_row(row, columns(tuple(cell.band for cell in row)), left) for row in body]
    yield from row_blocks(rows, heads if is_aligned else Heads((), heads.unit), head_lines)


def _lone_figure(row: Cells, left: float) -> Cells:
    return [cell for cell in _values(row, left) if is_figure(cell.text)]


def _heads(row: Cells, bands: Sequence[Band], is_lowest: bool) -> list[Head]:
    heads = []
    for cell in row:
        over = columns_met(cell.band, bands)
        if not bands or cell.band.left < bands[0].left:  # over the labels, or the title of the whole table
            heads.append(Head(cell.text, range(1)))
        elif over:
            is_exact = len(over) > 1 or (is_lowest and len(row) > 1)
            heads.append(Head(cell.text, range(over[0], over[-1] + 1), is_exact))
    return heads


def _body_row(row: Cells, columns: tuple[int, ...], left: float) -> BodyRow:
    first = row[0]
    has_values = len(row) > 1 or (columns[0] != 0 and is_figure(first.text))
    has_values = has_values and not all(is_unit(cell.text) for cell in row)
    label = first.text if columns[0] == 0 or not has_values else ""
    indent = first.indent + first.band.left - left if columns[0] == 0 else 0
    return BodyRow(
        Entry(label, has_values, indent, first.is_marked), tuple(cell.text for cell in row), columns
    )
