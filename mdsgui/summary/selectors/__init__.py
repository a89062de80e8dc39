"""Each method as one object, which solves a problem and explains its solution."""

from mdsgui.features.mode import Mode
from mdsgui.summary.selectors.astar import AStarSelector
from mdsgui.summary.selectors.base import Selector
from mdsgui.summary.selectors.mdt import MdtSelector

_SELECTORS = {Mode.ASTAR: AStarSelector(), Mode.MDT: MdtSelector()}


def selector_for(mode: Mode) -> Selector:
    return _SELECTORS[mode]
