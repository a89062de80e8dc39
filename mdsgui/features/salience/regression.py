"""The chance that a person's summary holds each bigram: a logistic regression over the signals."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from mdsgui.features.relevance import Relevance
from mdsgui.features.revisions import Revisions
from mdsgui.features.salience.prominence import prominence
from mdsgui.features.salience.signals import bigram_logits
from mdsgui.support.arrays import ratio, scaled_to_one, top_ranked
from mdsgui.support.locations import resource
from mdsgui.support.logistic import chance_of
from mdsgui.support.progress import SILENT, Progress

_STOP_PAIR_SHARE = 0.6  # pairs such as "of the" earn ROUGE and tell a reader nothing
_LEAST_CHANGED_SHARE = 0.01  # not 0, so that rolled dates still have an order
_SHARING = 0.8  # below 1, because the jump already keeps some of a bigram's holders apart
_SHARPNESS = 6  # a sentence at nine tenths of the best density is about half as likely to be chosen
_SHARING_PASSES = 2  # sharing changes which sentences are likely, so it is worked out once more
_CAPPING_PASSES = 5  # capping chances at 1 frees length for the others


@cache
def shipped_salience() -> dict[str, float]:
    return dict(json.loads(resource("salience.json").read_bytes()))


class Salience:
    """Each bigram's worth, scaled so that the best sentences are worth about 1 a word.

    `whole` is for MDT, which counts a bigram once. A* adds sentences' scores, and so would count it
    in each sentence that repeats it: `shared` divides it among the likely sentences that hold it.
    Without coefficients, nothing is worth anything.
    """

    def __init__(
        self,
        relevance: Relevance,
        coefficients: Mapping[str, float],
        words: int,
        progress: Progress = SILENT,
        revisions: Revisions | None = None,
    ) -> None:
        self._index = relevance.index
        if revisions:
            prominent = np.maximum(revisions.gravity["share"], _LEAST_CHANGED_SHARE)
        else:
            prominent = np.ones(len(self._index)) if relevance.active else prominence(self._index)
        self.sentence_weights = relevance.sentence_weights * prominent
        self.words = words
        lexicon = self._index.lexicon
        if not (coefficients and lexicon.bigram_count):
            self.whole = self.shared = np.zeros(lexicon.bigram_count)
            self.sentence_density = np.zeros(len(self._index))
            return
        chance = chance_of(bigram_logits(relevance, words, prominent, coefficients, progress))
        in_scope = self._index.bigram_counts > 0
        worth = np.where(lexicon.is_stop_pair, _STOP_PAIR_SHARE, 1) * chance * in_scope
        density = self._density(worth)
        self.whole = ratio(worth, self._of_best(density))
        likely = np.zeros(len(self._index))
        for done in range(1, _SHARING_PASSES + 1):
            likely += (self._inclusion(density) - likely) / done
            shared = self._divided(worth, likely)
            density = self._density(shared)
        scale = self._of_best(density)
        self.shared = ratio(shared, scale)
        self.sentence_density = ratio(density, scale)

    def _divided(self, worth: np.ndarray, likely: np.ndarray) -> np.ndarray:
        bigrams = self._index.sentences.bigrams
        holders = bigrams.tally(len(worth), likely)
        other_holders = holders - ratio(bigrams.tally(len(worth), likely**2), holders)
        return worth / (1 + _SHARING * other_holders)

    def _density(self, worth: np.ndarray) -> np.ndarray:
        sentences = self._index.sentences
        return sentences.bigrams.total(worth) * self.sentence_weights / sentences.words

    def _inclusion(self, density: np.ndarray) -> np.ndarray:
        """A rough chance that each sentence is chosen, such that the expected length is the limit."""
        chance = scaled_to_one(density) ** _SHARPNESS * self._index.is_counted
        for _ in range(_CAPPING_PASSES):
            expected_words = chance @ self._index.sentences.words
            chance = np.minimum(1, ratio(chance * self.words, expected_words))
        return chance

    def _of_best(self, density: np.ndarray) -> float:
        return density_of_best(density, self._index.sentences.words, self.words)


def density_of_best(density: np.ndarray, lengths: np.ndarray, words: int) -> float:
    """The worth of a word in the densest sentences that fill a summary."""
    ranked = top_ranked(density, words + 1)  # no sentence has less than a word
    best = ranked[: np.searchsorted(np.cumsum(lengths[ranked]), words) + 1]
    return float(np.average(density[best], weights=lengths[best]))
