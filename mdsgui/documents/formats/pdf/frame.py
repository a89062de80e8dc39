"""A page's own coordinates, and those of the page as it is shown."""

from typing import Any, NamedTuple

import numpy as np

_LONGEST_SIDE = 4500  # pixels


def _turned(points: np.ndarray, quarters: int) -> np.ndarray:
    """Points after turning the paper clockwise, with x to the right and y downwards."""
    x, y = points[..., 0], points[..., 1]
    return np.stack([(x, -y), (y, x), (-x, y), (-y, -x)][quarters % 4], axis=-1)


class PageFrame(NamedTuple):
    box: tuple[float, float, float, float]  # left, bottom, right, top of what is not cropped
    quarters: int  # how many quarter turns clockwise a viewer gives it

    @classmethod
    def of(cls, page: Any) -> "PageFrame":
        return cls(page.get_bbox(), page.get_rotation() // 90)

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return (top - bottom, right - left) if self.quarters % 2 else (right - left, top - bottom)

    def shown(self, points: np.ndarray) -> np.ndarray:
        """Points on the page as it is shown, measured from its top left corner."""
        corner = _turned(np.array(self.box).reshape(2, 2), self.quarters).min(axis=0)
        return _turned(points, self.quarters) - corner

    def shown_boxes(self, boxes: np.ndarray) -> np.ndarray:
        """Left, top, right and bottom of each box, on the page as it is shown."""
        return np.sort(self.shown(boxes.reshape(-1, 2, 2)), axis=1).reshape(-1, 4)

    def drawing_scale(self, dots_a_point: float, longest_side: int = _LONGEST_SIDE) -> float:
        """The dots a point at which to draw the page: as asked, or fewer if it is very large."""
        return min(dots_a_point, longest_side / max(self.size))

    def pixels(self, boxes: np.ndarray, scale: float) -> np.ndarray:
        """Left, top, right and bottom of each box, in a picture of the page."""
        return (self.shown_boxes(boxes) * scale).clip(0).astype(int)
