"""Why each candidate is in the summary or out of it: the reasons that hold for any method."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.summary.explain.status import SCORE_DOES_NOT_COUNT, STATUSES, Status
from mdsgui.summary.run.selection import Selection
from mdsgui.support.wording import shortened

_MOST_DIGITS = 6


class Reason(NamedTuple):
    status: Status
    detail: str
    repeats: int | None = None  # for a jumped candidate, the one that it repeats most
    company: str = ""  # what it leans on


def told_apart(low: float, high: float, digits: int = 2) -> tuple[str, str]:
    """Two numbers with enough decimals to show which is larger."""
    while low != high and round(low, digits) == round(high, digits) and digits < _MOST_DIGITS:
        digits += 1
    return f"{low:.{digits}f}".replace("-", "−"), f"{high:.{digits}f}".replace("-", "−")


class Reasons(ABC):
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._pool = selection.matrix.pool
        self._problem = selection.problem
        self._chosen = list(selection.taken)

    @property
    @abstractmethod
    def search_result(self) -> str:
        """What the search showed of its summary, in a few words."""

    @property
    @abstractmethod
    def why_short(self) -> str:
        """Why usable sentences were left out of a summary that is below its minimum."""

    @property
    def _rest(self) -> str:
        """What became of the others, beside a sentence that had to be quoted."""
        return "The rest of the summary was chosen around it."

    @abstractmethod
    def _obstacles(self) -> dict[Status, np.ndarray | list[int]]:
        """The candidates that were kept out by something other than their score."""

    @abstractmethod
    def _explain_own(self, candidate: int, status: Status) -> Reason:
        """Explain a candidate that is chosen, outscored, or among the obstacles."""

    @cached_property
    def codes(self) -> np.ndarray:
        """Each candidate's place in STATUSES."""
        pool = self._pool
        problem = self._problem
        posed = self._selection.posed
        off_topic = posed.off_topic
        by_hand = [
            candidate
            for sentence, edit in self._selection.edits.by_sentence.items()
            for candidate in pool.candidates_of(sentence)
            if (edit.excluded or edit.wording)
            and not (problem.allowed[candidate] or off_topic[candidate])
            and candidate not in posed.leaning
        ]
        quoted = list(self._selection.chosen)
        brought = [each for each in quoted if each not in self._chosen or posed.required.get(each) == ""]
        codes = np.full(len(pool), STATUSES.index(Status.OUTSCORED), np.int8)
        for status, which in (  # later lines overrule earlier ones
            *self._obstacles().items(),
            (Status.OUTSCORED, self._is_rival),
            (Status.JUMPED, self._is_said),
            (Status.FRAGMENT, ~problem.allowed),
            (Status.OFF_TOPIC, ~problem.allowed & ~pool.index.is_prose[pool.sentence]),
            (Status.LEANS, list(posed.leaning)),
            (Status.OFF_TOPIC, off_topic),
            (Status.EXCLUDED, by_hand),
            (Status.OTHER_VARIANT, np.isin(pool.sentence, pool.sentence[quoted])),
            (Status.CHOSEN, self._chosen),
            (Status.CONTEXT, brought),
            (Status.PINNED, [pin for pin in problem.pinned if pin not in posed.required]),
        ):
            codes[which] = STATUSES.index(status)
        return codes

    def status(self, candidate: int) -> Status:
        return STATUSES[int(self.codes[candidate])]

    def explain(self, candidate: int) -> Reason:
        reason = self._explain(candidate)
        sentence = int(self._pool.sentence[candidate])
        if sentence in self._problem.reworded:
            met = shortened(self._selection.posed.met.anywhere[sentence].text)
            lowered = f"Its score was lowered because it resembles {met}, which the reader has met."
            reason = reason._replace(detail=f"{reason.detail} {lowered}")
        return reason._replace(company=self._company(candidate))

    def _company(self, candidate: int) -> str:
        texts = self._pool.wordings.texts
        if link := next((link for link in self._selection.links if link.leaning == candidate), None):
            return f"For “{link.words}” it leans on {shortened(texts[link.support])}, which is quoted too."
        if companions := self._problem.companions.get(candidate):
            return (
                f"It leans on {shortened(texts[companions[-1]])}, so their words and scores count together."
            )
        return ""

    def _explain(self, candidate: int) -> Reason:
        status = self.status(candidate)
        texts = self._pool.wordings.texts
        match status:
            case Status.CONTEXT:
                link = next((link for link in self._selection.links if link.support == candidate), None)
                needing = f"“{link.words}” in {shortened(texts[link.leaning])}" if link else "another quote"
                return Reason(status, f"It is there to explain {needing}.")
            case Status.LEANS:
                words = self._selection.posed.context.needs(candidate)[0].words
                return Reason(
                    status,
                    f"For “{words}” it leans on text that cannot be quoted with it, or that another of its "
                    "trim levels does without. Pin it to use it anyway.",
                )
            case Status.FRAGMENT if self._pool.index.is_small_talk[self._pool.sentence[candidate]]:
                return Reason(status, "It is chairing or small talk. Pin it to use it anyway.")
            case Status.FRAGMENT if self._pool.is_disfluent[candidate]:
                return Reason(status, "Its trimmed form, without the hesitations, stands in for it.")
            case Status.PINNED:
                return Reason(status, f"You pinned it. {self._rest}")
            case Status.OTHER_VARIANT:
                return Reason(status, "The summary has this sentence at another trim level.")
            case Status.EXCLUDED if self._selection.edits.by_sentence[
                self._pool.sentence[candidate]
            ].excluded:
                return Reason(status, "You excluded it.")
            case Status.EXCLUDED:
                return Reason(status, "You chose another trim level.")
            case Status.FRAGMENT:
                cause = "It is unfinished or very short, or comes before its document's first full sentence."
                return Reason(status, f"{cause} Pin it to use it anyway.")
            case Status.JUMPED if self._is_said[candidate]:
                return Reason(status, "An earlier section or a known document has the same words.")
            case Status.OUTSCORED if self._is_rival[candidate]:
                return Reason(
                    status,
                    "It was weighed with a sentence that the summary has on other terms. Pin it to add it.",
                )
            case Status.CHOSEN if reason := self._selection.posed.required.get(candidate):
                return Reason(status, f"{reason} {self._rest}")
            case Status.OFF_TOPIC:
                cause, remedy = self._why_off_topic(candidate)
                return Reason(status, f"{cause} {SCORE_DOES_NOT_COUNT} {remedy}")
            case Status.OUTSCORED if np.isinf(self._problem.scores[candidate]):
                return Reason(status, "The weight of Trims is −∞, which rules out every trimmed variant.")
        return self._explain_own(candidate, status)

    def _why_off_topic(self, candidate: int) -> tuple[str, str]:
        """The cause, and what the analyst can do about it."""
        pin = "Pin it to use it anyway."
        remedy = "Pin it, or set a minimum length, to use it anyway."
        sentence = int(self._pool.sentence[candidate])
        if not (self._pool.index.is_prose[sentence] or self._selection.reply.answer.parts):
            return "It is not prose, and is quoted only as an answer.", pin
        if self._pool.revisions and self._pool.revisions.is_date_roll[sentence]:
            return "It only rolls a date forward.", pin
        if not self._selection.reply.answer.parts:
            return "It is far from the question's subject.", remedy
        if sentence not in self._pool.looked_at:
            return "It was not among the sentences nearest to the question.", remedy
        own, best = told_apart(100 * self._pool.chance[sentence], 100 * self._pool.chance.max(), digits=0)
        cause = (
            f"Its chance of answering is {own}%, and the best sentence's is {best}%. The answer keeps to "
            "those that are about as likely as the best and answer in other words."
        )
        return cause, remedy

    @cached_property
    def _is_rival(self) -> np.ndarray:
        """Marks the candidates that are barred because the summary already has one of their companions."""
        return np.isin(self._pool.sentence, self._problem.rivals_of(self._chosen))

    @cached_property
    def _is_said(self) -> np.ndarray:
        return np.isin(self._pool.sentence, self._problem.said)

    @property
    def _room(self) -> int:
        return self._problem.max_words - self._problem.pinned_words

    def _explain_length(self, candidate: int) -> str:
        beside = " beside the sentences that are kept" if self._problem.pinned else ""
        return f"It has {self._problem.words[candidate]} words, and there is room for {self._room}{beside}."
