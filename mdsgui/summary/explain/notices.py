"""What there is to say of a summary as a whole: what it could not hold."""

import textwrap
from typing import NamedTuple

from mdsgui.answering.answer import Answer
from mdsgui.summary.explain.reasons import Reasons
from mdsgui.summary.run.context import Reach
from mdsgui.summary.run.selection import Selection
from mdsgui.support.wording import listed

_OPENING = 70  # characters, by which a reader knows a quote again


class LeftOut(NamedTuple):
    for_analyst: str = ""
    for_reader: str = ""  # has no advice, since a reader has no limit to raise


class Notices:
    """Each notice is empty if it does not apply."""

    def __init__(self, selection: Selection, reasons: Reasons, words: int) -> None:
        self._selection = selection
        self._reasons = reasons
        self._words = words
        self._settings = selection.settings
        self._pool = selection.matrix.pool
        self._answer = selection.reply.answer if self._settings.method.answers_questions else Answer()

    def best_left_out(self) -> LeftOut:
        """Says that the best answer is not quoted, so that what is left does not pass for the answer."""
        quoted = set(self._pool.sentence[list(self._selection.chosen)].tolist())
        if self._selection.focus.groups and not self._answer.is_unclear:
            return self._groups_left_out()
        best = () if self._settings.section.kept else self._answer.best
        causes = dict.fromkeys(self._why_left_out(each) for each in best if each not in quoted)
        return LeftOut(*map(" ".join, zip(*causes, strict=True)))

    def _groups_left_out(self) -> LeftOut:
        documents = self._pool.index.documents
        cited = {
            documents[each].source for each in self._pool.document[list(self._selection.chosen)].tolist()
        }
        unanswered = set(self._answer.unanswered)
        groups = (each for each in self._selection.focus.groups if each not in unanswered)
        labels = [each.label for each in groups if cited.isdisjoint(each.sources)]
        if not labels:
            return LeftOut()
        plainly = f"Nothing is quoted here for {listed(labels, 'or')}."
        if self._settings.section.kept:
            return LeftOut(plainly, plainly)
        return LeftOut(
            f"There was no room for {listed(labels, 'and')}. Raise the limit to see more.", plainly
        )

    def _why_left_out(self, sentence: int) -> LeftOut:
        best = "closest passage" if self._answer.is_unclear else "best answer"
        if sentence in self._selection.problem.said:
            text = textwrap.shorten(self._pool.index.sentences.texts[sentence], _OPENING, placeholder="…")
            known = f"The {best}, “{text}”, stands in a known document."
            return LeftOut(known, known)
        wanted = self._pool.answering_words(sentence).casefold()
        texts = self._pool.wordings.texts
        whole = (each for each in self._pool.candidates_of(sentence) if wanted in texts[each].casefold())
        words = min(map(self._words_in_context, whole))
        return LeftOut(
            f"The {best} needs {words} words and does not fit. Raise the limit to see it.",
            "The main answer is too long to quote here.",
        )

    def _words_in_context(self, candidate: int) -> int:
        links = self._selection.posed.context.chain(candidate, (), (), Reach.ESSENTIAL)
        supports = [link.support for link in links or () if self._settings.method.keeps_context]
        return int(self._pool.words[[candidate, *supports]].sum())

    def too_short(self) -> str:
        problem = self._selection.problem
        minimum = self._settings.section.minimum
        if self._words >= minimum or not self._words or self._settings.section.kept:
            return ""
        untrimmed = (problem.is_free | self._pool.is_disfluent) & (self._pool.trims == 0)
        available = problem.pinned_words + problem.words[untrimmed].sum()
        cause = (
            f"the usable sentences hold only {available} words"
            if available < minimum and self._words >= problem.min_words
            else self._reasons.why_short
        )
        return f"The summary has {self._words} words, below the minimum of {minimum}: {cause}."
