"""Matching a question by its words: BM25 over sentences, and exact names, codes and phrases."""

import re
from collections.abc import Mapping
from functools import reduce

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.documents.document import Document
from mdsgui.language.languages import language
from mdsgui.language.words import folded, tokens_of, unspaced_pairs

QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_SATURATION = 1.2  # BM25's k1, as usually set
_LENGTH_DISCOUNT = 0.5  # BM25's b; lower than for documents, since long sentences are not padded
_CONTEXT_SHARE = 0.6  # what a word counts for when only the title or heading has it
_SHORTEST_STEM = 4


def _terms_for(index: Index, word: str) -> set[str]:
    """The word's term in each language of the documents."""
    return {language(code).terms_for([word])[0] for code in index.words_by_language}


def _holding(index: Index, word: str) -> np.ndarray:
    if unspaced_pairs(word):
        both = np.intersect1d(_holding(index, word[0]), _holding(index, word[1]))
        return np.array([each for each in both.tolist() if word in index.sentences.texts[each]], int)
    return reduce(np.union1d, map(index.holding, _terms_for(index, word)))


def bm25(index: Index, words: Mapping[str, str]) -> np.ndarray:
    """Each sentence's BM25 for a question's words, scaled so that an average one with them all has 1."""
    lengths = index.sentences.words / index.sentences.words.mean()
    gain = (1 + _SATURATION) / (1 + _SATURATION * (1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * lengths))
    scores = np.zeros(len(index))
    ideal = 0.0
    for word in words.values():
        above = np.any([index.table.contexts.holding(term) for term in _terms_for(index, word)], axis=0)
        match = _CONTEXT_SHARE * above[index.context_of]
        match[index.in_other_cells(word)] = 1
        holders = _holding(index, word)
        match[holders] = gain[holders]
        count = np.count_nonzero(match)
        idf = np.log1p((len(index) - count + 0.5) / (count + 0.5))
        scores += idf * match
        ideal += idf
    return scores / (ideal or 1)


def holding_exactly(index: Index, words: str) -> list[int]:
    """The sentences that have these words in a row, unstemmed."""
    wanted = _spaced(words)
    holders = reduce(np.intersect1d, (_holding(index, word) for word in set(tokens_of(words))))
    return [sentence for sentence in holders.tolist() if wanted in _spaced(index.sentences.texts[sentence])]


def _spaced(text: str) -> str:
    return f" {' '.join(map(folded, tokens_of(text)))} "


def word_is_nowhere(index: Index, term: str, word: str) -> bool:
    """Whether no document has the word in any form, even in a title or other text that is never quoted."""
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
        for text in [_all_text(document).lower()]
        for place in found.finditer(text)
    )


def _all_text(document: Document) -> str:
    heads = document.other_cells_form.heads if document.other_cells_form else ()
    return "\n".join([document.title, document.subject, document.text, document.other_cells, *heads])
