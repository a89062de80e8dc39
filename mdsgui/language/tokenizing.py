"""Texts to arrays of numbered terms. Each distinct word is analysed once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, islice

import numpy as np

from mdsgui.language.words import terms_for, tokens_of
from mdsgui.support.progress import Progress
from mdsgui.support.ragged import Ragged, offsets_of

_SPELLINGS_AT_ONCE = 10_000
_BATCH = 1000  # small enough that no one call keeps other threads waiting


@dataclass(frozen=True, eq=False)
class Tokenized:
    terms: list[str]
    spellings: list[str]  # distinct tokens, as written
    term_of_spelling: np.ndarray
    tokens: Ragged  # for each text, the spelling of each token in order
    word_counts: np.ndarray  # for each text, its runs of non-space
    after_pause: np.ndarray  # for each token, whether punctuation parts it from the one before
    quote_marks: np.ndarray  # for each token: 1 if a quotation opens at it, -1 if one has just closed


def tokenize(texts: Sequence[str], progress: Progress) -> Tokenized:
    word_ids: dict[str, int] = defaultdict(count().__next__)
    batches = [np.zeros(0, np.int32)]
    sizes = list[int]()
    for start in range(0, len(texts), _BATCH):
        progress.report("Indexing sentences", start, len(texts))
        split = [text.split() for text in texts[start : start + _BATCH]]
        sizes += map(len, split)
        batches.append(np.fromiter(map(word_ids.__getitem__, chain.from_iterable(split)), np.int32))
    word_counts = np.array(sizes, np.int64)
    running = np.concatenate(batches)

    spelling_ids: dict[str, int] = defaultdict(count().__next__)
    parts: list[int] = []
    part_counts = []
    pauses = []
    opens = []
    closes = []
    for word in word_ids:
        if word.isascii() and word.isalnum():
            found = [word]
            pause = False
            opening = False
            closing = False
        else:
            found = tokens_of(word)
            pause = word[-1] in ',;:)"”—–' or word in ("-", "--")
            opening = word.lstrip("([").startswith(("“", "``", "«", '"')) and word != '"'
            closing = word.rstrip(",.;:)]").endswith(("”", "''", "»", '"')) and word != '"'
        parts += map(spelling_ids.__getitem__, found)
        part_counts.append(len(found))
        pauses.append(pause)
        opens.append(opening)
        closes.append(closing)
    progress.check()
    by_word = Ragged(offsets_of(np.array(part_counts)), np.array(parts, np.int32)).take(running)

    after_pause = np.zeros(len(by_word.values) + 1, bool)
    after_pause[by_word.offsets[1:][np.array(pauses, bool)[running]]] = True
    quote_marks = np.zeros(len(after_pause), np.int8)
    quote_marks[by_word.offsets[1:][np.array(closes, bool)[running]]] = -1
    quote_marks[by_word.offsets[:-1][np.array(opens, bool)[running]]] = 1

    term_ids: dict[str, int] = defaultdict(count().__next__)
    term_of_spelling: list[int] = []
    spellings = iter(spelling_ids)
    while batch := list(islice(spellings, _SPELLINGS_AT_ONCE)):
        term_of_spelling += map(term_ids.__getitem__, terms_for(batch))
    return Tokenized(
        terms=list(term_ids),
        spellings=list(spelling_ids),
        term_of_spelling=np.array(term_of_spelling, np.int32),
        tokens=Ragged(by_word.offsets[offsets_of(word_counts)], by_word.values),
        word_counts=word_counts,
        after_pause=after_pause[:-1],
        quote_marks=quote_marks[:-1],
    )
