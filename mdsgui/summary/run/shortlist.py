"""The sentences worth parsing. Weights play no part, so a slider never waits for the parser."""

from collections.abc import Mapping, Sequence

import numpy as np

from mdsgui.features.candidates import fragments, promise_of
from mdsgui.features.relevance import Relevance
from mdsgui.features.salience.regression import Salience
from mdsgui.support.ragged import top_ranked
from mdsgui.trimming.variant import Variant

# Parsing is the slow step, so it is kept to a few times as many sentences as a summary can hold.
_FEWEST_TRIMMED = 30
_MOST_TRIMMED = 1000
_WORDS_FOR_ONE_MORE = 5
_MOST_TIDIED = 3000  # sentences of speech, which need no parse
_PATTERN_SENTENCES = 400
_LONGEST_PARSED = 100  # words; anything longer is a list or several sentences


def worth_trimming(relevance: Relevance, salience: Salience, words: int) -> list[int]:
    count = min(_FEWEST_TRIMMED + words // _WORDS_FOR_ONE_MORE, _MOST_TRIMMED)
    return _most_promising(relevance, salience, count, relevance.index.is_trimmable)


def worth_tidying(relevance: Relevance, salience: Salience) -> list[int]:
    spoken = relevance.index.is_spoken & relevance.index.is_prose & relevance.index.is_english
    return _most_promising(relevance, salience, _MOST_TIDIED, spoken) if spoken.any() else []


def worth_matching(
    relevance: Relevance, salience: Salience, variants: Mapping[int, Sequence[Variant]]
) -> list[str]:
    """The texts to match against an object type's dependency patterns."""
    sentences = relevance.index.sentences
    parsable = relevance.index.is_english & (sentences.words <= _LONGEST_PARSED)
    whole = [sentences.texts[s] for s in _most_promising(relevance, salience, _PATTERN_SENTENCES, parsable)]
    return whole + [variant.text for found in variants.values() for variant in found]


def _most_promising(relevance: Relevance, salience: Salience, count: int, among: np.ndarray) -> list[int]:
    promise = promise_of(relevance, salience)
    usable = np.flatnonzero(among & ~fragments(relevance.index))
    return list(map(int, usable[top_ranked(promise[usable], count)]))
