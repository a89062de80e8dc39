"""How much each term, sentence and document bears on the query."""

from collections import Counter
from functools import cached_property

import numpy as np

from mdsgui.language.index import Index
from mdsgui.language.words import STOP_WORDS, terms_for, terms_of, tokens_of
from mdsgui.support.ragged import ratio, scaled_to_one

# How a question is put, as against what it is about.
_INSTRUCTIONS = frozenset(
    terms_of("""
        describe discuss explain identify include provide give list note mention summarize summarise summary
        outline tell find know want please information detail specific relevant regarding concerning happen
        main kind type example throughout document article story text
    """)
)
_NEIGHBOUR_SHARES = (0.5, 0.3, 0.15)
_FEEDBACK_TERMS = 25
_SUPERSEDED_SHARE = 0.5  # enough to outweigh a rarer word in the old wording
_PASSAGE_REACH = 5  # sentences each way
_ONE_SUBJECT_SENTENCES = 200  # a document up to this long is taken to be about one thing


def query_words(query: str) -> dict[str, str]:
    """The terms that say what a query is about, each with a spelling from the query."""
    tokens = tokens_of(query)
    words = dict(zip(terms_for(tokens), tokens, strict=True))
    # Capitals tell "US", "WHO" and "IT" from stop words, but matching ignores case: a last resort.
    for ignored in (STOP_WORDS | _INSTRUCTIONS, STOP_WORDS):
        if kept := {term: word for term, word in words.items() if term not in ignored}:
            return kept
    return {term: word for term, word in words.items() if len(word) > 1 and word.isupper()}


class QueryRelevance:
    """Without a query, or with one that matches nothing, every document counts and no sentence matches."""

    def __init__(self, index: Index, query: str) -> None:
        self.index = index
        self.query = query
        self.words = query_words(query)
        self.is_query = index.lexicon.term_mask(self.words) & (index.term_counts > 0)
        numbers = index.lexicon.term_ids
        self.missing = [
            word
            for term, word in self.words.items()
            if term not in numbers or not self.is_query[numbers[term]]
        ]
        self.active = bool(self.is_query.any())

    @property
    def mismatch(self) -> str:
        """What to say of a query that matches nothing."""
        if self.active or not self.query.strip():
            return ""
        missing = ", ".join(f"“{word}”" for word in self.missing[:5])
        cause = f"no sentence has {missing}" if missing else "it has only very common words"
        return f"The query matches nothing ({cause}), so this is a general summary."

    @cached_property
    def _sentence_idf(self) -> np.ndarray:
        holders = self.index.sentences.terms.tally(self.index.lexicon.term_count)
        return np.log((len(self.index) + 1) / (holders + 0.5))

    @cached_property
    def term_weights(self) -> np.ndarray:
        """A query term counts for more if it is rare in English, rare here, or repeated in the query."""
        uses = np.zeros(self.index.lexicon.term_count)
        for term, count in Counter(terms_of(self.query)).items():
            if term in self.index.lexicon.term_ids:
                uses[self.index.lexicon.term_ids[term]] = count
        return scaled_to_one(self.is_query * np.sqrt(uses * (1 + self.index.idf)) * self._sentence_idf)

    @cached_property
    def match(self) -> np.ndarray:
        """For each sentence, the weight of the query terms in it; 1 for the best."""
        return scaled_to_one(self.index.sentences.terms.total(self.term_weights))

    @cached_property
    def nearby(self) -> np.ndarray:
        """The match that each sentence borrows from its neighbours in the same document."""
        borrowed = np.zeros(len(self.index))
        owner = self.index.document_of
        for distance, share in enumerate(_NEIGHBOUR_SHARES, 1):
            together = share * (owner[distance:] == owner[:-distance])
            borrowed[distance:] += together * self.match[:-distance]
            borrowed[:-distance] += together * self.match[distance:] / 2
        return scaled_to_one(borrowed)

    @cached_property
    def expansion(self) -> np.ndarray:
        """Weights for the terms that keep the query company in this collection."""
        terms = self.index.sentences.terms
        size = self.index.lexicon.term_count
        seeds = (self.match + self.nearby / 3) ** 2
        near = ratio(terms.tally(size, seeds), seeds.sum())
        overall = terms.tally(size) / len(self.index)
        company = (
            near * np.log(np.maximum(ratio(near, overall), 1)) * ~self.index.lexicon.is_stop * ~self.is_query
        )
        company[terms.tally(size) < 2] = 0
        company[np.argsort(-company, kind="stable")[_FEEDBACK_TERMS:]] = 0
        return scaled_to_one(company)

    @cached_property
    def related(self) -> np.ndarray:
        return scaled_to_one(self.index.sentences.terms.total(self.expansion))

    @cached_property
    def _coverage(self) -> np.ndarray:
        """1 for a document that is about the query at all, and next to 0 for one that is not."""
        index = self.index
        if not self.active:
            return np.ones(len(index.documents))
        coverage = np.zeros(len(index.documents))
        # As in BM25, a mention in a long document says less about it.
        dilution = np.maximum(1, 0.25 + 0.75 * index.document_sizes / np.median(index.document_sizes))
        for weights, share in ((self.term_weights, 1.0), (self.expansion, 0.6)):
            found = index.sentences.tokens.where((weights > 0)[index.sentences.tokens.values])
            keys, uses = np.unique(index.document_of[found.rows] << 32 | found.values, return_counts=True)
            owners, terms = keys >> 32, keys & 0xFFFFFFFF
            earned = weights[terms] * uses / (uses + dilution[owners])
            coverage += share * scaled_to_one(np.bincount(owners, earned, len(coverage)))
        return np.clip((scaled_to_one(coverage) - 0.15) / 0.35, 0.02, 1)

    @cached_property
    def _breadth(self) -> float:
        """1 for a long query that most documents answer: it describes the folder more than it narrows it."""
        long = np.clip((self.is_query.sum() - 2) / 4, 0, 1)
        return float(long * np.clip((self._coverage.mean() - 0.35) / 0.25, 0, 1))

    @cached_property
    def document_weights(self) -> np.ndarray:
        """Each document's vote."""
        return self._softened(self._coverage)

    @cached_property
    def _passage_weights(self) -> np.ndarray:
        """Each sentence's vote: its document's, and in a long one less if its passage is off the query."""
        index = self.index
        sentence_weights = self.document_weights[index.document_of]
        if not self.active:
            return sentence_weights
        places = np.arange(len(index))
        sizes = index.document_sizes[index.document_of]
        first = places - np.minimum(_PASSAGE_REACH, index.position)
        end = places + np.minimum(_PASSAGE_REACH + 1, sizes - index.position)
        running = np.append(0, np.cumsum(self.match))
        passage = np.clip((running[end] - running[first]) / 0.7, 0, 1)
        least = np.clip(_ONE_SUBJECT_SENTENCES / sizes, 0.05, 1)
        return sentence_weights * self._softened(least + (1 - least) * passage)

    @cached_property
    def count_weights(self) -> np.ndarray:
        """For counting words: what versions share has one vote."""
        return self._passage_weights * self.index.is_counted

    @cached_property
    def sentence_weights(self) -> np.ndarray:
        """For scoring sentences: less if a later version repeats or rewords it, and should be quoted."""
        return self._passage_weights * np.where(self.index.versions.is_superseded, _SUPERSEDED_SHARE, 1)

    def _softened(self, sentence_weights: np.ndarray) -> np.ndarray:
        return sentence_weights ** (1 - 0.95 * self._breadth)

    @cached_property
    def by_sentence(self) -> np.ndarray:
        """For each sentence, from 0 to 1: its own match, its neighbours' and that of related terms."""
        if not self.active:
            return np.zeros(len(self.index))
        evidence = self.sentence_weights * (np.sqrt(self.match) + 0.4 * self.nearby + 0.3 * self.related)
        # A query that nearly every sentence matches tells them apart mostly by chance words.
        everywhere = np.clip(((self.match > 0).mean() - 0.6) / 0.3, 0, 1)
        return scaled_to_one(evidence) * (1 - max(self._breadth / 2, 0.75 * everywhere))
