"""Fitting the salience regression to people's summaries."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from mdsgui.features.salience.signals import bigram_signals
from mdsgui.support.arrays import ratio
from mdsgui.training.logistic_fit import fit_logistic
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic

_NEGATIVES_A_WORD = 10  # bigrams in no reference are sampled, and weighted up to match
_STORED_DECIMALS = 3  # keeps a model file readable, and the same from machine to machine


def _examples(prepared: PreparedTopic) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """Signals, the share of references that hold each bigram, and each example's sampling weight."""
    topic = prepared.topic
    index = prepared.relevance.index
    lexicon = index.lexicon
    cut = [" ".join(reference.split()[: topic.words]) for reference in topic.references]
    held = lexicon.wordings(cut).bigrams.tally(lexicon.bigram_count) / len(cut)
    stride = max(1, lexicon.bigram_count // (_NEGATIVES_A_WORD * topic.words))
    keep = (held > 0) | (np.arange(len(held)) % stride == 0)
    signals = bigram_signals(prepared.relevance, topic.words) if len(held) else ()
    sampled = {name: np.broadcast_to(signal, held.shape)[keep] for name, signal in signals}
    return sampled, held[keep], np.where(held[keep] > 0, 1, stride)


def fit_salience(topics: TopicSet, prior: Mapping[str, float], pull: float) -> dict[str, float]:
    """Each signal's coefficient, pulled towards `prior`.

    A signal that the corpus never shows, such as a query, so keeps its coefficient.
    """
    signals, targets, sampling = zip(*topics.map(_examples), strict=True)
    names = list(dict.fromkeys(chain(prior, *signals)))
    tables = [_table(found, names, len(held)) for found, held in zip(signals, targets, strict=True)]
    coefficients = fit_logistic(
        signals=np.vstack(tables),
        targets=np.concatenate(targets),
        weights=_example_weights(topics, targets, sampling),
        centre=np.array([prior.get(name, 0.0) for name in names]),
        pull=pull,
        progress=topics.progress,
    )
    rounded = [round(coefficient, _STORED_DECIMALS) for coefficient in coefficients.tolist()]
    return dict(zip(names, rounded, strict=True))


def _table(signals: Mapping[str, np.ndarray], names: Sequence[str], rows: int) -> np.ndarray:
    """A column for each name, of zeros where the topic lacks that signal."""
    absent = np.zeros(rows)
    return np.array([signals.get(name, absent) for name in names], float).T


def _example_weights(
    topics: TopicSet, targets: Sequence[np.ndarray], sampling: Sequence[np.ndarray]
) -> np.ndarray:
    """Kinds of topic count by the root of their summaries' length, lest many short ones drown the rest."""
    groups = [prepared.topic.group for prepared in topics.prepared_topics]
    words = np.array([prepared.topic.words for prepared in topics.prepared_topics])
    kind_of_topic = [groups.index(group) for group in groups]
    kind_of_example = np.repeat(kind_of_topic, [len(held) for held in targets])
    lengths = np.bincount(kind_of_topic, words * topics.shares)
    hits = np.bincount(kind_of_example, np.concatenate(targets), len(lengths))
    kind_weights = np.sqrt(lengths) / (hits + 1)  # a kind may have no hits
    weights = np.concatenate(sampling) * kind_weights[kind_of_example]
    return ratio(weights, weights.sum())
