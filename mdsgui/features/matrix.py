"""One mode's feature values for a pool, and the linear model over them (Aker et al., equation 1)."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from mdsgui.features.candidates import CandidatePool
from mdsgui.features.catalogue import features_of
from mdsgui.features.mode import Mode


def weighted(values: np.ndarray, weight: float) -> np.ndarray:
    """A weight of −∞ rules out the candidates that have the feature, and leaves the others alone."""
    return np.where(values != 0, weight, 0.0) if np.isinf(weight) else values * weight


class FeatureMatrix:
    def __init__(self, pool: CandidatePool, mode: Mode) -> None:
        self.pool = pool
        self.mode = mode
        self.features = features_of(mode)
        self.names = [feature.name for feature in self.features]
        self.is_dynamic = any(feature.dynamic for feature in self.features)
        self._opening = np.empty((len(pool), len(self.features)), order="F")
        for column, feature in enumerate(self.features):
            self._opening[:, column] = (
                feature.function(pool, ()) if feature.dynamic else feature.function(pool)
            )

    def values(self, chosen: Sequence[int] = ()) -> np.ndarray:
        """A row for each candidate, with dynamic features as they stand once `chosen` are taken."""
        if not (chosen and self.is_dynamic):
            return self._opening
        return np.array([self._column(number, chosen) for number in range(len(self.features))], float).T

    def row(self, candidate: int, chosen: Sequence[int]) -> np.ndarray:
        return np.array(
            [self._column(number, chosen)[candidate] for number in range(len(self.features))], float
        )

    def scores(self, weights: Mapping[str, float], chosen: Sequence[int] = ()) -> np.ndarray:
        return self._sum(weights, lambda number: self._column(number, chosen), len(self.pool))

    def combine(self, values: np.ndarray, weights: Mapping[str, float]) -> np.ndarray:
        """The scores for values that are already at hand."""
        return self._sum(weights, lambda number: values[:, number], len(values))

    def _column(self, number: int, chosen: Sequence[int]) -> np.ndarray:
        feature = self.features[number]
        return feature.function(self.pool, chosen) if feature.dynamic and chosen else self._opening[:, number]

    def _sum(
        self, weights: Mapping[str, float], column: Callable[[int], np.ndarray], count: int
    ) -> np.ndarray:
        scores = np.zeros(count)
        for number, name in enumerate(self.names):
            if weight := weights.get(name):
                scores += weighted(column(number), weight)
        return scores
