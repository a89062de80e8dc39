"""Word-independent signals of whether a person's summary would hold each bigram of a collection."""

from collections.abc import Iterator

import numpy as np

from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.language.words import ARTICLES, PERSONAL, REPORTING, WEEKDAYS, terms_of
from mdsgui.support.ragged import Ragged, ratio, scaled_to_one

Signals = Iterator[tuple[str, np.ndarray]]


def _log(counts: np.ndarray) -> np.ndarray:
    return np.log(counts + 0.05)


def _damped_counts(relevance: QueryRelevance, grams: Ragged, size: int) -> np.ndarray:
    """Each document adds the root of its count, so that one long document cannot outvote the rest."""
    owners, values, uses = relevance.index.uses_by_document(relevance.index.counted(grams))
    return np.bincount(values, relevance.document_weights[owners] * np.sqrt(uses), size)


def bigram_signals(relevance: QueryRelevance, words: int) -> Signals:
    """One array at a time, since a large collection has millions of bigrams.

    Documents are counted by their vote, so that a query picks its subject out of a mixed folder.
    Agreement between documents fades out, and repetition within one fades in, as they become few.
    """
    index = relevance.index
    sentence_weights = relevance.count_weights
    sentences = index.sentences
    size = index.bigram_count
    bigrams = sentences.bigrams
    terms = sentences.terms
    documents = (relevance.document_weights * index.counted_share).sum()
    single = 1 / max(documents, 1)
    many = 1 - single
    count = bigrams.tally(size, sentence_weights)
    term_count = terms.tally(index.term_count, sentence_weights)
    content = ~index.is_stop

    def mean(by_sentence: np.ndarray) -> np.ndarray:
        return ratio(bigrams.tally(size, by_sentence * sentence_weights), count)

    def most(by_sentence: np.ndarray) -> np.ndarray:
        highest = np.zeros(size)
        np.maximum.at(highest, bigrams.values, np.repeat(by_sentence, bigrams.sizes))
        return highest

    def either(name: str, by_term: np.ndarray, *reductions: str) -> Signals:
        first = by_term[index.first_term]
        second = by_term[index.second_term]
        for reduction in reductions:
            both = {"min": np.minimum, "max": np.maximum}.get(reduction)
            yield (
                f"{name}_{reduction}",
                both(first, second) if both else first if reduction == "first" else second,
            )

    def among(listed: str) -> np.ndarray:
        return index.term_mask(terms_of(listed))

    yield "bias", np.ones(1)
    yield "compression", np.log([max(sentences.words @ sentence_weights, 1) / words])
    yield "many_documents", np.array([many])

    yield "document_share", many * index.document_bigrams.tally(size, relevance.document_weights) / documents
    yield "count", _log(_damped_counts(relevance, bigrams, size))
    yield "count_in_single", single * _log(count)
    yield "repeated", np.clip(count - 1, 0, 1)
    yield "stop_pair_count", _log(count) * index.is_stop[index.first_term] * index.is_stop[index.second_term]

    in_first = bigrams.tally(size, sentence_weights * (index.position == 0))
    yield "in_any_first", many * np.minimum(in_first, 1)
    yield "in_first", many * in_first / documents
    yield "in_first_three", many * bigrams.tally(size, sentence_weights * (index.position < 3)) / documents
    earliest = np.log(most(1 / (1 + index.position)))
    yield "earliest", many * earliest
    yield "earliest_in_single", single * earliest

    personal = index.term_mask(PERSONAL)
    reporting = index.term_mask(REPORTING)
    yield "across_punctuation", index.bigram_paused
    yield "quoted", index.bigram_quoted
    yield "sentence_personal", mean(terms.total(personal) > 0)
    yield "sentence_reporting", mean(terms.total(reporting) > 0)
    yield "sentence_length", mean(np.log(sentences.words))
    centroid = term_count * (term_count > 1) * index.idf**2
    yield (
        "sentence_centrality",
        mean(scaled_to_one(ratio(terms.total(centroid), np.sqrt(terms.total(index.idf**2))))),
    )
    common = terms.total(content * _log(term_count).clip(0)) / (terms.total(content) + 2)
    yield "sentence_commonness", most(scaled_to_one(common))

    uses = sentences.tokens.tally(index.term_count, sentence_weights)
    yield from either("word_count", _log(_damped_counts(relevance, terms, index.term_count)), "min", "max")
    yield from either("word_count_in_single", single * _log(term_count), "min")
    yield from either("background", np.log(index.background) / 5 + 2, "min", "max")
    yield from either("keyness", np.log(uses / uses.sum() / index.background + 0.01) / 5, "min", "max")
    yield from either("title", index.in_title, "min", "max")
    yield from either("capital", index.capitalised * content, "min")
    yield from either("stop", index.is_stop, "first", "second")
    yield from either("article", index.term_mask(ARTICLES), "first", "second")
    yield from either("preposition", among("of to in on for with at by from"), "first")
    yield from either("present", among("is are has have"), "first", "second")
    yield from either("past", among("was were had did would could"), "max")
    yield from either("personal", personal, "max")
    yield from either("reporting", reporting, "max")
    yield from either("weekday", among(" ".join(WEEKDAYS)), "max")

    if relevance.active:
        yield "query", np.ones(1)
        in_query = index.passages([relevance.query]).bigrams.tally(size)[:size]
        yield (
            "query_bigram",
            in_query * (relevance.is_query[index.first_term] | relevance.is_query[index.second_term]),
        )
        yield from either("query_word", relevance.term_weights, "max")
        yield "query_match", most(relevance.match)
        yield "query_related", most(relevance.related)
        yield "query_relevance", mean(relevance.by_sentence)
