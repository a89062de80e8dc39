"""What a search is given, and what it hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.search.overlap import Overlap
from mdsgui.support.arrays import is_among
from mdsgui.support.ragged import Ragged

NODE_BUDGET = 10_000_000
_REWORDED_SHARE = 0.25  # of its score


@dataclass(frozen=True, eq=False)
class Problem:
    """The candidates and limits. Each array has an entry a candidate, and sentences are in document order."""

    scores: np.ndarray
    words: np.ndarray
    sentence: np.ndarray
    allowed: np.ndarray
    overlap: Overlap
    max_words: int
    min_words: int = 1
    threshold: float = 1.0
    pinned: tuple[int, ...] = ()
    rivals: Ragged | None = None  # for each sentence, those that may not stand in a summary beside it
    said: tuple[int, ...] = ()  # sentences that are barred because the reader has met them elsewhere
    reworded: tuple[int, ...] = ()  # sentences that resemble those; `scores` has them discounted
    # For some candidates, the others that come with them. `with_companions` sets this.
    companions: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    def discounted(self, scores: np.ndarray) -> np.ndarray:
        """The scores, lowered for the candidates that reword what the reader has met."""
        if not self.reworded:
            return scores
        is_lowered = np.isin(self.sentence, self.reworded) & (scores > 0)
        return np.where(is_lowered, _REWORDED_SHARE * scores, scores)

    def with_all(self, chosen: Sequence[int]) -> tuple[int, ...]:
        """The chosen candidates, each after its companions."""
        return tuple(
            each for candidate in chosen for each in (*self.companions.get(candidate, ()), candidate)
        )

    @cached_property
    def companion_pairs(self) -> np.ndarray:
        """A row of owners, and a row of their companions."""
        return np.array([(owner, each) for owner, others in self.companions.items() for each in others]).T

    @cached_property
    def pinned_words(self) -> int:
        return int(self.words[list(self.pinned)].sum())

    @cached_property
    def is_free(self) -> np.ndarray:
        """Whether each candidate is allowed, and its sentence not already said, pinned or a pin's rival."""
        held = [*self.said, *self.sentence[list(self.pinned)], *self.rivals_of(self.pinned)]
        return self.allowed & ~is_among(self.sentence, held) & np.isfinite(self.scores)

    def rivals_of(self, candidates: Sequence[int]) -> np.ndarray:
        """The sentences that these candidates bar."""
        return (
            self.rivals.take(self.sentence[list(candidates)]).values if self.rivals else np.zeros(0, np.int32)
        )

    def barred_by(self, candidate: int) -> np.ndarray:
        """Whether each candidate is a wording of this one's sentence, or of a rival."""
        return is_among(self.sentence, [self.sentence[candidate], *self.rivals_of([candidate])])

    @cached_property
    def open_candidates(self) -> np.ndarray:
        """The free candidates that fit beside the pinned ones."""
        return np.flatnonzero(self.is_free & (self.words <= self.max_words - self.pinned_words))

    @cached_property
    def density(self) -> np.ndarray:
        """For each sentence, its best open variant's score per word."""
        density = np.full(self.sentence.max(initial=0) + 1, -np.inf)
        open_ = self.open_candidates
        np.maximum.at(density, self.sentence[open_], self.scores[open_] / self.words[open_])
        return density

    @cached_property
    def rank(self) -> np.ndarray:
        """Each sentence's place in the order of the jump test: by density, ties in document order."""
        rank = np.empty(len(self.density), np.int64)
        rank[np.argsort(-self.density, kind="stable")] = np.arange(len(rank))
        return rank


class Solution(NamedTuple):
    chosen: tuple[int, ...]  # pins first, then in the order taken
    score: float | None  # greedy picks are scored one against another, and have no total


@dataclass(frozen=True)
class Outcome:
    best: list[Solution]  # best first
    optimal: bool
    gap: float | None  # how much better a summary could be, as a share of the bound; greedy search has none
    nodes: int
