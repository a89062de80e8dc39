"""Texts to arrays of numbered terms. Each distinct word is analysed once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, groupby, islice
from operator import itemgetter

import numpy as np

from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import count_words, tokens_of
from mdsgui.support.progress import Progress
from mdsgui.support.ragged import Ragged, offsets_of

_SPELLINGS_AT_ONCE = 10_000
_BATCH = 1000  # small enough that no one call keeps other threads waiting


@dataclass(frozen=True, eq=False)
class Tokenized:
    terms: list[str]
    spellings: list[str]  # distinct tokens, as written
    spelling_languages: list[str]
    term_of_spelling: np.ndarray
    tokens: Ragged  # for each text, the spelling of each token in order
    word_counts: np.ndarray
    after_pause: np.ndarray  # for each token, whether punctuation parts it from the one before
    quote_marks: np.ndarray  # for each token: 1 if a quotation opens at it, -1 if one has just closed


def _words(text: str, code: str) -> list[str]:
    """One spelling is two words in two languages, so all but English ones carry their language's code."""
    return text.split() if code == ENGLISH else [f"{code} {word}" for word in text.split()]


def tokenize(texts: Sequence[str], codes: Sequence[str], progress: Progress) -> Tokenized:
    """`codes` are the texts' languages."""
    word_ids: dict[str, int] = defaultdict(count().__next__)
    batches = [np.zeros(0, np.int32)]
    sizes = list[int]()
    for start in range(0, len(texts), _BATCH):
        progress.report("Indexing sentences", start, len(texts))
        split = list(map(_words, texts[start : start + _BATCH], codes[start : start + _BATCH]))
        sizes += map(len, split)
        batches.append(np.fromiter(map(word_ids.__getitem__, chain.from_iterable(split)), np.int32))
    running = np.concatenate(batches)

    spelling_ids: dict[str, int] = defaultdict(count().__next__)
    parts: list[int] = []
    part_counts = []
    pauses = []
    opens = []
    closes = []
    for coded in word_ids:
        code, gap, word = coded.rpartition(" ")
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
        parts += (spelling_ids[f"{code}{gap}{each}"] for each in found)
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
    spellings = [each.rpartition(" ") for each in spelling_ids]
    for code, run in groupby(spellings, key=itemgetter(0)):
        while batch := [spelling for *_, spelling in islice(run, _SPELLINGS_AT_ONCE)]:
            term_of_spelling += map(term_ids.__getitem__, language(code or ENGLISH).terms_for(batch))
    return Tokenized(
        terms=list(term_ids),
        spellings=[spelling for *_, spelling in spellings],
        spelling_languages=[code or ENGLISH for code, *_ in spellings],
        term_of_spelling=np.array(term_of_spelling, np.int32),
        tokens=Ragged(by_word.offsets[offsets_of(np.array(sizes, np.int64))], by_word.values),
        word_counts=np.array(
            [size if text.isascii() else count_words(text) for text, size in zip(texts, sizes, strict=True)],
            np.int64,
        ),
        after_pause=after_pause[:-1],
        quote_marks=quote_marks[:-1],
    )
