"""The sentences of the documents in scope, and their statistics, as if there were no other documents."""

from collections import Counter
from functools import cached_property
from itertools import compress

import numpy as np

from mdsgui.corpus.copies import Duplicates
from mdsgui.corpus.identity.parties import Parties
from mdsgui.corpus.list_items import ListItem
from mdsgui.corpus.sentence_table import Grams, SentenceTable
from mdsgui.corpus.versions import compare_versions, families_among
from mdsgui.documents.document import Document
from mdsgui.documents.table import Row
from mdsgui.language.english.readability import Flaw
from mdsgui.language.languages import ENGLISH
from mdsgui.language.words import count_words
from mdsgui.support.arrays import ratio, with_entries

ALL_QUOTED = 0.95  # a sentence with this share of its words in quotation has no room to name a speaker
_FULL_SENTENCE_WORDS = 20  # a shorter sentence, such as "Yes.", says less about its passage
_ARTICLE_WORDS = 500  # a typical article, for turning word frequencies into document frequencies


class Index:
    """A mask over a sentence table. Terms and bigrams keep the table's numbers; sentences get new ones."""

    def __init__(
        self,
        table: SentenceTable,
        in_scope: np.ndarray,
        duplicates: Duplicates,
        only: np.ndarray | None = None,
    ) -> None:
        """`only` masks the table's sentences too, for looking them up. Counts by document ignore it."""
        self.table = table
        self.lexicon = table.lexicon
        self.duplicates = duplicates
        self.in_scope = in_scope  # for each document of the table
        self._kept = in_scope[table.document_of] & (True if only is None else only)
        self.table_rows = np.flatnonzero(self._kept)
        self.documents = list(compress(table.documents, in_scope.tolist()))
        self.document_numbers = {document.source: number for number, document in enumerate(self.documents)}
        self.document_sizes = np.bincount(table.document_of[self._kept], minlength=len(in_scope))[in_scope]
        self.document_of = np.repeat(np.arange(len(self.documents)), self.document_sizes)
        self.spans = list(compress(table.spans, self._kept.tolist()))
        self.position = table.position[self._kept]
        self.is_prose = table.is_prose[self._kept]
        self.quoted_share = table.quoted_share[self._kept]
        self.starts_inside_quote = table.starts_inside_quote[self._kept]
        self.sentences = table.sentences if self._kept.all() else table.sentences.only(self._kept)
        self.versions = compare_versions(
            families_among(duplicates, self.document_numbers),
            list(compress(table.fingerprints, in_scope.tolist())),
            self.document_of,
            self.sentences.texts,
        )
        self.is_counted = ~self.versions.is_repeat  # what versions share is counted in the latest

    def __len__(self) -> int:
        return len(self.spans)

    def document_at(self, sentence: int) -> Document:
        return self.documents[self.document_of[sentence]]

    def from_table(self, rows: np.ndarray) -> np.ndarray:
        """Turn the table's sentence numbers into the index's, and drop those that are out of scope."""
        return np.searchsorted(self.table_rows, rows[self._kept[rows]])

    def places_of(self, text: str) -> list[int]:
        """The sentences that have exactly this text."""
        return list(map(int, self.from_table(self.table.places_of(text))))

    def holding(self, term: str) -> np.ndarray:
        """The sentences that hold the term."""
        numbers = np.array(self.lexicon.numbers_of([term]), np.int64)
        return self.from_table(self.table.sentences.terms.holders.take(numbers).values)

    @cached_property
    def context_of(self) -> np.ndarray:
        """Each sentence's title and heading, as a number among the table's contexts."""
        return self.table.contexts.of_sentence[self._kept]

    @cached_property
    def parties(self) -> Parties:
        return Parties(self.documents)

    @cached_property
    def party_of(self) -> np.ndarray:
        """For each sentence, a number for its document's subject and period."""
        return self.parties.number[self.document_of]

    def comparable_with(self, sentence: int) -> np.ndarray:
        """Whether each sentence's document may have the same subject and period as this one's."""
        return self.parties.comparable_with(self.document_of[sentence])[self.document_of]

    @cached_property
    def is_row(self) -> np.ndarray:
        return self.table.is_row[self._kept]

    def row(self, sentence: int) -> Row | None:
        return self.table.row(int(self.table_rows[sentence]))

    def headings(self, sentence: int) -> tuple[str, ...]:
        """The headings that the sentence stands under, outermost first."""
        return self.document_at(sentence).headings_at(self.spans[sentence].start)

    def in_other_cells(self, start: str) -> np.ndarray:
        """Whether each sentence is a sheet's row with a word in another cell that begins with `start`."""
        has = np.zeros(len(self.documents), bool)
        wanted = f" {start.lower()}"
        has[[number for number, cells in self._other_cells if wanted in cells]] = True
        return has[self.document_of]

    @cached_property
    def _other_cells(self) -> list[tuple[int, str]]:
        documents = enumerate(self.documents)
        return [(number, f" {each.other_cells.lower()}") for number, each in documents if each.other_cells]

    def reply_to(self, sentence: int) -> range:
        """The sentences that reply to this one, if it is a question that its document answers."""
        row = int(self.table_rows[sentence])
        reply = self.table.replies.get(row, range(0))
        return range(reply.start + sentence - row, reply.stop + sentence - row)

    def question_before(self, sentence: int) -> int | None:
        row = int(self.table_rows[sentence])
        question = self.table.questions.get(row)
        return None if question is None else question + sentence - row

    def list_item(self, sentence: int) -> ListItem | None:
        row = int(self.table_rows[sentence])
        item = self.table.list_items.get(row)
        return item.moved(sentence - row) if item else None

    def list_around(self, sentence: int) -> list[int]:
        """The first sentence of each item of the list that it stands in, or that it introduces."""
        member = sentence if self.list_item(sentence) else sentence + 1
        if not (member < len(self) and (item := self.list_item(member))):
            return []
        document = self.document_at(member)
        lead_in = document.outline.lead_ins.at(self.spans[member].start)
        if member != sentence and item.introduction != sentence:
            return []
        own = np.flatnonzero(
            (self.document_of == self.document_of[member]) & (self.lead_in_words > 0)
        ).tolist()
        return [each for each in own if document.outline.lead_ins.at(self.spans[each].start) == lead_in]

    def lead_in(self, sentence: int) -> str:
        """The lead-in that is quoted before the sentence, if it opens a list item."""
        item = self.list_item(sentence)
        return item.lead_in if item and item.first == sentence else ""

    @cached_property
    def lead_in_words(self) -> np.ndarray:
        words = np.zeros(len(self.table.spans), np.int64)
        for row, item in self.table.list_items.items():
            words[row] = count_words(item.lead_in) if item.first == row else 0
        return words[self._kept]

    @cached_property
    def is_spoken(self) -> np.ndarray:
        return self.table.is_spoken[self._kept]

    @cached_property
    def is_small_talk(self) -> np.ndarray:
        return self.table.is_small_talk[self._kept]

    @cached_property
    def leans_back(self) -> np.ndarray:
        """Whether each sentence needs the one before it, as one that opens on "She" does."""
        return (self.sentences.flaws & Flaw.DANGLING > 0) & (self.position > 0)

    def nearby(self, values: np.ndarray, reach: int) -> np.ndarray:
        """A mean over the sentences within reach in the document, the nearer and longer counting more."""
        kernel = 1 - np.abs(np.arange(-reach, reach + 1)) / (reach + 1)
        places = np.arange(len(self)) + reach * self.document_of  # a gap keeps documents apart

        def summed(amounts: np.ndarray) -> np.ndarray:
            spaced = np.bincount(places, amounts)
            return np.convolve(spaced, kernel)[places + reach]

        weights = np.minimum(self.sentences.words, _FULL_SENTENCE_WORDS)
        return summed(values * weights) / summed(weights)

    def best_by_document(self, values: np.ndarray) -> np.ndarray:
        best = np.full(len(self.documents), -np.inf)
        np.maximum.at(best, self.document_of, values)
        return best

    def over_documents(self, kind: Grams, weights: np.ndarray, power: float = 1) -> np.ndarray:
        """For each value, the weighted sum over documents of its count there, raised to `power`."""
        by_table_document = np.zeros(len(self.in_scope))
        by_table_document[self.in_scope] = weights
        return by_table_document @ self.table.by_document(kind, self._repeats, power)

    @cached_property
    def _repeats(self) -> tuple[int, ...]:
        return tuple(self.table_rows[~self.is_counted].tolist())

    @cached_property
    def counted_share(self) -> np.ndarray:
        """For each document, the share of its sentences that no later version repeats."""
        return ratio(np.bincount(self.document_of, self.is_counted, len(self.documents)), self.document_sizes)

    @cached_property
    def term_counts(self) -> np.ndarray:
        return self.sentences.tokens.tally(self.lexicon.term_count, self.is_counted)

    @cached_property
    def in_title(self) -> np.ndarray:
        return self.table.title_terms.tally(self.lexicon.term_count, self.in_scope) > 0

    @cached_property
    def _spelling_counts(self) -> np.ndarray:
        return self.table.spellings.tally_among(len(self.lexicon.spellings), self._kept)

    @cached_property
    def background(self) -> np.ndarray:
        return self.lexicon.background(self._spelling_counts > 0)

    @cached_property
    def idf(self) -> np.ndarray:
        """log(N / documents that hold the term) for articles of general English; 0 for stop words."""
        return -np.log(-np.expm1(-_ARTICLE_WORDS * self.background)) * ~self.lexicon.is_stop

    @cached_property
    def idf_lengths(self) -> np.ndarray:
        return np.sqrt(self.sentences.terms.total(self.idf**2))

    @cached_property
    def capitalised(self) -> np.ndarray:
        """The share of each term's uses, past a sentence's first word, that begin with a capital."""
        lexicon = self.lexicon
        spellings = self.table.spellings
        openers = spellings.values[spellings.offsets[:-1][self._kept & (spellings.sizes > 0)]]
        inner = self._spelling_counts - np.bincount(openers, minlength=len(lexicon.spellings))
        uses = np.bincount(lexicon.term_of_spelling, inner, lexicon.term_count)
        capitals = inner * lexicon.is_capitalised_spelling
        return ratio(np.bincount(lexicon.term_of_spelling, capitals, lexicon.term_count), uses)

    @cached_property
    def bigram_counts(self) -> np.ndarray:
        return self.table.running_bigrams.tally_among(self.lexicon.bigram_count, self._kept)

    @cached_property
    def bigram_quoted(self) -> np.ndarray:
        """The share of each bigram's uses that stand in a quotation."""
        return ratio(
            self.table.quoted_bigrams.tally_among(self.lexicon.bigram_count, self._kept), self.bigram_counts
        )

    @cached_property
    def bigram_paused(self) -> np.ndarray:
        """The share of each bigram's uses that have punctuation between their words."""
        return ratio(
            self.table.paused_bigrams.tally_among(self.lexicon.bigram_count, self._kept), self.bigram_counts
        )

    def document_cosines(self, documents: list[int]) -> np.ndarray:
        """The cosine between each two of a few documents, by sublinear tf-idf."""
        rows = np.flatnonzero(self.in_scope)[documents]
        counts = self.table.by_document("tokens", self._repeats)[rows]
        vectors = with_entries(counts, np.sqrt(counts.data) * self.idf[counts.indices])
        products = (vectors @ vectors.T).toarray()
        lengths = np.sqrt(products.diagonal())
        return ratio(products, np.outer(lengths, lengths))

    @cached_property
    def document_centrality(self) -> np.ndarray:
        """Each document's mean tf-idf cosine with the others, without forming the pairs."""
        uses = self.table.by_document("tokens", self._repeats)[self.in_scope]
        lengths = np.sqrt(with_entries(uses, uses.data**2) @ self.idf**2)
        centroid = (ratio(np.ones(len(lengths)), lengths) @ uses) * self.idf
        with_all = ratio(uses @ (self.idf * centroid), lengths)
        return ratio(with_all - (lengths > 0), len(self.documents) - 1)

    @cached_property
    def is_english(self) -> np.ndarray:
        return np.asarray(self.languages == ENGLISH, bool)

    def in_language_of(self, sentence: int) -> np.ndarray:
        return (
            self.is_english
            if self.is_english[sentence]
            else np.asarray(self.languages == self.languages[sentence])
        )

    @cached_property
    def languages(self) -> np.ndarray:
        return self.table.languages[self._kept]

    @cached_property
    def words_by_language(self) -> Counter[str]:
        counts = Counter[str]()
        totals = np.bincount(self.document_of, self.sentences.words, len(self.documents)).tolist()
        for document, words in zip(self.documents, totals, strict=True):
            counts[document.language] += int(words)
        return +counts

    @cached_property
    def is_trimmable(self) -> np.ndarray:
        """The parser knows English only, and cannot see a quotation that an earlier sentence opened."""
        return self.is_english & self.is_prose & ~self.starts_inside_quote
