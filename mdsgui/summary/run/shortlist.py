"""The sentences worth parsing. Weights play no part, so a slider never waits for the parser."""

from collections.abc import Mapping, Sequence

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.features.candidates import fragments
from mdsgui.support.arrays import top_ranked
from mdsgui.trimming.variant import Variant

# Parsing is the slow step, so it is kept to a few times as many sentences as a summary can hold.
_FEWEST_TRIMMED = 30
_MOST_TRIMMED = 1000
_WORDS_FOR_ONE_MORE = 5
_MOST_TIDIED = 3000  # sentences of speech, which need no parse
_PATTERN_SENTENCES = 400
_LONGEST_PARSED = 100  # words; anything longer is a list or several sentences


def worth_trimming(index: Index, promise: np.ndarray, words: int) -> list[int]:
    count = min(_FEWEST_TRIMMED + words // _WORDS_FOR_ONE_MORE, _MOST_TRIMMED)
    return _most_promising(index, promise, count, index.is_trimmable)


def worth_tidying(index: Index, promise: np.ndarray) -> list[int]:
    spoken = index.is_spoken & index.is_prose & index.is_english
    return _most_promising(index, promise, _MOST_TIDIED, spoken) if spoken.any() else []


def worth_matching(index: Index, promise: np.ndarray, variants: Mapping[int, Sequence[Variant]]) -> list[str]:
    """The texts to match against an object type's dependency patterns."""
    sentences = index.sentences
    parsable = index.is_english & (sentences.words <= _LONGEST_PARSED)
    whole = [sentences.texts[s] for s in _most_promising(index, promise, _PATTERN_SENTENCES, parsable)]
    return whole + [variant.text for found in variants.values() for variant in found]


def _most_promising(index: Index, promise: np.ndarray, count: int, among: np.ndarray) -> list[int]:
    usable = np.flatnonzero(among & ~fragments(index))
    return list(map(int, usable[top_ranked(promise[usable], count)]))
