"""What a search starts from, and what it chose."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.overlap import Overlap
from mdsgui.search.problem import Outcome, Problem
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.settings import Settings, default_minimum


@dataclass(frozen=True, eq=False)
class Preparation:
    matrix: FeatureMatrix
    edits: AppliedEdits
    notices: tuple[str, ...]

    def pose(self, settings: Settings, already_said: Sequence[str] = ()) -> tuple[Problem, tuple[str, ...]]:
        """The search problem, and a line about each pin that it has no room for."""
        pool = self.matrix.pool
        allowed, pinned, notices = self.edits.constraints(pool, settings.section.words)
        said = tuple(sentence for text in already_said for sentence in pool.index.places_of(text))
        minimum = settings.section.minimum
        available = int(pool.words[allowed & (pool.trims == 0)].sum())
        problem = Problem(
            scores=self.matrix.scores(settings.method.weights, said),
            words=pool.words,
            sentence=pool.sentence,
            allowed=allowed,
            overlap=Overlap(pool.passages.terms, pool.passages.bigrams),
            max_words=settings.section.words,
            # Documents too short for the minimum should still give most of what they have.
            min_words=minimum if available >= minimum else max(1, default_minimum(available)),
            threshold=settings.method.model.threshold,
            pinned=pinned,
            said=said,
        )
        return problem, notices


@dataclass(frozen=True, eq=False)
class Selection:
    settings: Settings
    matrix: FeatureMatrix
    edits: AppliedEdits
    problem: Problem
    outcome: Outcome
    alternative: int
    is_cut_short: bool
    notices: tuple[str, ...]

    @property
    def chosen(self) -> tuple[int, ...]:
        """In the order taken."""
        return self.outcome.best[self.alternative].chosen

    def words_left(self, step: int) -> int:
        """Once `step` sentences are taken."""
        return max(0, self.problem.max_words - int(self.problem.words[list(self.chosen[:step])].sum()))

    def scores_at(self, step: int) -> np.ndarray:
        return self.matrix.scores(self.settings.method.weights, self._taken(step))

    def at_step(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """Feature values and scores once `step` sentences are taken. Only dynamic features change."""
        values = self.matrix.values(self._taken(step))
        if not (step and self.matrix.is_dynamic):
            return values, self.problem.scores
        return values, self.matrix.combine(values, self.settings.method.weights)

    def _taken(self, step: int) -> tuple[int, ...]:
        return self.problem.said + self.chosen[:step]
