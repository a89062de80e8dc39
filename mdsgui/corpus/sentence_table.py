"""Every body sentence of a collection as arrays. It is made once, whatever is ticked or asked."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Literal

import numpy as np

from mdsgui.corpus.contexts import Contexts
from mdsgui.corpus.copies import Fingerprint, fingerprint_of
from mdsgui.corpus.lexicon import Lexicon, Wordings
from mdsgui.corpus.list_items import ListItem, list_items
from mdsgui.corpus.replies import replies
from mdsgui.corpus.units import other_units
from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.documents.table import Row
from mdsgui.language.english.readability import Flaw
from mdsgui.language.english.speech import is_small_talk
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.sentences import split_sentences
from mdsgui.language.tokenizing import Tokenized, tokenize
from mdsgui.support.arrays import numbered, ratio, with_entries
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import Ragged, offsets_of
from mdsgui.support.stages import Stages

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Grams = Literal["tokens", "terms", "bigrams"]  # "tokens" counts uses, and the others count sentences


class SentenceTable:
    def __init__(
        self, documents: Sequence[Document], progress: Progress = SILENT, prose: "SentenceTable | None" = None
    ) -> None:
        """Given the table of their `prose`, it also has each document's other units, after its sentences."""
        self.documents = documents
        self._stages = Stages()
        # For each document: its sentences, headings, tables and so on.
        self.all_spans: list[list[Span]] = prose.all_spans if prose else []
        self.fingerprints: list[Fingerprint] = prose.fingerprints if prose else []
        for document in () if prose else documents:
            progress.report("Finding sentences", len(self.all_spans), len(documents))
            self.all_spans.append(split_sentences(document))
            self.fingerprints.append(fingerprint_of(document, self.all_spans[-1]))
        body = [[span for span in spans if span.kind in PROSE] for spans in self.all_spans]
        self._prose_sizes = list(map(len, body))
        if prose:
            body = [own + others for own, others in zip(body, prose.other_spans, strict=True)]
        self.spans = [span for spans in body for span in spans]
        self.document_sizes = np.array([len(spans) for spans in body], np.int64)
        self.document_of = np.repeat(np.arange(len(body)), self.document_sizes)
        self.position = np.arange(len(self.spans)) - np.searchsorted(self.document_of, self.document_of)
        self.is_prose = self.position < np.array(self._prose_sizes, np.int64)[self.document_of]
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
        self.sentences.flaws[~self.is_prose] = 0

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
            return with_entries(counts, counts.data**power)

        # Some callers count every sentence and some leave out repeats, and neither should evict the other.
        name = f"{kind} without repeats" if uncounted else kind
        counts = self._stages.get(name, (uncounted,), count)
        return counts if power == 1 else self._stages.get(f"{name} ** {power}", (uncounted,), raised)

    @cached_property
    def contexts(self) -> Contexts:
        return Contexts(self.documents, self.all_spans, self.spans, self.document_sizes)

    @cached_property
    def other_spans(self) -> list[list[Span]]:
        """For each document, what could be quoted besides its prose."""
        return [list(other_units(*pair)) for pair in zip(self.documents, self.all_spans, strict=True)]

    @cached_property
    def is_row(self) -> np.ndarray:
        is_row = ~self.is_prose
        is_row[is_row] = [span.kind is Kind.TABLE for span in compress(self.spans, is_row.tolist())]
        return is_row

    def row(self, number: int) -> Row | None:
        span = self.spans[number]
        return (
            self.documents[self.document_of[number]].row_at(span.start) if span.kind is Kind.TABLE else None
        )

    @cached_property
    def replies(self) -> dict[int, range]:
        """Each question's sentence, with the sentences that reply to it."""
        return {
            first + question: range(first + reply.start, first + reply.stop)
            for document, first, end in self._with_sentences()
            for question, reply in replies(document, self.spans[first:end])
        }

    @cached_property
    def questions(self) -> dict[int, int]:
        """Each sentence of a reply, with the question that it replies to."""
        return {sentence: question for question, reply in self.replies.items() for sentence in reply}

    @cached_property
    def list_items(self) -> dict[int, ListItem]:
        """Each sentence of a list item that has a lead-in, with that item."""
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
        judged: np.ndarray = self.is_spoken & self.is_prose & (self.languages == ENGLISH)
        judged[judged] = [is_small_talk(text) for text in compress(self.sentences.texts, judged.tolist())]
        return judged

    def _with_sentences(self) -> Iterator[tuple[Document, int, int]]:
        """Each document, with where its prose starts and ends."""
        firsts = offsets_of(self.document_sizes)[:-1]
        return zip(self.documents, firsts.tolist(), (firsts + self._prose_sizes).tolist(), strict=True)

    @cached_property
    def title_terms(self) -> Ragged:
        """The terms of each document's title, a row for each document."""
        rows = [
            self.lexicon.numbers_of(language(document.language).terms_of(document.title))
            for document in self.documents
        ]
        values = np.array([term for row in rows for term in row], np.int32)
        return Ragged(offsets_of(np.array([len(row) for row in rows])), values)

    @cached_property
    def first_alike(self) -> np.ndarray:
        """For each sentence, the first one that has exactly the same text."""
        first: dict[str, int] = {}
        return np.array(
            [first.setdefault(text, row) for row, text in enumerate(self.sentences.texts)], np.int64
        )

    def places_of(self, text: str) -> np.ndarray:
        """The sentences that have exactly this text."""
        alike = np.flatnonzero(self._lengths == len(text)).tolist()
        return np.array([sentence for sentence in alike if self.sentences.texts[sentence] == text], np.int64)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self.sentences.texts), np.int64, len(self.spans))
