"""A page's own coordinates, and those of the page as it is shown."""

from typing import NamedTuple

import numpy as np


def turned(points: np.ndarray, quarters: int) -> np.ndarray:
    """As x to the right and y downwards, after turning the paper clockwise."""
    x, y = points[..., 0], points[..., 1]
    return np.stack([(x, -y), (y, x), (-x, y), (-y, -x)][quarters % 4], axis=-1)


class PageFrame(NamedTuple):
    box: tuple[float, float, float, float]  # left, bottom, right, top of what is not cropped
    quarters: int  # by which a viewer turns it clockwise

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return (top - bottom, right - left) if self.quarters % 2 else (right - left, top - bottom)

    def shown(self, points: np.ndarray) -> np.ndarray:
        """From the top left corner."""
        corner = turned(np.array(self.box).reshape(2, 2), self.quarters).min(axis=0)
        return turned(points, self.quarters) - corner

    def pixels(self, boxes: np.ndarray, scale: float) -> np.ndarray:
        """Left, top, right and bottom of each box, in a picture of the page."""
        corners = np.sort(self.shown(boxes.reshape(-1, 2, 2)) * scale, axis=1)
        return corners.reshape(-1, 4).clip(0).astype(int)
