"""Sentence vectors, each made once: from the cache, else from the model."""

import time
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import closing

import numpy as np

from mdsgui.corpus import vector_cache
from mdsgui.models.catalogue import EMBEDDER
from mdsgui.models.encoders import DIMENSIONS, EMBEDDING_LABEL, load_embedder
from mdsgui.models.installing.hub import HubModel
from mdsgui.support.progress import SILENT, Progress

_STORE_SECONDS = 1.0  # the most work that a killed process loses


def vectors_of(
    texts: Sequence[str],
    progress: Progress = SILENT,
    private: Container[str] = (),
    model: HubModel = EMBEDDER,
) -> np.ndarray:
    """The same rows as `Embedder.embed`. The model is loaded only if a text is not cached.

    The vectors of `private` texts are not cached, since a vector gives away much of its text.
    """
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    is_cached = vector_cache.load_into(vectors, texts, progress, model)
    missing_rows = defaultdict(list)
    for row in np.flatnonzero(~is_cached).tolist():
        missing_rows[texts[row]].append(row)
    if missing_rows:
        _embed_into(vectors, missing_rows, private, progress, model)
    return vectors


def _embed_into(
    vectors: np.ndarray,
    rows_of_text: dict[str, list[int]],
    private: Container[str],
    progress: Progress,
    model: HubModel,
) -> None:
    embedder = load_embedder(progress, model)
    texts = list(rows_of_text)
    done = len(vectors) - sum(map(len, rows_of_text.values()))
    progress.report(EMBEDDING_LABEL, done, len(vectors))
    unstored = {}
    last_stored = time.monotonic()
    try:
        with closing(embedder.embed_in_batches(texts)) as batches:
            for positions, batch in batches:
                for position, vector in zip(positions, batch, strict=True):
                    text = texts[position]
                    vectors[rows_of_text[text]] = vector
                    if text not in private:
                        unstored[text] = vector
                    done += len(rows_of_text[text])
                if time.monotonic() - last_stored >= _STORE_SECONDS:
                    vector_cache.store(unstored, model)
                    unstored.clear()
                    last_stored = time.monotonic()
                progress.report(EMBEDDING_LABEL, done, len(vectors))
    finally:
        vector_cache.store(unstored, model)
