"""A table within a document to blocks: rows of data with their column heads, and prose as prose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.punctuation import BULLET, CLAUSE_NUMBER, TASK_MARKS, ends_sentence
from mdsgui.documents.structure.tabular.bands import Band
from mdsgui.documents.structure.tabular.figures import is_figure
from mdsgui.documents.structure.tabular.grid import GridCell, count_heads, grid_blocks, with_signs
from mdsgui.documents.structure.tabular.rows import fitted
from mdsgui.documents.structure.tabular.units import is_unit
from mdsgui.documents.table import CELL_GAP, RowForm, Table

_SENTENCE_WORDS = 5  # a cell with fewer is a datum, even with a full stop
_PARAGRAPH_WORDS = 20  # a cell with more is prose, even without one


class Cell(NamedTuple):
    """`left` and `right` are in columns. An empty cell has no blocks."""

    blocks: Sequence[Block]
    left: int
    right: int
    is_head: bool = False  # it is marked up as a head, or is in bold
    is_repeat: bool = False  # it repeats a cell above, which reaches down into this row
    indent: float = 0  # ems

    @property
    def text(self) -> str:
        return clean(" ".join(block.text for block in self.blocks))


def is_prose(text: str) -> bool:
    words = sum(word[0].isalpha() for word in text.split())
    closed = ends_sentence(text) or text.endswith((";", ":", "; and", "; or"))
    return words >= (_SENTENCE_WORDS if closed else _PARAGRAPH_WORDS) and not text.istitle()


def table_blocks(given: Sequence[Sequence[Cell]], is_layout: bool = False) -> Iterator[Block]:
    given = [row for row in given if any(cell.text and not cell.is_repeat for cell in row)]
    rows = [[cell for cell in row if cell.text and not cell.is_repeat] for row in given]
    is_frame = all(len(row) == 1 for row in rows) and any(ends_sentence(row[0].text) for row in rows)
    if is_layout or is_frame or not rows:
        yield from (block for row in rows for cell in row for block in cell.blocks)
        return
    has_figures = any(is_figure(cell.text) for row in rows for cell in row[1:])
    are_prose = [_is_prose_row(row, has_figures) for row in rows]
    grid = [_grid_row(row) for row in rows]
    head_count = min([count_heads(grid), *(at for at, is_so in enumerate(are_prose) if is_so)])
    if not head_count and _heads_prose(rows, are_prose):
        head_count = 1
    for number in range(head_count, len(rows)):
        if not are_prose[number]:
            grid[number] = _grid_row([cell for cell in given[number] if cell.text and _may_repeat(cell)])
    is_aligned = not head_count or not _lacks_corner(given[head_count - 1], given[head_count:])
    blocks = grid_blocks(grid, head_count, is_aligned)
    for row, cells, is_so, block in zip(rows, grid, are_prose, blocks, strict=True):
        if is_so or (len(row) == 2 and _is_item_mark(row[0].text) and not head_count):
            yield from _prose_row(row, block.row if len(cells) == len(row) else None)
        else:
            yield block


def _grid_row(row: Sequence[Cell]) -> Sequence[GridCell]:
    return with_signs(
        [GridCell(cell.text, Band(cell.left, cell.right), cell.is_head, cell.indent) for cell in row]
    )


def _may_repeat(cell: Cell) -> bool:
    """A merged name is true of each row that it spans, but a merged figure or sentence is not repeated."""
    return not cell.is_repeat or not (_holds_prose(cell) or is_figure(cell.text))


def _lacks_corner(heads: Sequence[Cell], body: Sequence[Sequence[Cell]]) -> bool:
    """Whether the heads are a cell short. They may have lost the empty corner, and be out of place."""
    return bool(heads[0].text and body) and heads[-1].right < min(
        row[-1].right for row in body if len(row) > 1 or row is body[-1]
    )


def _heads_prose(rows: Sequence[Sequence[Cell]], are_prose: Sequence[bool]) -> bool:
    """Whether the first row is short words that name the columns of sentences under it."""
    is_short = len(rows[0]) > 1 and not are_prose[0] and not any(is_figure(cell.text) for cell in rows[0])
    return is_short and len(rows) > 1 and all(are_prose[1:]) and not _is_item_mark(rows[0][0].text)


def _is_item_mark(text: str) -> bool:
    return bool(BULLET.fullmatch(f"{text} "))


def _holds_prose(cell: Cell) -> bool:
    return any(block.kind is Kind.TABLE or is_prose(block.text) for block in cell.blocks)


def _is_prose_row(row: Sequence[Cell], has_figures: bool) -> bool:
    """Whether a row holds prose. Among figures, a label or a head may be as long as a sentence."""
    long_cells = [cell for cell in row if _holds_prose(cell) and not is_unit(cell.text)]
    if has_figures and not any(block.kind is Kind.TABLE for cell in long_cells for block in cell.blocks):
        return any(
            ends_sentence(cell.text) or (cell is not row[0] and not cell.is_head) for cell in long_cells
        )
    return bool(long_cells)


def _prose_row(row: Sequence[Cell], form: RowForm | None) -> Iterator[Block]:
    """The blocks of a row with prose. Its short cells, such as "Rejected", become the prose's heading."""
    mark = row[0].text
    if len(row) == 2 and (_is_item_mark(mark) or CLAUSE_NUMBER.fullmatch(f"{mark} ")):
        first, *rest = row[1].blocks
        yield from (Block(f"{mark} {first.text}"), *rest)
        return
    form = form or RowForm(Table(), "", ("",) * len(row), has_label=True)
    headed = list(zip(row, form.heads, strict=True))
    short = [(cell.text, head) for cell, head in headed if not _holds_prose(cell)]
    texts = [text for text, _ in short]
    label = CELL_GAP.join(texts)
    if label:
        has_label = form.has_label and not _holds_prose(row[0])
        own = RowForm(form.table, form.group, tuple(head for _, head in short), has_label)
        yield Block(label, Kind.TABLE, row=fitted(own, texts, label) if len(texts) > has_label else None)
    for cell, head in headed:
        if _holds_prose(cell):
            heading = ", ".join(filter(None, [*texts, head]))
            yield from (_headed(block, _ticks(short), heading) for block in cell.blocks)


def _headed(block: Block, ticks: str, heading: str) -> Block:
    return block._replace(text=block.text if block.row else ticks + block.text, label=block.label or heading)


def _ticks(cells: Sequence[tuple[str, str]]) -> str:
    """A row's checkboxes, to put before its prose, which they govern. Several are given with their heads."""
    boxes = [(text, head) for text, head in cells if text.startswith(TASK_MARKS)]
    return "".join(
        f"{text} {head} " if head and len(boxes) > 1 and text in TASK_MARKS else f"{text} "
        for text, head in boxes
    )
