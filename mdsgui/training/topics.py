"""Topics that are read, parsed and ready to be summarized many times."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from mdsgui.documents.collection import read_collection
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.features.taste import Taste
from mdsgui.summary.models.model import Model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.selectors import selector_for
from mdsgui.summary.selectors.base import NothingFits
from mdsgui.summary.settings import Settings
from mdsgui.support.arrays import ratio
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import offsets_of
from mdsgui.training.corpus import Topic
from mdsgui.training.rouge import Scorer

_TRIAL_BUDGET = 100_000  # nodes: enough for nearly every topic, and a hard one does not hold up a round


class Attempt(NamedTuple):
    quotes: tuple[str, ...]
    recall: float
    ranking: float


class PreparedTopic:
    def __init__(self, topic: Topic, settings: Settings, progress: Progress = SILENT) -> None:
        self.topic = topic
        self.scorer = Scorer(topic.references, topic.words)
        self.settings = settings.with_fields(query=topic.query, words=topic.words)
        self.run = SectionRun(AnalysedCollection(read_collection(topic.documents, progress), progress))
        preparation = self.run.prepare(self.settings, progress)
        self.relevance = preparation.matrix.pool.relevance
        self.notices = list(filter(None, [preparation.basis.remedy, *preparation.notices]))
        self._rouge: dict[tuple[str, str], float] = {}
        self.training_run: int | None = None
        self._tastes: Mapping[int, Taste | None] = {}

    def document_digests(self) -> set[bytes]:
        texts = (document.text for document in self.relevance.index.documents)
        return {hashlib.sha256(text.encode(errors="replace")).digest() for text in texts}

    def use_tastes(self, tastes: Mapping[int, Taste | None]) -> None:
        """Sets the taste for each run of a training. Each was fitted without this topic."""
        self._tastes = tastes

    def _settings_for(self, model: Model) -> Settings:
        if self.training_run is not None:
            model = model.changed(taste=self._tastes.get(self.training_run))
        return self.settings.with_fields(model=model)

    def summary(self, model: Model, progress: Progress = SILENT) -> str:
        """The summary's text, or "" if nothing fits, so that the topic scores 0 and is not passed over."""
        try:
            return self.run.summarize(self._settings_for(model), progress).quoted_text
        except NothingFits:
            return ""

    def trials(self, model: Model, n_best: int = 1) -> tuple[FeatureMatrix, list[tuple[int, ...]]]:
        """The best summaries that a quick search finds."""
        settings = self._settings_for(model)
        preparation = self.run.prepare(settings)
        matrix = preparation.matrix
        problem = preparation.pose(settings).problem
        outcome = selector_for(matrix.mode).solve(
            problem, matrix, settings.method, n_best, _TRIAL_BUDGET, SILENT
        )
        return matrix, [problem.with_all(found.chosen) for found in outcome.best] or [()]

    def summary_recall(self, model: Model, metric: str) -> float:
        """The recall of the very summary that the model would give an analyst."""
        return self.scorer.score(self.summary(model), metric).recall

    def attempt(self, model: Model, metric: str) -> Attempt:
        try:
            summary = self.run.summarize(self._settings_for(model))
        except NothingFits:
            return Attempt((), 0.0, 0.0)
        quotes = tuple(quote.wording for quote in summary.sentences)
        return Attempt(quotes, self.scorer.score(summary.quoted_text, metric).recall, self.ranking(model))

    @cached_property
    def worth(self) -> np.ndarray:
        """For each sentence, how much of the references it holds for its length."""
        index = self.relevance.index
        texts = list(compress(index.sentences.texts, index.is_prose.tolist()))
        shared = np.zeros(len(index))
        for metric in ("rouge-1", "rouge-2"):  # a short reference shares few pairs with any sentence
            shared[index.is_prose] += self.recalls_of(texts, metric)
        # Recall alone would let the shortest references decide, and a count of matches the longest.
        return ratio(shared * np.sqrt(self.topic.reference_words), index.sentences.words)

    def ranking(self, model: Model) -> float:
        """The mean worth of a word, with the sentences that the model puts first counting the most.

        A summary's ROUGE turns on a few sentences, and so varies far more than this does.
        """
        settings = self._settings_for(model)
        matrix = self.run.prepare(settings).matrix
        whole = np.flatnonzero(~matrix.pool.is_fragment[: len(self.worth)])
        words = matrix.pool.words[whole]
        scores = matrix.scores(settings.method.weights)[whole]
        order = np.argsort(-(scores if matrix.is_dynamic else scores / words), kind="stable")
        fading = np.exp(-offsets_of(words[order]) / self.topic.words)
        return float(self.worth[whole[order]] @ -np.diff(fading))

    def recalls_of(self, texts: Sequence[str], metric: str) -> list[float]:
        return [self.scorer.score(text, metric).recall for text in texts]

    def use_mode(self, mode: Mode) -> None:
        self.settings = self.settings.with_fields(mode=mode)

    def recall(self, matrix: FeatureMatrix, chosen: Sequence[int], metric: str) -> float:
        pool = matrix.pool
        text = " ".join(pool.wordings.texts[c] for c in sorted(chosen, key=pool.sentence.__getitem__))
        if (text, metric) not in self._rouge:
            self._rouge[text, metric] = self.scorer.score(text, metric).recall
        return self._rouge[text, metric]

    def trial_recall(self, model: Model, metric: str) -> float:
        matrix, best = self.trials(model)
        return self.recall(matrix, best[0], metric)
