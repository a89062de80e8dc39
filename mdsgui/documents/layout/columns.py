"""A page's lines in reading order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from mdsgui.documents.punctuation import BULLET

_PROSE_CHARACTERS = 22  # a column's lines are at least this long, and a table's cells are mostly shorter
_CELL_GAP = 1.5  # in ems


class Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float  # from the top of the page
    size: float
    bold: bool = False
    gaps: int = 0  # how many wide spaces it has, as a table's row does


def columns(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Whatever crosses a gutter cuts the page into bands, and each band is read left side first."""
    gutter = _gutter(lines)
    if gutter is None:
        if lines:
            yield [_merge(row) for row in rows(lines)]
        return
    across: list[Line] = []
    for band, crosses in _bands(lines, gutter):
        sides = (
            [line for line in band if line.right <= gutter],
            [line for line in band if line.right > gutter],
        )
        if crosses or not _are_columns(*sides):
            across += band
            continue
        if across:
            yield [_merge(row) for row in rows(across)]
        across = []
        for side in sides:
            yield from columns(side)
    if across:
        yield [_merge(row) for row in rows(across)]


def rows(lines: Sequence[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        if found and line.base - found[-1][0].base < 0.5 * min(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.left) for row in found]


def _gutter(lines: Sequence[Line]) -> float | None:
    """The upright line with most prose on both sides of it and least across it."""
    prose = [line for line in lines if len(line.text) >= _PROSE_CHARACTERS]
    lefts, rights = sorted(line.left for line in prose), sorted(line.right for line in prose)

    def merit(x: float) -> tuple[int, int]:
        before, after = bisect_right(rights, x), len(prose) - bisect_left(lefts, x)
        return min(before, after), before + after

    best = max((left - 1 for left in lefts), key=merit, default=None)
    return best if best is not None and merit(best)[0] else None


def _bands(lines: Sequence[Line], gutter: float) -> Iterator[tuple[list[Line], bool]]:
    def crosses(row: list[Line]) -> bool:
        return any(line.left < gutter < line.right for line in row)

    for crossing, band in groupby(rows(lines), crosses):
        yield [line for row in band for line in row], crossing


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if not right or len(rows(left)) < 3:
        return False
    lengths = [[max(len(line.text) for line in row) for row in rows(side)] for side in (left, right)]
    # A table's cells each stop short; a column's lines run on.
    finished = sum(not line.text[0].islower() for line in left) / len(left)
    return (
        median(lengths[0]) >= _PROSE_CHARACTERS
        and max(lengths[1]) >= _PROSE_CHARACTERS
        and (finished < 0.9 or len(left) > 12)
    )


def _merge(row: list[Line]) -> Line:
    longest = max(row, key=lambda line: len(line.text))
    pairs = list(pairwise(row))[bool(BULLET.fullmatch(row[0].text + " ")) :]
    gaps = sum(after.left - before.right > _CELL_GAP * longest.size for before, after in pairs)
    text = " ".join(line.text for line in row)
    return longest._replace(text=text, left=row[0].left, right=row[-1].right, gaps=gaps)
