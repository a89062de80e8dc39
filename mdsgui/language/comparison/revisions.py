"""Sentences that a later document revises. This steers the search, so it goes by rules alone."""

from functools import cached_property

import numpy as np

from mdsgui.language.comparison.differences import particulars_of
from mdsgui.language.comparison.judge import only_difference
from mdsgui.language.comparison.neighbours import nearest_by_words
from mdsgui.language.english.vocabulary import whole_words
from mdsgui.language.index import Index
from mdsgui.language.words import terms_of

_CUES = "revised corrected correction updated amended restated now risen postponed rescheduled"
_REVISES = whole_words(f"{_CUES} toll_(?:rose|climbed)")
_CUE_TERMS = frozenset(terms_of(f"{_CUES} toll"))
_MOST_COMPARED = 3
_SHARED_WORDS = 0.6  # of the earlier sentence's content words


class Revisions:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[int, int | None] = {}

    def of(self, sentence: int) -> int | None:
        """A later source that only disagrees is a dispute. One that revises says so."""
        if sentence not in self._known:
            self._known[sentence] = self._find(sentence)
        return self._known[sentence]

    @cached_property
    def _days(self) -> np.ndarray:
        return np.array([each.date.toordinal() if each.date else 0 for each in self._index.documents])

    @cached_property
    def _has_cue(self) -> np.ndarray:
        index = self._index
        return index.sentences.terms.total(index.lexicon.term_mask(_CUE_TERMS).astype(float)) > 0

    def _find(self, sentence: int) -> int | None:
        index = self._index
        day = self._days[index.document_of[sentence]]
        if not 0 < day < self._days.max():
            return None
        text = index.sentences.texts[sentence]
        own = particulars_of(text)
        if not (own.figures or own.times):
            return None
        later = self._has_cue & (self._days > day)[index.document_of]
        found = [
            other
            for other in nearest_by_words(index, sentence, _MOST_COMPARED, later)
            if _revises(index.sentences.texts[other], text)
        ]
        return max(found, key=lambda other: self._days[index.document_of[other]], default=None)


def _revises(later: str, earlier: str) -> bool:
    difference = only_difference(earlier, later) if _REVISES.search(later) else None
    if not difference or difference.kind not in ("figure", "date"):
        return False
    ours, theirs = (particulars_of(text).terms for text in difference.reconciled)
    return len(ours & theirs) >= _SHARED_WORDS * len(ours)
