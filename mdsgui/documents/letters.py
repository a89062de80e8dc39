"""Where words stand on a page, by the boxes of its characters."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from mdsgui.documents.document import Document
from mdsgui.documents.pages import Box

_SLACK = 1.5  # points; a line's corners are rounded


class Letters(NamedTuple):
    """A page's characters that leave ink, in the order in which they are drawn."""

    text: str = ""
    boxes: np.ndarray = np.zeros((0, 4))  # left, top, right and bottom, as in a Box

    def box_of(self, text: str, marked: range, line: Box) -> Box | None:
        """The box round the `marked` characters of a line, or None if they are not found in print.

        `text` is the line as read, which differs from the print in spaces, bars and notes' marks.
        """
        printed = self._within(line)
        shown = "".join(self.text[each] for each in printed)
        blocks = Indel.opcodes(text, shown).as_matching_blocks()
        places = [each.b + step for each in blocks for step in range(each.size) if each.a + step in marked]
        if not places:
            return None
        corners = self.boxes[printed[places]]
        return Box(line.page, *corners[:, :2].min(axis=0).tolist(), *corners[:, 2:].max(axis=0).tolist())

    def _within(self, line: Box) -> np.ndarray:
        across, down = ((self.boxes[:, :2] + self.boxes[:, 2:]) / 2).T
        is_inside = (line.left - _SLACK <= across) & (across <= line.right + _SLACK)
        return np.flatnonzero(is_inside & (line.top <= down) & (down <= line.bottom))


def boxes_by_letters(document: Document, start: int, end: int, page: int, letters: Letters) -> list[Box]:
    """The boxes of a stretch of text on one page. Without letters, as in a scan, they are estimated."""
    assert document.pages
    boxes = []
    for (offset, length), estimate in zip(
        document.pages.lines_of(start, end), document.pages.boxes(start, end), strict=True
    ):
        if estimate.page == page:
            line = document.pages.boxes(offset, offset + length)[0]
            text = document.text[offset : offset + length]
            boxes.append(letters.box_of(text, range(start - offset, end - offset), line) or estimate)
    return boxes
