"""What the methods have in common."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.problem import Outcome, Problem, Solution
from mdsgui.summary.explain.reasons import Reasons
from mdsgui.summary.options import MOST_ALTERNATIVES
from mdsgui.summary.run.lessons import learn
from mdsgui.summary.run.posing import Lessons, Met, Preparation
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.settings import Method, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress

# Sentences off the question enter only as far as the minimum needs them, the nearest first.
_SLACKS = (0, 4, 16, 64, 512, np.inf)


class NothingFits(MdsguiError):
    """The limit is shorter than every candidate."""


class Selector(ABC):
    @abstractmethod
    def solve(
        self,
        problem: Problem,
        matrix: FeatureMatrix,
        method: Method,
        n_best: int,
        budget: int,
        progress: Progress,
    ) -> Outcome: ...

    @abstractmethod
    def explain(self, selection: Selection) -> Reasons: ...

    def select(
        self,
        preparation: Preparation,
        settings: Settings,
        met: Met,
        budget: int,
        progress: Progress,
    ) -> Selection:
        n_best = min(settings.section.alternative + 1, MOST_ALTERNATIVES)
        lessons = Lessons()
        # An answer is never padded unless the analyst sets a minimum, even if none of it fits.
        answer = preparation.reply.answer
        is_answer = bool(answer.findings or answer.unmet) and settings.method.answers_questions
        for slack in _SLACKS[:1] if is_answer and not settings.section.min_words else _SLACKS:
            before = None
            while lessons != before:
                posed = preparation.pose(settings, met, slack, lessons)
                problem = posed.problem
                outcome = self.solve(problem, preparation.matrix, settings.method, n_best, budget, progress)
                before = lessons
                lessons = learn(preparation, posed, outcome, before, settings.method.keeps_context)
            words = problem.words[list(outcome.best[0].chosen)].sum() if outcome.best else 0
            if words >= problem.min_words or not posed.off_topic.any():
                break
        if is_answer and not outcome.best:
            outcome = replace(outcome, best=[Solution((), None)])
        if not outcome.best:
            raise _why_nothing(problem, met)
        return Selection(
            settings=settings,
            matrix=preparation.matrix,
            edits=preparation.edits,
            focus=preparation.focus,
            reply=preparation.reply,
            basis=preparation.basis,
            posed=posed,
            outcome=outcome,
            alternative=min(n_best, len(outcome.best)) - 1,
            is_cut_short=outcome.nodes >= budget or preparation.basis.is_hurried,
            notices=(*preparation.notices, *preparation.edits.notices, *posed.notices),
        )


def _why_nothing(problem: Problem, met: Met) -> MdsguiError:
    if not problem.is_free.any():
        if problem.said:
            places = {"an earlier section": met.quoted, "a known document": met.known}
            where = " or ".join(place for place, familiar in places.items() if familiar)
            return NothingFits(f"Nothing is new: each sentence that could be quoted stands in {where}.")
        return MdsguiError("Every sentence is excluded. Allow at least one.")
    shortest = np.min(problem.words[problem.is_free])
    if shortest <= problem.max_words:
        return NothingFits("No sentence that fits could be quoted with what it leans on. Raise the limit.")
    return NothingFits(
        f"No sentence fits in {problem.max_words} words: the shortest has {shortest}. Raise the limit."
    )
