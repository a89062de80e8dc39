"""Fitting the salience regression to people's summaries."""

from collections.abc import Mapping

import numpy as np

from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.features.salience.signals import bigram_signals
from mdsgui.training.topics import PreparedTopic, TopicSet

_NEGATIVES_A_WORD = 10  # bigrams in no reference are sampled, and weighted up to match
_MOST_STEPS = 30


def _examples(prepared: PreparedTopic) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """Signals, the share of references that hold each bigram, and each example's sampling weight."""
    topic = prepared.topic
    index = prepared.run.analysis.index()
    lexicon = index.lexicon
    cut = [" ".join(reference.split()[: topic.words]) for reference in topic.references]
    held = lexicon.passages(cut).bigrams.tally(lexicon.bigram_count) / len(cut)
    stride = max(1, lexicon.bigram_count // (_NEGATIVES_A_WORD * topic.words))
    keep = (held > 0) | (np.arange(len(held)) % stride == 0)
    signals = bigram_signals(QueryRelevance(index, topic.query), topic.words) if len(held) else ()
    sampled = {name: np.broadcast_to(signal, held.shape)[keep] for name, signal in signals}
    return sampled, held[keep], np.where(held[keep] > 0, 1, stride)


def fit_salience(topics: TopicSet, prior: Mapping[str, float], pull: float) -> dict[str, float]:
    """Newton's method on the log loss, with an L2 pull towards `prior`.

    A signal that the corpus never shows, such as a query, so keeps its coefficient. Kinds of topic
    count by the root of their summaries' length, so that many short ones do not drown the rest.
    """
    examples = topics.map(_examples)
    names = list(dict.fromkeys([*prior, *(name for signals, _, _ in examples for name in signals)]))
    signals = np.vstack(
        [
            np.array([found.get(name, np.zeros(len(held))) for name in names], float).T
            for found, held, _ in examples
        ]
    )
    targets = np.concatenate([held for _, held, _ in examples])
    kinds = [prepared.topic.group for prepared in topics.prepared_topics]
    kind_of = np.repeat([kinds.index(kind) for kind in kinds], [len(held) for _, held, _ in examples])
    lengths = np.bincount(
        [kinds.index(kind) for kind in kinds], [t.topic.words for t in topics.prepared_topics] * topics.shares
    )
    hits = np.bincount(kind_of, targets, len(lengths))
    weights = (
        np.concatenate([sampling for _, _, sampling in examples]) * (np.sqrt(lengths) / (hits + 1))[kind_of]
    )
    weights /= weights.sum() or 1

    centre = np.array([prior.get(name, 0.0) for name in names])
    coefficients = centre.copy()
    for _ in range(_MOST_STEPS):
        topics.progress.check()
        chance = 1 / (1 + np.exp(-(signals @ coefficients).clip(-30, 30)))
        gradient = signals.T @ (weights * (chance - targets)) + pull * (coefficients - centre)
        hessian = signals.T @ (signals * (weights * chance * (1 - chance))[:, None]) + pull * np.eye(
            len(names)
        )
        step = np.linalg.solve(hessian, gradient)
        coefficients -= step / max(1, np.abs(step).max())  # a full step can overshoot from far away
        if np.abs(step).max() < 1e-5:
            break
    return {name: round(float(coefficient), 3) for name, coefficient in zip(names, coefficients, strict=True)}
