"""A page's lines in reading order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from mdsgui.documents.structure.punctuation import BULLET, CLAUSE_NUMBER, LEADER, TASK_MARKS
from mdsgui.documents.structure.tabular.bands import Band
from mdsgui.documents.structure.tabular.figures import is_figure

_PROSE_CHARACTERS = 22  # a column's lines are at least this long, and a table's cells are mostly shorter
_CHANCE_RUN_ONS = 2  # this many cells of a table may start in lower case
_LONG_SIDE = 12  # lines; more of them beside prose are a column, though none runs on
_CROSSING_ALLOWANCE = 10  # words, so that a gutter which nothing crosses still needs text on both sides
_VALUES_SHARE = 1 / 3  # at least this share of a table's rows hold values, and the rest are heads
_CURRENCIES = ("$", "£", "€")
_AFTER_FIGURES = ("%", ")", ")%")

# In ems.
_ROW_DRIFT = 0.5  # baselines closer than this overlap, so they are one row
_NARROW_CELL_GAP = 0.5
_TOUCHING = 0.1
_CELL_GAP = 1.5  # wider than the spaces of ordinary text
_SECTION_GAP = 1.7  # more than the step between a paragraph's lines
_PICTURE_GAP = 6  # more than the space round a heading

# In rows, after a gap.
_HEADING_ROWS = 2  # a table's headings may wrap once
_TABLE_HEAD_ROWS = 5  # within this many, a wide table has a row that crosses the gutter
_ROWS_AFTER_PICTURE = 3  # the fewest that can show more run-ons than chance


class Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float  # from the top of the page
    size: float
    box: tuple[int, ...]  # its page and two corners, as `Pages.lines` has them
    bold: bool = False
    italic: bool = False
    opening: str = ""  # its first words, if only they are in bold or italics
    cells: tuple["Line", ...] = ()  # its parts, if wide spaces part them as in a table's row
    is_item: bool = False  # a number or bullet stands apart before it
    parts: tuple["Line", ...] = ()  # its runs of type, wherever more than a space parts them

    def part(self, text: str, left: float, right: float) -> "Line":
        page, x0, y0, x1, y1 = self.box
        start, end = ((x - self.left) / (self.right - self.left or 1) for x in (left, right))
        if abs(x1 - x0) >= abs(y1 - y0):
            x0, x1 = round(x0 + start * (x1 - x0)), round(x0 + end * (x1 - x0))
        else:
            y0, y1 = round(y0 + start * (y1 - y0)), round(y0 + end * (y1 - y0))
        return self._replace(
            text=text, left=left, right=right, box=(page, x0, y0, x1, y1), cells=(), parts=()
        )

    @property
    def band(self) -> Band:
        return Band(self.left, self.right)

    @property
    def gaps(self) -> int:
        # Dots that lead the eye are as sure a sign of a table as a row of three cells.
        return max(0, len(self.cells) - 1) + (2 if LEADER in self.text else 0)


Row = list[Line]


def columns(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The page is cut into bands, and each band that has two sides is read left side first."""
    gutter = _gutter(lines)
    parts: list[list[Line]] = [[]]
    for band in _bands(rows(lines), gutter):
        if sides := _sides(band, gutter):
            parts += [*sides, []]
        else:
            parts[-1] += [line for row in band for line in row]
    if len(parts) > 1:
        for part in parts:
            yield from columns(part)
    elif lines:
        yield [_merge(row) for row in rows(lines)]


def rows(lines: Sequence[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    anchor = None  # the row's largest type, since a raised mark is off its baseline
    for line in sorted(lines, key=lambda line: line.base):
        if anchor and line.base - anchor.base < _ROW_DRIFT * min(line.size, anchor.size):
            found[-1].append(line)
            anchor = line if line.size > anchor.size else anchor
        else:
            found.append([line])
            anchor = line
    return [sorted(row, key=lambda line: line.left) for row in found]


def _gutter(lines: Sequence[Line]) -> float:
    """The upright line with most text on both sides of it and least across it."""
    lefts = sorted(line.left for line in lines for _ in line.text.split())
    rights = sorted(line.right for line in lines for _ in line.text.split())

    def merit(x: float) -> float:
        before = bisect_right(rights, x)
        after = len(lefts) - bisect_left(lefts, x)
        across = len(lefts) - before - after
        return min(before, after) / (across + _CROSSING_ALLOWANCE)

    return max((left - 1 for left in dict.fromkeys(lefts)), key=merit, default=0.0)


def _bands(all_rows: list[Row], gutter: float) -> Iterator[list[Row]]:
    """Cut rows into bands at whatever crosses the gutter, at pictures, and at a wide table's heads."""
    for _, group in groupby(all_rows, lambda row: _crosses(row, gutter)):
        band = list(group)
        start = 0
        for at in range(1, len(band)):
            gap = (band[at][0].base - band[at - 1][0].base) / max(band[at][0].size, 1)
            if gap < _SECTION_GAP or not _sides(band[start:at], gutter):
                continue
            is_last_band = band[-1] is all_rows[-1]
            at_table = not is_last_band and _is_table_head(band[at:])
            at_picture = gap > _PICTURE_GAP and _sides(band[at : at + _ROWS_AFTER_PICTURE], gutter)
            if at_table or at_picture:
                yield band[start:at]
                start = at
        yield band[start:]


def _is_table_head(rest: list[Row]) -> bool:
    return len(rest) < _TABLE_HEAD_ROWS and all(
        len(line.text) < _PROSE_CHARACTERS and not line.text[0].islower()
        for row in rest[:_HEADING_ROWS]
        for line in row
    )


def _crosses(row: Row, gutter: float) -> bool:
    return any(line.left < gutter < line.right for line in row)


def _sides(band: list[Row], gutter: float) -> tuple[list[Line], list[Line]] | None:
    left = [line for row in band for line in row if line.right <= gutter]
    right = [line for row in band for line in row if line.right > gutter]
    return (left, right) if not _crosses(band[0], gutter) and _are_columns(left, right) else None


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    """Whether two sides are columns of prose, whose lines are long and run on, and not a table's cells."""
    if not right or len(left) < 2 or any(LEADER in line.text for line in left):
        return False
    if not _flows(left) and _are_values_of(right, left):
        return False
    if _flows(left) and _flows(right):  # both sides run on, so they are columns however short their lines
        return True
    left_usual, left_most = _lengths(left)
    right_usual, right_most = _lengths(right)
    if left_usual < _PROSE_CHARACTERS:  # a figure beside a column, but not the bullets of a list
        right_is_prose = right_usual >= _PROSE_CHARACTERS and _run_ons(right) > _CHANCE_RUN_ONS
        return left_most >= _PROSE_CHARACTERS / 2 and right_is_prose
    if _run_ons(left) > _CHANCE_RUN_ONS:
        return True
    return right_most >= _PROSE_CHARACTERS and (_run_ons(left) > 0 or len(left) > _LONG_SIDE)


def _are_values_of(right: list[Line], left: list[Line]) -> bool:
    """Whether the rows on the right hold figures, level with the lines that label them."""
    bases = sorted(line.base for line in left)

    def is_labelled(line: Line) -> bool:
        drift = _ROW_DRIFT * line.size
        return bisect_left(bases, line.base - drift) < bisect_right(bases, line.base + drift)

    all_rows = rows(right)
    values = [row for row in all_rows if is_labelled(row[0]) and any(is_figure(line.text) for line in row)]
    is_under_heads = any(len(row) > 1 for row in values) and not _run_ons(right)
    return is_under_heads or len(values) >= _VALUES_SHARE * len(all_rows)


def _flows(side: list[Line]) -> bool:
    return _run_ons(side) > max(_CHANCE_RUN_ONS, len(side) / 2)


def _lengths(side: list[Line]) -> tuple[float, int]:
    lengths = [max(len(line.text) for line in row) for row in rows(side)]
    return median(lengths), max(lengths)


def _run_ons(side: list[Line]) -> int:
    return sum(line.text[0].isalpha() and not line.text[0].isupper() and " " in line.text for line in side)


def _merge(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    size = max(row, key=lambda line: len(line.text)).size
    mark = f"{row[0].text} "
    is_box = row[0].text in TASK_MARKS and row[1].text not in TASK_MARKS
    is_number = CLAUSE_NUMBER.fullmatch(mark) and row[1].text[0].isalpha()
    is_item = bool(BULLET.fullmatch(mark) or is_box or is_number)
    cells = [[row[0]]]
    for before, line in pairwise(row):
        is_attached = (
            (is_item and before is row[0]) or before.text in _CURRENCIES or line.text in _AFTER_FIGURES
        )
        # Heads and figures stand closer than other cells, and are not stretched to fill a line as prose is.
        are_cells = (before.bold and line.bold) or not any(map(str.isalpha, before.text + line.text))
        if is_attached or line.left - before.right <= (_NARROW_CELL_GAP if are_cells else _CELL_GAP) * size:
            cells[-1].append(line)
        else:
            cells.append([line])
    parts = tuple(map(_joined, cells))
    runs = tuple(run for line in row for run in line.parts or [line])
    return _joined(parts)._replace(cells=parts if len(parts) > 1 else (), is_item=is_item, parts=runs)


def _joined(lines: Sequence[Line]) -> Line:
    first, last = lines[0], lines[-1]
    if first is last:
        return first
    longest = max(lines, key=lambda line: len(line.text))
    text = first.text
    for before, line in pairwise(lines):
        touches = abs(line.left - before.right) < _TOUCHING * longest.size or line.text[0] in ",)%"
        text += line.text if touches else f" {line.text}"
    page, x0, y0, *_ = first.box
    opening = first.text if (first.bold or first.italic) and not (last.bold or last.italic) else first.opening
    return longest._replace(
        text=text, left=first.left, right=last.right, box=(page, x0, y0, *last.box[3:]), opening=opening
    )
