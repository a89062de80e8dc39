"""The vectors of a collection's sentences, and of the titles and headings above them."""

from collections.abc import Mapping
from enum import Enum, auto

import numpy as np

from mdsgui.corpus.sentence_table import SentenceTable
from mdsgui.corpus.units import row_name
from mdsgui.corpus.vectors import vectors_of
from mdsgui.language.languages import ENGLISH
from mdsgui.models.catalogue import EMBEDDER, MULTILINGUAL
from mdsgui.models.installing.hub import HubModel
from mdsgui.support.progress import Progress

_STRAY_WORDS = 40  # so little foreign text in an English folder is not worth a download
_MOST_ROWS = 5000  # a document with more rows is data, which is found by its words


class Coverage(Enum):
    """Which sentences are embedded, and so by which model."""

    ENGLISH = auto()
    FOREIGN = auto()
    ALL = auto()

    @property
    def model(self) -> HubModel:
        return EMBEDDER if self is Coverage.ENGLISH else MULTILINGUAL


def coverages_for(question: str, words_by_language: Mapping[str, int]) -> tuple[Coverage, ...]:
    """`question` is the question's language code. English keeps its own models, which are better at it."""
    english = words_by_language.get(ENGLISH, 0)
    foreign = sum(words_by_language.values()) - english
    if question != ENGLISH or not english:
        return (Coverage.ALL,)
    is_mixed = foreign > min(_STRAY_WORDS, english)
    return (Coverage.ENGLISH, Coverage.FOREIGN) if is_mixed else (Coverage.ENGLISH,)


class Embeddings:
    """A sentence is embedded without its title, so that two sentences are alike only in what they say."""

    def __init__(self, table: SentenceTable, coverage: Coverage, progress: Progress) -> None:
        self.coverage = coverage
        contexts = table.contexts.texts
        texts = _to_embed(table)
        is_private = np.array([document.is_private for document in table.documents], bool)[table.document_of]
        private = {
            text
            for sentence in np.flatnonzero(is_private).tolist()
            for text in (texts[sentence], contexts[table.contexts.of_sentence[sentence]])
        }
        if coverage is Coverage.FOREIGN:
            is_foreign = table.languages != ENGLISH
            above = set(table.contexts.of_sentence[is_foreign].tolist())
            texts = [text if wanted else "" for text, wanted in zip(texts, is_foreign.tolist(), strict=True)]
            contexts = [text if number in above else "" for number, text in enumerate(contexts)]
        vectors = vectors_of([*texts, *contexts], progress, private, coverage.model)
        self.sentences = vectors[: len(table.spans)]
        self.sentences[[number for number, text in enumerate(texts) if not text]] = 0
        self.contexts = vectors[len(table.spans) :] * np.array(list(map(bool, contexts)))[:, None]


def _to_embed(table: SentenceTable) -> list[str]:
    """A row goes by its name. Its figures would only blur that, and take three times as long."""
    texts = table.sentences.texts.copy()
    counts = np.bincount(table.document_of[table.is_row], minlength=len(table.documents))
    for number in np.flatnonzero(table.is_row).tolist():
        row = table.row(number) if counts[table.document_of[number]] <= _MOST_ROWS else None
        texts[number] = row_name(row) if row else ""
    return texts
