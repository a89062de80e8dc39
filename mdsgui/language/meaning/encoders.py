"""The two models that read for meaning: one embeds sentences, and one reranks passages for a question."""

import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from mdsgui.language.meaning.transformer import Batches, Transformer
from mdsgui.language.models.catalogue import EMBEDDER, RERANKER
from mdsgui.language.models.conversion import CLASSIFIER
from mdsgui.language.models.hub import HubModel
from mdsgui.support.errors import MdsguiError
from mdsgui.support.models import store
from mdsgui.support.models.pretrained import ModelFault
from mdsgui.support.progress import SILENT, Progress

DIMENSIONS = 384
EMBEDDING_LABEL = "Reading for meaning"
SENTENCE_TOKENS = 128  # the length that the embedding model was trained on
_PAIR_TOKENS = 256  # room for a question and a few sentences; time grows with length

_loading = threading.Lock()
_encoders: "Encoders | None" = None


class MeaningUnavailable(MdsguiError):
    """The models cannot be used, so a query can be matched only by its words."""

    @classmethod
    def because(cls, cause: str) -> "MeaningUnavailable":
        return cls(
            f"{cause}. To add the models from a folder, "
            'choose "Model > Add models from folder…", or run "mdsgui models FOLDER".'
        )


class Encoders:
    """Any number of threads may use it at once."""

    def __init__(self, embedder: Path, reranker: Path) -> None:
        self._embedder = Transformer(embedder, SENTENCE_TOKENS)
        self._reranker = Transformer(reranker, _PAIR_TOKENS)
        with np.load(reranker / CLASSIFIER) as classifier:
            self._classifier_weight = classifier["weight"]
            self._classifier_bias = classifier["bias"]

    def embed(self, texts: Sequence[str], progress: Progress = SILENT) -> np.ndarray:
        """A float32 unit row for each text."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        return _fill(vectors, self.embed_in_batches(texts), EMBEDDING_LABEL, progress)

    def embed_in_batches(self, texts: Sequence[str]) -> Batches:
        """The same rows in float16, as they are made, for a caller that keeps partial work."""
        return self._embedder.run(texts, _unit_means)

    def rerank(self, question: str, passages: Sequence[str], progress: Progress = SILENT) -> np.ndarray:
        """A float32 logit for each passage, which is higher the better it answers the question."""
        batches = self._reranker.run([(question, passage) for passage in passages], self._logits)
        return _fill(np.empty(len(passages), np.float32), batches, "Ranking passages", progress)

    def _logits(self, output: Any) -> np.ndarray:
        # Not a matrix product, whose order of addition depends on the number of rows.
        products = np.asarray(output.pooler_output) * self._classifier_weight
        return np.asarray(products.sum(axis=1) + self._classifier_bias)


def load_encoders(progress: Progress = SILENT) -> Encoders:
    """Fetch the models if need be, and load them once a process."""
    global _encoders
    with progress.holding(_loading):
        if _encoders is None:
            embedder = _ensure(EMBEDDER, progress)
            reranker = _ensure(RERANKER, progress)
            progress.report("Loading the models")
            try:
                _encoders = Encoders(embedder, reranker)
            except (ImportError, OSError, RuntimeError, ValueError) as error:
                detail = " ".join(str(error).split()).rstrip(".")
                raise MeaningUnavailable.because(f"The models could not be loaded ({detail})") from error
        return _encoders


def encoders_are_installed() -> bool:
    return all(store.find(model) for model in (EMBEDDER, RERANKER))


def _ensure(model: HubModel, progress: Progress) -> Path:
    try:
        return store.ensure(model, progress)
    except ModelFault as fault:
        raise MeaningUnavailable.because(f"The {model.title} is not available: {fault}") from fault


def _unit_means(output: Any) -> np.ndarray:
    means = np.asarray(output.last_hidden_state).mean(axis=1)
    units = means / np.linalg.norm(means, axis=1, keepdims=True)
    return np.asarray(units, np.float16)  # as the cache keeps them, so that cached equals fresh


def _fill(results: np.ndarray, batches: Batches, label: str, progress: Progress) -> np.ndarray:
    done = 0
    with closing(batches):
        for rows, batch in batches:
            results[rows] = batch
            done += len(rows)
            progress.report(label, done, len(results))
    return results
