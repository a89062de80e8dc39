"""Topics that are read, parsed and ready to be summarized many times."""

from collections.abc import Sequence

from mdsgui.documents.collection import read_collection
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.selectors import selector_for
from mdsgui.summary.selectors.base import NothingFits
from mdsgui.summary.settings import Settings
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.corpus import DOCS, Topic
from mdsgui.training.rouge import Scorer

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
            return self.run.summarize(self.settings.with_fields(model=model), progress).quoted_text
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

    def summary_recall(self, model: Model, metric: str) -> float:
        """With the very summary that the model would give an analyst."""
        return self.scorer.score(self.summary(model), metric).recall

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
