"""The chance that a person's summary holds each bigram: a logistic regression over the signals."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.features.salience.signals import bigram_signals
from mdsgui.support.locations import resource
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import ratio, scaled_to_one

# Pairs such as "of the" earn ROUGE and tell a reader nothing.
_STOP_PAIR_SHARE = 0.6
_SHARING = 0.8
_SHARPNESS = 6
_PASSES = 2


@cache
def shipped_salience() -> dict[str, float]:
    return json.loads(resource("salience.json").read_bytes())


class Salience:
    """Each bigram's worth, scaled so that the best sentences are worth about 1 a word.

    `whole` is for MDT, which counts a bigram once. A* adds sentences' scores, and so would count it
    in each sentence that repeats it: `shared` divides it among the likely sentences that hold it.
    """

    def __init__(
        self,
        relevance: QueryRelevance,
        coefficients: Mapping[str, float],
        words: int,
        progress: Progress = SILENT,
    ) -> None:
        self._relevance = relevance
        self._words = words
        index = relevance.index
        logit = np.zeros(index.bigram_count)
        for name, signal in bigram_signals(relevance, words) if index.bigram_count else ():
            progress.check()
            logit += coefficients.get(name, 0.0) * signal
        stop_pair = index.is_stop[index.first_term] & index.is_stop[index.second_term]
        worth = np.where(stop_pair, _STOP_PAIR_SHARE, 1) / (1 + np.exp(-logit.clip(-30, 30)))

        bigrams = index.sentences.bigrams
        shared = worth
        likely = np.zeros(len(index))
        for done in range(1, _PASSES + 1):
            likely += (self._inclusion(shared) - likely) / done
            holders = bigrams.tally(len(worth), likely)
            other_holders = holders - ratio(bigrams.tally(len(worth), likely**2), holders)
            shared = worth / (1 + _SHARING * other_holders)
        self.whole = self._scaled(worth)
        self.shared = self._scaled(shared)
        self.sentence_density = self._density(self.shared)

    def _density(self, worth: np.ndarray) -> np.ndarray:
        sentences = self._relevance.index.sentences
        return sentences.bigrams.total(worth) * self._relevance.sentence_weights / sentences.words

    def _inclusion(self, worth: np.ndarray) -> np.ndarray:
        """A rough chance that each sentence is chosen, such that the expected length is the limit."""
        chance = scaled_to_one(self._density(worth)) ** _SHARPNESS * ~self._relevance.index.versions.is_repeat
        for _ in range(5):
            chance = np.minimum(
                1, ratio(chance * self._words, (chance * self._relevance.index.sentences.words).sum())
            )
        return chance

    def _scaled(self, worth: np.ndarray) -> np.ndarray:
        density = self._density(worth)
        lengths = self._relevance.index.sentences.words
        ranked = np.argsort(-density, kind="stable")
        best = ranked[: np.searchsorted(np.cumsum(lengths[ranked]), self._words) + 1]
        return ratio(worth, np.average(density[best], weights=lengths[best]))
