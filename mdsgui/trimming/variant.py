"""What trimming produces."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Trim(StrEnum):
    NONE = "none"
    SAFE = "safe"
    FULL = "full"


class Cut(NamedTuple):
    """Characters removed from the original sentence, and the label of the rule that removed them."""

    start: int
    end: int
    rule: str


@dataclass(frozen=True)
class Variant:
    """A sentence less its cuts, up to spacing, the first letter's case and closing punctuation."""

    text: str
    cuts: tuple[Cut, ...]  # sorted and disjoint, including those of earlier stages
    trims: int  # the number of rule applications
    rule: str  # the last one's label
