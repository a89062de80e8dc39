"""A table within a document to blocks: rows of data with their column heads, and prose as prose."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.content import Block
from mdsgui.documents.document import CELL_GAP, Kind
from mdsgui.documents.structure.punctuation import BULLET, CLAUSE_NUMBER, TASK_MARKS, ends_sentence

_SENTENCE_WORDS = 5  # a cell with fewer is a datum, even with a full stop
_PARAGRAPH_WORDS = 20  # a cell with more is prose, even without one
_HEAD_ROWS = 3
_FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Cell(NamedTuple):
    """`left` and `right` are in columns or in points."""

    blocks: Sequence[Block]
    left: float
    right: float

    @property
    def text(self) -> str:
        return " ".join(word for block in self.blocks for word in block.text.split())


def is_prose(text: str) -> bool:
    words = sum(word[0].isalpha() for word in text.split())
    closed = ends_sentence(text) or text.endswith((";", ":", "; and", "; or"))
    return words >= (_SENTENCE_WORDS if closed else _PARAGRAPH_WORDS) and not text.istitle()


def table_blocks(rows: Sequence[Sequence[Cell]], is_layout: bool = False) -> Iterator[Block]:
    rows = [row for row in rows if row]
    is_frame = all(len(row) == 1 for row in rows) and any(ends_sentence(row[0].text) for row in rows)
    heads = head_rows(rows)
    for number, row in enumerate(rows):
        if is_layout or is_frame:
            yield from (block for cell in row for block in cell.blocks)
        elif any(map(_holds_prose, row)) or (len(row) == 2 and _is_item_mark(row[0].text) and not heads):
            yield from _prose_row(row, heads)
        else:
            above = heads if number >= len(heads) else ()
            cells = CELL_GAP.join(cell.text for cell in row)
            yield Block(cells, Kind.TABLE, column_heads=heads_of(row, above))


def head_rows(rows: Sequence[Sequence[Cell]]) -> Sequence[Sequence[Cell]]:
    """The rows above the first with a figure or, in a table of words, the first row."""

    def has_data(row: Sequence[Cell]) -> bool:
        return any(_holds_prose(cell) or _is_figure(cell.text) or _is_item_mark(cell.text) for cell in row)

    count = next((number for number, row in enumerate(rows[: _HEAD_ROWS + 1]) if has_data(row)), None)
    top = rows[:count]
    if count is None or not any(_is_figure(cell.text) for cell in rows[count]):
        top = top[:1]
    while top and len(top[-1]) == 1:  # the title of the first group of rows
        top = top[:-1]
    return top


def heads_of(row: Sequence[Cell], heads: Sequence[Sequence[Cell]]) -> list[str]:
    """A row of figures begins with its own name, which needs no head."""
    found = [_head_of(cell, heads) for cell in row]
    is_named = len(row) == 1 or (not _is_figure(row[0].text) and any(_is_figure(cell.text) for cell in row))
    return (["", *found[1:]] if is_named else found) if heads else []


def _head_of(cell: Cell, heads: Sequence[Sequence[Cell]]) -> str:
    def overlap(head: Cell) -> float:
        return min(head.right, cell.right) - max(head.left, cell.left)

    if heads and sum(overlap(head) > (head.right - head.left) / 2 for head in heads[-1]) > 1:
        return ""  # it spans several columns, and one's head would be wrong
    above = (max(row, key=overlap) for row in heads)
    return " ".join(head.text for head in above if overlap(head) > 0)


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text)) and not _YEAR.fullmatch(text)


def _is_item_mark(text: str) -> bool:
    return bool(BULLET.fullmatch(f"{text} "))


def _holds_prose(cell: Cell) -> bool:
    return any(block.kind is Kind.TABLE or is_prose(block.text) for block in cell.blocks)


def _prose_row(row: Sequence[Cell], heads: Sequence[Sequence[Cell]]) -> Iterator[Block]:
    """The short cells, such as "Rejected", say what the prose beside them means, so they head it."""
    mark = row[0].text
    if len(row) == 2 and (_is_item_mark(mark) or CLAUSE_NUMBER.fullmatch(f"{mark} ")):
        first, *rest = row[1].blocks
        yield from (Block(f"{mark} {first.text}"), *rest)
        return
    short_cells = [cell for cell in row if not _holds_prose(cell)]
    label = CELL_GAP.join(cell.text for cell in short_cells)
    ticks = _ticks(short_cells, heads)
    if label:
        yield Block(label, Kind.TABLE)
    for cell in filter(_holds_prose, row):
        heading = ", ".join(filter(None, [label.replace(CELL_GAP, ", "), _head_of(cell, heads)]))
        yield from (
            block._replace(text=ticks + block.text, label=block.label or heading) for block in cell.blocks
        )


def _ticks(cells: Sequence[Cell], heads: Sequence[Sequence[Cell]]) -> str:
    """A row's boxes decide whether its prose holds, so they open it. Several go with their heads."""
    boxes = [cell for cell in cells if cell.text.startswith(TASK_MARKS)]
    names = [_head_of(cell, heads) if len(boxes) > 1 and cell.text in TASK_MARKS else "" for cell in boxes]
    return "".join(f"{cell.text} {name}".strip() + " " for cell, name in zip(boxes, names, strict=True))
