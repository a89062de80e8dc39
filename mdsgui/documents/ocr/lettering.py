"""Whether a picture holds lines of text, told from its pixels alone and far faster than by OCR."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_LETTERS = 25  # a short sentence; a logo has fewer
WORKING_SIDE = 1200  # pixels, at which a whole page's small print still has strokes
_STRIPS = 6  # so that columns, and the lines of a tilted scan, do not run together
_CONTRAST = 32  # grey levels, of 255
_EDGES_A_LETTER = 2.5  # how many edges a row of pixels crosses in an average letter
_BUSY_EDGES = 6  # the fewest edges in a row of text; a table's rules or a frame make fewer
_LINE_HEIGHTS = range(4, 90)  # pixels
_CALM = 0.15  # how much the paper beside a line may vary, as a share of how much the line does
_WORD_LETTERS = 4
_MARGIN = 8  # rows from a line to its paper, past the tails of letters and a JPEG's ripples


def holds_text(grey: "Image") -> bool:
    """Whether it has lines of text: low bands of many sharp edges, with plain paper above and below."""
    small = grey.copy()
    small.thumbnail((WORKING_SIDE, WORKING_SIDE))
    pixels = np.asarray(small, np.int16)
    if min(pixels.shape) <= _STRIPS:
        return False
    steps = pixels[:, 2:] - pixels[:, :-2]
    strips = np.array_split(steps, min(_STRIPS, 1 + small.width * _STRIPS // WORKING_SIDE), axis=1)
    return sum(map(_letters, strips)) >= LEAST_LETTERS


def _letters(steps: np.ndarray) -> float:
    signs = np.sign(steps) * (np.abs(steps) > _CONTRAST)
    edges = ((signs[:, 1:] != signs[:, :-1]) & (signs[:, 1:] != 0)).sum(axis=1)
    unrest = np.pad(np.abs(steps).mean(axis=1), _MARGIN, mode="edge")
    bounds = np.flatnonzero(np.diff(edges >= _BUSY_EDGES, prepend=False, append=False))
    total = 0.0
    for top, bottom in bounds.reshape(-1, 2).tolist():
        above, line, below = np.split(unrest[top : bottom + 2 * _MARGIN], [_MARGIN, -_MARGIN])
        letters = float(edges[top:bottom].mean()) / _EDGES_A_LETTER
        is_on_paper = max(above.min(), below.min()) <= _CALM * line.mean()
        if len(line) in _LINE_HEIGHTS and letters >= _WORD_LETTERS and is_on_paper:
            total += letters
    return total
