"""The vectors of a collection's sentences, and of the titles and headings above them."""

import numpy as np

from mdsgui.language.meaning.vectors import vectors_of
from mdsgui.language.sentence_table import SentenceTable
from mdsgui.support.progress import Progress


class Embeddings:
    """A sentence is embedded without its title, so that two sentences are alike only in what they say."""

    def __init__(self, table: SentenceTable, progress: Progress) -> None:
        contexts = table.contexts.texts
        is_private = np.array([document.is_private for document in table.documents], bool)[table.document_of]
        private = {
            text
            for sentence in np.flatnonzero(is_private).tolist()
            for text in (table.sentences.texts[sentence], contexts[table.contexts.of_sentence[sentence]])
        }
        vectors = vectors_of([*table.sentences.texts, *contexts], progress, private)
        self.sentences = vectors[: len(table.spans)]
        self.contexts = vectors[len(table.spans) :] * np.array(list(map(bool, contexts)))[:, None]
