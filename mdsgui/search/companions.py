"""Candidates that may be chosen only with others. Each is weighed with them, as one whole."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mdsgui.search.overlap import Overlap
from mdsgui.search.problem import Problem
from mdsgui.support.ragged import Ragged

Companions = Mapping[int, tuple[int, ...]]


def with_companions(problem: Problem, companions: Companions, per_word: bool) -> Problem:
    """Makes each candidate one whole with its companions. Wholes that share a sentence become rivals."""
    if not companions:
        return problem
    pairs = replace(problem, companions=companions).companion_pairs
    owners, members = pairs
    words = problem.words.copy()
    np.add.at(words, owners, problem.words[members])
    overlap = problem.overlap
    return replace(
        problem,
        scores=whole_scores(problem.scores, problem.words, pairs, per_word),
        words=words,
        overlap=Overlap(_united(overlap.terms, pairs), _united(overlap.bigrams, pairs)),
        rivals=_rivals(problem, problem.sentence[owners], problem.sentence[members]),
        companions=companions,
    )


def whole_scores(scores: np.ndarray, words: np.ndarray, pairs: np.ndarray, per_word: bool) -> np.ndarray:
    """Scores each whole as the sum of its sentences' scores, or as their mean if scores are per word."""
    if not pairs.size:
        return scores
    owners, members = pairs
    weights = words if per_word else np.ones(len(words))
    wholes, place = np.unique(owners, return_inverse=True)
    summed = scores[wholes] * weights[wholes] + np.bincount(place, scores[members] * weights[members])
    combined = scores.copy()
    combined[wholes] = (
        summed / (weights[wholes] + np.bincount(place, weights[members])) if per_word else summed
    )
    return combined


def _united(grams: Ragged, pairs: np.ndarray) -> Ragged:
    owners, members = pairs
    wholes, place = np.unique(owners, return_inverse=True)
    parts = grams.take(np.concatenate([wholes, members]))
    united = Ragged.of_sets(np.append(np.arange(len(wholes)), place)[parts.rows], parts.values, len(wholes))
    return grams.replaced(wholes, united)


def _rivals(problem: Problem, owners: np.ndarray, members: np.ndarray) -> Ragged:
    holders = defaultdict[int, set[int]](set)
    for owner, member in zip(owners.tolist(), members.tolist(), strict=True):
        holders[member].update((owner, member))
    pairs = {(one, other) for group in holders.values() for one in group for other in group}
    first, second = np.array([(one, other) for one, other in pairs if one != other]).T
    return Ragged.of_sets(first, second, int(problem.sentence.max()) + 1)
