"""Where the tables of figures stand among a column's lines, and which of their lines are heads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.structure.grids import is_prose
from mdsgui.documents.structure.headings import is_division
from mdsgui.documents.structure.printed.cells import (
    WRAP_STEP,
    Cut,
    cut,
    is_note_mark,
    may_be_heads,
    overlap,
    runs_on,
)
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.margins import Rule
from mdsgui.documents.structure.printed.table_heads import rule_under
from mdsgui.documents.structure.punctuation import ends_sentence
from mdsgui.documents.structure.tabular.figures import is_figure, names_time, years_in
from mdsgui.documents.structure.tabular.units import is_unit

# Steps between baselines, in ems.
_SPACED_STEP = 1.9
_HEAD_STEP = 2.4
_ROW_STEP = 4.5  # a blank row or two
_BESIDE = 4  # ems to the left of the figures; a line that ends further off is no head of theirs
_CENTRED = 1.0  # ems off the middle of the column
_LARGER = 1.15  # times the type of the rows
_TITLE_SIZE = 1.3
_LINES_BETWEEN = 6  # the most lines without figures between two rows: nested groups, and a wrapped label
_HEAD_LINES = 10
_STUB_LINES = 2  # the most lines of the labels' own head between two lines of the other heads


class Extent(NamedTuple):
    """The line numbers at which a table's heads begin, its body begins, and it ends."""

    start: int
    body: int
    end: int


class _Column:
    def __init__(self, lines: Sequence[Line], rules: Sequence[Rule]) -> None:
        self.lines = lines
        self.rules = rules
        self.left = min(line.left for line in lines)
        self.right = max(line.right for line in lines)
        self._cuts: dict[int, Cut] = {}

    def __getitem__(self, number: int) -> Cut:
        if number not in self._cuts:
            self._cuts[number] = cut(self.lines[number])
        return self._cuts[number]

    def step(self, above: int, below: int) -> float:
        upper, lower = self.lines[above], self.lines[below]
        return (lower.base - upper.base) / max(upper.size, lower.size, 1)


def find_tables(lines: Sequence[Line], rules: Sequence[Rule]) -> Iterator[Extent]:
    if not any(line.gaps for line in lines):
        return
    column = _Column(lines, rules)
    floor = 0
    for number, line in enumerate(lines):
        if number < floor or not line.gaps or not _opens_body(column, number):
            continue
        last, edge = _last_row(column, number)
        start, body = _top(column, number, floor, edge)
        figures = sum(is_figure(cell.text) for cell in column[number].cells[1:])
        if last > number or start < body or figures > 1:
            floor = last + 1
            yield Extent(start, body, floor)


def _opens_body(column: _Column, number: int) -> bool:
    """Whether a line may be the first row of data. Unlabelled plain numbers over a row are heads."""
    row = column[number]
    if not row.has_figures or any(is_prose(cell.text) for cell in row.cells[1:]):
        return False
    if not may_be_heads(row):
        return True
    below = range(number + 1, min(number + _LINES_BETWEEN, len(column.lines)))
    following = next((column[at] for at in below if column[at].has_figures), None)
    if not following:
        return True
    is_mixed = any(names_time(cell.text) for cell in row.cells[1:]) and not may_be_heads(following)
    is_unlabelled = _is_among_values(row.cells[0], following) or is_unit(row.cells[0].text)
    is_over_words = any(
        not is_figure(cell.text) and overlap(cell, other) > 0 and is_figure(other.text)
        for cell in row.cells[1:]
        for other in following.cells[1:]
    )
    is_smaller = row.line.size * _LARGER < following.line.size
    return not (is_unlabelled or is_smaller or (is_mixed and is_over_words))


def _is_among_values(cell: Line, row: Cut) -> bool:
    return cell.left > row.cells[0].right and cell.right > row.cells[1].left - _BESIDE * cell.size


def _last_row(column: _Column, first: int) -> tuple[int, float]:
    """The last line of the body, and where its values begin."""
    last = full = first
    edge = column[first].cells[1].left
    size = column.lines[first].size
    for number in range(first + 1, len(column.lines)):
        row = column[number]
        line = row.line
        if is_note_mark(line, size):
            continue
        if number - last > _LINES_BETWEEN or column.step(number - 1, number) > _ROW_STEP:
            break
        if _is_data(column, number, full, edge):
            last = number
            if len(row.cells) > 1:
                full = number
                edge = min(edge, row.cells[1].left)
        elif last == number - 1 and _ends_cells(column, number, full):
            last = number
        elif not _is_label(column, number, column[full], size):
            break
    return last, edge


def _is_data(column: _Column, number: int, before: int, edge: float) -> bool:
    row, above = column[number], column[before]
    cells = row.cells
    is_adjacent = column.step(number - 1, number) < _HEAD_STEP
    if len(cells) == 1:
        is_in_column = any(overlap(cells[0], cell) > 0 for cell in above.cells[1:])
        if may_be_heads(row):  # a plain number that stands apart is the page's
            return is_figure(cells[0].text) and is_in_column and is_adjacent
        return cells[0].right > edge
    has_label = cells[0].left < edge - 2 * row.line.size and not is_unit(cells[0].text)
    if row.has_figures:
        if any(is_prose(cell.text) for cell in cells[1:]):
            return len(cells) == len(above.cells) > 2
        if not row.line.gaps and not all(is_figure(cell.text) for cell in cells[1:]):  # justified prose
            return False
        is_close = is_adjacent if before == number - 1 else column.step(number - 1, number) < WRAP_STEP
        return _opens_body(column, number) or (is_close and not has_label)
    values = [cell.text for cell in cells[1:]]
    are_periods = all(map(names_time, values)) and len(set(values)) == len(values)
    is_under_like = all(_is_under_words(cell, above) for cell in cells[1:])
    is_plain = not any(cell.bold for cell in cells[1:]) and not are_periods
    is_row = bool(row.line.gaps) and has_label and is_adjacent and (is_under_like or is_plain)
    return is_row and not _is_underlined_head(column, number)


def _is_under_words(cell: Line, above: Cut) -> bool:
    over = [other for other in above.cells if overlap(cell, other) > 0]
    return len(over) == 1 and (over[0] is above.cells[0] or not is_figure(over[0].text))


def _is_underlined_head(column: _Column, number: int) -> bool:
    """Whether it is words over a rule, with space above them, which head the rows below."""
    is_set_off = column.step(number - 1, number) > _SPACED_STEP
    return is_set_off and rule_under(column[number].cells[-1], column.rules) is not None


def _ends_cells(column: _Column, number: int, row: int) -> bool:
    """Whether it is the rest of cells that wrapped, in a row whose figures stand on its first line."""
    cells = column[number].cells
    above = column[row]
    if column.step(number - 1, number) > WRAP_STEP or not all(_is_under_words(cell, above) for cell in cells):
        return False
    if len(cells) > 1 or overlap(cells[0], above.cells[0]) <= 0:
        return True
    is_overlapped = column.step(number - 1, number) < 1  # the figures are centred beside two lines
    return is_overlapped or (cells[0].text[0].islower() and cells[0].size <= above.line.size)


def _is_label(column: _Column, number: int, row: Cut, size: float) -> bool:
    """Whether a line may name a group or begin a label. It joins the table only if more rows follow."""
    cells = column[number].cells
    line = column.lines[number]
    if all(is_unit(cell.text) for cell in cells):
        return True
    if len(cells) > 1 or is_figure(line.text) or line.size > _LARGER * size:
        return False
    is_unfinished = any(runs_on(line, following) for following in column.lines[number + 1 : number + 2])
    if is_prose(line.text.rstrip(":")) and not is_unfinished:
        return False
    figures = [cell for cell in row.cells[1:] if is_figure(cell.text)] or row.cells[1:]
    if line.left >= row.cells[1].left - line.size:
        return len(figures) > 1  # over one column, it is a new head
    return line.right < figures[0].right and not (ends_sentence(line.text) and line.text[0].islower())


def _top(column: _Column, first: int, floor: int, edge: float) -> tuple[int, int]:
    """The first line of the heads, and the first of the body."""
    size = column.lines[first].size
    label_end = min(column[first].cells[0].right, edge)
    start = body = first
    below = first
    for number in range(first - 1, max(floor, first - _LINES_BETWEEN - _HEAD_LINES) - 1, -1):
        row = column[number]
        line = row.line
        if is_note_mark(line, size):
            continue
        has_heads = start < body
        if column.step(number, below) > (_HEAD_STEP if has_heads else _ROW_STEP):
            break
        if not may_be_heads(row) or _opens_body(column, number):
            if line.left > label_end or line.gaps:  # the lines between may as well be cells of that row
                start = body = first
            break
        is_beside = len(row.cells) == 1 and line.right < edge - _BESIDE * size
        if (has_heads or not is_beside) and _is_head_line(column, number, label_end, size):
            body = body if has_heads else number + 1
            start = number
        elif not _is_in_label_column(row, edge, size) or (
            has_heads and (column.step(number, below) > WRAP_STEP or start - number > _STUB_LINES)
        ):
            break
        below = number
    if start == body:  # without heads, only the start of its own label is known to be part of it
        is_wrapped = below < first and runs_on(column.lines[first - 1], column.lines[first])
        is_group = below == 0 < first and column.lines[first - 1].text.endswith(":")
        start = body = first - (is_wrapped or is_group)
    rows_of_words = (at for at in range(start + 1, body) if _is_row_of_words(column, at, start, first))
    return start, next(rows_of_words, body)


def _is_in_label_column(row: Cut, edge: float, size: float) -> bool:
    line = row.line
    is_sentence = ends_sentence(line.text) and is_prose(line.text)
    return (
        len(row.cells) == 1 and line.size <= _LARGER * size and line.right <= edge + size and not is_sentence
    )


def _is_row_of_words(column: _Column, number: int, top: int, first_figures: int) -> bool:
    """Whether it is a row without figures under complete heads, such as "Method | FIFO | LIFO"."""
    label, *values = column[number].cells
    row = column[first_figures].cells
    if (
        not values
        or label.left > row[0].right
        or is_unit(label.text)
        or any(cell.bold for cell in (label, *values))
    ):
        return False
    above = next((column[at].fine for at in range(number - 1, top - 1, -1) if len(column[at].fine) > 1), ())
    if sum(cell.left > row[0].right for cell in above) < max(len(row) - 1, len(values)):
        return False
    is_ruled_off = rule_under(above[-1], column.rules) is not None
    return (
        above[-1].bold
        or (is_ruled_off and not all(names_time(cell.text) for cell in values))
        or all(years_in(cell.text) for cell in above[1:])
    )


def _is_head_line(column: _Column, number: int, label_end: float, size: float) -> bool:
    row = column[number]
    line = row.line
    if len(row.cells) > 1:
        return bool(line.gaps or line.left > label_end) and not any(
            is_prose(cell.text) for cell in row.cells[1:]
        )
    if (
        line.left < label_end
        or line.size > _TITLE_SIZE * size
        or is_prose(line.text)
        or is_division(line.text)
        or is_figure(line.text)
    ):
        return False
    is_centred = abs(line.left + line.right - column.left - column.right) < 2 * _CENTRED * line.size
    return not is_centred or (rule_under(line, column.rules) is not None and not is_unit(line.text))
