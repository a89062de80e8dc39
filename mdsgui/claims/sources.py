"""What the other documents say about a sentence: the same, or something in conflict with it."""

import datetime
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.claims.agreement import agreeing_with, mean_the_same_day
from mdsgui.claims.differences import Difference, particulars_of
from mdsgui.claims.foreign import by_figures
from mdsgui.claims.judge import Judgement, Relation, by_rules, is_worth_judging, judge
from mdsgui.claims.neighbours import nearest_by_words
from mdsgui.claims.sequels import Sequels, is_part_and_whole
from mdsgui.corpus.index import Index
from mdsgui.language.languages import language
from mdsgui.models.encoders import MeaningUnavailable, load_embedder, load_inference
from mdsgui.support.progress import Progress

_BY_WORDS = 12  # sentences that are embedded for each quote
_JUDGED = 6  # the most of those that the inference model reads
_SAME_WEEK = datetime.timedelta(days=6)


class Conflict(NamedTuple):
    sentence: int
    difference: Difference


class OtherSources(NamedTuple):
    """At most one sentence from each other document. Versions count as one document."""

    agreeing: list[int]
    conflicts: list[Conflict]


class SourceComparer:
    """Compares sentences with the other documents. One thread may compare while others read the results."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.sequels = Sequels(index)
        self._lock = threading.Lock()
        self.known: dict[int, OtherSources] = {}
        self._word_for_word: dict[int, OtherSources] = {}
        self.why_by_words = ""  # set once the models were wanted and could not be had

    def of(self, sentence: int) -> OtherSources:
        """What the others say of a sentence. Until it is compared, this is only what agrees word for word."""
        if sentence in self.known:
            return self.known[sentence]
        if sentence not in self._word_for_word:
            self._word_for_word[sentence] = OtherSources(agreeing_with(self._index, sentence), [])
        return self._word_for_word[sentence]

    def conflicts_of(self, sentence: int) -> list[Conflict]:
        return self.known[sentence].conflicts if sentence in self.known else []

    def compare(self, sentences: Sequence[int], progress: Progress) -> None:
        with progress.holding(self._lock):
            if new := [sentence for sentence in sentences if sentence not in self.known]:
                progress.report("Comparing the sources")
                index = self._index
                near = {}
                for each in new:
                    progress.check()
                    near[each] = nearest_by_words(index, each, _BY_WORDS)
                verdicts = self._verdicts([(each, other) for each in new for other in near[each]], progress)
                self.known |= {each: self._gathered(each, near[each], verdicts) for each in new}

    def conflicts_among(self, pairs: list[tuple[int, int]], progress: Progress) -> list[tuple[int, Conflict]]:
        verdicts = self._verdicts(pairs, progress).items()
        return [
            (one, Conflict(other, difference))
            for (one, other), (_, difference) in verdicts
            if difference and not self._may_both_hold(one, other)
        ]

    def _verdicts(self, pairs: list[tuple[int, int]], progress: Progress) -> dict[tuple[int, int], Judgement]:
        index = self._index
        texts = index.sentences.texts
        foreign = {
            (a, b): by_figures(texts[a], texts[b], language(index.languages[a]))
            for a, b in pairs
            if not index.is_english[a]
        }
        return foreign | self._english_verdicts([pair for pair in pairs if pair not in foreign], progress)

    def _english_verdicts(
        self, pairs: list[tuple[int, int]], progress: Progress
    ) -> dict[tuple[int, int], Judgement]:
        texts = self._index.sentences.texts
        try:
            near = self._near_in_meaning(pairs, progress)
            judged = judge(
                [(texts[a], texts[b]) for a, b in near],
                lambda asked: load_inference(progress).chances(asked, progress),
            )
            return dict(zip(near, judged, strict=True))
        except MeaningUnavailable as error:
            self.why_by_words = str(error)
            return {(a, b): by_rules(texts[a], texts[b]) for a, b in pairs}

    def _near_in_meaning(self, pairs: list[tuple[int, int]], progress: Progress) -> list[tuple[int, int]]:
        if not pairs:
            return []
        texts = self._index.sentences.texts
        distinct = list(dict.fromkeys(texts[sentence] for pair in pairs for sentence in pair))
        vectors = dict(zip(distinct, load_embedder(progress).embed(distinct, progress.muted()), strict=True))
        cosines = np.array([vectors[texts[a]] @ vectors[texts[b]] for a, b in pairs])
        near: dict[int, list[int]] = {}
        for place in np.argsort(-cosines, kind="stable").tolist():
            progress.check()  # a slider may be waiting for the interpreter
            sentence, other = pairs[place]
            if is_worth_judging(texts[sentence], texts[other], cosines[place]):
                near.setdefault(sentence, []).append(other)
        return [(sentence, other) for sentence, others in near.items() for other in others[:_JUDGED]]

    def _gathered(
        self, sentence: int, near: list[int], verdicts: dict[tuple[int, int], Judgement]
    ) -> OtherSources:
        index = self._index
        family = index.versions.family
        agreeing = {family[other]: other for other in self.of(sentence).agreeing}
        conflicts: dict[int, Conflict] = {}
        for other in near:
            relation, difference = verdicts.get((sentence, other), Judgement(Relation.NEITHER))
            if relation is Relation.SAME and mean_the_same_day(index, sentence, other):
                agreeing.setdefault(family[other], other)
            elif difference and not self._may_both_hold(sentence, other):
                conflicts.setdefault(family[other], Conflict(other, difference))
        # A document that gives both versions does not simply agree.
        return OtherSources(
            sorted(agreeing[each] for each in agreeing.keys() - conflicts.keys()), list(conflicts.values())
        )

    def _may_both_hold(self, one: int, other: int) -> bool:
        return (
            self._are_two_occasions(one, other)
            or self.sequels.are_joined(one, other)
            or is_part_and_whole(self._index, one, other)
        )

    def _are_two_occasions(self, sentence: int, other: int) -> bool:
        """Whether both name a weekday in documents a week or more apart, and so mean different days."""
        index = self._index
        first, second = (index.document_at(each).date for each in (sentence, other))
        kinds = [
            {time.kind for time in particulars_of(index.sentences.texts[each]).times}
            for each in (sentence, other)
        ]
        return bool(
            first and second and abs(first - second) > _SAME_WEEK and all("weekday" in each for each in kinds)
        )
