"""Sentences that have nearly one sentence's words, and say something else."""

from mdsgui.claims.claim import is_changed_copy
from mdsgui.claims.differences import particulars_of
from mdsgui.claims.judge import only_difference
from mdsgui.claims.neighbours import nearest_by_words
from mdsgui.corpus.index import Index

_MOST_COMPARED = 3
_SHARED_WORDS = 0.6  # of the shorter sentence's content words


class Counterparts:
    """Finds what the search would wrongly take for repeats. It steers the search, so it uses no model."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._found: dict[int, list[int]] = {}

    def of(self, sentence: int) -> list[int]:
        if sentence not in self._found:
            texts = self._index.sentences.texts
            self._found[sentence] = [
                other
                for other in nearest_by_words(self._index, sentence, _MOST_COMPARED, of_all=True)
                if is_changed_copy(texts[sentence], texts[other])
                or _differ_in_a_fact(texts[sentence], texts[other])
            ]
        return self._found[sentence]


def _differ_in_a_fact(one: str, other: str) -> bool:
    difference = only_difference(one, other)
    if not difference:
        return False
    ours, theirs = (particulars_of(text).terms for text in difference.reconciled)
    return len(ours & theirs) >= _SHARED_WORDS * min(len(ours), len(theirs))
