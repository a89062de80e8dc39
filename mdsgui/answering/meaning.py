"""How near each sentence is to a question in meaning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.corpus.embeddings import Coverage, Embeddings
from mdsgui.corpus.index import Index
from mdsgui.models.encoders import load_embedder
from mdsgui.support.stages import Stages


class Cosines(NamedTuple):
    """Cosines between a question and each sentence."""

    plain: np.ndarray
    # This leaves out what all sentences share. In one company's report every sentence is about the company,
    # and so is every question.
    distinctive: np.ndarray
    of_context: np.ndarray  # the cosine with the sentence's title and heading


class _Space:
    """One model's vectors, for some of the sentences in scope."""

    def __init__(self, index: Index, embeddings: Embeddings, covered: np.ndarray) -> None:
        self.embeddings = embeddings
        self.covered = covered
        in_scope = np.zeros(len(embeddings.sentences), np.float32)
        in_scope[index.table_rows] = index.is_counted & covered
        total = in_scope @ embeddings.sentences
        self.common = total / (np.linalg.norm(total) or 1)


class Meaning:
    """The embeddings of the sentences in scope."""

    def __init__(self, index: Index, embeddings: Sequence[Embeddings]) -> None:
        self.index = index
        self._stages = Stages()
        self.is_foreign = np.zeros(len(index), bool)  # whether the multilingual model reads it
        for each in embeddings:
            if each.coverage is not Coverage.ENGLISH:
                self.is_foreign = ~index.is_english | (each.coverage is Coverage.ALL)
        self._spaces = [
            _Space(index, each, self.is_foreign ^ (each.coverage is Coverage.ENGLISH)) for each in embeddings
        ]

    def cosines(self, text: str) -> Cosines:
        """The last result is kept, since one question may be put to many documents in turn."""
        return self._stages.get("cosines", (text,), lambda: self._cosines(text))

    def _cosines(self, text: str) -> Cosines:
        index = self.index
        cosines = np.zeros((3, len(index)), np.float32)
        for space in self._spaces:
            embeddings = space.embeddings
            vector = load_embedder(model=embeddings.coverage.model).embed([text])[0]
            particular = vector - space.common * (vector @ space.common)
            own = (np.stack([vector, particular]) @ embeddings.sentences.T)[:, index.table_rows]
            cosines += np.vstack([own, (embeddings.contexts @ vector)[index.context_of]]) * space.covered
        return Cosines(*cosines)
