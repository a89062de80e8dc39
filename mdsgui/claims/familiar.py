"""What the reader has met already, in an earlier section or in a known document.

A sentence that makes the very same claim is left out. One that only resembles it is ranked lower and marked.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from mdsgui.claims.agreement import worth_comparing
from mdsgui.claims.claim import claim_of
from mdsgui.claims.judge import may_reword
from mdsgui.corpus.identity.parties import may_be_the_same
from mdsgui.corpus.index import Index
from mdsgui.corpus.units import row_in_words
from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.language.words import terms_of
from mdsgui.models.encoders import MeaningUnavailable, load_embedder
from mdsgui.support.arrays import ratio, top_ranked
from mdsgui.support.progress import Progress

_REWORDED_SHARE = 0.7  # of a sentence's content words, by their weight
_LEAST_SHARE = 0.3  # below this share, no paraphrase is looked for
_PARAPHRASE_COSINE = 0.82
_MOST_KNOWN_COMPARED = 4
_MOST_REPEATS_COMPARED = 30


class Familiar(NamedTuple):
    text: str  # the sentence that was met before
    is_same: bool


def statement_of(index: Index, sentence: int) -> Hashable:
    """The sentence's claim, with all that decides its meaning: heading, lead-in, speaker and antecedent."""
    texts = index.sentences.texts
    item = index.list_item(sentence)
    parts = [item.lead_in if item else "", texts[sentence - 1] if index.leans_back[sentence] else ""]
    row = index.row(sentence)
    parts.append(row_in_words(row) if row else texts[sentence])
    document = index.document_at(sentence)
    speaker = document.outline.speakers.at(index.spans[sentence].start) or ""
    heading = index.headings(sentence)[-1:]
    return (
        speaker,
        heading,
        tuple(map(claim_of, parts) if index.is_english[sentence] else bare_wordings(parts)),
    )


def _stating(index: Index, own: Index, sentence: int) -> list[int]:
    """The sentences of `index` that state what a sentence of `own` does, of the same subject and period."""
    text, statement = own.sentences.texts[sentence], statement_of(own, sentence)
    document = own.document_at(sentence)
    alike = dict.fromkeys([*index.places_of(text), *worth_comparing(index, text).tolist()])
    comparable = (each for each in alike if may_be_the_same(document, index.document_at(each)))
    return [each for each in comparable if statement_of(index, each) == statement]


class Repeats:
    """What repeats the quotes of earlier sections."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._found: dict[tuple[str, str], dict[int, Familiar]] = {}

    def of(self, quotes: Iterable[tuple[str, str]]) -> dict[int, Familiar]:
        """The sentences that repeat or reword these quotes. A quote is given as its source and its text."""
        familiar: dict[int, Familiar] = {}
        for quote in quotes:
            if quote not in self._found:
                self._found[quote] = self._find(*quote)
            found = self._found[quote].items()
            familiar |= {each: met for each, met in found if met.is_same or each not in familiar}
        return familiar

    def _find(self, source: str, text: str) -> dict[int, Familiar]:
        index = self._index
        if not (places := index.places_of(text)):
            return {}
        own = (each for each in places if index.document_at(each).source == source)
        sentence = next(own, places[0])
        same = _stating(index, index, sentence)
        reworded = self._reworded(sentence) if index.is_english[sentence] else places
        found = dict.fromkeys(reworded, Familiar(text, False)) | dict.fromkeys(same, Familiar(text, True))
        quoted = [each for each in index.table.documents if each.source == source]  # it may be out of scope
        return {
            each: met
            for each, met in found.items()
            if all(may_be_the_same(one, index.document_at(each)) for one in quoted)
        }

    def _reworded(self, sentence: int) -> list[int]:
        index = self._index
        weights = np.zeros(len(index.idf))
        terms = index.sentences.terms[sentence]
        weights[terms] = index.idf[terms] ** 2
        shares = ratio(index.sentences.terms.total(weights), index.idf_lengths**2)
        texts = index.sentences.texts
        return [
            other
            for other in top_ranked(shares, _MOST_REPEATS_COMPARED).tolist()
            if shares[other] >= _REWORDED_SHARE and may_reword(texts[other], texts[sentence])
        ]


class Known:
    """Finds what known documents already say. They may be another collection, so words are compared."""

    def __init__(self, known: Index, own: Index) -> None:
        self._known = known
        self._own = own
        self._found: dict[int, Familiar | None] = {}

    def among(self, sentences: Iterable[int], progress: Progress) -> dict[int, Familiar]:
        familiar = {}
        for sentence in sentences:
            if sentence not in self._found:
                progress.check()
                self._found[sentence] = self._find(sentence, progress)
            if met := self._found[sentence]:
                familiar[sentence] = met
        return familiar

    def _find(self, sentence: int, progress: Progress) -> Familiar | None:
        text = self._own.sentences.texts[sentence]
        if same := _stating(self._known, self._own, sentence):
            return Familiar(self._known.sentences.texts[same[0]], True)
        reworded = self._own.is_english[sentence] and self._reworded_from(text, progress)
        return Familiar(reworded, False) if reworded else None

    def _reworded_from(self, text: str, progress: Progress) -> str | None:
        shares = self._shares(text)
        texts = self._known.sentences.texts
        nearest = top_ranked(shares, _MOST_KNOWN_COMPARED).tolist()
        alike = [each for each in nearest if shares[each] > _LEAST_SHARE and may_reword(text, texts[each])]
        if not alike or shares[alike[0]] >= _REWORDED_SHARE:
            return texts[alike[0]] if alike else None
        try:
            embedder = load_embedder(progress)
        except MeaningUnavailable:
            return None
        vectors = embedder.embed([text, *(texts[each] for each in alike)], progress.muted())
        cosines = vectors[1:] @ vectors[0]
        return texts[alike[int(cosines.argmax())]] if cosines.max() >= _PARAPHRASE_COSINE else None

    def _shares(self, text: str) -> np.ndarray:
        """The share of the text's weighted terms that each known sentence holds."""
        ids = self._own.lexicon.term_ids
        weights = {term: self._own.idf[ids[term]] ** 2 for term in terms_of(text) if term in ids}
        held = np.zeros(len(self._known))
        for term, weight in weights.items():
            if weight:
                held[self._known.holding(term)] += weight
        return held / (sum(weights.values()) or 1)
