"""A page's checkboxes, whether fields or drawn squares, as ☐ and ☒ beside the words that they govern."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from mdsgui.documents.formats.pdf.drawings import PATH, Drawings, centres_of, inside, paint_modes
from mdsgui.documents.formats.pdf.frame import PageFrame
from mdsgui.documents.formats.pdf.glyphs import Glyphs
from mdsgui.documents.structure.punctuation import EMPTY_BOXES, TICKED_BOXES

_EMPTY = list(map(ord, EMPTY_BOXES))
_TICKS = list(map(ord, "xX×✓✔✕✖✗✘"))
_SIDES = (5, 24)  # points
_SQUARENESS = 0.85  # the shorter side over the longer
_MOST_SQUARES = 300  # a page with more is a chart or a grid
# In ems.
_LEAST_SIDE = 0.55  # a smaller square is a bullet
_LABEL_REACH = 3
_SPACE = 0.3
_MIDDLE = 0.35  # the height of a line's middle above its baseline
_OFF_LINE = 0.7
# The picture in which a square is examined.
_DOTS_A_POINT = 3
_INK = 200  # a grey level below this, of 255, is ink
_RIM = 0.15  # the outline lies within this share of a side
_MARGIN = 0.25  # a tick reaches further in than this share of a side
_WHOLE_EDGE = 0.85  # a circle has ink along less of its rim


class Checkbox(NamedTuple):
    area: np.ndarray  # left, bottom, right, top
    is_ticked: bool


def with_checkboxes(
    glyphs: Glyphs, fields: Sequence[Checkbox], drawings: Drawings, page: Any, frame: PageFrame
) -> Glyphs:
    boxes = list(fields)
    for box in (*_drawn(glyphs, drawings, page, frame), *_ticked_over(glyphs, drawings)):
        if not any(inside(centres_of(box.area[None]), other.area)[0] for other in boxes):
            boxes.append(box)
    if not boxes:
        return glyphs
    # A box's own characters, such as the "4" that is a tick in ZapfDingbats, give way to it.
    centres = centres_of(glyphs.boxes)
    words = glyphs.where(~np.any([inside(centres, box.area) for box in boxes], axis=0))
    placed = [found for box in boxes if (found := _placed(box, words))]
    if not placed:
        return glyphs
    places = [place for place, _ in placed]
    after_space = words.after_space.copy()
    after_space[[place for place in places if place < len(after_space)]] = True
    signs = (np.concatenate(field) for field in zip(*(sign for _, sign in placed), strict=True))
    order = np.argsort(np.append(np.arange(len(after_space)), np.array(places) - 0.5), kind="stable")
    joined = map(np.concatenate, zip(words._replace(after_space=after_space), signs, strict=True))
    return Glyphs(*joined).where(order)


def _label(area: np.ndarray, glyphs: Glyphs) -> tuple[int, bool] | None:
    """The nearest glyph on a box's line, and whether the box comes before that glyph."""
    x, y = centres_of(area[None])[0]
    heights = glyphs.origins[:, 1] + _MIDDLE * glyphs.sizes
    line = np.flatnonzero((np.abs(heights - y) < _OFF_LINE * glyphs.sizes) & (glyphs.angles == 0))
    if not len(line):
        return None
    offsets = centres_of(glyphs.boxes[line])[:, 0] - x
    nearest = int(np.abs(offsets).argmin())
    return int(line[nearest]), bool(offsets[nearest] > 0)


def _placed(box: Checkbox, glyphs: Glyphs) -> tuple[int, Glyphs] | None:
    """A box's place among the glyphs, and its sign, which is set close enough to share its label's line."""
    if not (found := _label(box.area, glyphs)):
        return None
    label, leads = found
    model = glyphs.where(np.array([label]))
    left, bottom, right, top = model.boxes[0]
    size = model.sizes[0]
    start = min(max(box.area[0], left - size), left - _SPACE * size) if leads else right
    end = left if leads else max(min(box.area[2], right + size), right + _SPACE * size)
    sign = model._replace(
        codes=np.array([ord((TICKED_BOXES if box.is_ticked else EMPTY_BOXES)[0])]),
        boxes=np.array([[start, bottom, end, top]]),
        after_space=np.ones(1, bool),
        is_superior=np.zeros(1, bool),
        holes=np.zeros(1),
    )
    return label if leads else label + 1, sign


def _drawn(glyphs: Glyphs, drawings: Drawings, page: Any, frame: PageFrame) -> Iterator[Checkbox]:
    """The checkboxes that are drawn as squares. The page is rendered only if one stands beside words."""
    sides = drawings.sides
    short, long = sides.min(axis=1), sides.max(axis=1)
    is_square = (short > _SIDES[0]) & (long < _SIDES[1]) & (short > _SQUARENESS * long)
    squares = np.flatnonzero(is_square & (drawings.kinds == PATH))
    squares = squares[paint_modes(drawings, squares)[1]]
    if len(squares) > _MOST_SQUARES:
        return
    areas = [area for area in drawings.boxes[squares] if _is_beside_words(area, glyphs)]
    if not areas:
        return
    scale = frame.drawing_scale(_DOTS_A_POINT)
    is_ink = page.render(scale=scale, grayscale=True).to_numpy() < _INK
    for area, (left, top, right, bottom) in zip(areas, frame.pixels(np.array(areas), scale), strict=True):
        if (is_ticked := _state(is_ink[top : bottom + 1, left : right + 1])) is not None:
            yield Checkbox(area, is_ticked)


def _is_beside_words(area: np.ndarray, glyphs: Glyphs) -> bool:
    """Whether a square has a label. One that holds any character but a tick is a cell or a key."""
    is_within = inside(centres_of(glyphs.boxes), area)
    if not np.isin(glyphs.codes[is_within], _TICKS).all():
        return False
    words = glyphs.where(~is_within)
    if not (found := _label(area, words)):
        return False
    label, leads = found
    is_near = not leads or words.boxes[label, 0] - area[2] < _LABEL_REACH * words.sizes[label]
    baseline = words.codes[np.abs(words.origins[:, 1] - words.origins[label, 1]) < _SPACE * words.sizes]
    has_words = any(chr(code).isalpha() for code in baseline.tolist())  # a chart's marker has only figures
    return bool(is_near and has_words and area[2] - area[0] > _LEAST_SIDE * words.sizes[label])


def _state(is_ink: np.ndarray) -> bool | None:
    """Whether an outlined square has a mark in it. None for other shapes and a legend's solid square."""
    rows, columns = np.nonzero(is_ink)
    if not len(rows):
        return None
    square = is_ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    rim, margin = (max(1, round(share * min(square.shape))) for share in (_RIM, _MARGIN))
    middle = square[margin:-margin, margin:-margin]
    is_closed = all(np.rot90(square, turns)[:rim].any(axis=0).mean() > _WHOLE_EDGE for turns in range(4))
    return bool(middle.any()) if is_closed and not middle.all() else None


def _ticked_over(glyphs: Glyphs, drawings: Drawings) -> Iterator[Checkbox]:
    """Typed empty boxes on which a tick was then typed or drawn."""
    areas = glyphs.boxes[np.isin(glyphs.codes, _EMPTY)]
    if not len(areas):
        return
    sides = drawings.sides
    is_small = (sides.min(axis=1) > _SIDES[0] / 2) & (sides.max(axis=1) < _SIDES[1])
    small = np.flatnonzero(is_small & (drawings.kinds == PATH))
    strokes = drawings.boxes[small[paint_modes(drawings, small)[1]]]
    marks = centres_of(np.vstack([strokes, glyphs.boxes[np.isin(glyphs.codes, _TICKS)]]))
    yield from (Checkbox(area, is_ticked=True) for area in areas if inside(marks, area).any())
