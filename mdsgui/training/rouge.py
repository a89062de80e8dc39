"""ROUGE-1, -2, -SU4 and -L, as ROUGE-1.5.5 counts them with several references pooled.

nltk, which rouge-score imports too, takes a second to load. So both wait for the first score.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from mdsgui.language.words import tokens_of

if TYPE_CHECKING:
    from rouge_score.rouge_scorer import RougeScorer

METRICS = ("rouge-1", "rouge-2", "rouge-su4", "rouge-l")
_SKIP_REACH = 5  # SU4 pairs tokens that have up to four others between them
_LONGEST_UNSTEMMED = 3  # letters, as in ROUGE-1.5.5
_CACHED_WORDS = 200_000  # above a corpus's vocabulary, so that training stems each word once

Unit = str | tuple[str, str]


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


def scores_to_dict(scores: dict[str, Score]) -> dict[str, dict[str, float]]:
    return {metric: score._asdict() for metric, score in scores.items()}


@cache
def _porter_stemmer() -> Callable[[str], str]:
    """The stemmer is English for any documents, so that scores can be compared with published ones."""
    from nltk import PorterStemmer

    # nltk's default mode has rules of its own, which ROUGE-1.5.5 lacks.
    stem: Callable[[str], str] = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem
    return stem


def _stem_of(token: str) -> str:
    return token if len(token) <= _LONGEST_UNSTEMMED else _porter_stemmer()(token)


@lru_cache(maxsize=_CACHED_WORDS)
def _word_tokens(word: str, stem: bool) -> tuple[str, ...]:
    tokens = tokens_of(unicodedata.normalize("NFC", word).lower())
    return tuple(map(_stem_of, tokens) if stem else tokens)


def _units(tokens: list[str], metric: str) -> Counter[Unit]:
    if metric == "rouge-1":
        return Counter(tokens)
    if metric == "rouge-2":
        return Counter(pairwise(tokens))
    unigrams = tokens[:-1]  # ROUGE-1.5.5 leaves out the last
    skip_bigrams = (zip(tokens, tokens[reach:], strict=False) for reach in range(1, _SKIP_REACH + 1))
    return Counter(chain(unigrams, *skip_bigrams))


class _SpaceTokenizer:
    """Hands rouge-score our tokens. Its own tokenizer drops letters beyond ASCII, and sets up logging."""

    def tokenize(self, text: str) -> list[str]:
        return text.split()


@cache
def _rouge_l_scorer() -> "RougeScorer":
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rougeL"], tokenizer=_SpaceTokenizer())


def _longest_common_subsequence(reference: list[str], summary: list[str]) -> int:
    """The subsequence's length. rouge-score fills a cell a pair, so it gets only tokens that can match."""
    common = set(reference) & set(summary)
    reference = [token for token in reference if token in common]
    summary = [token for token in summary if token in common]
    scores = _rouge_l_scorer().score(" ".join(reference), " ".join(summary))
    recall: float = scores["rougeL"].recall
    return round(recall * len(reference))


class _Overlap(NamedTuple):
    hits: int  # summed over the references
    in_references: int
    in_summary: int


class _PooledUnits:
    """The units of all the references, so that a summary is matched against them in one pass."""

    def __init__(self, references: Sequence[Counter[Unit]]) -> None:
        counts_of: defaultdict[Unit, list[int]] = defaultdict(list)
        for reference in references:
            for unit, count in reference.items():
                counts_of[unit].append(count)
        # The hits that using a unit never, once, twice and so on earns.
        self._hits_by_uses = {
            unit: [sum(min(uses, count) for count in counts) for uses in range(max(counts) + 1)]
            for unit, counts in counts_of.items()
        }
        self._total = sum(reference.total() for reference in references)

    def overlap(self, summary: Counter[Unit]) -> _Overlap:
        hits = 0
        for unit in summary.keys() & self._hits_by_uses:
            earned = self._hits_by_uses[unit]
            most_uses = len(earned) - 1
            hits += earned[min(summary[unit], most_uses)]
        return _Overlap(hits, self._total, summary.total())


class Scorer:
    """Scores any number of summaries against one topic's references. `words` cuts both."""

    def __init__(self, references: Sequence[str], words: int | None = None, stem: bool = True) -> None:
        self._reference_texts = tuple(references)
        self._words = words
        self._stem = stem
        self._pooled: dict[str, _PooledUnits] = {}

    def _tokens(self, text: str) -> list[str]:
        words = text.split()[: self._words]
        return [token for word in words for token in _word_tokens(word, self._stem)]

    @cached_property
    def _references(self) -> list[list[str]]:
        """The references' tokens, made late so that a process that only prepares never loads the stemmer."""
        return [self._tokens(text) for text in self._reference_texts]

    def _overlap(self, summary: list[str], metric: str) -> _Overlap:
        if metric == "rouge-l":
            hits = sum(_longest_common_subsequence(reference, summary) for reference in self._references)
            return _Overlap(hits, sum(map(len, self._references)), len(summary))
        if metric not in self._pooled:
            self._pooled[metric] = _PooledUnits([_units(reference, metric) for reference in self._references])
        return self._pooled[metric].overlap(_units(summary, metric))

    def score(self, summary: str, metric: str) -> Score:
        overlap = self._overlap(self._tokens(summary), metric)
        if not overlap.hits:
            return Score(0.0, 0.0, 0.0)
        recall = overlap.hits / overlap.in_references
        precision = overlap.hits / (overlap.in_summary * len(self._references))
        f = 2 * recall * precision / (recall + precision)
        return Score(recall, precision, f)

    def score_all(self, summary: str) -> dict[str, Score]:
        return {metric: self.score(summary, metric) for metric in METRICS}
