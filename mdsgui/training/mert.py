"""Minimum error rate training over n-best lists, with Och's exact line search."""

from collections.abc import Sequence

import numpy as np

from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import ratio

_RESTARTS = 2
_RANDOM_DIRECTIONS = 4
_MOST_SWEEPS = 4
_GAIN = 1e-9


class Lists:
    """Each topic's summaries as feature vectors with their ROUGE, padded to one length by repeating."""

    def __init__(
        self, features: Sequence[np.ndarray], rouge: Sequence[np.ndarray], shares: np.ndarray
    ) -> None:
        longest = max(map(len, rouge))
        self.features = np.array([np.resize(rows, (longest, rows.shape[1])) for rows in features])
        self.gains = np.array([np.resize(row, longest) for row in rouge]) * shares[:, None]
        self.spread = self.features.std(axis=1).mean(axis=0)
        self._topics = np.arange(len(rouge))

    def winners(self, weights: np.ndarray) -> np.ndarray:
        return (self.features @ weights).argmax(axis=1)

    def value(self, weights: np.ndarray) -> float:
        return float(self.gains[self._topics, self.winners(weights)].sum())

    def line_search(self, weights: np.ndarray, direction: np.ndarray) -> tuple[float, float]:
        """The step along `direction` that gives the highest ROUGE, and that ROUGE.

        Along the line each summary's score is linear in the step, so a topic's winner changes only
        at the corners of the upper envelope, and ROUGE is constant between corners.
        """
        heights = self.features @ weights
        slopes = self.features @ direction
        gains = self.gains
        noise = 1e-9 * np.abs(slopes).max()
        flattest = slopes <= slopes.min(axis=1, keepdims=True) + noise
        winner = np.where(flattest, heights, -np.inf).argmax(axis=1)[:, None]
        leftmost = np.take_along_axis(gains, winner, 1).sum()
        corners = []
        changes = []
        while len(winner):
            rise = slopes - np.take_along_axis(slopes, winner, 1)
            behind = np.take_along_axis(heights, winner, 1) - heights
            crossing = np.divide(behind, rise, out=np.full_like(rise, np.inf), where=rise > noise)
            follower = crossing.argmin(axis=1)[:, None]
            corner = np.take_along_axis(crossing, follower, 1)[:, 0]
            more = np.isfinite(corner)
            corners.append(corner[more])
            changes.append(
                (np.take_along_axis(gains, follower, 1) - np.take_along_axis(gains, winner, 1))[more, 0]
            )
            heights = heights[more]
            slopes = slopes[more]
            gains = gains[more]
            winner = follower[more]

        edges = np.concatenate(corners)
        change = np.concatenate(changes)
        if not len(edges):
            return 0.0, float(leftmost)
        order = np.argsort(edges, kind="stable")
        edges = np.concatenate([[edges.min() - 1], edges[order], [edges.max() + 1]])
        values = leftmost + np.concatenate([[0], np.cumsum(change[order])])
        values[np.diff(edges) < 1e-7 * (1 + np.abs(edges[1:]))] = -np.inf  # a tie, not an interval
        middles = (edges[1:] + edges[:-1]) / 2
        nearest_best = np.where(values >= values.max() - _GAIN, np.abs(middles), np.inf).argmin()
        return float(middles[nearest_best]), float(values[nearest_best])


def optimise(
    lists: Lists,
    start: np.ndarray,
    free: np.ndarray,
    rng: np.random.Generator,
    progress: Progress = SILENT,
    bounds: tuple[np.ndarray | float, np.ndarray | float] = (-np.inf, np.inf),
) -> np.ndarray:
    """Equation 3 of Aker et al., along coordinate and random directions, with restarts.

    Only `free` weights move, and they keep their overall size, so that the fixed ones keep their say.
    `bounds` holds the lowest and the highest value of each.
    """
    free = free & (lists.spread > 1e-9)
    size = float(np.linalg.norm((start * lists.spread)[free])) or 1.0
    unit = ratio(free * size, lists.spread)

    def resized(weights: np.ndarray) -> np.ndarray:
        weights = np.clip(weights, *bounds)
        now = np.linalg.norm((weights * lists.spread)[free])
        return np.clip(np.where(free, weights * size / now, weights), *bounds) if now else weights

    best = start
    best_value = lists.value(start)
    for restart in range(_RESTARTS + 1):
        weights = resized(start + (restart > 0) * 0.3 * unit * rng.normal(size=len(start)))
        value = lists.value(weights)
        for _ in range(_MOST_SWEEPS):
            before = value
            random = rng.normal(size=(_RANDOM_DIRECTIONS, len(start)))
            for direction in np.vstack([np.eye(len(start))[free], random]) * unit:
                progress.check()
                moved = resized(weights + lists.line_search(weights, direction)[0] * direction)
                if (reached := lists.value(moved)) > value + _GAIN:
                    weights = moved
                    value = reached
            if value == before:
                break
        if value > best_value + _GAIN:
            best = weights
            best_value = value
    return best
