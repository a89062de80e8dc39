"""ROUGE for a model on a corpus, and whether one model really beats another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mdsgui.documents.document import Skipped
from mdsgui.summary.settings import Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.corpus import Corpus, Topic
from mdsgui.training.gain import t_interval
from mdsgui.training.hosting import map_topics
from mdsgui.training.rouge import METRICS, Score, scores_to_dict
from mdsgui.training.topics import PreparedTopic

_RESAMPLES = 2000


@dataclass(frozen=True)
class Evaluation:
    topics: dict[str, dict[str, Score]]
    left_out: Sequence[Skipped]
    notices: Sequence[str]

    @property
    def mean(self) -> dict[str, Score]:
        return {
            metric: Score(*np.mean([scores[metric] for scores in self.topics.values()], axis=0).tolist())
            for metric in METRICS
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "mean": scores_to_dict(self.mean),
            "topics": {name: scores_to_dict(scores) for name, scores in self.topics.items()},
            "skipped": [{"source": topic.source, "reason": topic.reason} for topic in self.left_out],
        }


def _score_topic(
    topic: Topic, settings: Settings, progress: Progress = SILENT
) -> tuple[str, dict[str, Score], list[str]]:
    prepared = PreparedTopic(topic, settings, progress)
    text = prepared.summary(settings.method.model, progress)
    empty = [] if text else [f"{topic.name} scores 0: no sentence fits in {topic.words} words."]
    return topic.name, prepared.scorer.score_all(text), prepared.notices + empty


def evaluate(corpus: Corpus, settings: Settings, progress: Progress = SILENT) -> Evaluation:
    scored, left_out = map_topics(_score_topic, corpus, settings, progress, "Evaluating topics")
    notices = dict.fromkeys(notice for _, _, found in scored for notice in found)
    return Evaluation({name: scores for name, scores, _ in scored}, left_out, list(notices))


class ScoreGap(NamedTuple):
    """The first's mean less the second's. One topic gives no interval and no test."""

    mean: float
    low: float | None  # of a 95% interval
    high: float | None
    p: float | None  # of a two-tailed paired t-test


def difference(first: Sequence[float], second: Sequence[float], seed: int = 0) -> ScoreGap:
    from scipy.special import stdtr

    gaps = np.subtract(first, second)
    mean = float(gaps.mean())
    if len(gaps) < 2:
        return ScoreGap(mean, None, None, None)
    low, high = np.quantile(
        np.random.default_rng(seed).choice(gaps, (_RESAMPLES, len(gaps))).mean(1), [0.025, 0.975]
    )
    # A bootstrap never reaches beyond the gaps that it has seen, so with few topics it is far too narrow.
    student = t_interval(gaps, np.full(len(gaps), 1 / len(gaps)))
    error = gaps.std(ddof=1) / np.sqrt(len(gaps))
    p = 2 * stdtr(len(gaps) - 1, -abs(mean) / error) if error else mean == 0
    return ScoreGap(mean, min(float(low), student.low), max(float(high), student.high), float(p))


def compare(first: Evaluation, second: Evaluation, seed: int = 0) -> dict[str, ScoreGap]:
    """The gap in recall for each metric, on the topics that both could summarize."""
    if not (names := [name for name in first.topics if name in second.topics]):
        raise MdsguiError("No topic could be summarized by both.")
    return {
        metric: difference(
            [first.topics[name][metric].recall for name in names],
            [second.topics[name][metric].recall for name in names],
            seed,
        )
        for metric in METRICS
    }
