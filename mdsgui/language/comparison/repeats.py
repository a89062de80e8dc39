"""The sentences that say again what one sentence says."""

import numpy as np

from mdsgui.language.comparison.claims import facts_of
from mdsgui.language.comparison.differences import differences
from mdsgui.language.index import Index
from mdsgui.support.ragged import ratio, top_ranked

_SAID_SHARE = 0.7  # of a sentence's content words, by their weight
_MOST_COMPARED = 30


class Repeats:
    """One against one. Against whole sections, any sentence on their subject would seem a repeat."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[str, list[int]] = {}

    def of(self, text: str) -> list[int]:
        if text not in self._known:
            same = self._index.places_of(text)
            self._known[text] = list(
                dict.fromkeys(
                    [*same, *(self._reworded(same[0]) if same and self._index.is_english[same[0]] else ())]
                )
            )
        return self._known[text]

    def _reworded(self, sentence: int) -> list[int]:
        index = self._index
        weights = np.zeros(len(index.idf))
        terms = index.sentences.terms[sentence]
        weights[terms] = index.idf[terms] ** 2
        shares = ratio(index.sentences.terms.total(weights), index.idf_lengths**2)
        texts = index.sentences.texts
        facts = facts_of(texts[sentence])
        return [
            other
            for other in top_ranked(shares, _MOST_COMPARED).tolist()
            if shares[other] >= _SAID_SHARE
            and facts.may_restate(facts_of(texts[other]))
            and not differences(texts[sentence], texts[other])
        ]
