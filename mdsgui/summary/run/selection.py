"""A feature matrix, weights, limits and edits to one mode's choice of candidates."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.search.astar import search
from mdsgui.search.mdt import select
from mdsgui.search.overlap import Overlap
from mdsgui.search.problem import NODE_BUDGET, Outcome, Problem
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.settings import Settings, default_minimum
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress

MOST_ALTERNATIVES = 20
_HURRIED_BUDGET = 300_000


class NothingFits(MdsguiError):
    """The limit is shorter than every candidate."""


@dataclass(frozen=True, eq=False)
class Choice:
    problem: Problem
    outcome: Outcome
    alternative: int

    @property
    def chosen(self) -> tuple[int, ...]:
        """In the order taken."""
        return self.outcome.best[self.alternative].chosen


def pose(matrix: FeatureMatrix, settings: Settings, applied_edits: AppliedEdits) -> Problem:
    pool = matrix.pool
    allowed, pinned = applied_edits.constrain(pool, settings.words)
    minimum = settings.minimum
    available = int(pool.words[allowed & (pool.trims == 0)].sum())
    return Problem(
        scores=matrix.scores(settings.weights),
        words=pool.words,
        sentence=pool.sentence,
        allowed=allowed,
        overlap=Overlap(pool.passages.terms, pool.passages.bigrams),
        max_words=settings.words,
        # Documents too short for the minimum should still give most of what they have.
        min_words=minimum if available >= minimum else max(1, default_minimum(available)),
        threshold=settings.model.threshold,
        pinned=pinned,
    )


def solve(
    problem: Problem,
    matrix: FeatureMatrix,
    settings: Settings,
    n_best: int,
    budget: int,
    progress: Progress = SILENT,
) -> Outcome:
    if matrix.mode is Mode.MDT:
        found = select(problem, partial(matrix.scores, settings.weights), settings.cut_last, progress)
        return Outcome([found] if found.chosen else [], optimal=False, gap=None, nodes=0)
    return search(problem, n_best, budget, progress)


def choose(
    matrix: FeatureMatrix, settings: Settings, applied_edits: AppliedEdits, progress: Progress, hurry: bool
) -> Choice:
    problem = pose(matrix, settings, applied_edits)
    n_best = min(settings.alternative + 1, MOST_ALTERNATIVES)
    outcome = solve(problem, matrix, settings, n_best, _HURRIED_BUDGET if hurry else NODE_BUDGET, progress)
    if outcome.best:
        return Choice(problem, outcome, min(n_best, len(outcome.best)) - 1)
    if not problem.is_free.any():
        raise MdsguiError("Every sentence is excluded. Allow at least one.")
    shortest = np.min(problem.words[problem.is_free])
    raise NothingFits(
        f"No sentence fits in {settings.words} words: the shortest has {shortest}. Raise the limit."
    )
