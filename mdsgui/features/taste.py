"""An analyst's taste: what words and word pairs add to a sentence's worth, and each sentence's share."""

import re
import zlib
from collections.abc import Iterable
from typing import Self

import numpy as np
from pydantic import FiniteFloat, field_validator

from mdsgui.corpus.index import Index
from mdsgui.features.salience.regression import density_of_best
from mdsgui.language.tokenizing import tokenize
from mdsgui.support.arrays import ratio, top_ranked
from mdsgui.support.progress import SILENT
from mdsgui.support.ragged import Ragged
from mdsgui.support.stored import Value

SLOTS = 1 << 16  # each is shared by countless words and pairs, so a model file names none
_DIGIT = re.compile(r"\d")
_PAIR_MIXER = 0x9E3779B1  # any large odd number keeps "a b" apart from "b a"
_LARGEST_STORED = 127
_PHANTOM_SLOTS = 2  # so that one good word does not make a scrap the best sentence
_PLACE_SCALE = 0.25  # so that a place is pulled towards 0 about as a common word is
_MOST_CREDITED = 6  # words


class Taste(Value):
    slots: str  # a signed byte for each slot, compressed, in hexadecimal
    places: tuple[FiniteFloat, FiniteFloat]  # the weights of `places_of`

    @classmethod
    def of(cls, by_slot: np.ndarray, by_place: np.ndarray) -> Self:
        unit = np.abs(by_slot).max() / _LARGEST_STORED
        stored = np.rint(ratio(by_slot, unit)).astype(np.int8)
        first, second = ratio(by_place, unit).round(1).tolist()
        return cls(slots=zlib.compress(stored.tobytes()).hex(), places=(first, second))

    @field_validator("slots")
    @classmethod
    def _is_whole(cls, slots: str) -> str:
        try:
            if len(_unpacked(slots)) == SLOTS:
                return slots
        except (ValueError, zlib.error):
            pass
        raise ValueError("what it learned from examples is damaged")

    @property
    def by_slot(self) -> np.ndarray:
        return _unpacked(self.slots).astype(float)


def _unpacked(slots: str) -> np.ndarray:
    return np.frombuffer(zlib.decompressobj().decompress(bytes.fromhex(slots), SLOTS + 1), np.int8)


def term_codes(terms: Iterable[str]) -> np.ndarray:
    """Figures count by their shape, so 12 is 47 and is not 2024. A last code stands for unknown terms."""
    shapes = (term if term.isalpha() else _DIGIT.sub("0", term) for term in (*terms, ""))
    return np.array([zlib.crc32(shape.encode(errors="replace")) for shape in shapes], np.uint64)


def _pair_slots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.asarray(((first * _PAIR_MIXER >> 16) + second) % SLOTS)


def slots_of(tokens: Ragged, codes: np.ndarray) -> tuple[Ragged, np.ndarray]:
    """Each row's distinct slots, and the amount that each of them counts for."""
    own = codes[tokens.values]
    starts, _ = tokens.adjacent_pairs()
    rows = np.concatenate([tokens.rows, tokens.rows[starts]])
    slots = np.concatenate([own % SLOTS, _pair_slots(own[starts], own[starts + 1])])
    distinct = Ragged.of_sets(rows, slots.astype(np.int64), len(tokens))
    return distinct, (distinct.sizes + _PHANTOM_SLOTS) ** -0.5


def places_of(index: Index) -> np.ndarray:
    """For each sentence, how late it stands in its document, and how near to the very start."""
    prose = np.bincount(index.document_of, index.is_prose)[index.document_of]
    lateness = np.minimum(1, ratio(index.position, prose))
    return _PLACE_SCALE * np.column_stack([lateness - 0.5, 1 / (1 + index.position)])


class Liking:
    """A taste applied to the sentences in scope. As with salience, the best are worth about 1 a word."""

    def __init__(self, index: Index, taste: Taste, words: int) -> None:
        self._by_slot = taste.by_slot
        self._codes = term_codes(index.lexicon.term_ids)
        self._for_place = places_of(index) @ taste.places
        unscaled = self._unscaled(index.sentences.tokens, np.arange(len(index))) * index.is_prose
        self._best = density_of_best(unscaled, index.sentences.words, words)
        self.sentence_density = ratio(unscaled, self._best)

    def density(self, tokens: Ragged, sentences: np.ndarray) -> np.ndarray:
        """The worth of a word in other wordings of these sentences."""
        return ratio(self._unscaled(tokens, sentences), self._best)

    def _unscaled(self, tokens: Ragged, sentences: np.ndarray) -> np.ndarray:
        slots, amounts = slots_of(tokens, self._codes)
        return np.asarray(np.maximum(0, slots.total(self._by_slot) * amounts + self._for_place[sentences]))

    def phrases(self, text: str, language: str) -> list[str]:
        """The runs of its words that earned the most, in the order of the text."""
        words = text.split()
        tokenized = tokenize(words, [language] * len(words), SILENT)
        own = term_codes(tokenized.terms)[tokenized.term_of_spelling[tokenized.tokens.values]]
        halves = self._by_slot[_pair_slots(own[:-1], own[1:])] / 2
        earned = self._by_slot[own % SLOTS] + np.append(halves, 0) + np.append(0, halves)
        by_word = np.bincount(tokenized.tokens.rows, earned[: len(own)], len(words))
        best = np.sort([each for each in top_ranked(by_word, _MOST_CREDITED) if by_word[each] > 0])
        runs = np.split(best, np.flatnonzero(np.diff(best) > 1) + 1)
        return [" ".join(words[run[0] : run[-1] + 1]).rstrip(".,;:") for run in runs if len(run)]
