"""Lines of heads to one head for each column. Where that is not certain, no column gets one."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mdsgui.documents.structure.tabular.figures import is_dated_period, names_time, years_in
from mdsgui.documents.structure.tabular.units import is_unit, unit_in, without_unit


class Head(NamedTuple):
    """A head and the columns that it stands over. Column 0 holds the labels."""

    text: str
    columns: range
    is_exact: bool = False  # a merged cell or a rule shows how far it reaches; else it may reach further
    centred_over: range | None = None


class Heads(NamedTuple):
    by_column: tuple[str, ...]
    unit: str


def column_heads(lines: Sequence[Sequence[Head]], columns: Sequence[int]) -> Heads:
    """Each column's head. `lines` run from the top down, and `columns` are the ones with values."""
    width = max(columns, default=0) + 1
    stacks: list[list[str]] = [[] for _ in range(width)]
    unit = _shared_unit(lines, columns)
    is_doubtful = False
    for line in reversed(lines):
        heads = [
            head._replace(text=text)
            for head in line
            if (text := without_unit(head.text) if unit and unit_in(head.text) == unit else head.text)
        ]
        stacks[0][:0] = [head.text for head in heads if head.columns.stop <= 1]
        heads = [head for head in heads if head.columns.stop > 1]
        below = {column: " ".join(stacks[column]) for column in columns}
        placed = _widened(heads, below)
        is_doubtful = is_doubtful or _leaves_twins(placed, below)
        for head in reversed(placed):
            for column in columns:
                if column in head.columns:
                    stacks[column].insert(0, head.text)
    names = tuple(map(_phrase, stacks))
    runs = (len(list(run)) for name, run in groupby(names[column] for column in columns) if name)
    # One head may be over an amount and its share. Over more, the heads that tell them apart are missing.
    is_doubtful = is_doubtful or max(runs, default=0) > (2 if len(columns) > 2 else 1)
    return Heads(("",) * width if is_doubtful else names, unit)


def _phrase(stack: Sequence[str]) -> str:
    text = ""
    for words in stack:
        text += words if not text or (text.endswith("-") and text[-2:-1].isalpha()) else f" {words}"
    return text


def _shared_unit(lines: Sequence[Sequence[Head]], columns: Sequence[int]) -> str:
    """The unit of the whole table. A unit over only some columns stays in their heads."""
    stub = " ".join(head.text for line in lines for head in line if head.columns.stop <= 1)
    if unit := unit_in(stub):
        return unit
    for number, line in enumerate(lines):
        over = [head for head in line if head.columns.stop > 1]
        units = {unit_in(head.text) for head in line} - {""}
        if len(units) != 1:
            continue
        covered = {column for head in line if unit_in(head.text) for column in head.columns}
        if not over or covered >= set(columns):
            return units.pop()
        if len(over) == 1 and not _keeps_unit_to_itself(over[0], lines[:number], columns):
            return units.pop()
    return ""


def _keeps_unit_to_itself(head: Head, above: Sequence[Sequence[Head]], columns: Sequence[int]) -> bool:
    """Whether a head's unit is for its own columns alone.

    It is so for "Shares" with "(in thousands)" under it, beside "Price". Under one of several years, a unit
    is for all columns.
    """
    own = [each for line in above for each in line if each.columns == head.columns]
    if "except" in head.text:
        return False
    if head.is_exact:
        return len(head.columns) < len(columns) and not (is_unit(head.text) and not own)
    return bool(own) and not all(names_time(each.text) for each in own)


def _widened(heads: Sequence[Head], below: dict[int, str]) -> Sequence[Head]:
    """A head that stands over one of its columns reaches the others too, if the heads under it show which."""
    if not below or all(head.is_exact for head in heads):
        return heads
    runs = _repeating_runs(below)
    are_told_apart = len({head.text for head in heads}) == len(heads)
    if len(runs) == len(heads) > 1 and (are_told_apart or all(names_time(head.text) for head in heads)):
        pairs = list(zip(heads, runs, strict=True))
        if all(set(head.columns) & below.keys() <= set(run) for head, run in pairs):
            return [Head(head.text, run, is_exact=True) for head, run in pairs]
    centred = [Head(head.text, head.centred_over, True) if head.centred_over else head for head in heads]
    if all(one.columns.stop <= other.columns.start for one, other in pairwise(centred)):
        heads = centred
    return [head if head.is_exact else _over_periods(head, heads, below) for head in heads]


def _repeating_runs(below: dict[int, str]) -> list[range]:
    """The columns, cut wherever the same series of heads begins again."""
    columns = list(below)
    names = list(below.values())
    for length in range(2, len(names) // 2 + 1):
        if all(names) and names == names[:length] * (len(names) // length):
            return [range(columns[at], columns[at + length - 1] + 1) for at in range(0, len(names), length)]
    return []


def _over_periods(head: Head, line: Sequence[Head], below: dict[int, str]) -> Head:
    """ "Year ended May 31," is for the whole run of years under it, unless another head shares them.

    A date that is alone on its line is for every column, if none has a year of its own.
    """
    if len(line) == 1 and is_dated_period(head.text) and not any(map(years_in, below.values())):
        return Head(head.text, range(min(below), max(below) + 1), is_exact=True)
    run = [column for column in below if column in head.columns]
    if not (run and names_time(head.text) and all(names_time(below[column]) for column in run)):
        return head
    for side in ([each for each in below if each < run[0]][::-1], [each for each in below if each > run[-1]]):
        for column in side:
            if not names_time(below[column]):
                break
            run.append(column)
    is_shared = any(column in other.columns for other in line if other is not head for column in run)
    if is_shared or len({below[column] for column in run}) < len(run):
        return head
    return Head(head.text, range(min(run), max(run) + 1), is_exact=True)


def _leaves_twins(heads: Sequence[Head], below: dict[int, str]) -> bool:
    """Whether the heads are there to tell like columns apart, and it is not known which column has which."""
    if all(head.is_exact for head in heads):
        return False
    above = {column: head.text for head in heads for column in head.columns}
    loose = [column for head in heads if not head.is_exact for column in head.columns if column in below]
    bare = [name for column, name in below.items() if name and column not in above]
    parts_twins = any(
        below[column] == name and above[column] != above.get(other)
        for column in loose
        for other, name in below.items()
    )
    twins = [name for name in bare if list(below.values()).count(name) > 1]
    are_periods = all(is_dated_period(head.text) for head in heads)
    are_apart = any(one.columns.stop < other.columns.start for one, other in pairwise(heads))
    return (are_periods and are_apart) or (parts_twins and len(twins) > 1)
