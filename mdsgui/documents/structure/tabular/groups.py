"""Which rows a label without figures stands over. In doubt a row gets none, since a wrong one misleads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mdsgui.documents.structure.tabular.figures import is_dated_period

_TOTAL = re.compile(r"(?i)(?:sub-?|grand )?totals?\b|.*\btotal$")
_NET = re.compile(r"(?i)net\b")
_NAMING_WORDS = 2  # "Net cash from investing activities" names "Cash flows from investing activities"
_INDENT = 0.3  # ems; less is the side bearing of a letter


class Entry(NamedTuple):
    """A row as its label shows it."""

    label: str
    has_values: bool
    indent: float = 0  # ems
    is_bold: bool = False
    is_set_off: bool = False  # it has extra space above it


@dataclass
class _Group:
    entry: Entry
    is_indented: bool | None = None  # whether its rows are indented; None before the first of them
    has_subgroups: bool = False

    @property
    def is_period(self) -> bool:
        return is_dated_period(self.entry.label)


def groups_of(entries: Sequence[Entry]) -> Iterator[str]:
    """For each entry, the labels above it."""
    if all(entry.has_values for entry in entries):
        yield from [""] * len(entries)
        return
    counts = Counter(entry.label for entry in entries)
    stack: list[_Group] = []
    has_colons = any(entry.label.endswith(":") for entry in entries if not entry.has_values)
    for entry in entries:
        if not entry.has_values:
            _open(stack, entry)
            # Where groups are marked, a plain label may be only a row that has no figures.
            if has_colons and not any(_look(entry)):
                stack[-1].is_indented = True
            yield ""
            continue
        while stack and _is_outside(entry, stack[-1], recurs=counts[entry.label] > 1):
            stack.pop()
        yield ": ".join(group.entry.label.rstrip(": ") for group in stack)
        for group in stack:
            if group.is_indented is None:
                group.is_indented = entry.indent > group.entry.indent + _INDENT
        if stack and _is_last(entry, stack[-1]):
            stack.pop()


def _open(stack: list[_Group], entry: Entry) -> None:
    if is_dated_period(entry.label) and (
        periods := [at for at, group in enumerate(stack) if group.is_period]
    ):
        del stack[periods[0] :]
    while stack and not _holds(stack[-1], entry):
        stack.pop()
    if stack and stack[-1].is_indented is None:
        stack[-1].has_subgroups = True
    stack.append(_Group(entry))


def _holds(group: _Group, label: Entry) -> bool:
    step = label.indent - group.entry.indent
    if group.is_period or step > _INDENT:
        return True
    if step < -_INDENT:
        return False
    return (group.is_indented is None or group.has_subgroups) and _look(group.entry) != _look(label)


def _look(entry: Entry) -> tuple[bool, ...]:
    return entry.is_bold, entry.label.isupper(), entry.label.endswith(":")


def _is_outside(row: Entry, group: _Group, recurs: bool) -> bool:
    if group.is_period or not row.label:
        return False
    step = row.indent - group.entry.indent
    if step < -_INDENT:
        return True
    if group.is_indented is None:
        return False
    is_total = bool(_TOTAL.match(row.label))
    if is_total and _names(row, group):
        return False
    is_wider_total = (
        is_total and bool(_words(row.label)) and _words(row.label)[-1] in _words(group.entry.label)
    )
    if group.is_indented:
        return step <= _INDENT or (is_wider_total and not recurs)
    return row.is_set_off or (is_total and bool(_words(row.label)) and not recurs)


def _is_last(row: Entry, group: _Group) -> bool:
    if group.is_period:
        return False
    if not row.label or (_TOTAL.match(row.label) and not _words(row.label)):
        return not group.is_indented
    is_sum = _TOTAL.match(row.label) or (_NET.match(row.label) and not _NET.match(group.entry.label))
    return bool(is_sum) and _names(row, group)


def _names(row: Entry, group: _Group) -> bool:
    return set(_words(group.entry.label)[-_NAMING_WORDS:]) <= set(_words(row.label))


def _words(label: str) -> list[str]:
    words = re.findall(r"[^\W\d]{3,}", label.lower())
    return [word.removesuffix("s") for word in words if not _TOTAL.match(word)]
