"""What a search chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mdsgui.answering.focus.focus import Focus
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.companions import whole_scores
from mdsgui.search.problem import Outcome, Problem
from mdsgui.summary.run.context import Link
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.run.inquiry import Basis, Reply
from mdsgui.summary.run.posing import Posed
from mdsgui.summary.settings import Settings


@dataclass(frozen=True, eq=False)
class Selection:
    settings: Settings
    matrix: FeatureMatrix
    edits: AppliedEdits
    focus: Focus
    reply: Reply
    basis: Basis
    posed: Posed
    outcome: Outcome
    alternative: int
    is_cut_short: bool
    notices: tuple[str, ...]

    @property
    def problem(self) -> Problem:
        return self.posed.problem

    @property
    def taken(self) -> tuple[int, ...]:
        """What the search took, in order. Some stand for their companions too."""
        return self.outcome.best[self.alternative].chosen

    @cached_property
    def chosen(self) -> tuple[int, ...]:
        """Every candidate that is quoted, in the order taken."""
        return self.problem.with_all(self.taken)

    @cached_property
    def links(self) -> list[Link]:
        return self.posed.context.links_among(self.chosen)[0] if self.settings.method.keeps_context else []

    def words_left(self, step: int) -> int:
        """The words that are free after the first `step` of `taken`."""
        return max(0, self.problem.max_words - int(self.problem.words[list(self.taken[:step])].sum()))

    def scores_at(self, step: int) -> np.ndarray:
        """The scores as the search saw them after the first `step` of `taken`."""
        return rescored(self.matrix, self.settings.method.weights, self.problem, self.taken[:step])

    def at_step(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's own values and score after so many of `chosen`. Only dynamic features change."""
        if not (step and self.matrix.is_dynamic):
            return self.matrix.values(()), self._opening_scores
        values = self.matrix.values(self.chosen[:step])
        return values, self.matrix.combine(values, self.settings.method.weights)

    def as_picked(self, step: int) -> tuple[np.ndarray, float]:
        """The values and the score of the candidate that was taken at this step."""
        values = self.matrix.row(self.chosen[step], self.chosen[:step])
        return values, float(self.matrix.combine(values[None], self.settings.method.weights)[0])

    @cached_property
    def _opening_scores(self) -> np.ndarray:
        return self.matrix.scores(self.settings.method.weights, ())


def rescored(
    matrix: FeatureMatrix, weights: Mapping[str, float], problem: Problem, held: Sequence[int]
) -> np.ndarray:
    quoted = problem.with_all(held)
    scores = problem.discounted(matrix.scores(weights, quoted))
    scores[matrix.pool.quoting_again(quoted)] = -np.inf  # or a long summary would be padded with copies
    return whole_scores(scores, matrix.pool.words, problem.companion_pairs, matrix.is_dynamic)
