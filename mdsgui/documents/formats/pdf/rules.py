"""The level lines that a page draws. Under a table's head, one shows how many columns that head is for."""

import numpy as np

from mdsgui.documents.formats.pdf.drawings import PATH, Drawings
from mdsgui.documents.formats.pdf.frame import PageFrame
from mdsgui.documents.structure.printed.margins import Rule

# In points.
_THICKEST = 3
_JOINT = 0.6  # a rule is often drawn cell by cell
_SPACER = 7  # the narrow cell between two columns, whose own piece of a rule may touch neither


def level_rules(drawings: Drawings, upright: PageFrame) -> list[Rule]:
    lefts, tops, rights, bottoms = upright.shown_boxes(drawings.boxes[drawings.kinds == PATH]).T
    is_rule = (bottoms - tops < _THICKEST) & (rights - lefts > bottoms - tops)
    pieces = np.column_stack([((tops + bottoms) / 2).round(), lefts, rights])[is_rule]
    rules: list[Rule] = []
    was_spacer = False
    for y, left, right in sorted(pieces.tolist()):
        is_spacer = _JOINT < right - left < _SPACER
        reach = _SPACER / 2 if is_spacer or was_spacer else _JOINT
        was_spacer = is_spacer
        if rules and rules[-1].y == y and left < rules[-1].right + reach:
            rules[-1] = Rule(y, rules[-1].left, max(right, rules[-1].right))
        else:
            rules.append(Rule(y, left, right))
    return rules
