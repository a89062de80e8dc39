"""Topics that are scored together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from mdsgui.summary.models.model import Model
from mdsgui.support.progress import Progress
from mdsgui.training.gain import effective_size
from mdsgui.training.hosting import TrainingTopic, for_each
from mdsgui.training.topics import PreparedTopic
from mdsgui.training.watch import Watch

Result = TypeVar("Result")


class TopicSet:
    """Topics and their shares of the score. Each kind counts equally, however many topics it has."""

    def __init__(
        self,
        prepared_topics: Sequence[TrainingTopic],
        metric: str,
        progress: Progress,
        watch: Watch | None = None,
    ) -> None:
        self.prepared_topics = prepared_topics
        self.metric = metric
        self.progress = progress
        self.watch = watch or Watch()
        self.name = ""
        self._run: int | None = None
        self._trial_scores: dict[str, float] = {}
        sizes = Counter(prepared.topic.group for prepared in prepared_topics)
        self.shares = np.array([1 / len(sizes) / sizes[prepared.topic.group] for prepared in prepared_topics])
        self.effective_size = effective_size(self.shares)

    def part(self, numbers: Iterable[int], run: int, name: str) -> "TopicSet":
        """A subset for one run, in which each topic uses its taste for that run in place of the model's."""
        topics = [self.prepared_topics[number] for number in numbers]
        part = TopicSet(topics, self.metric, self.progress, self.watch)
        part._run = run
        part.name = name
        part.effective_size = self.effective_size  # a fold stands in for the whole, and is as free to move
        return part

    def map(self, function: Callable[..., Result], **arguments: object) -> list[Result]:
        """Calls `function(prepared_topic, **arguments)` for each topic."""
        work = partial(_in_run, self._run, partial(function, **arguments))
        return for_each(work, self.prepared_topics, self.progress)

    def trial_score(self, model: Model) -> float:
        key = repr((model.weights, model.threshold, model.salience))
        if key not in self._trial_scores:
            recalls = self.map(PreparedTopic.trial_recall, model=model, metric=self.metric)
            self._trial_scores[key] = float(self.shares @ recalls)
            self.watch.tried += len(recalls)
        return self._trial_scores[key]

    def score(self, model: Model) -> float:
        return float(self.shares @ self.map(PreparedTopic.summary_recall, model=model, metric=self.metric))

    def show_line(self, along: str, places: Iterable[float], scores: Iterable[float]) -> None:
        self.watch.show(self.name, along, places, scores)


def _in_run(run: int | None, function: Callable[[PreparedTopic], Result], prepared: PreparedTopic) -> Result:
    prepared.training_run = run
    try:
        return function(prepared)
    finally:
        prepared.training_run = None
