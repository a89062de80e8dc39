"""A* JRT: the best whole summary under the jump test, and why each candidate is in it or not."""

from functools import cached_property

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.astar import search
from mdsgui.search.problem import Outcome, Problem
from mdsgui.summary.explain.reasons import Reason, Reasons, told_apart
from mdsgui.summary.explain.status import Status
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.selectors.base import Selector
from mdsgui.summary.settings import Method
from mdsgui.support.progress import Progress
from mdsgui.support.wording import counted


class AStarSelector(Selector):
    def solve(
        self,
        problem: Problem,
        matrix: FeatureMatrix,
        method: Method,
        n_best: int,
        budget: int,
        progress: Progress,
    ) -> Outcome:
        return search(problem, n_best, budget, progress)

    def explain(self, selection: Selection) -> Reasons:
        return _AStarReasons(selection)


class _AStarReasons(Reasons):
    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._searched = self._chosen[len(self._problem.pinned) :]
        self._free_words = selection.words_left(len(self._chosen))

    @property
    def search_result(self) -> str:
        outcome = self._selection.outcome
        if self._selection.alternative:
            return f"number {self._selection.alternative + 1} by score"
        return (
            "top score for these weights" if outcome.optimal else f"within {outcome.gap:.1%} of the top score"
        )

    @property
    def why_short(self) -> str:
        repeats = ", or repeat it by more than the threshold R allows" if self._problem.threshold < 1 else ""
        return f"the other sentences are too long to fit{repeats}"

    @cached_property
    def _sees(self) -> np.ndarray:
        """How many of the held sentences come before each candidate in the order of the jump test."""
        ranks = self._problem.rank[self._problem.sentence]
        return len(self._chosen) - len(self._searched) + np.searchsorted(ranks[self._searched], ranks)

    @cached_property
    def _load(self) -> np.ndarray:
        return self._problem.overlap.load(self._chosen, self._sees)

    def _obstacles(self) -> dict[Status, np.ndarray | list[int]]:
        return {
            Status.JUMPED: self._load > self._problem.overlap.allowance(self._problem.threshold),
            Status.TOO_LONG: self._problem.words > self._room,
        }

    def _explain_own(self, candidate: int, status: Status) -> Reason:
        if status is Status.JUMPED:
            return self._explain_jump(candidate)
        if status is Status.TOO_LONG:
            return Reason(status, self._explain_length(candidate))
        if self._selection.alternative:
            verb = "belongs to" if status is Status.CHOSEN else "is not part of"
            return Reason(
                status, f"It {verb} summary number {self._selection.alternative + 1} in order of score."
            )
        if status is Status.CHOSEN:
            return Reason(status, self._explain_choice(candidate))
        verdict = "scores higher" if self._selection.outcome.optimal else "was found to score higher"
        return Reason(status, f"No summary that includes it {verdict}. {self._obstacle(candidate)}".strip())

    def _explain_jump(self, candidate: int) -> Reason:
        overlap = self._problem.overlap
        earlier = self._chosen[: self._sees[candidate]]
        few = overlap.take(np.array([candidate, *earlier]))
        alone = [few.similarity([place])[0] for place in range(1, len(earlier) + 1)]
        similarity = self._load[candidate] / overlap.full_load[candidate]
        allowed, found = told_apart(100 * self._problem.threshold, 100 * similarity, digits=1)
        detail = (
            f"{found}% of its words and word pairs are in kept or better-ranked summary sentences, "
            f"and the threshold R allows {allowed}% at this length."
        )
        return Reason(Status.JUMPED, detail, earlier[int(np.argmax(alone))])

    def _explain_choice(self, candidate: int) -> str:
        problem = self._problem
        words_without = problem.max_words - self._free_words - problem.words[candidate]
        if problem.scores[candidate] < 0 and words_without < problem.min_words:
            return "Its score is below zero, but without it the summary would not reach the minimum length."
        return "It belongs to the highest-scoring set of sentences found within the limits."

    def _obstacle(self, candidate: int) -> str:
        """What keeps it out. A higher score a word is not enough to get in."""
        words = self._problem.words
        density = self._problem.scores[candidate] / words[candidate]
        weakest = (self._problem.scores[self._searched] / words[self._searched]).min(initial=np.inf)
        own, lowest = told_apart(density, weakest)
        if self._searched and own != lowest and density < weakest:
            return f"It scores {own} a word, and every chosen sentence scores {lowest} or more."
        if pushed_out := self._pushed_out_by(candidate):
            repeats = counted(pushed_out, "chosen sentence")
            return f"It scores {own} a word, but beside it {repeats} would be jumped for repetition."
        if words[candidate] > self._free_words:
            return (
                f"It scores {own} a word, but it has {words[candidate]} words "
                f"and {self._free_words} are free, and making room for it gains nothing."
            )
        return f"It scores {own} a word, so adding it gains nothing." if density <= 0 else ""

    def _pushed_out_by(self, candidate: int) -> int:
        """How many chosen sentences would fail the jump test if this one stood at its rank among them."""
        place = int(self._sees[candidate])
        members = np.array([*self._chosen[:place], candidate, *self._chosen[place:]])
        overlap = self._problem.overlap.take(members)
        loads = overlap.load(list(range(len(members))), np.arange(len(members)))
        return int((loads > overlap.allowance(self._problem.threshold))[place + 1 :].sum())
