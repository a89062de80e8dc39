"""What a page draws besides its text: rules, filled shapes and pictures."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mdsgui.documents.formats.pdf.calls import by_index, each, filled, function

TEXT, PATH, IMAGE, SHADING, FORM = range(1, 6)


class Drawings(NamedTuple):
    """The page's objects in the order that they are painted."""

    handles: np.ndarray
    kinds: np.ndarray
    boxes: np.ndarray  # left, bottom, right, top; zeros for text
    in_layer: np.ndarray  # whether it is in content that may be switched off
    scales: np.ndarray  # how much the forms that hold it enlarge it

    @property
    def sides(self) -> np.ndarray:
        """The width and height of each object."""
        return self.boxes[:, 2:] - self.boxes[:, :2]


def page_drawings(page: int) -> Drawings:
    count = function("FPDFPage_CountObjects")(page)
    handles = each("FPDFPage_GetObject", *by_index(page, range(count)))
    return Drawings(*map(np.concatenate, zip(*_within(handles, np.eye(3), in_layer=False), strict=True)))


def centres_of(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def inside(points: np.ndarray, box: np.ndarray) -> np.ndarray:
    x, y = points.T
    return (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])


def paint_modes(drawings: Drawings, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of the chosen objects are filled paths, and which are stroked ones."""
    handles = drawings.handles[chosen].tolist()
    modes = filled("FPDFPath_GetDrawMode", [handles], (len(handles), 2), np.int32, apart=True) > 0
    return modes[:, 0], modes[:, 1]


def pen_widths(drawings: Drawings, chosen: np.ndarray) -> np.ndarray:
    """The stroke widths of the chosen objects, in points on the page."""
    handles = drawings.handles[chosen].tolist()
    widths = filled("FPDFPageObj_GetStrokeWidth", [handles], (len(handles), 1), np.float32, apart=False)
    matrices = filled("FPDFPageObj_GetMatrix", [handles], (len(handles), 6), np.float32, apart=False)
    return widths[:, 0] * _scale(*matrices.T[:4]) * drawings.scales[chosen]


def _scale(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> np.ndarray:
    return np.sqrt(np.abs(a * d - b * c))


def _within(handles: list[int], matrix: np.ndarray, in_layer: bool) -> Iterator[Drawings]:
    kinds = np.array(each("FPDFPageObj_GetType", handles), np.int64)
    addresses = np.array(handles, np.uint64)
    shapes = addresses[kinds != TEXT].tolist()
    bounds = filled("FPDFPageObj_GetBounds", [shapes], (len(shapes), 4), np.float32, apart=True)
    corners = bounds.reshape(-1, 2, 2) @ matrix[:2, :2] + matrix[2, :2]
    boxes = np.zeros((len(handles), 4))
    boxes[kinds != TEXT] = np.hstack([corners.min(axis=1), corners.max(axis=1)])
    layered = np.full(len(handles), in_layer)
    for number, marks in enumerate(each("FPDFPageObj_CountMarks", handles)):
        if marks and kinds[number] in (TEXT, FORM):
            layered[number] |= _has_layer_mark(handles[number], marks)
    own = Drawings(addresses, kinds, boxes, layered, np.full(len(handles), _scale(*matrix[:2, :2].ravel())))
    start = 0
    for number in np.flatnonzero(kinds == FORM).tolist():
        yield Drawings(*(field[start:number] for field in own))
        start = number + 1
        form = handles[number]
        inner = each(
            "FPDFFormObj_GetObject", *by_index(form, range(function("FPDFFormObj_CountObjects")(form)))
        )
        placing = filled("FPDFPageObj_GetMatrix", [[form]], (1, 6), np.float32, apart=False).reshape(3, 2)
        # PDFium does not tell a form's layer or clipping box, so all that a form holds counts as layered.
        yield from _within(inner, np.hstack([placing, [[0], [0], [1]]]) @ matrix, in_layer=True)
    yield Drawings(*(field[start:] for field in own))


def _has_layer_mark(handle: int, marks: int) -> bool:
    name = np.zeros(8, np.uint16)
    length = np.zeros(1, np.uint64)
    for mark in each("FPDFPageObj_GetMark", *by_index(handle, range(marks))):
        function("FPDFPageObjMark_GetName")(mark, name.ctypes.data, name.nbytes, length.ctypes.data)
        if name.tobytes().startswith("OC\0".encode("utf-16-le")):
            return True
    return False
