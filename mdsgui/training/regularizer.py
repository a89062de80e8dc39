"""What keeps training near its start: a price on moving, and signs that may not change."""

import math
from collections.abc import Mapping

from mdsgui.features.catalogue import FEATURES, Sign
from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import LARGEST_WEIGHT, Model
from mdsgui.training.topic_set import TopicSet

# Moving a distance of 1 must gain this share of ROUGE, divided by the number of topics.
# Chosen on the development topics: at 0.5, seven topics still did harm, and at 2 a poor start still learns.
_PULL = 1.0
# A change of R by this much is a distance of 1: it takes the default from strict to nearly no jumps.
_THRESHOLD_SPAN = 0.5


def bounds(name: str, start: float) -> tuple[float, float]:
    """A weight's lowest and highest values. A start on the wrong side of 0 may stay, but not grow."""
    sign = FEATURES[name].sign
    lowest = min(start, 0.0) if sign is Sign.REWARD else -LARGEST_WEIGHT
    highest = max(start, 0.0) if sign is Sign.PENALTY else LARGEST_WEIGHT
    return lowest, highest


class Regularizer:
    """`spreads` holds the trainable features, each with how far its values differ between summaries."""

    def __init__(self, topics: TopicSet, start: Model, mode: Mode, spreads: Mapping[str, float]) -> None:
        self.mode = mode
        self.spreads = spreads
        self.topics = topics
        self._start = start

    def size(self, model: Model) -> float:
        weights = model.weights[self.mode]
        return math.hypot(*(weights[name] * spread for name, spread in self.spreads.items())) or 1.0

    def moved(self, model: Model, weights: Mapping[str, float]) -> Model:
        """The model with these weights, rounded, or as near to them as their signs allow."""
        allowed = {}
        for name, weight in weights.items():
            lowest, highest = bounds(name, self._start.weights[self.mode][name])
            allowed[name] = min(max(float(f"{weight:.4g}"), lowest), highest)
        return model.with_weights(self.mode, allowed)

    def merit(self, model: Model) -> float:
        """ROUGE on the training topics, discounted for the model's distance from the start."""
        return self.discounted(self.topics.trial_score(model), model)

    def discounted(self, score: float, model: Model) -> float:
        return score / (1 + _PULL * self._distance(model) / self.topics.effective_size)

    def _distance(self, model: Model) -> float:
        """The distance from the start. It is a plain sum, so that each weight must earn its own move."""
        old = self._start.weights[self.mode]
        new = model.weights[self.mode]
        in_weights = sum(abs(new[name] - old[name]) * spread for name, spread in self.spreads.items())
        in_threshold = abs(model.threshold - self._start.threshold)
        return in_weights / self.size(self._start) + in_threshold / _THRESHOLD_SPAN
