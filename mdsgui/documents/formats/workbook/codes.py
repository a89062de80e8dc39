"""Whether one of Excel's format codes changes what a number means, and how it then shows the number."""

import math
import operator
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mdsgui.documents.formats.common.number_formats import Layout, laid_out, layout_of, masked, sections_of
from mdsgui.documents.formats.workbook.shown_numbers import UNIT_MARK

Show = Callable[[str], str]  # turns a stored number into the text that is shown

ALL_DIGITS = "0.###############"

_LONGEST_CODE = 255  # Excel allows no more
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = re.compile(r"(?i)general|\.?[#0?](?:.*[#0?])?")
_SERIAL_NUMBER = re.compile(r"[^#,.%]*000[^,.%]*")  # as in "INV-"0000, whose words are no unit


class _Section(NamedTuple):
    applies: Callable[[float], bool]
    layout: Layout | None  # None leaves the number as it is stored
    has_own_sign: bool = False


def show_under(code: str) -> Show | None:
    """How a code shows numbers. None unless it has a percentage, a scale, a currency or a unit."""
    if len(code) > _LONGEST_CODE:
        return None
    sections = _sections(code)
    return partial(_show, sections) if any(section.layout for section in sections) else None


def _show(sections: list[_Section], stored: str) -> str:
    value = float(stored)
    for applies, layout, has_own_sign in sections:
        if applies(value):
            return laid_out(value, layout, has_own_sign) if layout and math.isfinite(value) else stored
    return stored


def _sections(code: str) -> list[_Section]:
    """A code's sections in order. A number is shown by the first that applies to it."""
    parts = sections_of(code)
    if _CONDITION.search(code):
        return [_Section(_condition(part), _telling_layout(_CONDITION.sub("", part))) for part in parts]
    positive = _Section(_always, _telling_layout(parts[0]))
    if len(parts) > 1 and (negative := _telling_layout(parts[1])):
        return [_Section(lambda value: value < 0, negative, has_own_sign=True), positive]
    return [positive]


def _condition(section: str) -> Callable[[float], bool]:
    found = _CONDITION.search(section)
    if not found:
        return _always
    compare = _COMPARISONS[found[1]]
    bound = float(found[2])
    return lambda value: bool(compare(value, bound))


def _always(_: float) -> bool:
    return True


def _telling_layout(section: str) -> Layout | None:
    """A section's layout, if it changes the meaning. Fractions and exponents are written in full."""
    bare = masked(section)
    digits = _DIGITS.search(bare)
    if not digits or _SERIAL_NUMBER.fullmatch(bare):
        return None
    in_full = section[: digits.start()] + ALL_DIGITS + section[digits.end() :]
    layout = layout_of(section) or layout_of(in_full)
    return layout if layout and (layout.power or UNIT_MARK.search(layout.before + layout.after)) else None
