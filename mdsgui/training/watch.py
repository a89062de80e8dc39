"""What training is doing within a round, for whoever is watching."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

_SECONDS_A_LINE = 0.15  # MERT searches hundreds of lines a second


class Line(NamedTuple):
    """A line search: the ROUGE that was found at each value of one weight, or of R."""

    run: str
    along: str
    places: tuple[float, ...]
    scores: tuple[float, ...]
    tried: int  # summaries, since training began


class Watch:
    def __init__(self, on_line: Callable[[Line], None] | None = None) -> None:
        self.tried = 0
        self._on_line = on_line
        self._next_at = 0.0

    def show(self, run: str, along: str, places: Iterable[float], scores: Iterable[float]) -> None:
        if self._on_line and time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + _SECONDS_A_LINE
            in_order = sorted(zip(map(float, places), map(float, scores), strict=True))
            across, up = zip(*in_order, strict=True)
            self._on_line(Line(run, along, across, up, self.tried))
