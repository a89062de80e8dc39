"""Whether documents that the analyst has read already say what a sentence says."""

import numpy as np

from mdsgui.language.comparison.claims import facts_of
from mdsgui.language.comparison.differences import differences
from mdsgui.language.index import Index
from mdsgui.language.meaning.encoders import MeaningUnavailable, load_embedder
from mdsgui.language.words import terms_of
from mdsgui.support.progress import Progress
from mdsgui.support.ragged import top_ranked

_SAID_SHARE = 0.7  # of its content words, by their weight
_RESEMBLES_SHARE = 0.3  # with less, no paraphrase is looked for
_PARAPHRASE_COSINE = 0.82
_MOST_COMPARED = 4


class Known:
    """The known documents may belong to another collection, so sentences meet by their words."""

    def __init__(self, known: Index, own: Index) -> None:
        self._known = known
        self._own = own
        self._verdicts: dict[int, bool] = {}

    def among(self, sentences: list[int], progress: Progress) -> list[int]:
        for sentence in sentences:
            if sentence not in self._verdicts:
                progress.check()
                text = self._own.sentences.texts[sentence]
                is_copied = bool(self._known.places_of(text))
                is_english = bool(self._own.is_english[sentence])
                self._verdicts[sentence] = is_copied or (is_english and self._is_reworded(text, progress))
        return [sentence for sentence in sentences if self._verdicts[sentence]]

    def _is_reworded(self, text: str, progress: Progress) -> bool:
        shares = self._shares(text)
        texts = self._known.sentences.texts
        nearest = (
            each for each in top_ranked(shares, _MOST_COMPARED).tolist() if shares[each] > _RESEMBLES_SHARE
        )
        alike = [each for each in nearest if _adds_no_fact(text, texts[each])]
        if not alike or shares[alike].max() >= _SAID_SHARE:
            return bool(alike)
        try:
            vectors = load_embedder(progress).embed(
                [text, *(texts[each] for each in alike)], progress.muted()
            )
        except MeaningUnavailable:
            return False
        return bool((vectors[1:] @ vectors[0]).max() >= _PARAPHRASE_COSINE)

    def _shares(self, text: str) -> np.ndarray:
        """How much of it each known sentence holds."""
        ids = self._own.lexicon.term_ids
        weights = {term: self._own.idf[ids[term]] ** 2 for term in terms_of(text) if term in ids}
        held = np.zeros(len(self._known))
        for term, weight in weights.items():
            if weight:
                held[self._known.holding(term)] += weight
        return held / (sum(weights.values()) or 1)


def _adds_no_fact(text: str, known: str) -> bool:
    """A revised figure is news, however familiar its sentence."""
    own, other = facts_of(text), facts_of(known)
    return own.figures <= other.figures and own.may_restate(other) and not differences(text, known)
