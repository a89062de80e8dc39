"""Equation 5 of Aker et al., in whole numbers so that the jump test never depends on rounding."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mdsgui.support.arrays import ratio
from mdsgui.support.ragged import Ragged

_ROUNDING = 1e-9  # so that 0.3 × 10 allows a load of 3
# The share of a new sentence that a summary of so many words holds by chance, beyond what a short one does.
_CHANCE_OVERLAP = {500: 0.0, 1000: 0.1, 2000: 0.28, 5000: 0.42, 20_000: 0.56}


def threshold_for(threshold: float, max_words: int) -> float:
    """A long summary has most common words and pairs, so R applies only to the rest of a sentence."""
    chance = np.interp(np.log(max_words), np.log(list(_CHANCE_OVERLAP)), list(_CHANCE_OVERLAP.values()))
    return threshold + (1 - threshold) * float(chance)


@dataclass(frozen=True, eq=False)
class Overlap:
    """sim(summary, candidate) is the candidate's load over its full load.

    The load is the summed cost of its unigrams and bigrams that the summary holds. The costs make
    the two orders count equally; a one-word candidate has only the first.
    """

    terms: Ragged
    bigrams: Ragged

    @cached_property
    def term_cost(self) -> np.ndarray:
        return np.maximum(self.bigrams.sizes, 1)

    @cached_property
    def full_load(self) -> np.ndarray:
        return (self.term_cost + self.bigrams.sizes) * self.terms.sizes

    @cached_property
    def id_limits(self) -> tuple[int, int]:
        return int(self.terms.values.max(initial=0)) + 1, int(self.bigrams.values.max(initial=0)) + 1

    def allowance(self, threshold: float) -> np.ndarray:
        """The greatest load at which each candidate is not jumped."""
        return np.floor(threshold * self.full_load + _ROUNDING).astype(np.int64)

    def load(self, summary: list[int], sees: np.ndarray | None = None) -> np.ndarray:
        """Each candidate's load against the summary, or against its first `sees[candidate]` sentences."""
        terms, bigrams = (
            _held(grams, limit, summary, sees)
            for grams, limit in zip((self.terms, self.bigrams), self.id_limits, strict=True)
        )
        return terms * self.term_cost + bigrams * self.terms.sizes

    def similarity(self, summary: list[int]) -> np.ndarray:
        return ratio(self.load(summary), self.full_load)

    def take(self, candidates: np.ndarray) -> "Overlap":
        return Overlap(self.terms.take(candidates), self.bigrams.take(candidates))


def _held(grams: Ragged, limit: int, summary: list[int], sees: np.ndarray | None) -> np.ndarray:
    """How many of each row's values the summary holds."""
    first_holder = np.full(limit, len(summary), np.int32)
    for step, member in reversed(list(enumerate(summary))):
        first_holder[grams[member]] = step
    held = grams.total(first_holder < len(summary))
    if sees is not None:  # nearly all rank below the whole summary, so only the rest are counted again
        rows = np.flatnonzero(sees < len(summary))
        few = grams.take(rows)
        held[rows] = few.row_sums(first_holder[few.values] < sees[rows][few.rows])
    return held.astype(np.int64)
