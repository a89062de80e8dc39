"""Which columns each printed head stands over."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from mdsgui.documents.structure.printed.cells import WRAP_STEP, Cut, overlap
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.margins import Rule
from mdsgui.documents.structure.tabular.bands import Band
from mdsgui.documents.structure.tabular.heads import Head, Heads, column_heads
from mdsgui.documents.structure.tabular.units import is_unit

# In ems.
_UNDERLINE_DROP = 1.0
_GRAZE = 0.3  # a head may overhang its neighbour's column by so much
_OFF_CENTRE = 1.5
_BESIDE = 4  # a head that is centred in its cell may miss figures that are set to the right


def rule_under(head: Line, rules: Sequence[Rule]) -> Rule | None:
    middle = (head.left + head.right) / 2
    under = (
        rule
        for rule in rules
        if 0 < rule.y - head.base < _UNDERLINE_DROP * head.size and rule.left < middle < rule.right
    )
    return max(under, key=lambda rule: rule.right - rule.left, default=None)


@dataclass
class _Placed:
    top: Line  # its highest line so far
    head: Head
    is_over_heads: bool


def printed_heads(lines: Sequence[Cut], bands: Sequence[Band], rules: Sequence[Rule]) -> Heads:
    """The head of each column, worked out from the lowest line up. `bands` begins with the labels' band."""
    reach = list(bands)  # grows by each column's own heads
    headed = set[int]()
    levels: list[list[_Placed]] = []
    is_certain = True
    for row in reversed(lines):
        level = []
        for cell in row.fine:
            is_ruled = rule_under(cell, rules) is not None
            rest = None if is_ruled else _next_line(cell, levels)
            if rest and (rest.is_over_heads or len(rest.head.columns) != 1):
                rest.top, rest.head = cell, rest.head._replace(text=f"{cell.text} {rest.head.text}")
            elif rest:  # it may yet prove to be centred over several columns
                level.append(_Placed(cell, Head(cell.text, rest.head.columns), is_over_heads=False))
            elif head := _by_rule(cell, row, reach, rules) or _by_place(cell, row, reach, headed, is_ruled):
                level.append(_Placed(cell, head, not headed.isdisjoint(head.columns)))
            else:
                is_certain = False
        for each in level:
            if len(each.head.columns) == 1 and (at := each.head.columns[0]) and at not in headed:
                reach[at] = Band(min(reach[at].left, each.top.left), max(reach[at].right, each.top.right))
        headed.update(at for each in level if not is_unit(each.head.text) for at in each.head.columns)
        levels.insert(0, level)
    placed = [_one_to_a_column([each.head for each in level if each.head.columns]) for level in levels]
    found = column_heads([line for line in placed if line], range(1, len(bands)))
    collide = any(one.columns.stop > other.columns.start for line in placed for one, other in pairwise(line))
    return found if is_certain and not collide else found._replace(by_column=())


def _one_to_a_column(heads: Sequence[Head]) -> list[Head]:
    """Join neighbouring heads over the same columns, since one head's words may be set wide apart."""
    merged: list[Head] = []
    for head in heads:
        if merged and merged[-1].columns == head.columns:
            merged[-1] = head._replace(text=f"{merged[-1].text} {head.text}")
        else:
            merged.append(head)
    return merged


def _by_rule(cell: Line, row: Cut, bands: Sequence[Band], rules: Sequence[Rule]) -> Head | None:
    """Place a head by the rule under it alone, which is as wide as that head's columns."""
    rule = rule_under(cell, rules)
    if not rule or rule.left < (bands[0].left + bands[0].right) / 2:
        return None
    if any(
        other is not cell and rule.left < (other.left + other.right) / 2 < rule.right for other in row.fine
    ):
        return None
    if abs(rule.left - cell.left) + abs(rule.right - cell.right) < cell.size:  # it underlines the words only
        return None
    over = [
        at for at, band in enumerate(bands) if at and rule.left < (band.left + band.right) / 2 < rule.right
    ]
    return Head(cell.text, range(over[0], over[-1] + 1), is_exact=True) if over else None


def _next_line(cell: Line, levels: Sequence[Sequence[_Placed]]) -> _Placed | None:
    """The head below whose earlier line this cell is, if that head wraps."""
    under = [
        each
        for level in levels
        for each in level
        if each.top.base - cell.base < WRAP_STEP * cell.size and overlap(each.top, cell) > 0
    ]
    return under[0] if len(under) == 1 and _lines_up(cell, under[0].top.band) else None


def _by_place(cell: Line, row: Cut, bands: Sequence[Band], headed: set[int], is_ruled: bool) -> Head | None:
    """Place a head by where it stands, or give None if unsure. Over an empty column it has no columns."""
    over = _touched(cell, bands)
    if len(bands) == 1 or (
        cell is row.fine[0]
        and cell.left < bands[0].left + _BESIDE * cell.size
        and cell.left < bands[0].right
        and len(over) < 2
        and cell.right < bands[1].right - cell.size
    ):
        return Head(cell.text, range(1))
    if len(over) == 1 and not (over[0] in headed and (is_ruled or _is_adrift(cell, bands[over[0]]))):
        return Head(cell.text, range(over[0], over[0] + 1), is_exact=over[0] not in headed)
    taken = {column for other in row.fine if other is not cell for column in _touched(other, bands)}
    after = next((at for at in range(1, len(bands)) if bands[at].left > cell.left), 0)
    if not over:
        is_free = after and after not in taken | headed
        if is_free and bands[after].left - cell.right < _BESIDE * cell.size:
            return Head(cell.text, range(after, after + 1), is_exact=True)
        if after == 1 and cell is row.fine[0]:
            return Head(cell.text, range(1))
        if not after or ({after - 1, after} & taken and not {after - 1, after} <= headed):
            return Head(cell.text, range(0))
    span = _centred_over(cell, bands, taken)
    if not over and {after - 1, after} <= headed:
        over = [after - 1, after]
    # Which of several heads a column is under is told better by the heads below than by their middles.
    if over and set(over) <= headed and sum(other.left > bands[0].right for other in row.fine) > 1:
        return Head(cell.text, range(over[0], over[-1] + 1), centred_over=span)
    if span:
        return Head(cell.text, span, is_exact=True)
    if is_unit(cell.text):
        return Head(cell.text, range(1, len(bands)))
    return Head(cell.text, range(over[0], over[-1] + 1)) if over and set(over) <= headed else None


def _touched(cell: Line, bands: Sequence[Band]) -> list[int]:
    return [
        at
        for at, band in enumerate(bands)
        if at and min(cell.right, band.right) - max(cell.left, band.left) > _GRAZE * cell.size
    ]


def _is_adrift(cell: Line, band: Band) -> bool:
    """Whether a cell is out of line with a column, and so is not part of that column's own head."""
    is_within = band.left - cell.size < cell.left and cell.right < band.right + cell.size
    return not is_within and not _lines_up(cell, band)


def _lines_up(cell: Line, band: Band) -> bool:
    offsets = (cell.left - band.left, cell.right - band.right, (cell.left + cell.right - sum(band)) / 2)
    return min(map(abs, offsets)) < cell.size


def _centred_over(cell: Line, bands: Sequence[Band], taken: set[int]) -> range | None:
    """The widest run of columns in whose middle it stands, short of its neighbours' columns."""
    middle = (cell.left + cell.right) / 2
    runs = [
        range(first, last + 1)
        for first in range(1, len(bands))
        for last in range(first + 1, len(bands))
        if abs((bands[first].left + bands[last].right) / 2 - middle) < _OFF_CENTRE * cell.size
    ]
    return max((run for run in runs if taken.isdisjoint(run)), key=len, default=None)
