"""Every body sentence of a collection as arrays. It is made once, whatever is ticked or asked."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Literal

import numpy as np

from mdsgui.corpus.contexts import Contexts
from mdsgui.corpus.copies import fingerprint_of
from mdsgui.corpus.lexicon import Lexicon, Wordings
from mdsgui.corpus.list_items import ListItem, list_items
from mdsgui.documents.document import PROSE, Document, Span
from mdsgui.language.english.readability import Flaw
from mdsgui.language.english.speech import is_small_talk
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.sentences import split_sentences
from mdsgui.language.tokenizing import Tokenized, tokenize
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import Ragged, numbered, offsets_of, ratio
from mdsgui.support.stages import Stages

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Grams = Literal["tokens", "terms", "bigrams"]  # the first counts uses, and the others sentences


class SentenceTable:
    def __init__(self, documents: Sequence[Document], progress: Progress = SILENT) -> None:
        self.documents = documents
        self._stages = Stages()
        self.all_spans: list[list[Span]] = []  # for each document: its sentences, headings, tables and so on
        self.fingerprints = []
        for document in documents:
            progress.report("Finding sentences", len(self.all_spans), len(documents))
            self.all_spans.append(split_sentences(document))
            self.fingerprints.append(fingerprint_of(document, self.all_spans[-1]))
        body = [[span for span in spans if span.kind in PROSE] for spans in self.all_spans]
        self.spans = [span for spans in body for span in spans]
        self.document_sizes = np.array([len(spans) for spans in body], np.int64)
        self.document_of = np.repeat(np.arange(len(body)), self.document_sizes)
        self.position = np.arange(len(self.spans)) - np.searchsorted(self.document_of, self.document_of)
        texts = [
            document.text[start:end]
            for document, spans in zip(documents, body, strict=True)
            for start, end, _ in spans
        ]

        self.languages = np.array([document.language for document in documents], object)[self.document_of]
        tokenized = tokenize(texts, self.languages.tolist(), progress)
        self.spellings = tokenized.tokens
        tokens = Ragged(tokenized.tokens.offsets, tokenized.term_of_spelling[tokenized.tokens.values])
        starts, keys = tokens.adjacent_pairs()
        distinct_keys, numbers = numbered(keys)
        progress.check()
        self.lexicon = Lexicon(tokenized, distinct_keys)
        self.running_bigrams = Ragged.from_sorted(tokens.rows[starts], numbers, len(texts))
        self.sentences = Wordings.of(texts, tokenized.word_counts, tokens, self.running_bigrams)
        self.sentences.flaws[self.languages != ENGLISH] &= (~Flaw.DANGLING).value  # an English rule

        quoted = self._quoted_tokens(tokenized)
        self.quoted_share = ratio(tokens.row_sums(quoted), tokens.sizes)
        goes_on = np.append(quoted & (tokenized.quote_marks == 0), False)
        self.starts_inside_quote = goes_on[tokens.offsets[:-1]] & (tokens.sizes > 0)
        self.quoted_bigrams = self.running_bigrams.where(quoted[starts + 1])
        self.paused_bigrams = self.running_bigrams.where(tokenized.after_pause[starts + 1])

    def _quoted_tokens(self, tokenized: Tokenized) -> np.ndarray:
        """A quotation lasts to its closing mark or to the end of its paragraph."""
        marks = tokenized.quote_marks.copy()
        tokens = tokenized.tokens
        owners = map(self.documents.__getitem__, self.document_of.tolist())
        after_break = [
            owner.text[span.start - 1] == "\n" for owner, span in zip(owners, self.spans, strict=True)
        ]
        new_paragraph = (self.position == 0) | np.array(after_break, bool)
        starts = tokens.offsets[:-1][new_paragraph & (tokens.sizes > 0)]
        marks[starts[marks[starts] == 0]] = -1
        last_mark = np.maximum.accumulate(np.where(marks != 0, np.arange(len(marks)), 0))
        return marks[last_mark] > 0

    def by_document(self, kind: Grams, uncounted: tuple[int, ...], power: float = 1) -> "csr_array":
        """How often each document holds each term or bigram, raised to `power`. It serves any scope."""

        def count() -> "csr_array":
            counted = np.delete(np.arange(len(self.spans), dtype=np.int32), list(uncounted))
            members = Ragged.from_sorted(self.document_of[counted], counted, len(self.documents)).matrix
            members.resize((len(self.documents), len(self.spans)))
            counts = members @ getattr(self.sentences, kind).matrix
            width = self.lexicon.bigram_count if kind == "bigrams" else self.lexicon.term_count
            counts.resize((len(self.documents), width))
            return counts

        def raised() -> "csr_array":
            # SciPy's own element-wise functions would first sort every row.
            return type(counts)((counts.data**power, counts.indices, counts.indptr), counts.shape)

        counts = self._stages.get(kind, (uncounted,), count)
        return counts if power == 1 else self._stages.get(f"{kind} ** {power}", (uncounted,), raised)

    @cached_property
    def contexts(self) -> Contexts:
        return Contexts(self.documents, self.all_spans)

    @cached_property
    def list_items(self) -> dict[int, ListItem]:
        """For every sentence of an item that has a lead-in."""
        found: dict[int, ListItem] = {}
        for document, first, end in self._with_sentences():
            if document.outline.lead_ins.starts:
                items = list_items(document, self.spans[first:end])
                found |= {first + number: item.moved(first) for number, item in items}
        return found

    @cached_property
    def is_spoken(self) -> np.ndarray:
        return np.array([document.is_transcript for document in self.documents], bool)[self.document_of]

    @cached_property
    def is_small_talk(self) -> np.ndarray:
        judged: np.ndarray = self.is_spoken & (self.languages == ENGLISH)
        judged[judged] = [is_small_talk(text) for text in compress(self.sentences.texts, judged.tolist())]
        return judged

    def _with_sentences(self) -> Iterator[tuple[Document, int, int]]:
        offsets = offsets_of(self.document_sizes).tolist()
        return zip(self.documents, offsets, offsets[1:], strict=False)

    @cached_property
    def title_terms(self) -> Ragged:
        """A row for each document."""
        rows = [
            self.lexicon.numbers_of(language(document.language).terms_of(document.title))
            for document in self.documents
        ]
        values = np.array([term for row in rows for term in row], np.int32)
        return Ragged(offsets_of(np.array([len(row) for row in rows])), values)

    @cached_property
    def first_alike(self) -> np.ndarray:
        """For each sentence, the first that reads exactly so."""
        first: dict[str, int] = {}
        return np.array(
            [first.setdefault(text, row) for row, text in enumerate(self.sentences.texts)], np.int64
        )

    def places_of(self, text: str) -> np.ndarray:
        """The sentences that read exactly so."""
        alike = np.flatnonzero(self._lengths == len(text)).tolist()
        return np.array([sentence for sentence in alike if self.sentences.texts[sentence] == text], np.int64)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self.sentences.texts), np.int64, len(self.spans))
