"""Which of a page's characters a person sees, and does not see struck out."""

from typing import Any

import numpy as np

from mdsgui.documents.formats.pdf.calls import filled
from mdsgui.documents.formats.pdf.drawings import IMAGE, PATH, TEXT, Drawings
from mdsgui.documents.formats.pdf.glyphs import Glyphs
from mdsgui.documents.formats.pdf.sheet import PageFrame

_BAR = "█"
_WIDEST_GLYPH = 1.5  # ems, with the space before it
# The picture in which doubtful words are sought.
_DOTS_A_POINT = 1.5
_LONGEST_SIDE = 4500  # pixels
_LEAST_CONTRAST = 24  # of 255
_WORD_CORE = (0.1, 0.6)  # ems above the baseline, where every word has ink and its neighbours have none
_THICKEST_RULE = 3  # points
_LEAST_COVER = 5  # points each way
_STRUCK_HEIGHT = (0.15, 0.5)  # ems above the baseline
_RULE_OVERHANG = 0.6  # ems; a line that runs on past the words belongs to a chart or a form
_MOST_SHAPES = 2000  # a page with more is a map or a chart


def seen_glyphs(glyphs: Glyphs, drawings: Drawings, page: Any, sheet: PageFrame) -> Glyphs:
    centres = (glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]) / 2
    seen = _inside(centres, np.array(sheet.box)) & ~_struck(glyphs, drawings, centres)
    layered = np.isin(glyphs.owners, drawings.handles[drawings.in_layer])
    doubtful = seen & (glyphs.is_pale | glyphs.is_overlay | layered | _covered(glyphs, drawings, centres))
    if doubtful.any():
        is_blank, is_dark = _blank(glyphs, doubtful, page, sheet)
        # A reader sees that something was blacked out, and so must the reader of a quote.
        opens_bar = is_dark & np.diff(is_dark, prepend=False)
        glyphs = glyphs._replace(codes=np.where(opens_bar, ord(_BAR), glyphs.codes))
        seen &= ~is_blank | opens_bar
    return glyphs if seen.all() else _without(glyphs, seen)


def _without(glyphs: Glyphs, seen: np.ndarray) -> Glyphs:
    def since_last_seen(values: np.ndarray) -> np.ndarray:
        return np.diff(np.cumsum(values)[seen], prepend=0)

    advances = np.diff(glyphs.boxes[:, 2], prepend=0).clip(0, _WIDEST_GLYPH * glyphs.sizes)
    return glyphs.where(seen)._replace(
        after_space=since_last_seen(glyphs.after_space) > 0, holes=since_last_seen(advances * ~seen)
    )


def _inside(points: np.ndarray, box: np.ndarray) -> np.ndarray:
    x, y = points.T
    return (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])


def _struck(glyphs: Glyphs, drawings: Drawings, centres: np.ndarray) -> np.ndarray:
    left, bottom, right, top = drawings.boxes.T
    is_rule = (drawings.kinds == PATH) & (top - bottom < _THICKEST_RULE) & (right - left > top - bottom)
    struck = np.zeros(len(centres), bool)
    low, high = (glyphs.origins[:, 1] + share * glyphs.sizes for share in _STRUCK_HEIGHT)
    rules = drawings.boxes[is_rule][:_MOST_SHAPES]
    heights = (rules[:, 1] + rules[:, 3]) / 2
    bands = np.unique(low + 1j * high)  # one for each line, which spares most rules the test of every glyph
    crosses = ((bands.real < heights[:, None]) & (heights[:, None] < bands.imag)).any(axis=1)
    for (start, _, end, _), height in zip(rules[crosses], heights[crosses], strict=True):
        hit = (
            (low < height)
            & (height < high)
            & (start < centres[:, 0])
            & (centres[:, 0] < end)
            & (glyphs.angles == 0)
        )
        if hit.any():
            overhang = max(glyphs.boxes[hit, 0].min() - start, end - glyphs.boxes[hit, 2].max())
            struck |= hit & (overhang < _RULE_OVERHANG * glyphs.sizes)
    return struck


def _covered(glyphs: Glyphs, drawings: Drawings, centres: np.ndarray) -> np.ndarray:
    """Under a picture or a filled shape, or on a black one, as a careless redaction leaves them."""
    sides = drawings.boxes[:, 2:] - drawings.boxes[:, :2]
    shapes = np.flatnonzero(np.isin(drawings.kinds, (PATH, IMAGE)) & (sides.min(axis=1) > _LEAST_COVER))[
        -_MOST_SHAPES:
    ]
    covered = np.zeros(len(centres), bool)
    texts = np.flatnonzero(drawings.kinds == TEXT)
    if not len(shapes) or not len(texts):
        return covered
    by_handle = texts[np.argsort(drawings.handles[texts])]
    painted_at = by_handle[
        np.searchsorted(drawings.handles[by_handle], glyphs.owners).clip(max=len(texts) - 1)
    ]
    handles = drawings.handles[shapes].tolist()
    fills = filled("FPDFPath_GetDrawMode", [handles], (len(shapes), 2), np.int32, apart=True)[:, 0] > 0
    colours = filled("FPDFPageObj_GetFillColor", [handles], (len(shapes), 4), np.uint32, apart=True)
    is_black = fills & (colours[:, :3].max(axis=1) < _LEAST_CONTRAST)
    for shape, is_filled, is_dark in zip(shapes, fills, is_black, strict=True):
        if is_filled or drawings.kinds[shape] == IMAGE:
            covered |= _inside(centres, drawings.boxes[shape]) & ((painted_at < shape) | is_dark)
    return covered


def _blank(
    glyphs: Glyphs, doubtful: np.ndarray, page: Any, sheet: PageFrame
) -> tuple[np.ndarray, np.ndarray]:
    """The doubtful words in whose place the drawn page is one flat colour, and those where it is black."""
    scale = min(_DOTS_A_POINT, _LONGEST_SIDE / max(sheet.size))
    picture = page.render(scale=scale, grayscale=True).to_numpy()
    boxes = glyphs.boxes.copy()
    level = glyphs.angles == 0
    for side, share in zip((1, 3), _WORD_CORE, strict=True):
        boxes[level, side] = (glyphs.origins[:, 1] + share * glyphs.sizes)[level]
    starts = np.flatnonzero(
        glyphs.after_space | glyphs.after_line_end | np.diff(doubtful, prepend=~doubtful[0])
    )
    words = np.hstack([np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)])
    pixels = np.sort(sheet.shown(words.reshape(-1, 2, 2)) * scale, axis=1).reshape(-1, 4).clip(0)
    is_flat = np.zeros(len(starts), bool)
    is_black = np.zeros(len(starts), bool)
    for word in np.flatnonzero(doubtful[starts]).tolist():
        left, top, right, bottom = pixels[word].astype(int).tolist()
        patch = picture[top + 1 : bottom, left + 1 : right]
        is_flat[word] = patch.size and int(patch.max()) - int(patch.min()) < _LEAST_CONTRAST
        is_black[word] = patch.size and patch.max() < _LEAST_CONTRAST
    # A stop or a dash alone may have no ink there.
    is_letter = np.array([chr(code).isalnum() for code in glyphs.codes.tolist()])
    has_letter = np.logical_or.reduceat(is_letter, starts)
    nearest = np.maximum.accumulate(np.where(has_letter, np.arange(len(starts)), 0))
    lengths = np.diff(starts, append=len(doubtful))
    return np.repeat(is_flat[nearest] & is_flat, lengths), np.repeat(is_black, lengths)
