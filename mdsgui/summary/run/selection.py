"""What a search starts from, and what it chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.query.guarantees import required
from mdsgui.search.overlap import Overlap
from mdsgui.search.problem import Outcome, Problem
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.settings import Settings, default_minimum


class Basis(NamedTuple):
    """Why a question was matched by its words only, if it was."""

    caveat: str = ""
    remedy: str = ""
    is_provisional: bool = False


class Posed(NamedTuple):
    """A search problem, and what its constraints stand for."""

    problem: Problem
    required: Mapping[int, str]  # the pinned candidates that the analyst did not pin, each with its reason
    off_topic: np.ndarray  # the candidates that are barred for that reason alone
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Preparation:
    matrix: FeatureMatrix
    edits: AppliedEdits
    basis: Basis
    notices: tuple[str, ...]

    def pose(self, settings: Settings, already_said: Sequence[str] = (), slack: float = 0) -> Posed:
        """`slack` lets in sentences that are further from the question, to reach a minimum."""
        pool = self.matrix.pool
        section = settings.section
        allowed, pinned, notices = self.edits.constraints(pool, section.words)
        said = tuple(sentence for text in already_said for sentence in pool.index.places_of(text))
        available = int(pool.words[allowed & (pool.trims == 0)].sum())
        problem = Problem(
            scores=self.matrix.scores(settings.method.weights, said),
            words=pool.words,
            sentence=pool.sentence,
            allowed=allowed,
            overlap=Overlap(pool.passages.terms, pool.passages.bigrams),
            max_words=section.words,
            # Documents too short for the minimum should still give most of what they have.
            min_words=section.minimum if available >= section.minimum else max(1, default_minimum(available)),
            threshold=settings.method.model.threshold,
            pinned=pinned,
            said=said,
        )
        if not (pool.relevance.active and settings.method.answers_questions):
            return Posed(problem, {}, np.zeros(len(pool), bool), notices)
        problem = replace(problem, rivals=pool.paraphrases)
        musts = self._required(problem)
        excess = pool.relevance.shortfall - pool.relevance.greatest_shortfall
        off_topic = allowed & (excess[pool.sentence] > slack)
        problem = replace(problem, allowed=allowed & ~off_topic, pinned=(*pinned, *musts))
        return Posed(problem, musts, off_topic, notices)

    def _required(self, problem: Problem) -> dict[int, str]:
        """Each in its best wording that fits. The analyst's edits come first, and a fragment will do."""
        pool = self.matrix.pool
        musts: dict[int, str] = {}
        for sentence, reason in required(pool.relevance, problem.allowed[: len(pool.index)]).items():
            held = [*problem.said, *problem.pinned, *musts]
            edit = self.edits.by_sentence.get(sentence)
            if (
                sentence in pool.sentence[held]
                or sentence in problem.rivals_of(held)
                or (edit and edit.excluded)
            ):
                continue
            room = problem.max_words - pool.words[[*problem.pinned, *musts]].sum()
            wordings = [
                candidate
                for candidate in pool.candidates_of(sentence)
                if pool.words[candidate] <= room and (problem.allowed[candidate] or not edit)
            ]
            if wordings:
                musts[max(wordings, key=problem.scores.__getitem__)] = reason
        return musts


@dataclass(frozen=True, eq=False)
class Selection:
    settings: Settings
    matrix: FeatureMatrix
    edits: AppliedEdits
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
