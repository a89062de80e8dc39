"""Sentences of other documents that have nearly one sentence's words, and say something else."""

from mdsgui.language.comparison.claims import is_changed_copy
from mdsgui.language.comparison.differences import particulars_of
from mdsgui.language.comparison.judge import only_difference
from mdsgui.language.comparison.neighbours import nearest_by_words
from mdsgui.language.index import Index

_MOST_COMPARED = 3
_SHARED_WORDS = 0.6  # of the earlier sentence's content words


class Counterparts:
    """The search would take them for repeats. This steers it, so it goes by rules alone."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._found: dict[int, list[int]] = {}

    def of(self, sentence: int) -> list[int]:
        if sentence not in self._found:
            texts = self._index.sentences.texts
            self._found[sentence] = [
                other
                for other in nearest_by_words(self._index, sentence, _MOST_COMPARED)
                if is_changed_copy(texts[sentence], texts[other]) or self._may_amend(other, sentence)
            ]
        return self._found[sentence]

    def _may_amend(self, later: int, earlier: int) -> bool:
        index = self._index
        new, old = (index.documents[index.document_of[each]].date for each in (later, earlier))
        if not (new and old and new > old):
            return False
        difference = only_difference(index.sentences.texts[earlier], index.sentences.texts[later])
        if not difference:
            return False
        ours, theirs = (particulars_of(text).terms for text in difference.reconciled)
        return len(ours & theirs) >= _SHARED_WORDS * len(ours)
