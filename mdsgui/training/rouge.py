"""ROUGE-1, -2, -SU4 and -L, as ROUGE-1.5.5 counts them with several references pooled."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from mdsgui.language.words import stems_of, tokens_of

METRICS = ("rouge-1", "rouge-2", "rouge-su4", "rouge-l")
_SKIP_REACH = 5


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


def scores_to_dict(scores: dict[str, Score]) -> dict[str, dict[str, float]]:
    return {metric: score._asdict() for metric, score in scores.items()}


@lru_cache(maxsize=200_000)
def _word_tokens(word: str, stem: bool) -> tuple[str, ...]:
    tokens = tokens_of(unicodedata.normalize("NFC", word).lower())
    return tuple(stems_of(tokens) if stem else tokens)


def _units(tokens: list[str], metric: str) -> Counter[object]:
    if metric == "rouge-1":
        return Counter(tokens)
    if metric == "rouge-2":
        return Counter(pairwise(tokens))
    skips = (zip(tokens, tokens[reach:], strict=False) for reach in range(1, _SKIP_REACH + 1))
    return Counter(chain(tokens[:-1], *skips))


def _common_subsequence(first: list[str], second: list[str]) -> int:
    """The length of the longest one, with a row of the usual table held as the bits of one integer."""
    places: dict[str, int] = {}
    for place, token in enumerate(first):
        places[token] = places.get(token, 0) | 1 << place
    row = full = (1 << len(first)) - 1
    for token in second:
        matched = row & places.get(token, 0)
        row = (row + matched | row - matched) & full
    return len(first) - row.bit_count()


class Scorer:
    """Scores any number of summaries against one topic's references. `words` cuts both."""

    def __init__(self, references: Sequence[str], words: int | None = None, stem: bool = True) -> None:
        self._words = words
        self._stem = stem
        self._references = [self._tokens(reference) for reference in references]
        self._pooled: dict[str, tuple[dict[object, list[int]], int]] = {}

    def _tokens(self, text: str) -> list[str]:
        stem = self._stem
        return [token for word in text.split()[: self._words] for token in _word_tokens(word, stem)]

    def _pool(self, metric: str) -> tuple[dict[object, list[int]], int]:
        """For each unit, the hits that using it once, twice and so on earns; and the units in all."""
        if metric not in self._pooled:
            counts: dict[object, list[int]] = {}
            for reference in self._references:
                for unit, count in _units(reference, metric).items():
                    counts.setdefault(unit, []).append(count)
            hits = {
                unit: [sum(min(uses, count) for count in found) for uses in range(max(found) + 1)]
                for unit, found in counts.items()
            }
            self._pooled[metric] = hits, sum(earned[-1] for earned in hits.values())
        return self._pooled[metric]

    def score(self, summary: str, metric: str) -> Score:
        tokens = self._tokens(summary)
        if metric == "rouge-l":
            hits = sum(_common_subsequence(reference, tokens) for reference in self._references)
            wanted = sum(map(len, self._references))
            offered = len(tokens)
        else:
            (earned, wanted) = self._pool(metric)
            units = _units(tokens, metric)
            hits = sum(
                earned[unit][min(units[unit], len(earned[unit]) - 1)] for unit in units.keys() & earned
            )
            offered = units.total()
        if not hits:
            return Score(0.0, 0.0, 0.0)
        recall = hits / wanted
        precision = hits / (offered * len(self._references))
        return Score(recall, precision, 2 * recall * precision / (recall + precision))

    def score_all(self, summary: str) -> dict[str, Score]:
        return {metric: self.score(summary, metric) for metric in METRICS}
