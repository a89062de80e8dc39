"""What there is to say of a summary as a whole: why it ends where it does, and what it could not hold."""

import textwrap

from mdsgui.answering.guarantees import best_answers
from mdsgui.answering.verdict import Verdict
from mdsgui.summary.explain.reasons import Reasons
from mdsgui.summary.explain.status import STATUSES, Status
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.settings import default_minimum

_OPENING = 70  # characters, by which a reader knows a quote again


class Notices:
    """Each is empty if it does not apply."""

    def __init__(self, selection: Selection, reasons: Reasons, words: int) -> None:
        self._selection = selection
        self._reasons = reasons
        self._words = words
        self._settings = selection.settings
        self._pool = selection.matrix.pool
        self._answer = self._pool.relevance.answer

    def ending(self) -> str:
        """Why an answer is well short of its limit."""
        section = self._settings.section
        is_short = section.minimum <= self._words < default_minimum(section.words)
        if is_short and self._selection.posed.off_topic.any() and self._answer is not Verdict.NONE:
            unsaid = self._reasons.codes == STATUSES.index(Status.OUTSCORED)
            if not (unsaid & (self._pool.words > section.words - self._words)).any():
                return f"The summary stops at {self._words} words: other sentences were ranked far lower."
        return ""

    def already_known(self) -> str:
        """Without this, what is left would pass for the answer."""
        problem = self._selection.problem
        if not (
            problem.said and self._answer in (None, Verdict.FOUND) and self._settings.method.answers_questions
        ):
            return ""
        usable = problem.allowed[: len(self._pool.index)].copy()
        usable[list(problem.said)] = True
        own = self._pool.sentence[list(self._selection.chosen)]
        above = (
            each
            for each in best_answers(self._pool.relevance, usable)
            if each in problem.said and each not in own
        )
        texts = (
            textwrap.shorten(self._pool.index.sentences.texts[each], _OPENING, placeholder="…")
            for each in above
        )
        return " ".join(f"The closest answer, “{text}”, stands in a known document." for text in texts)

    def long_answer(self) -> str:
        pool = self._pool
        if self._answer is Verdict.NONE or not self._settings.method.answers_questions:
            return ""
        quoted = set(pool.sentence[list(self._selection.chosen)].tolist())
        posed = self._selection.posed
        usable = posed.problem.allowed[: len(pool.index)].copy()
        usable[pool.sentence[list(posed.leaning)]] = True
        for sentence in best_answers(pool.relevance, usable):
            words = min(map(self._words_in_context, pool.candidates_of(sentence)))
            if words > self._settings.section.words and sentence not in quoted:
                return f"The best answer needs {words} words and does not fit. Raise the limit to see it."
        return ""

    def _words_in_context(self, candidate: int) -> int:
        links = self._selection.posed.context.chain(candidate, (), ())
        supports = [link.support for link in links or () if self._settings.method.keeps_context]
        return int(self._pool.words[[candidate, *supports]].sum())

    def too_short(self) -> str:
        problem = self._selection.problem
        minimum = self._settings.section.minimum
        if self._words >= minimum:
            return ""
        untrimmed = (problem.is_free | self._pool.is_disfluent) & (self._pool.trims == 0)
        available = problem.pinned_words + problem.words[untrimmed].sum()
        cause = (
            f"the usable sentences hold only {available} words"
            if available < minimum
            else self._reasons.why_short
        )
        return f"The summary has {self._words} words, below the minimum of {minimum}: {cause}."
