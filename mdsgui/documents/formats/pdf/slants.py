"""Slanting text, which is either a watermark or words to read, as on a stamp or a tilted note."""

from collections.abc import Iterator

import numpy as np

from mdsgui.documents.formats.pdf.drawings import centres_of
from mdsgui.documents.formats.pdf.glyphs import Glyphs

_LARGEST_SIZE = 24  # points; a watermark is drawn large, to cross the page
_MOST_SLANTS = 8  # on a page; more are the labels of a map, or text along a curve
_GLYPH_BOX = np.array([-0.5, -0.2, 0.5, 0.8])  # ems from the middle of its baseline


def levelled(slanting: Glyphs) -> Iterator[Glyphs]:
    """The words of each slant, turned level about their own centre. Watermarks are left out."""
    glyphs = slanting.where((slanting.sizes <= _LARGEST_SIZE) & ~slanting.is_pale)
    angles = glyphs.angles.round(2)
    slants = np.unique(angles)
    for slant in slants if len(slants) <= _MOST_SLANTS else ():
        yield _turned_level(glyphs.where(angles == slant))


def _turned_level(glyphs: Glyphs) -> Glyphs:
    cosine, sine = np.cos(glyphs.angles[0]), np.sin(glyphs.angles[0])
    turn = np.array([[cosine, -sine], [sine, cosine]])
    centres = centres_of(glyphs.boxes)
    pivot = centres.mean(axis=0)
    origins = (glyphs.origins - pivot) @ turn + pivot
    middles = ((centres - pivot) @ turn + pivot)[:, 0]
    # The box around a slanting glyph does not tell its width, so each is given a whole em.
    boxes = np.tile(np.column_stack([middles, origins[:, 1]]), 2) + glyphs.sizes[:, None] * _GLYPH_BOX
    return glyphs._replace(boxes=boxes, origins=origins, angles=np.zeros(len(origins)))
