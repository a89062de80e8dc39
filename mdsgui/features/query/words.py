"""Matching a question by its words: BM25 over sentences, and exact names, codes and phrases."""

import re
from collections.abc import Iterable
from functools import reduce

import numpy as np

from mdsgui.language.index import Index
from mdsgui.language.words import folded, terms_of, tokens_of

_SATURATION = 1.2  # BM25's k1, as usually set
_LENGTH_DISCOUNT = 0.5  # BM25's b; lower than for documents, since long sentences are not padded
_CONTEXT_SHARE = 0.6  # what a word counts for when only the title or heading has it
_SHORTEST_STEM = 4


def bm25(index: Index, terms: Iterable[str]) -> np.ndarray:
    """For each sentence; 1 for one of average length that has every term."""
    lengths = index.sentences.words / index.sentences.words.mean()
    gain = (1 + _SATURATION) / (1 + _SATURATION * (1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * lengths))
    scores = np.zeros(len(index))
    ideal = 0.0
    for term in terms:
        match = _CONTEXT_SHARE * index.table.contexts.holding(term)[index.context_of]
        holders = index.holding(term)
        match[holders] = gain[holders]
        count = np.count_nonzero(match)
        idf = np.log1p((len(index) - count + 0.5) / (count + 0.5))
        scores += idf * match
        ideal += idf
    return scores / (ideal or 1)


def holding_exactly(index: Index, words: str) -> list[int]:
    """The sentences that have these words in a row, unstemmed."""
    wanted = _spaced(words)
    holders = reduce(np.intersect1d, map(index.holding, set(terms_of(words))))
    return [sentence for sentence in holders.tolist() if wanted in _spaced(index.sentences.texts[sentence])]


def _spaced(text: str) -> str:
    return f" {' '.join(map(folded, tokens_of(text)))} "


def word_is_nowhere(index: Index, term: str, word: str) -> bool:
    """Not in any form, nor in a title, a table or other text that is never quoted."""
    if len(index.holding(term)):
        return False
    stem = word[: max(_SHORTEST_STEM, len(term) - 1)]
    return _is_nowhere(index, re.escape(stem.lower()) + (r"s?\b" if len(word) <= _SHORTEST_STEM else ""))


def phrase_is_nowhere(index: Index, words: str) -> bool:
    return _is_nowhere(index, r"\W+".join(map(re.escape, tokens_of(words.lower()))) + r"\b")


def _is_nowhere(index: Index, pattern: str) -> bool:
    found = re.compile(pattern)
    return not any(
        not place.start() or not text[place.start() - 1].isalnum()
        for document in index.documents
        for text in [f"{document.title}\n{document.text}".lower()]
        for place in found.finditer(text)
    )
