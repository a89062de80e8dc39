"""A theme's own phrases, and the names that matter in it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mdsgui.corpus.index import Index
from mdsgui.documents.structure.dates import MONTH
from mdsgui.language.languages import Language
from mdsgui.language.words import STOP_WORDS

Phrase = tuple[str, ...]
_WORD = re.compile(r"[^\W\d_][\w-]*(?:['’][A-Z]\w+)?|[^\s]")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w-]+(?: (?:of |de |al-|van |von )?[A-Z][\w-]+){0,3}")
_CALENDAR = re.compile(rf"{MONTH}|\w+day|UTC|GMT|Mrs?|Ms|Dr")
_LEAST_IDF = 1.0  # "said" and "year" tell nothing
_MOST_PHRASES = 3
_ROOT_LETTERS = 4  # "Iran" and "Iranian" are one word here
_MOST_NAMES = 5


def label_of(index: Index, units: Sequence[str], own: Language) -> str:
    """A label of the phrases that most units share. A unit is the opening of a document or a passage."""
    from nltk.collocations import BigramCollocationFinder
    from nltk.metrics import BigramAssocMeasures

    tokens = [_WORD.findall(unit) for unit in units]
    weights = _weights(index, list({token for unit in tokens for token in unit}), own)
    finder = BigramCollocationFinder.from_documents(tokens)
    finder.apply_word_filter(lambda word: word not in weights)
    finder.apply_freq_filter(2)
    spread = Counter[Phrase](
        phrase for unit in tokens for phrase in dict.fromkeys([*zip(unit), *pairwise(unit)])
    )

    def pair_score(scored: tuple[Phrase, float]) -> float:
        pair, association = scored
        return association * spread[pair] * min(weights[word] for word in pair) ** 2

    def word_score(word: str) -> tuple[float, str]:
        return -(spread[word,] ** 2) * weights[word] * finder.word_fd[word] ** 0.5, word

    pairs = sorted(finder.score_ngrams(BigramAssocMeasures.likelihood_ratio), key=pair_score)
    chosen = [pair for pair, _ in pairs[-1:]]
    for word in sorted(weights, key=word_score):
        taken = {each[:_ROOT_LETTERS].lower() for phrase in chosen for each in phrase}
        if len(chosen) < _MOST_PHRASES and word[:_ROOT_LETTERS].lower() not in taken:
            chosen.append((word,))
    label = ", ".join(" ".join(phrase) for phrase in sorted(chosen, key=lambda phrase: -spread[phrase]))
    return label[:1].upper() + label[1:]


def _weights(index: Index, words: list[str], own: Language) -> dict[str, float]:
    """The IDF of each word that may stand in a label."""
    ids = index.lexicon.term_ids
    return {
        word: float(index.idf[ids[term]])
        for word, term in zip(words, own.terms_for(words), strict=True)
        if term in ids and index.idf[ids[term]] >= _LEAST_IDF and not _CALENDAR.fullmatch(word)
        if len(word) > 2 or word[1:].isupper()
    }


def names_in(units: Sequence[str]) -> list[str]:
    spread = Counter(name for unit in units for name in dict.fromkeys(_NAME.findall(unit)))
    names: list[str] = []
    for name in sorted(spread, key=lambda name: -spread[name] * min(2, len(name.split()))):
        is_new = not any(set(name.split()) & set(other.split()) for other in names)
        if (
            is_new
            and not (name.istitle() and name.lower() in STOP_WORDS)
            and spread[name] >= min(2, len(units))
            and not _CALENDAR.fullmatch(name.split()[0])
            and len(names) < _MOST_NAMES
        ):
            names.append(name)
    return names
