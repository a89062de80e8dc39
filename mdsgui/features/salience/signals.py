"""Word-independent signals of whether a person's summary would hold each bigram of a collection.

The shipped coefficients were fitted to these exact formulas: rebuild them after changing any.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from mdsgui.corpus.lexicon import Lexicon
from mdsgui.corpus.sentence_table import Grams
from mdsgui.features.relevance import Relevance
from mdsgui.language.words import ARTICLES, PERSONAL, REPORTING, WEEKDAYS, terms_of
from mdsgui.support.arrays import ratio, scaled_to_one
from mdsgui.support.progress import Progress


class _Mean(NamedTuple):
    """A signal that is a mean over each bigram's sentences. Those that are summed first need one pass."""

    by_sentence: np.ndarray


Signals = Iterator[tuple[str, np.ndarray | _Mean]]

_LEAST_COUNT = 0.05  # keeps the logarithm finite for what only documents off the query hold
_LEAST_KEYNESS = 0.01  # keeps the logarithm finite for a term that is not in use
_LOG_SCALE = 5  # the scale and shift bring log frequencies to about the range of the other signals
_LOG_SHIFT = 2
_LEAD_SENTENCES = 3
_PHANTOM_WORDS = 2  # added to a sentence's length, so that one common word does not make it common


def bigram_signals(relevance: Relevance, words: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each signal by itself, for fitting its coefficient."""
    counts = _Counts(relevance, prominent=1)
    for name, signal in _signals(counts, relevance, words):
        yield name, counts.mean(signal.by_sentence) if isinstance(signal, _Mean) else signal


def bigram_logits(
    relevance: Relevance,
    words: int,
    prominent: np.ndarray,
    coefficients: Mapping[str, float],
    progress: Progress,
) -> np.ndarray:
    """The sum of the signals, each times its coefficient."""
    counts = _Counts(relevance, prominent)
    logits = np.zeros(counts.lexicon.bigram_count)
    part = np.empty_like(logits)
    by_sentence = np.zeros(len(counts.index))
    for name, signal in _signals(counts, relevance, words):
        progress.check()
        coefficient = coefficients.get(name, 0.0)
        if isinstance(signal, _Mean):
            by_sentence += coefficient * signal.by_sentence
        else:
            logits += np.multiply(signal, coefficient, out=part)
    return logits + counts.mean(by_sentence)


def _signals(counts: "_Counts", relevance: Relevance, words: int) -> Signals:
    """One array at a time, since a large collection has millions of bigrams.

    Documents count by their weight, so that a query picks its subject out of a mixed folder.
    Agreement between documents fades out, and repetition within one fades in, as they become few.
    """
    yield "bias", np.ones(1)
    yield "compression", np.log([max(counts.sentences.words @ counts.weights, 1) / words])
    yield "many_documents", np.array([counts.many])
    yield from _frequency(counts)
    yield from _position(counts)
    yield from _setting(counts)
    yield from _words(counts)
    if relevance.active:
        yield from _query(counts, relevance)


class _Counts:
    """What several groups of signals share."""

    def __init__(self, relevance: Relevance, prominent: np.ndarray | float) -> None:
        self.index = relevance.index
        self.lexicon = self.index.lexicon
        self.sentences = self.index.sentences
        self.weights = relevance.count_weights * prominent
        self.document_weights = relevance.document_weights
        self.documents = (self.document_weights * self.index.counted_share).sum()
        self.single = 1 / max(self.documents, 1)
        self.many = 1 - self.single
        self.of_bigram = self.among(np.ones(1))
        self.of_term = self.sentences.terms.tally(self.lexicon.term_count, self.weights)

    def among(self, by_sentence: np.ndarray) -> np.ndarray:
        return self.sentences.bigrams.tally(self.lexicon.bigram_count, by_sentence * self.weights)

    def mean(self, by_sentence: np.ndarray) -> np.ndarray:
        return ratio(self.among(by_sentence), self.of_bigram)

    def most(self, by_sentence: np.ndarray) -> np.ndarray:
        return self.sentences.bigrams.highest(self.lexicon.bigram_count, by_sentence)

    def damped(self, kind: Grams) -> np.ndarray:
        """Each document adds the root of its count, so that one long document cannot outweigh the rest."""
        return self.index.over_documents(kind, self.document_weights, power=0.5)


def _log(counts: np.ndarray) -> np.ndarray:
    return np.log(counts + _LEAST_COUNT)


def _of_pair(lexicon: Lexicon, name: str, by_term: np.ndarray, *parts: str) -> Signals:
    """A term's value as a bigram's: that of its first or second term, or their "min" or "max"."""
    values = {"first": by_term.take(lexicon.first_term), "second": by_term.take(lexicon.second_term)}
    combined = {"min": np.minimum, "max": np.maximum}
    for part in parts:
        yield f"{name}_{part}", values[part] if part in values else combined[part](*values.values())


def _frequency(counts: _Counts) -> Signals:
    in_documents = counts.index.over_documents("bigrams", counts.document_weights, power=0)
    logs = _log(counts.of_bigram)
    yield "document_share", counts.many * in_documents / counts.documents
    yield "count", _log(counts.damped("bigrams"))
    yield "count_in_single", counts.single * logs
    yield "repeated", np.clip(counts.of_bigram - 1, 0, 1)
    yield "stop_pair_count", logs * counts.lexicon.is_stop_pair


def _position(counts: _Counts) -> Signals:
    position = counts.index.position
    in_first = counts.among(position == 0)
    yield "in_any_first", counts.many * np.minimum(in_first, 1)
    yield "in_first", counts.many * in_first / counts.documents
    yield "in_first_three", counts.many * counts.among(position < _LEAD_SENTENCES) / counts.documents
    nearness = counts.most(1 / (1 + position))
    earliest = np.log(nearness, out=nearness, where=nearness > 0)  # it is 0 for bigrams out of scope
    yield "earliest", counts.many * earliest
    yield "earliest_in_single", counts.single * earliest


def _setting(counts: _Counts) -> Signals:
    """The kind of sentence that the bigram stands in."""
    index = counts.index
    terms = counts.sentences.terms
    content = ~counts.lexicon.is_stop
    yield "across_punctuation", index.bigram_paused
    yield "quoted", index.bigram_quoted
    yield "sentence_personal", _Mean(terms.total(counts.lexicon.term_mask(PERSONAL)) > 0)
    yield "sentence_reporting", _Mean(terms.total(counts.lexicon.term_mask(REPORTING)) > 0)
    yield "sentence_length", _Mean(np.log(counts.sentences.words))
    centroid = counts.of_term * (counts.of_term > 1) * index.idf**2
    centrality = ratio(terms.total(centroid), index.idf_lengths)
    yield "sentence_centrality", _Mean(scaled_to_one(centrality))
    common = terms.total(content * _log(counts.of_term).clip(0)) / (terms.total(content) + _PHANTOM_WORDS)
    yield "sentence_commonness", counts.most(scaled_to_one(common))


def _words(counts: _Counts) -> Signals:
    index = counts.index
    lexicon = counts.lexicon

    def listed(words: str) -> np.ndarray:
        return lexicon.term_mask(terms_of(words))

    uses = counts.sentences.tokens.tally(lexicon.term_count, counts.weights)
    keyness = np.log(uses / uses.sum() / index.background + _LEAST_KEYNESS) / _LOG_SCALE
    for name, by_term, *parts in (
        ("word_count", _log(counts.damped("terms")), "min", "max"),
        ("word_count_in_single", counts.single * _log(counts.of_term), "min"),
        ("background", np.log(index.background) / _LOG_SCALE + _LOG_SHIFT, "min", "max"),
        ("keyness", keyness, "min", "max"),
        ("title", index.in_title, "min", "max"),
        ("capital", index.capitalised * ~lexicon.is_stop, "min"),
        ("stop", lexicon.is_stop, "first", "second"),
        ("article", lexicon.term_mask(ARTICLES), "first", "second"),
        ("preposition", listed("of to in on for with at by from"), "first"),
        ("present", listed("is are has have"), "first", "second"),
        ("past", listed("was were had did would could"), "max"),
        ("personal", lexicon.term_mask(PERSONAL), "max"),
        ("reporting", lexicon.term_mask(REPORTING), "max"),
        ("weekday", listed(" ".join(WEEKDAYS)), "max"),
    ):
        yield from _of_pair(lexicon, name, by_term, *parts)


def _query(counts: _Counts, relevance: Relevance) -> Signals:
    lexicon = counts.lexicon
    in_query = lexicon.wordings([relevance.question.text]).bigrams.tally(lexicon.bigram_count)
    has_query_word = relevance.is_query[lexicon.first_term] | relevance.is_query[lexicon.second_term]
    yield "query", np.ones(1)
    yield "query_bigram", in_query * has_query_word
    yield from _of_pair(lexicon, "query_word", relevance.term_weights, "max")
    yield "query_match", counts.most(scaled_to_one(relevance.word_match))
    yield "query_related", counts.most(relevance.closeness)
    yield "query_relevance", _Mean(relevance.closeness)
