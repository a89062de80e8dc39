"""Topics that are scored together."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from mdsgui.summary.models.model import Model
from mdsgui.support.progress import Progress
from mdsgui.training.gain import effective_size
from mdsgui.training.hosting import TrainingTopic, for_each
from mdsgui.training.topics import PreparedTopic

Result = TypeVar("Result")


class TopicSet:
    """Each kind of topic counts equally, however many there are of it."""

    def __init__(self, prepared_topics: Sequence[TrainingTopic], metric: str, progress: Progress) -> None:
        self.prepared_topics = prepared_topics
        self.metric = metric
        self.progress = progress
        sizes = Counter(prepared.topic.group for prepared in prepared_topics)
        self.shares = np.array([1 / len(sizes) / sizes[prepared.topic.group] for prepared in prepared_topics])

    @property
    def effective_size(self) -> float:
        return effective_size(self.shares)

    def map(self, function: Callable[..., Result], **arguments: object) -> list[Result]:
        """`function(prepared_topic, **arguments)` for each."""
        return for_each(partial(function, **arguments), self.prepared_topics, self.progress)

    def trial_score(self, model: Model) -> float:
        return float(self.shares @ self.map(PreparedTopic.trial_recall, model=model, metric=self.metric))

    def score(self, model: Model) -> float:
        return float(self.shares @ self.recalls(model))

    def recalls(self, model: Model) -> list[float]:
        return self.map(PreparedTopic.summary_recall, model=model, metric=self.metric)
