"""Why each candidate is in the summary or out of it."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.run.selection import Choice
from mdsgui.summary.settings import Settings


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
_MOST_DIGITS = 6


class Reason(NamedTuple):
    status: Status
    detail: str
    repeats: int | None = None  # for a jumped candidate, the chosen one that it repeats most


class _Contests(NamedTuple):
    passed_over: dict[int, int]  # candidates that outscored a pick and could not be taken, with that step
    picked_to_finish: set[int]  # picks that beat a higher score because they reach the minimum
    closest_step: np.ndarray  # for each candidate, the step at which it came nearest to being picked
    closest_score: np.ndarray
    winning_scores: dict[int, float]  # by step


def _told_apart(low: float, high: float, digits: int = 2) -> tuple[str, str]:
    """Two numbers with enough decimals to show which is larger."""
    while low != high and round(low, digits) == round(high, digits) and digits < _MOST_DIGITS:
        digits += 1
    return f"{low:.{digits}f}".replace("-", "−"), f"{high:.{digits}f}".replace("-", "−")


class Reasons:
    def __init__(
        self, matrix: FeatureMatrix, settings: Settings, applied_edits: AppliedEdits, choice: Choice
    ) -> None:
        self._matrix = matrix
        self._settings = settings
        self._applied_edits = applied_edits
        self._choice = choice
        self._pool = matrix.pool
        self._problem = choice.problem
        self._chosen = list(choice.chosen)

    @cached_property
    def _sees(self) -> np.ndarray:
        """How many of the chosen come before each candidate in the order of the jump test."""
        problem = self._problem
        pins = len(self._problem.pinned)
        ranks = problem.rank[problem.sentence]
        return pins + np.searchsorted(ranks[self._chosen[pins:]], ranks)

    @cached_property
    def _load(self) -> np.ndarray:
        return self._problem.overlap.load(self._chosen, self._sees)

    @cached_property
    def _contests(self) -> _Contests:
        """MDT's picks, replayed."""
        problem = self._problem
        count = len(self._pool)
        contests = _Contests({}, set(), np.zeros(count, np.int64), np.full(count, -np.inf), {})
        nearest = np.full(count, -np.inf)
        open_ = problem.is_free.copy()
        for step in range(len(problem.pinned), len(self._chosen) + 1):
            scores = np.where(
                open_, self._matrix.scores(self._settings.weights, self._chosen[:step]), -np.inf
            )
            if step == len(self._chosen):
                if open_.any():
                    contests.passed_over.setdefault(int(scores.argmax()), step)
                break
            taken = self._chosen[step]
            margins = scores - scores[taken]
            for candidate in np.flatnonzero(margins > 0).tolist():
                contests.passed_over.setdefault(candidate, step)
            if (problem.words[margins > 0] <= self._words_left(step)).any():
                contests.picked_to_finish.add(taken)
            nearer = margins > nearest
            nearest[nearer] = margins[nearer]
            contests.closest_step[nearer] = step
            contests.closest_score[nearer] = scores[nearer]
            contests.winning_scores[step] = float(scores[taken])
            open_ &= problem.sentence != problem.sentence[taken]
        return contests

    def _words_left(self, step: int) -> int:
        return max(0, self._problem.max_words - int(self._problem.words[self._chosen[:step]].sum()))

    @cached_property
    def codes(self) -> np.ndarray:
        """Each candidate's place in STATUSES. Later lines overrule earlier ones."""
        pool = self._pool
        problem = self._problem
        codes = np.full(len(pool), STATUSES.index(Status.OUTSCORED), np.int8)

        def mark(which: np.ndarray | list[int], status: Status) -> None:
            codes[which] = STATUSES.index(status)

        if self._matrix.mode is Mode.ASTAR:
            mark(self._load > problem.overlap.allowance(problem.threshold), Status.JUMPED)
        else:
            mark(list(self._contests.passed_over), Status.TOO_LONG)
        if not (self._matrix.mode is Mode.MDT and self._settings.cut_last):
            mark(pool.words > problem.max_words - problem.pinned_words, Status.TOO_LONG)
        mark(~problem.allowed, Status.FRAGMENT)
        for sentence, edit in self._applied_edits.edits.items():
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
        if status is Status.CHOSEN:
            return Reason(status, self._explain_choice(candidate))
        edit = self._applied_edits.edits.get(self._pool.sentence[candidate])
        details = {
            Status.PINNED: "You pinned it, and the rest of the summary was chosen around it.",
            Status.OTHER_VARIANT: "The summary has this sentence at another trim level.",
            Status.EXCLUDED: "You excluded it."
            if edit and edit.excluded
            else "You chose another trim level.",
            Status.FRAGMENT: "It is unfinished or very short, or comes before its document's "
            "first full sentence. Pin it to use it anyway.",
        }
        return Reason(status, details[status])

    def _explain_jump(self, candidate: int) -> Reason:
        overlap = self._problem.overlap
        earlier = self._chosen[: self._sees[candidate]]
        few = overlap.take(np.array([candidate, *earlier]))
        alone = [few.similarity([place])[0] for place in range(1, len(earlier) + 1)]
        similarity = self._load[candidate] / overlap.full_load[candidate]
        allowed, found = _told_apart(100 * self._problem.threshold, 100 * similarity, digits=1)
        detail = (
            f"{found}% of its words and word pairs are in pinned or better-ranked summary sentences, "
            f"and the threshold R allows {allowed}%."
        )
        return Reason(Status.JUMPED, detail, earlier[int(np.argmax(alone))])

    def _explain_length(self, candidate: int) -> str:
        problem = self._problem
        words = self._pool.words[candidate]
        if self._matrix.mode is Mode.MDT and candidate in self._contests.passed_over:
            step = self._contests.passed_over[candidate]
            left = self._words_left(step)
            if words <= left:
                return f"At pick {step + 1} its {words} words would have left no way to reach the minimum."
            return f"It scored well enough at pick {step + 1}, but it has {words} words and {left} were left."
        beside = " beside your pins" if problem.pinned else ""
        return (
            f"It has {words} words, and there is room for {problem.max_words - problem.pinned_words}{beside}."
        )

    def _explain_choice(self, candidate: int) -> str:
        if self._matrix.mode is Mode.MDT and candidate in self._contests.picked_to_finish:
            return (
                "It had the highest score of the sentences that fitted and left a way to reach the minimum."
            )
        if self._matrix.mode is Mode.MDT:
            return "It had the highest score of the sentences that fitted when it was picked."
        if self._choice.alternative:
            return f"It belongs to summary number {self._choice.alternative + 1} in order of score."
        words_without = (
            self._problem.max_words - self._words_left(len(self._chosen)) - self._pool.words[candidate]
        )
        if self._problem.scores[candidate] < 0 and words_without < self._problem.min_words:
            return "Its score is below zero, but without it the summary would not reach the minimum length."
        return "It belongs to the highest-scoring set of sentences found within the limits."

    def _explain_score(self, candidate: int) -> str:
        if np.isinf(self._problem.scores[candidate]):
            return "The weight of Trims is −∞, which rules out every trimmed variant."
        if self._matrix.mode is Mode.MDT:
            return self._explain_lost_picks(candidate)
        if self._choice.alternative:
            return f"It is not part of summary number {self._choice.alternative + 1} in order of score."
        verdict = "scores higher" if self._choice.outcome.optimal else "was found to score higher"
        return f"No summary that includes it {verdict}. {self._obstacle(candidate)}".strip()

    def _explain_lost_picks(self, candidate: int) -> str:
        contests = self._contests
        if not contests.winning_scores:
            return "Your pins left no room for it."
        step = int(contests.closest_step[candidate])
        own, winner = _told_apart(contests.closest_score[candidate], contests.winning_scores[step])
        if own == winner:
            return f"It tied at pick {step + 1}, with {own}, and the earlier sentence was taken."
        return f"It came closest at pick {step + 1}, where it scored {own} and the winner {winner}."

    def _obstacle(self, candidate: int) -> str:
        """What keeps it out of A*'s summary. A higher score a word is not enough to get in."""
        problem = self._problem
        searched = self._chosen[len(problem.pinned) :]
        density = problem.scores / problem.words
        own, lowest = _told_apart(density[candidate], density[searched].min(initial=np.inf))
        if searched and own != lowest and density[candidate] < density[searched].min():
            return f"It scores {own} a word, and every chosen sentence scores {lowest} or more."
        if pushed_out := self._pushed_out_by(candidate):
            repeats = "a chosen sentence" if pushed_out == 1 else f"{pushed_out} chosen sentences"
            return f"It scores {own} a word, but beside it {repeats} would be jumped for repetition."
        words = self._pool.words[candidate]
        left = self._words_left(len(self._chosen))
        if words > left:
            return (
                f"It scores {own} a word, but it has {words} words and {left} are free, "
                "and making room for it gains nothing."
            )
        return f"It scores {own} a word, so adding it gains nothing." if density[candidate] <= 0 else ""

    def _pushed_out_by(self, candidate: int) -> int:
        """How many chosen sentences would fail the jump test if this one stood at its rank among them."""
        place = int(self._sees[candidate])
        members = np.array([*self._chosen[:place], candidate, *self._chosen[place:]])
        overlap = self._problem.overlap.take(members)
        loads = overlap.load(list(range(len(members))), np.arange(len(members)))
        return int((loads > overlap.allowance(self._problem.threshold))[place + 1 :].sum())
