"""The numbering of a collection's terms and bigrams, and any text in that numbering."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from mdsgui.language.english.readability import flaws_of
from mdsgui.language.languages import ENGLISH, is_stop, language
from mdsgui.language.tokenizing import Tokenized, tokenize
from mdsgui.support.arrays import numbered
from mdsgui.support.progress import SILENT
from mdsgui.support.ragged import Ragged

_RAREST = 3e-7  # the frequency given to words beyond the background list
# The background list folds numbers of several digits together, and splits no contractions.
_RAREST_NUMBER = 2e-5
_RAREST_STOP_WORD = 2e-4


@dataclass(frozen=True, eq=False)
class Wordings:
    """Sentences or their variants, a row each."""

    texts: list[str]
    words: np.ndarray
    flaws: np.ndarray
    tokens: Ragged  # terms in order
    terms: Ragged  # distinct terms
    bigrams: Ragged  # distinct bigrams

    def __add__(self, other: "Wordings") -> "Wordings":
        return Wordings(
            self.texts + other.texts,
            np.concatenate([self.words, other.words]),
            np.concatenate([self.flaws, other.flaws]),
            self.tokens + other.tokens,
            self.terms + other.terms,
            self.bigrams + other.bigrams,
        )

    @classmethod
    def of(cls, texts: list[str], words: np.ndarray, tokens: Ragged, bigrams: Ragged) -> "Wordings":
        """`tokens` and `bigrams` are in running order, with their repeats."""
        flaws = np.array([flaws_of(*pair) for pair in zip(texts, words.tolist(), strict=True)], np.uint8)
        return cls(texts, words, flaws, tokens, _distinct(tokens), _distinct(bigrams))

    def only(self, rows: np.ndarray) -> "Wordings":
        return Wordings(
            list(compress(self.texts, rows.tolist())),
            self.words[rows],
            self.flaws[rows],
            self.tokens.only(rows),
            self.terms.only(rows),
            self.bigrams.only(rows),
        )


def _distinct(grams: Ragged) -> Ragged:
    return Ragged.of_sets(grams.rows, grams.values, len(grams))


class Lexicon:
    def __init__(self, tokenized: Tokenized, bigram_keys: np.ndarray) -> None:
        self.term_ids = {term: number for number, term in enumerate(tokenized.terms)}
        self.term_count = len(self.term_ids)
        self.spellings = tokenized.spellings
        self._spelling_languages = tokenized.spelling_languages
        self.term_of_spelling = tokenized.term_of_spelling
        self.bigram_count = len(bigram_keys)
        self.first_term = bigram_keys >> 32
        self.second_term = bigram_keys & 0xFFFFFFFF
        self._bigram_keys = bigram_keys

    def wordings(self, texts: list[str]) -> Wordings:
        """Other English texts in this numbering. Unknown terms and bigrams get numbers past the last."""
        tokenized = tokenize(texts, [ENGLISH] * len(texts), SILENT)
        numbers = [self.term_ids.get(term, self.term_count) for term in tokenized.terms]
        terms = np.array(numbers, np.int32)[tokenized.term_of_spelling[tokenized.tokens.values]]
        tokens = Ragged(tokenized.tokens.offsets, terms)
        starts, keys = tokens.adjacent_pairs()
        places = np.searchsorted(self._bigram_keys, keys)
        known = places < self.bigram_count
        known[known] = self._bigram_keys[places[known]] == keys[known]
        places[~known] = self.bigram_count + numbered(keys[~known])[1]
        bigrams = Ragged.from_sorted(tokens.rows[starts], places, len(texts))
        return Wordings.of(texts, tokenized.word_counts, tokens, bigrams)

    def numbers_of(self, terms: Iterable[str]) -> list[int]:
        """The terms' numbers. A term that the collection lacks is left out."""
        return [self.term_ids[term] for term in terms if term in self.term_ids]

    def term_mask(self, terms: Iterable[str]) -> np.ndarray:
        mask = np.zeros(self.term_count, bool)
        mask[self.numbers_of(terms)] = True
        return mask

    @cached_property
    def is_stop(self) -> np.ndarray:
        return np.fromiter(map(is_stop, self.term_ids), bool, self.term_count)

    @cached_property
    def is_stop_pair(self) -> np.ndarray:
        return self.is_stop[self.first_term] & self.is_stop[self.second_term]

    @cached_property
    def is_number(self) -> np.ndarray:
        return np.array([term[:1].isdigit() for term in self.term_ids], bool)

    @cached_property
    def is_capitalised_spelling(self) -> np.ndarray:
        return np.array([spelling[0].isupper() for spelling in self.spellings], bool)

    def background(self, in_use: np.ndarray) -> np.ndarray:
        """Each term's frequency in its language at large: that of the commonest of its spellings in use."""
        frequency = np.full(self.term_count, _RAREST)
        np.maximum.at(frequency, self.term_of_spelling, self._spelling_frequency * in_use)
        frequency[self.is_number] = np.maximum(frequency[self.is_number], _RAREST_NUMBER)
        frequency[self.is_stop] = np.maximum(frequency[self.is_stop], _RAREST_STOP_WORD)
        return frequency

    @cached_property
    def _spelling_frequency(self) -> np.ndarray:
        known = {code: language(code).frequencies for code in set(self._spelling_languages)}
        spelt = zip(self.spellings, self._spelling_languages, strict=True)
        return np.array([known[code].get(spelling.lower(), _RAREST) for spelling, code in spelt])
