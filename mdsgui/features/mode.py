"""The two methods. This module imports nothing heavy, so that `--help` can name them."""

from enum import StrEnum


class Mode(StrEnum):
    ASTAR = "astar"
    MDT = "mdt"

    @property
    def label(self) -> str:
        return "A* JRT" if self is Mode.ASTAR else "MDT greedy"

    @property
    def answer_feature(self) -> str:
        return "answer" if self is Mode.ASTAR else "answer_per_word"

    @property
    def has_threshold(self) -> bool:
        return self is Mode.ASTAR

    @property
    def has_object_type(self) -> bool:
        return self is Mode.ASTAR

    @property
    def other(self) -> "Mode":
        return Mode.MDT if self is Mode.ASTAR else Mode.ASTAR
