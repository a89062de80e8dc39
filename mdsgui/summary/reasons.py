"""Why each candidate is in the summary or out of it."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.features.matrix import Matrix
from mdsgui.features.mode import Mode
from mdsgui.summary.choosing import Choice
from mdsgui.summary.settings import Settings
from mdsgui.summary.steering import Steering


class Status(StrEnum):
    PINNED = "pinned"
    CHOSEN = "chosen"
    OTHER_VARIANT = "another variant chosen"
    JUMPED = "jumped"
    OUTSCORED = "outscored"
    TOO_LONG = "too long"
    EXCLUDED = "excluded by you"
    FRAGMENT = "fragment"
    NOT_BODY = "not body text"


STATUSES = list(Status)


class Reason(NamedTuple):
    status: Status
    detail: str
    repeats: int | None = None  # for a jumped candidate, the chosen one that it repeats most


class Reasons:
    def __init__(self, matrix: Matrix, settings: Settings, steering: Steering, choice: Choice) -> None:
        self._matrix, self._settings, self._steering, self._choice = matrix, settings, steering, choice
        self._pool, self._problem, self._chosen = matrix.pool, choice.problem, list(choice.chosen)

    @cached_property
    def _sees(self) -> np.ndarray:
        """How many of the chosen come before each candidate in the order of the jump test."""
        problem, pins = self._problem, len(self._problem.pinned)
        ranks = problem.rank[problem.sentence]
        return pins + np.searchsorted(ranks[self._chosen[pins:]], ranks)

    @cached_property
    def _load(self) -> np.ndarray:
        return self._problem.overlap.load(self._chosen, self._sees)

    @cached_property
    def _best_at_step(self) -> dict[int, int]:
        """For MDT, the candidates that scored highest at some pick and were passed over, with that pick."""
        problem, passed_over = self._problem, dict[int, int]()
        open_ = problem.is_free.copy()
        for step in range(len(problem.pinned), len(self._chosen) + 1):
            scores = np.where(
                open_, self._matrix.scores(self._settings.weights, self._chosen[:step]), -np.inf
            )
            if step == len(self._chosen):
                return {int(scores.argmax()): step, **passed_over} if open_.any() else passed_over
            taken = self._chosen[step]
            passed_over = dict.fromkeys(np.flatnonzero(scores > scores[taken]).tolist(), step) | passed_over
            open_ &= problem.sentence != problem.sentence[taken]
        return passed_over

    @cached_property
    def codes(self) -> np.ndarray:
        """Each candidate's place in STATUSES. Later lines overrule earlier ones."""
        pool, problem = self._pool, self._problem
        codes = np.full(len(pool), STATUSES.index(Status.OUTSCORED), np.int8)

        def mark(which: np.ndarray | list[int], status: Status) -> None:
            codes[which] = STATUSES.index(status)

        if self._matrix.mode is Mode.ASTAR:
            mark(self._load > problem.overlap.allowance(problem.threshold), Status.JUMPED)
        else:
            mark(list(self._best_at_step), Status.TOO_LONG)
        if not (self._matrix.mode is Mode.MDT and self._settings.cut_last):
            mark(pool.words > problem.max_words - problem.pinned_words, Status.TOO_LONG)
        mark(~problem.allowed, Status.FRAGMENT)
        for sentence, edit in self._steering.edits.items():
            candidates = pool.candidates_of(sentence)
            if edit.excluded or edit.wording:
                mark(
                    [candidate for candidate in candidates if not problem.allowed[candidate]], Status.EXCLUDED
                )
        mark(np.isin(pool.sentence, pool.sentence[self._chosen]), Status.OTHER_VARIANT)
        mark(self._chosen, Status.CHOSEN)
        mark(list(problem.pinned), Status.PINNED)
        return codes

    def status(self, candidate: int) -> Status:
        return STATUSES[self.codes[candidate]]

    def explain(self, candidate: int) -> Reason:
        status = self.status(candidate)
        if status is Status.JUMPED:
            return self._explain_jump(candidate)
        if status is Status.TOO_LONG:
            return Reason(status, self._explain_length(candidate))
        if status is Status.OUTSCORED:
            return Reason(status, self._explain_score(candidate))
        edit = self._steering.edits.get(self._pool.sentence[candidate])
        details = {
            Status.PINNED: "You pinned it, and the rest of the summary was chosen around it.",
            Status.CHOSEN: "It belongs to the highest-scoring set of sentences found within the limits."
            if self._matrix.mode is Mode.ASTAR
            else "It had the highest score of the sentences that fitted when it was picked.",
            Status.OTHER_VARIANT: "The summary has this sentence at another trim level.",
            Status.EXCLUDED: "You excluded it."
            if edit and edit.excluded
            else "You chose another trim level.",
            Status.FRAGMENT: "It is unfinished or very short, or comes before its document's "
            "first full sentence. Pin it to use it anyway.",
        }
        return Reason(status, details[status])

    def _explain_jump(self, candidate: int) -> Reason:
        overlap, earlier = self._problem.overlap, self._chosen[: self._sees[candidate]]
        few = overlap.take(np.array([candidate, *earlier]))
        alone = [few.similarity([place])[0] for place in range(1, len(earlier) + 1)]
        similarity = self._load[candidate] / overlap.full_load[candidate]
        detail = (
            f"{similarity:.1%} of its words and word pairs are in better-ranked summary sentences, "
            f"and the threshold R allows {self._problem.threshold:.1%}."
        )
        return Reason(Status.JUMPED, detail, earlier[int(np.argmax(alone))])

    def _explain_length(self, candidate: int) -> str:
        problem, words = self._problem, self._pool.words[candidate]
        if self._matrix.mode is Mode.MDT and candidate in self._best_at_step:
            step = self._best_at_step[candidate]
            left = max(0, problem.max_words - problem.words[self._chosen[:step]].sum())
            if words <= left:
                return f"At pick {step + 1} its {words} words would have left no way to reach the minimum."
            return f"It scored well enough at pick {step + 1}, but it has {words} words and {left} were left."
        beside = " beside your pins" if problem.pinned else ""
        return (
            f"It has {words} words, and there is room for {problem.max_words - problem.pinned_words}{beside}."
        )

    def _explain_score(self, candidate: int) -> str:
        problem, searched = self._problem, self._chosen[len(self._problem.pinned) :]
        if np.isinf(problem.scores[candidate]):
            return "The weight of Trims is −∞, which rules out every trimmed variant."
        if self._matrix.mode is Mode.MDT:
            return "At every pick, another sentence had a higher score."
        if self._choice.alternative:
            return f"It is not part of summary number {self._choice.alternative + 1} in order of score."
        density = problem.scores / problem.words
        theirs = f"; the chosen ones score {density[searched].min():.2f} or more" if searched else ""
        verdict = "scores higher" if self._choice.outcome.optimal else "was found to score higher"
        return f"No summary that includes it {verdict}. It scores {density[candidate]:.2f} a word{theirs}."
