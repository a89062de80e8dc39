"""The sentences worth parsing. Weights play no part, so a slider never waits for the parser."""

from collections.abc import Mapping, Sequence

import numpy as np

from mdsgui.features.candidates import fragments
from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.features.salience.regression import Salience
from mdsgui.trimming.variant import Variant

_PATTERN_SENTENCES = 400
_LONGEST_PARSED = 100


def worth_trimming(relevance: QueryRelevance, salience: Salience, words: int) -> list[int]:
    return _most_promising(relevance, salience, min(30 + words // 5, 1000), relevance.index.is_trimmable)


def worth_matching(
    relevance: QueryRelevance, salience: Salience, variants: Mapping[int, Sequence[Variant]]
) -> list[str]:
    """The texts to match against an object type's dependency patterns."""
    sentences = relevance.index.sentences
    parsable = relevance.index.is_english & (sentences.words <= _LONGEST_PARSED)
    whole = [sentences.texts[s] for s in _most_promising(relevance, salience, _PATTERN_SENTENCES, parsable)]
    return whole + [variant.text for found in variants.values() for variant in found]


def _most_promising(
    relevance: QueryRelevance, salience: Salience, count: int, among: np.ndarray
) -> list[int]:
    promise = salience.sentence_density + 0.3 * relevance.by_sentence
    usable = np.flatnonzero(among & ~fragments(relevance.index))
    return usable[np.argsort(-promise[usable], kind="stable")[:count]].tolist()
