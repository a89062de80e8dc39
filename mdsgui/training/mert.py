"""Minimum error rate training over n-best lists, with Och's exact line search."""

from collections.abc import Callable, Sequence

import numpy as np

from mdsgui.support.arrays import ratio
from mdsgui.support.progress import SILENT, Progress

# The search is short because each round of training repeats it on longer lists.
_RESTARTS = 2
_RANDOM_DIRECTIONS = 4  # in each sweep, to leave a point that no single weight can improve
_MOST_SWEEPS = 4
_RESTART_JITTER = 0.3  # of the weights' overall size: a restart stays near the starting model

# Differences below these are rounding error.
_LEAST_GAIN = 1e-9  # in ROUGE
_LEAST_SPREAD = 1e-9  # of a feature among a topic's summaries
_LEAST_RISE = 1e-9  # between two slopes, as a share of the steepest
_LEAST_WIDTH = 1e-7  # between two corners, relative to their place on the line

_SHOWN_REACH = 2.0  # of the weights' overall size; corners can lie a thousand times as far
_END_WIDTH = 1.0  # stands for the endless intervals before the first corner and after the last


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
        scores = self.features @ weights
        return np.asarray(scores.argmax(axis=1))

    def value(self, weights: np.ndarray) -> float:
        return float(self.gains[self._topics, self.winners(weights)].sum())

    def along(self, weights: np.ndarray, direction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A step in each stretch of the line along `direction`, and the ROUGE there.

        Along the line each summary's score is linear in the step, so a topic's winner changes only
        at the corners of the upper envelope, and ROUGE is constant between corners.
        """
        leftmost, corners, changes = _upper_envelopes(
            heights=self.features @ weights, slopes=self.features @ direction, gains=self.gains
        )
        if not len(corners):
            return np.zeros(1), np.array([leftmost])
        order = np.argsort(corners, kind="stable")
        edges = np.concatenate([[corners.min() - _END_WIDTH], corners[order], [corners.max() + _END_WIDTH]])
        values = leftmost + np.concatenate([[0], np.cumsum(changes[order])])
        is_tie = np.diff(edges) < _LEAST_WIDTH * (1 + np.abs(edges[1:]))
        middles = (edges[1:] + edges[:-1]) / 2
        return middles[~is_tie], values[~is_tie]


def best_step(steps: np.ndarray, values: np.ndarray) -> tuple[float, float]:
    """The shortest of the steps that give the highest ROUGE, and that ROUGE."""
    is_best = values >= values.max() - _LEAST_GAIN
    nearest = np.where(is_best, np.abs(steps), np.inf).argmin()
    return float(steps[nearest]), float(values[nearest])


def _upper_envelopes(
    heights: np.ndarray, slopes: np.ndarray, gains: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """ROUGE at the far left, the steps at which a topic's winner changes, and ROUGE's change at each.

    The arguments have a row for each topic and a column for each summary.
    """
    noise = _LEAST_RISE * np.abs(slopes).max()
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
        change = np.take_along_axis(gains, follower, 1) - np.take_along_axis(gains, winner, 1)
        overtaken = np.isfinite(corner)
        corners.append(corner[overtaken])
        changes.append(change[overtaken, 0])
        heights = heights[overtaken]
        slopes = slopes[overtaken]
        gains = gains[overtaken]
        winner = follower[overtaken]
    return float(leftmost), np.concatenate(corners), np.concatenate(changes)


def optimise(
    lists: Lists,
    start: np.ndarray,
    free: np.ndarray,
    rng: np.random.Generator,
    progress: Progress = SILENT,
    bounds: tuple[np.ndarray | float, np.ndarray | float] = (-np.inf, np.inf),
    on_line: Callable[[int, np.ndarray, np.ndarray], None] = lambda axis, places, values: None,
) -> np.ndarray:
    """Equation 3 of Aker et al., along coordinate and random directions, with restarts.

    Only `free` weights move, and they keep their overall size, so that the fixed ones keep their say.
    `bounds` holds the lowest and the highest value of each. `on_line` sees each search along one weight.
    """
    free = free & (lists.spread > _LEAST_SPREAD)

    def size_of(weights: np.ndarray) -> float:
        return float(np.linalg.norm((weights * lists.spread)[free]))

    size = size_of(start) or 1.0
    unit = ratio(np.where(free, size, 0.0), lists.spread)
    axes = np.eye(len(start))[free]

    def resized(weights: np.ndarray) -> np.ndarray:
        weights = np.clip(weights, *bounds)
        if present_size := size_of(weights):
            weights = np.where(free, weights * size / present_size, weights)
        return np.asarray(np.clip(weights, *bounds))

    def climb(weights: np.ndarray) -> tuple[np.ndarray, float]:
        value = lists.value(weights)
        for _ in range(_MOST_SWEEPS):
            before = value
            random = rng.normal(size=(_RANDOM_DIRECTIONS, len(start)))
            for direction in np.vstack([axes, random]) * unit:
                progress.check()
                steps, values = lists.along(weights, direction)
                step, _ = best_step(steps, values)
                if len(moving := np.flatnonzero(direction)) == 1:
                    near = np.abs(steps - step) <= _SHOWN_REACH
                    on_line(int(moving[0]), weights[moving] + steps[near] * direction[moving], values[near])
                moved = resized(weights + step * direction)
                reached = lists.value(moved)
                if reached > value + _LEAST_GAIN:
                    weights = moved
                    value = reached
            if value == before:
                break
        return weights, value

    best = start
    best_value = lists.value(start)
    for jitter in [0.0] + [_RESTART_JITTER] * _RESTARTS:
        offset = jitter * unit * rng.normal(size=len(start))
        weights, value = climb(resized(start + offset))
        if value > best_value + _LEAST_GAIN:
            best = weights
            best_value = value
    return best
