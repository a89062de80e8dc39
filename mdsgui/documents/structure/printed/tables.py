"""A printed table's lines to blocks: a row is one block, however many lines it takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.grids import is_prose
from mdsgui.documents.structure.printed.cells import WRAP_STEP, Cut, cut, is_note_mark, runs_on
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.margins import Rule
from mdsgui.documents.structure.printed.table_heads import printed_heads
from mdsgui.documents.structure.punctuation import ends_sentence
from mdsgui.documents.structure.tabular.bands import NO_COLUMN, Band, column_of, value_bands
from mdsgui.documents.structure.tabular.figures import CURRENCIES, is_figure
from mdsgui.documents.structure.tabular.groups import Entry
from mdsgui.documents.structure.tabular.heads import Heads
from mdsgui.documents.structure.tabular.rows import BodyRow, row_blocks
from mdsgui.documents.structure.tabular.units import is_unit
from mdsgui.documents.table import CELL_GAP

_DEEPEST_INDENT = 4  # ems
_CLOSE_STEP = 1.3  # ems
_TIGHTER = 0.93  # times the least step between rows: a wrapped line has no padding above it
_SET_OFF = 1.5  # times the usual step between rows


@dataclass
class PrintedTable:
    heads: list[Cut]
    body: list[Cut]
    rules: Sequence[Rule] = ()

    @classmethod
    def of(cls, heads: Sequence[Line], body: Sequence[Line], rules: Sequence[Rule] = ()) -> "PrintedTable":
        size = median(line.size for line in body)
        heads, body = ([line for line in part if not is_note_mark(line, size)] for part in (heads, body))
        return cls(list(map(cut, heads)), list(map(cut, body)), rules)

    def is_continued_by(self, other: "PrintedTable") -> bool:
        """Whether the next table has no heads of its own, and has the same columns."""
        own, theirs = _bands(self.body)[1:], _bands(other.body)[1:]
        columns = [column_of(band, own) for band in theirs]
        if other.heads or NO_COLUMN in columns or len(set(columns)) < len(columns):
            return False
        # Some columns may be empty there, if the others are plainly the same.
        drifts = (abs(band.right - own[at - 1].right) for band, at in zip(theirs, columns, strict=True))
        return len(theirs) == len(own) or max(drifts, default=0) < other.body[0].line.size

    def blocks(self) -> Iterator[Block]:
        bands = _bands(self.body)
        head_blocks = [_line_block([[cell] for cell in row.fine]) for row in self.heads]
        yield from head_blocks
        figures = (cell for row in self.body for cell in row.cells if is_figure(cell.text))
        of_figures = {column_of(cell.band, bands[1:]) for cell in figures} - {NO_COLUMN}
        heads = self._heads(bands, of_figures)
        size = max(1, median(row.line.size for row in self.body))
        rows = _rows(self.body, bands)
        if fold := _fold(heads.by_column):
            rows = _unfolded(rows, fold)
        prose = [row.take_out_prose() for row in rows]
        body = [_body_row(row, size, bool(cells)) for row, cells in zip(rows, prose, strict=True)]
        blocks = row_blocks(body, heads, [each.text for each in head_blocks])
        for block, cells in zip(blocks, prose, strict=True):
            # Among words, a line without cells is more often a scrap than the label of a group.
            yield block._replace(row=block.row._replace(group="")) if block.row and not of_figures else block
            label = block.text.replace(CELL_GAP, ", ")
            yield from (_line_block([lines])._replace(kind=Kind.BODY, label=label) for lines in cells)

    def _heads(self, bands: Sequence[Band], of_figures: set[int]) -> Heads:
        """The columns' heads, unless they leave many bare. Such lines are more likely cells or a row."""
        heads = printed_heads(self.heads, bands, self.rules)
        headed = {column for column, head in enumerate(heads.by_column) if head and column}
        is_enough = (
            2 * len(headed & of_figures) >= len(of_figures) if of_figures else len(headed) == len(bands) - 1
        )
        return heads if is_enough else heads._replace(by_column=())


def word_table(lines: Sequence[Line]) -> PrintedTable:
    """A table without figures, in which only bold type can show that the first row holds heads."""
    first, *rest = lines
    parts = first.cells
    is_head = (
        bool(parts)
        and all(cell.bold for cell in parts)
        and any(line.cells and not line.bold for line in rest)
    )
    is_head = is_head and all(len(line.cells) <= len(parts) for line in rest)
    return PrintedTable.of([first], rest) if is_head else PrintedTable.of([], lines)


def _bands(body: Sequence[Cut]) -> list[Band]:
    """The labels' band, then each column's."""
    full = [row for row in body if len(row.cells) > 1]
    if not full:
        return [Band(min(row.line.left for row in body), max(row.line.right for row in body))]
    values = [cell for row in full for cell in row.cells[1:]]
    firsts = [row.cells[0] for row in full]
    has_labels = not all(is_figure(cell.text) for cell in firsts) or firsts[0].text[0] not in CURRENCIES
    margin = min(cell.left for cell in firsts)
    label_end = max(cell.right for cell in firsts if cell.left <= margin + _DEEPEST_INDENT * cell.size)
    values = [cell for cell in values if cell.right > label_end or is_figure(cell.text)] or values
    bands = value_bands(cell.band for cell in (values if has_labels else values + firsts))
    left = margin if has_labels else bands[0].left - 1
    right = max((cell.right for cell in firsts if cell.right < bands[0].left), default=left)
    return [Band(left, right), *bands]


@dataclass
class _Row:
    last: Line
    cells: list[tuple[int, list[Line]]] = field(default_factory=list)  # each column with its lines
    is_set_off: bool = False

    @property
    def label(self) -> list[Line]:
        return self.cells[0][1] if self.cells[0][0] == 0 else []

    @property
    def has_values(self) -> bool:
        is_lone_phrase = len(self.cells) == 1 and not is_figure(self.cells[0][1][0].text)
        are_units = all(is_unit(lines[0].text) for _, lines in self.cells)
        return not (is_lone_phrase or are_units) and (len(self.cells) > 1 or not self.label)

    def take_out_prose(self) -> list[list[Line]]:
        """Remove and return the cells that hold sentences, which become body text under their row."""
        prose = [cell for cell in self.cells[1:] if ends_sentence(text := _text(cell[1])) and is_prose(text)]
        self.cells = [cell for cell in self.cells if cell not in prose]
        return [lines for _, lines in prose]

    def take(self, other: "_Row") -> None:
        own = dict(self.cells)
        for column, lines in other.cells:
            if column in own:
                own[column].extend(lines)
            else:
                self.cells.append((column, lines))
        self.cells.sort(key=lambda cell: cell[1][0].left)
        self.last = other.last


def _rows(body: Sequence[Cut], bands: Sequence[Band]) -> list[_Row]:
    steps = [
        after.line.base - before.line.base
        for before, after in pairwise(body)
        if len(before.cells) > 1 and len(after.cells) > 1 and after.line.base > before.line.base
    ]
    usual, least = (median(steps), min(steps)) if steps else (0.0, 0.0)
    rows: list[_Row] = []
    for each in body:
        row = _Row(each.line, _placed(each, bands))
        step = each.line.base - rows[-1].last.base if rows else 0
        if step > 0 and _is_same_row(rows[-1], row, step, least, bands):
            rows[-1].take(row)
        else:
            row.is_set_off = bool(usual) and step > _SET_OFF * usual
            rows.append(row)
    return rows


def _fold(heads: Sequence[str]) -> int:
    """The column at which a long list begins again, if it is set in two halves side by side."""
    half = len(heads) // 2
    is_repeated = half > 1 and all(heads[1:half]) and heads[1:half] == heads[half + 1 :]
    return half if is_repeated and heads[half] == heads[0] else 0


def _unfolded(rows: Sequence[_Row], fold: int) -> list[_Row]:
    left = [_Row(row.last, [cell for cell in row.cells if cell[0] < fold]) for row in rows]
    right = [_Row(row.last, [(at - fold, lines) for at, lines in row.cells if at >= fold]) for row in rows]
    return [row for row in (*left, *right) if row.cells]


def _placed(row: Cut, bands: Sequence[Band]) -> list[tuple[int, list[Line]]]:
    cells: list[tuple[int, list[Line]]] = []
    for cell in row.cells:
        column = column_of(cell.band, bands[1:])
        is_before_values = len(bands) == 1 or cell.left < bands[1].left - cell.size
        is_amount = is_figure(cell.text) and cell.left > bands[0].right
        if (
            len(cells) == 1
            and cells[0][0] == 0
            and column == NO_COLUMN
            and is_before_values
            and not is_amount
        ):
            cells[0][1].append(cell)
            continue
        cells.append((0 if not cells and is_before_values and not is_amount else column, [cell]))
    columns = [column for column, _ in cells]  # two cells in one column show that it is really two
    return [(column if columns.count(column) == 1 else NO_COLUMN, lines) for column, lines in cells]


def _is_same_row(row: _Row, following: _Row, step: float, least_step: float, bands: Sequence[Band]) -> bool:
    size = max(row.last.size, following.last.size)
    filled = {column: lines for column, lines in row.cells if column}
    if (
        len(bands) == 1
        or step > WRAP_STEP * size
        or any(
            column in filled and (is_figure(lines[0].text) or is_figure(filled[column][0].text))
            for column, lines in following.cells
        )
    ):
        return False
    if step < size:  # the lines overlap, so one cell is centred beside another that wraps
        return True
    if not following.label:
        is_total = row.has_values and any(is_figure(lines[0].text) for _, lines in following.cells)
        return not is_total and (bool(filled) or following.has_values)
    if not row.label or is_unit(row.label[-1].text):
        return False
    end, start = row.label[-1], following.label[0]
    if row.has_values:
        return runs_on(end, start) and not (
            following.has_values and any(is_figure(cell[0].text) for _, cell in following.cells)
        )
    if end.text.endswith(":"):
        return False
    next_word = (start.right - start.left) * (len(start.text.split()[0]) + 1) / len(start.text)
    is_full = end.right + next_word > bands[1].left - size
    return runs_on(end, start) or (
        end.bold == start.bold and (is_full or step < min(_TIGHTER * least_step, _CLOSE_STEP * size))
    )


def _body_row(row: _Row, size: float, had_prose: bool) -> BodyRow:
    cells = [lines for _, lines in row.cells]
    texts = [_text(lines) for lines in cells]
    first = cells[0][0]
    label = texts[0] if row.label or not row.has_values else ""
    # A label that is centred over the figures stands outside all the others.
    indent = first.left / size if row.label else 0
    entry = Entry(label, row.has_values or had_prose, indent, first.bold, row.is_set_off)
    return BodyRow(entry, texts, tuple(column for column, _ in row.cells), _line_block(cells).lines)


def _text(lines: Sequence[Line]) -> str:
    return "".join(_pieces(lines))


def _pieces(lines: Sequence[Line]) -> list[str]:
    ends = ["" if re.search(r"\w-$", line.text) else " " for line in lines[:-1]]
    return [line.text + end for line, end in zip(lines, [*ends, ""], strict=True)]


def _line_block(cells: Sequence[Sequence[Line]]) -> Block:
    """A row as a block. Each cell keeps its own place on the page, so that it can be marked there."""
    printed: list[int] = []
    offset = 0
    for lines in cells:
        for line, piece in zip(lines, _pieces(lines), strict=True):
            printed += [offset, len(line.text), *line.box]
            offset += len(piece)
        offset += len(CELL_GAP)
    return Block(CELL_GAP.join(map(_text, cells)), Kind.TABLE, lines=printed)
