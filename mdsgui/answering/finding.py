"""A unit that may answer a question."""

from typing import NamedTuple


class Finding(NamedTuple):
    sentence: int
    chance: float  # that it answers
    span: tuple[int, int] | None  # the words that answer, within the sentence
