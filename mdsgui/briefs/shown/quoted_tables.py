"""Quoted rows as small tables. A figure never stands under a head that is not certainly its own."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.briefs.shown.plain import one_line
from mdsgui.documents.document import PROSE
from mdsgui.documents.table import Row
from mdsgui.summary.quote import Quote


class QuotedLine(NamedTuple):
    cells: tuple[str, ...]  # one for each column
    answering: int | None  # the column of the cell that answers
    citation: str = ""


class QuotedTable(NamedTuple):
    caption: str  # includes the unit
    printed_heads: tuple[str, ...]  # whole head lines, if it is not certain which cell each head is over
    heads: tuple[str, ...]  # otherwise one for each column, if there are any
    are_figures: tuple[bool, ...]  # for each column
    lines: tuple[QuotedLine, ...]


def can_share_table(quotes: Sequence[Quote]) -> bool:
    """Whether the last is a row of the same table as the others, whose cells fit the same columns."""
    rows = [quote.row for quote in quotes if quote.row]
    if len(rows) < len(quotes) or not _are_of_one_table(quotes[-2], quotes[-1]):
        return False
    columns = _columns(rows)
    are_named = all(columns) and len(set(columns)) == len(columns)
    return all(_heads(row) == columns or (are_named and _are_among(_heads(row), columns)) for row in rows)


def quoted_table(quotes: Sequence[Quote]) -> QuotedTable:
    rows = [quote.row for quote in quotes if quote.row]
    columns = _columns(rows)
    names = [row.full_label for row in rows]
    is_named = any(names)
    lines = []
    for quote, row, name in zip(quotes, rows, names, strict=True):
        by_head = {cell.head: cell for cell in row.cells}
        cells = list(row.cells) if _heads(row) == columns else [by_head.get(head) for head in columns]
        answering = cells.index(quote.answering_cell) + is_named if quote.answering_cell else None
        values = [name] * is_named + [cell.value if cell else "" for cell in cells]
        lines.append(QuotedLine(tuple(map(one_line, values)), answering))
    first = rows[0]
    caption, unit, head_lines = first.table
    if caption in columns:  # as a chart's title often is
        caption = ""
    printed = () if first.is_paired else head_lines
    if unit and not any(unit in line for line in (caption, *printed)):
        caption = f"{caption} ({unit})"
    heads = [first.label_head] * is_named + list(columns) if first.is_paired else []
    by_column = enumerate(zip(*(line.cells for line in lines), strict=True))
    return QuotedTable(
        caption=one_line(caption),
        printed_heads=tuple(map(one_line, printed)),
        heads=tuple(map(one_line, heads)),
        are_figures=tuple(column >= is_named and all(map(_is_figure, cells)) for column, cells in by_column),
        lines=tuple(lines),
    )


def _is_figure(value: str) -> bool:
    return sum(map(str.isalpha, value)) <= sum(map(str.isdigit, value))


def _heads(row: Row) -> tuple[str, ...]:
    return tuple(cell.head for cell in row.cells)


def _columns(rows: Sequence[Row]) -> tuple[str, ...]:
    """The heads of the fullest row, since a row has no cell where the table is empty."""
    return max(map(_heads, rows), key=len)


def _are_among(heads: Sequence[str], columns: Sequence[str]) -> bool:
    return len(set(heads)) == len(heads) and set(heads) <= set(columns)


def _are_of_one_table(one: Quote, other: Quote) -> bool:
    if not (one.row and other.row and one.document is other.document):
        return False
    if (one.row.table, one.row.label_head, one.headings) != (
        other.row.table,
        other.row.label_head,
        other.headings,
    ):
        return False
    blocks = one.document.blocks
    first, last = sorted(
        bisect_left(blocks, each.start, key=lambda block: block.start) for each in (one, other)
    )
    return not any(block.kind in PROSE for block in blocks[first:last])
