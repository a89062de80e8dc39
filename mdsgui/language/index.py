"""The body sentences of a set of documents, with their terms and bigrams as arrays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from mdsgui.documents.document import PROSE, Document, Span
from mdsgui.language.copies import Duplicates, Fingerprint
from mdsgui.language.english.readability import flaws_of
from mdsgui.language.tokenizing import tokenize
from mdsgui.language.versions import compare_versions
from mdsgui.language.words import STOP_WORDS, terms_of
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import Ragged, numbered, ratio, run_starts

_RAREST = 3e-7  # the frequency given to words beyond the background list
_ARTICLE_WORDS = 500


@dataclass(frozen=True, eq=False)
class Passages:
    """Sentences or their variants, a row each."""

    texts: list[str]
    words: np.ndarray
    flaws: np.ndarray
    tokens: Ragged  # terms in order
    terms: Ragged  # distinct terms
    bigrams: Ragged  # distinct bigrams

    def __add__(self, other: "Passages") -> "Passages":
        return Passages(
            self.texts + other.texts,
            np.concatenate([self.words, other.words]),
            np.concatenate([self.flaws, other.flaws]),
            self.tokens + other.tokens,
            self.terms + other.terms,
            self.bigrams + other.bigrams,
        )


@cache
def background_frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("en", "small")


def _passages(texts: list[str], words: np.ndarray, tokens: Ragged, bigrams: Ragged) -> Passages:
    flaws = np.array([flaws_of(*pair) for pair in zip(texts, words.tolist(), strict=True)], np.uint8)
    terms, bigrams = (Ragged.of_sets(grams.rows, grams.values, len(texts)) for grams in (tokens, bigrams))
    return Passages(texts, words, flaws, tokens, terms, bigrams)


class Index:
    """Depends on the documents alone, so a new query or weight never rebuilds it."""

    def __init__(
        self,
        split: Sequence[tuple[Document, Sequence[Span]]],
        duplicates: Duplicates,
        fingerprints: Mapping[str, Fingerprint],
        progress: Progress = SILENT,
    ) -> None:
        self.documents = [document for document, _ in split]
        self.duplicates = duplicates
        body = [[span for span in spans if span.kind in PROSE] for _, spans in split]
        self.spans = [span for spans in body for span in spans]
        self.document_sizes = np.array([len(spans) for spans in body], np.int64)
        self.document_of = np.repeat(np.arange(len(body)), self.document_sizes)
        self.position = np.arange(len(self.spans)) - np.searchsorted(self.document_of, self.document_of)
        texts = [
            document.text[start:end]
            for document, spans in zip(self.documents, body, strict=True)
            for start, end, _ in spans
        ]
        self._tokenized = tokenized = tokenize(texts, progress)
        self.term_ids = {term: number for number, term in enumerate(tokenized.terms)}
        self.term_count = len(self.term_ids)
        tokens = Ragged(tokenized.tokens.offsets, tokenized.term_of_spelling[tokenized.tokens.values])

        self._bigram_starts, keys = tokens.adjacent_pairs()
        self._bigram_keys, numbers = numbered(keys)
        self.bigram_count = len(self._bigram_keys)
        self.first_term = self._bigram_keys >> 32
        self.second_term = self._bigram_keys & 0xFFFFFFFF
        progress.check()
        self.running_bigrams = Ragged.from_sorted(tokens.rows[self._bigram_starts], numbers, len(texts))
        self.sentences = _passages(texts, tokenized.word_counts, tokens, self.running_bigrams)
        numbers_of = self.document_numbers
        families = {id(family): family for family in duplicates.versions.values()}.values()
        included = ([numbers_of[source] for source in family if source in numbers_of] for family in families)
        self.versions = compare_versions(
            [family for family in included if len(family) > 1],
            [fingerprints[document.source] for document in self.documents],
            self.document_of,
            self.sentences.terms,
        )

    def __len__(self) -> int:
        return len(self.spans)

    def passages(self, texts: list[str]) -> Passages:
        """Other texts in this index's numbering. Unknown terms and bigrams get numbers past the last."""
        tokenized = tokenize(texts, SILENT)
        numbers = [self.term_ids.get(term, self.term_count) for term in tokenized.terms]
        terms = np.array(numbers, np.int32)[tokenized.term_of_spelling[tokenized.tokens.values]]
        tokens = Ragged(tokenized.tokens.offsets, terms)
        starts, keys = tokens.adjacent_pairs()
        places = np.searchsorted(self._bigram_keys, keys)
        known = places < self.bigram_count
        known[known] = self._bigram_keys[places[known]] == keys[known]
        places[~known] = self.bigram_count + numbered(keys[~known])[1]
        bigrams = Ragged.from_sorted(tokens.rows[starts], places, len(texts))
        return _passages(texts, tokenized.word_counts, tokens, bigrams)

    def term_mask(self, terms: Iterable[str]) -> np.ndarray:
        mask = np.zeros(self.term_count, bool)
        mask[[self.term_ids[term] for term in terms if term in self.term_ids]] = True
        return mask

    def counted(self, grams: Ragged) -> Ragged:
        """The sentences' rows, left empty where a later version repeats the sentence."""
        repeats = self.versions.is_repeat
        return grams.where(~repeats[grams.rows]) if repeats.any() else grams

    @cached_property
    def counted_share(self) -> np.ndarray:
        """For each document, the share of its sentences that no later version repeats."""
        counted = np.bincount(self.document_of, ~self.versions.is_repeat, len(self.documents))
        return ratio(counted, self.document_sizes)

    def by_document(self, grams: Ragged) -> Ragged:
        """For each document, the distinct values of its sentences' rows."""
        return Ragged.of_sets(self.document_of[grams.rows], grams.values, len(self.documents))

    def uses_by_document(self, grams: Ragged) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each pair of a document and a value in its sentences' rows: the two, and how often."""
        keys, uses = np.unique(self.document_of[grams.rows] << 32 | grams.values, return_counts=True)
        return keys >> 32, keys & 0xFFFFFFFF, uses

    @cached_property
    def document_terms(self) -> Ragged:
        return self.by_document(self.counted(self.sentences.terms))

    @cached_property
    def document_bigrams(self) -> Ragged:
        return self.by_document(self.counted(self.sentences.bigrams))

    @cached_property
    def term_counts(self) -> np.ndarray:
        return self.counted(self.sentences.tokens).tally(self.term_count)

    @cached_property
    def is_stop(self) -> np.ndarray:
        return self.term_mask(STOP_WORDS)

    @cached_property
    def is_number(self) -> np.ndarray:
        return np.array([term[:1].isdigit() for term in self.term_ids], bool)

    @cached_property
    def in_title(self) -> np.ndarray:
        return self.term_mask(term for document in self.documents for term in terms_of(document.title))

    @cached_property
    def background(self) -> np.ndarray:
        """Each term's frequency in general English: that of its commonest spelling here."""
        known = background_frequencies()
        tokenized = self._tokenized
        frequency = np.full(self.term_count, _RAREST)
        found = [known.get(spelling.lower(), _RAREST) for spelling in tokenized.spellings]
        np.maximum.at(frequency, tokenized.term_of_spelling, found)
        # The background list folds numbers of several digits together, and splits no contractions.
        frequency[self.is_number] = np.maximum(frequency[self.is_number], 2e-5)
        frequency[self.is_stop] = np.maximum(frequency[self.is_stop], 2e-4)
        return frequency

    @cached_property
    def idf(self) -> np.ndarray:
        """log(N / documents that hold the term) for articles of general English; 0 for stop words."""
        return -np.log(-np.expm1(-_ARTICLE_WORDS * self.background)) * ~self.is_stop

    @cached_property
    def capitalised(self) -> np.ndarray:
        """The share of each term's uses, past a sentence's first word, that begin with a capital."""
        tokens = self.sentences.tokens
        upper = np.array([spelling[0].isupper() for spelling in self._tokenized.spellings], bool)
        inner = ~run_starts(tokens.rows)
        uses = np.bincount(tokens.values, inner, self.term_count)
        capitals = np.bincount(tokens.values, inner & upper[self._tokenized.tokens.values], self.term_count)
        return ratio(capitals, uses)

    @cached_property
    def _token_quoted(self) -> np.ndarray:
        """A quotation lasts to its closing mark or to the end of its paragraph."""
        marks = self._tokenized.quote_marks.copy()
        tokens = self.sentences.tokens
        owners = map(self.documents.__getitem__, self.document_of.tolist())
        new_paragraph = (self.position == 0) | np.array(
            [owner.text[span.start - 1] == "\n" for owner, span in zip(owners, self.spans, strict=True)], bool
        )
        starts = tokens.offsets[:-1][new_paragraph & (tokens.sizes > 0)]
        marks[starts[marks[starts] == 0]] = -1
        return marks[np.maximum.accumulate(np.where(marks != 0, np.arange(len(marks)), 0))] > 0

    @cached_property
    def quoted_share(self) -> np.ndarray:
        tokens = self.sentences.tokens
        return ratio(tokens.row_sums(self._token_quoted), tokens.sizes)

    @cached_property
    def starts_inside_quote(self) -> np.ndarray:
        """Whether a sentence goes on with a quotation that an earlier sentence opened."""
        tokens = self.sentences.tokens
        inside = np.append(self._token_quoted & (self._tokenized.quote_marks == 0), False)
        return inside[tokens.offsets[:-1]] & (tokens.sizes > 0)

    def _bigram_share(self, token_flags: np.ndarray) -> np.ndarray:
        flagged = np.bincount(
            self.running_bigrams.values, token_flags[self._bigram_starts + 1], self.bigram_count
        )
        return ratio(flagged, self.running_bigrams.tally(self.bigram_count))

    @cached_property
    def bigram_quoted(self) -> np.ndarray:
        return self._bigram_share(self._token_quoted)

    @cached_property
    def bigram_paused(self) -> np.ndarray:
        return self._bigram_share(self._tokenized.after_pause)

    @cached_property
    def document_centrality(self) -> np.ndarray:
        """Each document's mean tf-idf cosine with the others, without forming the pairs."""
        count = len(self.documents)
        owners, terms, uses = self.uses_by_document(self.sentences.tokens)
        weights = uses * self.idf[terms]
        weights = ratio(weights, np.sqrt(np.bincount(owners, weights**2, count))[owners])
        others = np.bincount(terms, weights, self.term_count)[terms] - weights
        return ratio(np.bincount(owners, weights * others, count), count - 1)

    @cached_property
    def sentences_with(self) -> Ragged:
        """For each term, the sentences that hold it."""
        terms = self.sentences.terms
        return Ragged.of_sets(terms.values, terms.rows, self.term_count)

    @cached_property
    def _text_hashes(self) -> np.ndarray:
        return np.fromiter(map(hash, self.sentences.texts), np.int64, len(self))

    def places_of(self, text: str) -> list[int]:
        """The sentences that read exactly so."""
        alike = np.flatnonzero(self._text_hashes == hash(text)).tolist()
        return [sentence for sentence in alike if self.sentences.texts[sentence] == text]

    @cached_property
    def is_english(self) -> np.ndarray:
        return np.array([document.language == "en" for document in self.documents], bool)[self.document_of]

    @cached_property
    def is_trimmable(self) -> np.ndarray:
        """The parser knows English only, and cannot see a quotation that an earlier sentence opened."""
        return self.is_english & ~self.starts_inside_quote

    @cached_property
    def document_numbers(self) -> dict[str, int]:
        return {document.source: number for number, document in enumerate(self.documents)}
