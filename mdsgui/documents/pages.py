"""Where a document's text is printed."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

LINE_FIELDS = 7
_REACH = 8  # points


class Box(NamedTuple):
    """A rectangle, in points from the top left corner of the page as it is shown."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Pages:
    """Pages count from 1, by their place in the file."""

    labels: tuple[str, ...]  # as printed: "213", "iv"
    recognised: frozenset[int]  # the pages that were read by OCR
    # For each line in the text's order: its offset, length and page, then the x and y of the corner
    # where it begins and of the opposite one. They are flat, since a folder may hold a million lines.
    lines: "array[int]" = field(hash=False)

    def page_at(self, offset: int) -> int:
        return self.lines[self._line_at(offset) + 2]

    def boxes(self, start: int, end: int) -> list[Box]:
        """A box for each line of a stretch of text. A line's characters are taken to be equally wide."""
        found = []
        for at in self._lines_between(start, end):
            offset, length, page, x0, y0, x1, y1 = self.lines[at : at + LINE_FIELDS]
            shares = [min(1, max(0, (edge - offset) / length)) for edge in (start, end)]
            is_level = abs(x1 - x0) >= abs(y1 - y0)
            left, right = sorted(x0 + share * (x1 - x0) for share in (shares if is_level else (0, 1)))
            top, bottom = sorted(y0 + share * (y1 - y0) for share in ((0, 1) if is_level else shares))
            found.append(Box(page, left, top, right, bottom))
        return found

    def lines_of(self, start: int, end: int) -> list[tuple[int, int]]:
        """The offset and length of each line that `boxes` has a box in."""
        return [(self.lines[at], self.lines[at + 1]) for at in self._lines_between(start, end)]

    def offset_at(self, page: int, x: float, y: float) -> int | None:
        """The offset of the character that is printed at a point, or just beside it."""
        starts = (
            number * LINE_FIELDS for number, each in enumerate(self.lines[2::LINE_FIELDS]) if each == page
        )
        lines = (self.lines[at : at + LINE_FIELDS] for at in starts)

        def distance(line: "array[int]") -> float:
            *_, x0, y0, x1, y1 = line
            return max(min(x0, x1) - x, x - max(x0, x1), min(y0, y1) - y, y - max(y0, y1))

        nearest = min(lines, key=distance, default=None)
        if nearest is None or distance(nearest) > _REACH:
            return None
        offset, length, _, x0, y0, x1, y1 = nearest
        share = (x - x0) / (x1 - x0 or 1) if abs(x1 - x0) >= abs(y1 - y0) else (y - y0) / (y1 - y0)
        return offset + min(length - 1, max(0, int(share * length)))

    def _lines_between(self, start: int, end: int) -> range:
        return range(self._line_at(start), self._line_at(end - 1) + 1, LINE_FIELDS)

    def _line_at(self, offset: int) -> int:
        starts = range(0, len(self.lines), LINE_FIELDS)
        return starts[max(0, bisect_right(starts, offset, key=self.lines.__getitem__) - 1)]
