"""The chance that a person's summary holds each bigram: a logistic regression over the signals."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from mdsgui.features.relevance import Relevance
from mdsgui.features.revisions import Revisions
from mdsgui.features.salience.prominence import prominence
from mdsgui.features.salience.signals import bigram_signals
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
        logit = np.zeros(lexicon.bigram_count)
        part = np.empty_like(logit)
        for name, signal in bigram_signals(relevance, words, prominent) if lexicon.bigram_count else ():
            progress.check()
            logit += np.multiply(signal, coefficients.get(name, 0.0), out=part)
        chance = chance_of(logit)
        in_scope = self._index.bigram_counts > 0
        worth = np.where(lexicon.is_stop_pair, _STOP_PAIR_SHARE, 1) * chance * in_scope
        self.whole = self._scaled(worth)
        self.shared = self._scaled(self._divided(worth))
        self.sentence_density = self._density(self.shared)

    def _divided(self, worth: np.ndarray) -> np.ndarray:
        bigrams = self._index.sentences.bigrams
        shared = worth
        likely = np.zeros(len(self._index))
        for done in range(1, _SHARING_PASSES + 1):
            likely += (self._inclusion(shared) - likely) / done
            holders = bigrams.tally(len(worth), likely)
            other_holders = holders - ratio(bigrams.tally(len(worth), likely**2), holders)
            shared = worth / (1 + _SHARING * other_holders)
        return shared

    def _density(self, worth: np.ndarray) -> np.ndarray:
        sentences = self._index.sentences
        return sentences.bigrams.total(worth) * self.sentence_weights / sentences.words

    def _inclusion(self, worth: np.ndarray) -> np.ndarray:
        """A rough chance that each sentence is chosen, such that the expected length is the limit."""
        chance = scaled_to_one(self._density(worth)) ** _SHARPNESS * self._index.is_counted
        for _ in range(_CAPPING_PASSES):
            expected_words = chance @ self._index.sentences.words
            chance = np.minimum(1, ratio(chance * self.words, expected_words))
        return chance

    def _scaled(self, worth: np.ndarray) -> np.ndarray:
        return ratio(worth, density_of_best(self._density(worth), self._index.sentences.words, self.words))


def density_of_best(density: np.ndarray, lengths: np.ndarray, words: int) -> float:
    """The worth of a word in the densest sentences that fill a summary."""
    ranked = top_ranked(density, words + 1)  # no sentence has less than a word
    best = ranked[: np.searchsorted(np.cumsum(lengths[ranked]), words) + 1]
    return float(np.average(density[best], weights=lengths[best]))
