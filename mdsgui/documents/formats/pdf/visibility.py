"""Which of a page's characters a person sees, and does not see struck out."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from mdsgui.documents.formats.pdf.calls import each, filled
from mdsgui.documents.formats.pdf.drawings import (
    PATH,
    TEXT,
    Drawings,
    centres_of,
    inside,
    paint_modes,
    pen_widths,
)
from mdsgui.documents.formats.pdf.frame import PageFrame
from mdsgui.documents.formats.pdf.glyphs import BLACK, Glyphs

_BAR = "█"
_WIDEST_GLYPH = 1.5  # ems, with the space before it
# The picture in which doubtful words are sought.
_DOTS_A_POINT = 1.5
_LEAST_CONTRAST = 24  # of 255
_DARK = 128  # of 255
# A character is blacked out if this share of its place is black; heavy type blackens less.
_DROWNED_SHARE = 0.9
_EDGE_SHARE = 0.65
_WORD_CORE = (0.1, 0.6)  # ems above the baseline, where every word has ink and its neighbours have none
_THICKEST_RULE = 3  # points
_LEAST_COVER = 5  # points each way
_STRUCK_HEIGHT = (0.15, 0.5)  # ems above the baseline
_RULE_OVERHANG = 0.6  # ems; a line that runs on past the words belongs to a chart or a form
_MOST_SHAPES = 2000  # a page with more is a map or a chart


def seen_glyphs(
    glyphs: Glyphs, drawings: Drawings, annotated: np.ndarray, page: Any, frame: PageFrame
) -> Glyphs:
    """The glyphs that a person sees. Doubts are settled by drawing the page.

    `annotated` holds the areas over which an annotation may draw.
    """
    centres = centres_of(glyphs.boxes)
    seen = inside(centres, np.array(frame.box)) & ~_struck(glyphs, drawings, centres)
    layered = np.isin(glyphs.owners, drawings.handles[drawings.in_layer])
    covered = seen & _covered(glyphs, drawings, centres)
    for area in annotated:
        covered |= seen & inside(centres, area + np.array([-1, -1, 1, 1]) * _LEAST_COVER)
    doubtful = covered | seen & (glyphs.is_pale | glyphs.is_overlay | layered)
    if doubtful.any():
        scale = frame.drawing_scale(_DOTS_A_POINT)
        picture = page.render(scale=scale, grayscale=True).to_numpy()
        in_colour = cache(lambda: page.render(scale=scale).to_numpy()[..., :3])  # pure blue is black in grey
        cores = frame.pixels(_cores(glyphs), scale)
        is_letter = np.array([chr(code).isalnum() for code in glyphs.codes.tolist()])
        is_blank, is_dark = _blank_words(glyphs, doubtful, is_letter, picture, cores)
        is_dark |= _inked_out(glyphs, covered & ~is_blank, is_letter, picture, cores, in_colour)
        # A reader sees that something was blacked out, and so must the reader of a quote.
        opens_bar = is_dark & np.diff(is_dark, prepend=False)
        glyphs = glyphs._replace(codes=np.where(opens_bar, ord(_BAR), glyphs.codes))
        seen &= ~(is_blank | is_dark) | opens_bar
    return glyphs if seen.all() else _without(glyphs, seen)


def _without(glyphs: Glyphs, seen: np.ndarray) -> Glyphs:
    def since_last_seen(values: np.ndarray) -> np.ndarray:
        return np.diff(np.cumsum(values)[seen], prepend=0)

    advances = np.diff(glyphs.boxes[:, 2], prepend=0).clip(0, _WIDEST_GLYPH * glyphs.sizes)
    return glyphs.where(seen)._replace(
        after_space=since_last_seen(glyphs.after_space) > 0, holes=since_last_seen(advances * ~seen)
    )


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
    """Which glyphs lie under a picture, a filled shape or a broad stroke, or on a black shape."""
    sides = drawings.sides
    shapes = np.flatnonzero((drawings.kinds != TEXT) & (sides.min(axis=1) > _LEAST_COVER))[-_MOST_SHAPES:]
    covered = np.zeros(len(centres), bool)
    texts = np.flatnonzero(drawings.kinds == TEXT)
    if not len(shapes) or not len(texts):
        return covered
    by_handle = texts[np.argsort(drawings.handles[texts])]
    painted_at = by_handle[
        np.searchsorted(drawings.handles[by_handle], glyphs.owners).clip(max=len(texts) - 1)
    ]
    fills, strokes = paint_modes(drawings, shapes)
    on_black = fills & _is_black("FPDFPageObj_GetFillColor", drawings.handles[shapes])
    is_broad = np.zeros(len(shapes), bool)
    is_broad[strokes] = _may_blot(drawings, shapes[strokes])
    on_black[is_broad] |= _is_black("FPDFPageObj_GetStrokeColor", drawings.handles[shapes[is_broad]])
    is_solid = fills | is_broad | (drawings.kinds[shapes] != PATH)
    for shape, is_dark in zip(shapes[is_solid], on_black[is_solid], strict=True):
        covered |= inside(centres, drawings.boxes[shape]) & ((painted_at < shape) | is_dark)
    return covered


def _is_black(colour_call: str, handles: np.ndarray) -> np.ndarray:
    colours = filled(colour_call, [handles.tolist()], (len(handles), 4), np.uint32, apart=True)
    return colours[:, :3].max(axis=1) < BLACK


def _may_blot(drawings: Drawings, strokes: np.ndarray) -> np.ndarray:
    """Which strokes may hide text: those with a broad pen, or enough segments to fill their bounds."""
    widths = pen_widths(drawings, strokes)
    segments = np.array(each("FPDFPath_CountSegments", drawings.handles[strokes].tolist()))
    sides = drawings.sides[strokes]
    return (widths > _THICKEST_RULE) | (widths * segments > sides.min(axis=1))


def _cores(glyphs: Glyphs) -> np.ndarray:
    boxes = glyphs.boxes.copy()
    level = glyphs.angles == 0
    for side, share in zip((1, 3), _WORD_CORE, strict=True):
        boxes[level, side] = (glyphs.origins[:, 1] + share * glyphs.sizes)[level]
    return boxes


def _is_flat(patch: np.ndarray) -> bool:
    return bool(patch.size) and int(patch.max()) - int(patch.min()) < _LEAST_CONTRAST


def _blank_words(
    glyphs: Glyphs, doubtful: np.ndarray, is_letter: np.ndarray, picture: np.ndarray, cores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which glyphs are in doubtful words that are drawn as one flat colour, and which in a dark one."""
    starts = np.flatnonzero(
        glyphs.after_space | glyphs.after_line_end | np.diff(doubtful, prepend=~doubtful[0])
    )
    words = np.hstack([np.minimum.reduceat(cores[:, :2], starts), np.maximum.reduceat(cores[:, 2:], starts)])
    is_flat = np.zeros(len(starts), bool)
    is_dark = np.zeros(len(starts), bool)
    for word in np.flatnonzero(doubtful[starts]).tolist():
        left, top, right, bottom = words[word].tolist()
        patch = picture[top + 1 : bottom, left + 1 : right]
        is_flat[word] = _is_flat(patch)
        is_dark[word] = is_flat[word] and patch.max() < _DARK
    # A lone stop or dash may have no ink in its core, so it is blank only if the word before it is.
    has_letter = np.logical_or.reduceat(is_letter, starts)
    nearest = np.maximum.accumulate(np.where(has_letter, np.arange(len(starts)), 0))
    is_blank = is_flat[nearest] & is_flat
    lengths = np.diff(starts, append=len(doubtful))
    is_in_black = np.logical_and.reduceat(glyphs.is_black, starts)
    return np.repeat(is_blank, lengths), np.repeat(is_dark & (is_blank | is_in_black), lengths)


def _inked_out(
    glyphs: Glyphs,
    covered: np.ndarray,
    is_letter: np.ndarray,
    picture: np.ndarray,
    cores: np.ndarray,
    in_colour: Callable[[], np.ndarray],
) -> np.ndarray:
    """Single characters that are lost in dark ink, which may end in mid-word or leave specks of paper."""
    cores = np.minimum(cores, np.tile(picture.shape[::-1], 2) - 1)
    dark_corners = (picture[cores[:, [1, 1, 3, 3]], cores[:, [0, 2, 0, 2]]] < _DARK).sum(axis=1)
    is_lost = np.zeros(len(covered), bool)
    is_mostly_dark = np.zeros(len(covered), bool)
    for glyph in np.flatnonzero(covered & (dark_corners > 1)).tolist():
        left, top, right, bottom = cores[glyph].tolist()
        place = np.s_[top : bottom + 1, left : right + 1]
        patch = picture[place]
        is_drowned = (
            glyphs.is_black[glyph]
            and (patch < BLACK).mean() > _DROWNED_SHARE
            and (in_colour()[place].max(axis=2) < BLACK).mean() > _DROWNED_SHARE
        )
        is_lost[glyph] = is_letter[glyph] and right - left > 1 and (is_drowned or _is_flat(patch))
        is_mostly_dark[glyph] = (patch < _DARK).mean() > _EDGE_SHARE
    # Stops, and the characters at the ink's edge, go with the lost ones beside them.
    stretches = np.cumsum(np.diff(is_mostly_dark, prepend=False))
    return is_lost | (is_mostly_dark & np.isin(stretches, stretches[is_lost]))
