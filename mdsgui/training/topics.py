"""Topics that are read, parsed and ready to be summarized many times."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import numpy as np

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Skipped
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.language.meaning.encoders import MeaningUnavailable, encoders_are_installed, load_encoders
from mdsgui.language.models.parser import ParserUnavailable, ensure_parser_model
from mdsgui.summary.models.model import Model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.selectors import selector_for
from mdsgui.summary.selectors.base import NothingFits
from mdsgui.summary.settings import Settings
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.workers import Failure, attempt, map_in_workers, worker_count
from mdsgui.training.corpus import DOCS, Corpus, Topic, no_topics
from mdsgui.training.gain import effective_size
from mdsgui.training.rouge import Scorer
from mdsgui.trimming.variant import Trim

Result = TypeVar("Result")
_WORTH_WORKERS = 16  # topics; fewer are done before the processes would have started
_TRIAL_BUDGET = 100_000  # nodes: enough for nearly every topic, and a hard one does not hold up a round


class PreparedTopic:
    def __init__(self, topic: Topic, settings: Settings, progress: Progress = SILENT) -> None:
        self.topic = topic
        self.scorer = Scorer(topic.references, topic.words)
        self.settings = settings.with_fields(query=topic.query, words=topic.words)
        self.run = SectionRun(AnalysedCollection(read_collection([topic.folder / DOCS], progress), progress))
        preparation = self.run.prepare(self.settings, progress)
        self.relevance = preparation.matrix.pool.relevance
        self.notices = list(filter(None, [preparation.basis.remedy, *preparation.notices]))
        self._rouge: dict[tuple[str, str], float] = {}

    def summary(self, model: Model, progress: Progress = SILENT) -> str:
        """Empty if no sentence fits the limit, so that the topic scores 0 and is not passed over."""
        try:
            return self.run.summarize(self.settings.with_fields(model=model), progress).text
        except NothingFits:
            return ""

    def trials(self, model: Model, n_best: int = 1) -> tuple[FeatureMatrix, list[tuple[int, ...]]]:
        """The best summaries that a quick search finds."""
        settings = self.settings.with_fields(model=model)
        preparation = self.run.prepare(settings)
        matrix = preparation.matrix
        problem = preparation.pose(settings).problem
        outcome = selector_for(matrix.mode).solve(
            problem, matrix, settings.method, n_best, _TRIAL_BUDGET, SILENT
        )
        return matrix, [problem.with_all(found.chosen) for found in outcome.best] or [()]

    def recall(self, matrix: FeatureMatrix, chosen: Sequence[int], metric: str) -> float:
        pool = matrix.pool
        text = " ".join(pool.passages.texts[c] for c in sorted(chosen, key=pool.sentence.__getitem__))
        if (text, metric) not in self._rouge:
            self._rouge[text, metric] = self.scorer.score(text, metric).recall
        return self._rouge[text, metric]

    def trial_recall(self, model: Model, metric: str) -> float:
        matrix, best = self.trials(model)
        return self.recall(matrix, best[0], metric)


def map_topics(
    function: Callable[..., Result], corpus: Corpus, settings: Settings, progress: Progress, label: str
) -> tuple[list[Result], list[Skipped]]:
    """`function(topic, settings, progress)` on all cores. Topics that fail join those left out."""
    # Fetched here, once and with progress. Each summary reports a failure itself.
    if any(topic.query for topic in corpus.topics) and not encoders_are_installed():
        with suppress(MeaningUnavailable):
            load_encoders(progress)
    if settings.method.trim is not Trim.NONE:
        with suppress(ParserUnavailable):
            ensure_parser_model(progress)
    results: list[Result | Failure] = []
    if len(corpus.topics) >= _WORTH_WORKERS and worker_count() > 1:
        results = map_in_workers(partial(function, settings=settings), corpus.topics, progress, label)
    else:
        for topic in corpus.topics:
            progress.report(label, len(results), len(corpus.topics))
            results.append(attempt(partial(function, settings=settings, progress=progress.muted()), topic))
    progress.check()
    pairs = zip(corpus.topics, results, strict=True)
    left_out = [*corpus.left_out, *(Skipped(t.name, r.reason) for t, r in pairs if isinstance(r, Failure))]
    if not (usable := [result for result in results if not isinstance(result, Failure)]):
        raise no_topics("the corpus", left_out)
    return usable, left_out


class TopicSet:
    """Topics scored together. Each kind of topic counts equally, however many there are of it."""

    def __init__(self, prepared_topics: Sequence[PreparedTopic], metric: str, progress: Progress) -> None:
        self.prepared_topics = prepared_topics
        self.metric = metric
        self.progress = progress
        sizes = Counter(prepared.topic.group for prepared in prepared_topics)
        self.shares = np.array([1 / len(sizes) / sizes[prepared.topic.group] for prepared in prepared_topics])

    @property
    def effective_size(self) -> float:
        return effective_size(self.shares)

    def map(self, function: Callable[[PreparedTopic], Result]) -> list[Result]:
        """On threads: the compiled search lets go of the interpreter."""

        def run(prepared_topics: Sequence[PreparedTopic]) -> list[Result]:
            results = []
            for prepared in prepared_topics:
                self.progress.check()
                results.append(function(prepared))
            return results

        count = worker_count()
        with ThreadPoolExecutor(count) as threads:
            dealt = list(threads.map(run, [self.prepared_topics[first::count] for first in range(count)]))
        return [dealt[number % count][number // count] for number in range(len(self.prepared_topics))]

    def trial_score(self, model: Model) -> float:
        return float(self.shares @ self.map(lambda prepared: prepared.trial_recall(model, self.metric)))

    def score(self, model: Model) -> float:
        return float(self.shares @ self.recalls(model))

    def recalls(self, model: Model) -> list[float]:
        """With the very summaries that the model would give an analyst."""
        quiet = self.progress.muted()
        return self.map(
            lambda prepared: prepared.scorer.score(prepared.summary(model, quiet), self.metric).recall
        )
