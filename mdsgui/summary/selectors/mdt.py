"""MDT: one pick after another, and how each candidate fared at them."""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.mdt import select
from mdsgui.search.problem import Outcome, Problem, Solution
from mdsgui.summary.explain.reasons import Reason, Reasons, told_apart
from mdsgui.summary.explain.status import Status
from mdsgui.summary.run.selection import Selection, rescored
from mdsgui.summary.selectors.base import Selector
from mdsgui.summary.settings import Method
from mdsgui.support.progress import Progress


class MdtSelector(Selector):
    def solve(
        self,
        problem: Problem,
        matrix: FeatureMatrix,
        method: Method,
        n_best: int,
        budget: int,
        progress: Progress,
    ) -> Outcome:
        chosen = select(
            problem, partial(rescored, matrix, method.weights, problem), method.cut_last, progress
        )
        return Outcome([Solution(chosen, None)] if chosen else [], optimal=False, gap=None, nodes=0)

    def explain(self, selection: Selection) -> Reasons:
        return _MdtReasons(selection)


class _Contests(NamedTuple):
    passed_over: dict[int, int]  # candidates that outscored a pick and could not be taken, with that step
    picked_to_finish: set[int]  # picks that beat a higher score because they reach the minimum
    closest_step: np.ndarray  # for each candidate, the step at which it came nearest to being picked
    closest_score: np.ndarray
    winning_scores: dict[int, float]  # by step


class _MdtReasons(Reasons):
    @property
    def search_result(self) -> str:
        return "greedy choice"

    @property
    def why_short(self) -> str:
        return "the other sentences are too long to fit, or repeat a quote"

    @cached_property
    def _contests(self) -> _Contests:
        """Replay the picks, to find how each candidate fared at them."""
        problem = self._problem
        count = len(self._pool)
        contests = _Contests({}, set(), np.zeros(count, np.int64), np.full(count, -np.inf), {})
        nearest = np.full(count, -np.inf)
        open_ = problem.is_free.copy()
        for step in range(len(problem.pinned), len(self._chosen)):
            scores = np.where(open_, self._selection.scores_at(step), -np.inf)
            taken = self._chosen[step]
            margins = scores - scores[taken]
            for candidate in np.flatnonzero(margins > 0).tolist():
                contests.passed_over.setdefault(candidate, step)
            if (problem.words[margins > 0] <= self._selection.words_left(step)).any():
                contests.picked_to_finish.add(taken)
            nearer = margins > nearest
            nearest[nearer] = margins[nearer]
            contests.closest_step[nearer] = step
            contests.closest_score[nearer] = scores[nearer]
            contests.winning_scores[step] = float(scores[taken])
            open_ &= ~problem.barred_by(taken)
        scores = np.where(open_, self._selection.scores_at(len(self._chosen)), -np.inf)
        if np.isfinite(scores).any():  # the one that would have come next
            contests.passed_over.setdefault(int(scores.argmax()), len(self._chosen))
        return contests

    def _obstacles(self) -> dict[Status, np.ndarray | list[int]]:
        may_overrun = self._selection.settings.method.cut_last
        too_long = (self._problem.words > self._room) & (not may_overrun)
        too_long[list(self._contests.passed_over)] = True
        return {Status.TOO_LONG: too_long}

    def _explain_own(self, candidate: int, status: Status) -> Reason:
        if status is Status.CHOSEN:
            finishes = candidate in self._contests.picked_to_finish
            condition = "and left a way to reach the minimum" if finishes else "when it was picked"
            return Reason(status, f"It had the highest score of the sentences that fitted {condition}.")
        if (
            status is Status.OUTSCORED
            and self._pool.quoting_again(self._problem.with_all(self._chosen))[candidate]
        ):
            return Reason(status, "The summary has this very sentence from another place.")
        if status is Status.OUTSCORED:
            return Reason(status, self._explain_lost_picks(candidate))
        if candidate in self._contests.passed_over:
            return Reason(status, self._explain_passing_over(candidate))
        return Reason(status, self._explain_length(candidate))

    def _explain_passing_over(self, candidate: int) -> str:
        step = self._contests.passed_over[candidate]
        words = self._problem.words[candidate]
        left = self._selection.words_left(step)
        if words <= left:
            return f"At pick {step + 1} its {words} words would have left no way to reach the minimum."
        return f"It scored well enough at pick {step + 1}, but it has {words} words and {left} were left."

    def _explain_lost_picks(self, candidate: int) -> str:
        contests = self._contests
        if not contests.winning_scores:
            return "The sentences that are kept left no room for it."
        step = int(contests.closest_step[candidate])
        own, winner = told_apart(contests.closest_score[candidate], contests.winning_scores[step])
        if own == winner:
            return f"It tied at pick {step + 1}, with {own}, and the earlier sentence was taken."
        return f"It came closest at pick {step + 1}, where it scored {own} and the winner {winner}."
