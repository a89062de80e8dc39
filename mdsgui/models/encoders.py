"""The models that read for meaning: to embed sentences, to rerank passages, and to compare two claims."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from mdsgui.models.catalogue import EMBEDDER, INFERENCE, MODELS, RERANKER
from mdsgui.models.installing import store
from mdsgui.models.installing.bert_conversion import CLASSIFIER
from mdsgui.models.installing.hub import HubModel
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.models.transformer import Batches, Transformer
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stages import RecentResults

DIMENSIONS = 384
EMBEDDING_LABEL = "Reading for meaning"
SENTENCE_TOKENS = 128  # the length that the embedding model was trained on
_PAIR_TOKENS = 256  # room for a question and a few sentences; time grows with length
_REMEMBERED = 512  # shortlists, so that going back to a grid's cell runs no model

Loaded = TypeVar("Loaded")
_locks = {model: threading.Lock() for model in MODELS}
_loaded: dict[HubModel, object] = {}


class MeaningUnavailable(MdsguiError):
    """The models cannot be used, so text can be matched only by its words."""

    @classmethod
    def because(cls, cause: str) -> "MeaningUnavailable":
        return cls(
            f"{cause}. To add the models from a folder, "
            'choose "Model > Add models from folder…", or run "mdsgui models FOLDER".'
        )


class Embedder:
    """Any number of threads may use one of these models at once."""

    def __init__(self, folder: Path) -> None:
        self._transformer = Transformer(folder, SENTENCE_TOKENS)

    def embed(self, texts: Sequence[str], progress: Progress = SILENT) -> np.ndarray:
        """A float32 unit row for each text."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        return _fill(vectors, self.embed_in_batches(texts), EMBEDDING_LABEL, progress)

    def embed_in_batches(self, texts: Sequence[str]) -> Batches:
        """The rows of `embed` in float16, as they are made, for a caller that keeps partial work."""
        return self._transformer.run(texts, _unit_means)


class PairClassifier:
    def __init__(self, folder: Path) -> None:
        self._transformer = Transformer(folder, _PAIR_TOKENS)
        with np.load(folder / CLASSIFIER) as classifier:
            self._weight = classifier["weight"]
            self._bias = classifier["bias"]
        self._recent = RecentResults[np.ndarray](_REMEMBERED)

    def rerank(self, question: str, passages: Sequence[str], progress: Progress = SILENT) -> np.ndarray:
        """A float32 logit for each passage, which is higher the better it answers the question."""
        pairs = tuple((question, passage) for passage in passages)
        return self._recent.get(pairs, lambda: self._logits(pairs, "Ranking passages", progress)[:, 0])

    def chances(self, pairs: Sequence[tuple[str, str]], progress: Progress = SILENT) -> np.ndarray:
        """For each pair, the chance of each class."""
        odds = np.exp(self._logits(pairs, "Comparing the sources", progress))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _logits(self, pairs: Sequence[tuple[str, str]], label: str, progress: Progress) -> np.ndarray:
        def classify(output: Any) -> np.ndarray:
            # Not a matrix product, whose order of addition depends on the number of rows.
            products = np.asarray(output.pooler_output)[:, None] * self._weight
            return np.asarray(products.sum(axis=2) + self._bias)

        logits = np.empty((len(pairs), len(self._bias)), np.float32)
        return _fill(logits, self._transformer.run(pairs, classify), label, progress)


def load_embedder(progress: Progress = SILENT, model: HubModel = EMBEDDER) -> Embedder:
    return load_once(model, Embedder, progress)


def load_reranker(progress: Progress = SILENT) -> PairClassifier:
    return load_once(RERANKER, PairClassifier, progress)


def load_inference(progress: Progress = SILENT) -> PairClassifier:
    return load_once(INFERENCE, PairClassifier, progress)


def load_encoders(progress: Progress = SILENT) -> None:
    """Load the embedder and the reranker, which every question needs."""
    load_embedder(progress)
    load_reranker(progress)


def encoders_are_installed() -> bool:
    return all(store.find(model) for model in (EMBEDDER, RERANKER))


def is_loaded(model: HubModel) -> bool:
    return model in _loaded


def load_once(model: HubModel, kind: Callable[[Path], Loaded], progress: Progress) -> Loaded:
    """Fetch a model if need be, and load it once a process."""
    with progress.holding(_locks[model]):
        if model not in _loaded:
            folder = _ensure(model, progress)
            progress.report("Loading the models")
            try:
                _loaded[model] = kind(folder)
            except (ImportError, OSError, RuntimeError, ValueError) as error:
                detail = " ".join(str(error).split()).rstrip(".")
                raise MeaningUnavailable.because(f"The models could not be loaded ({detail})") from error
        return cast(Loaded, _loaded[model])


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
