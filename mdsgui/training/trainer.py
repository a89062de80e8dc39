"""Training with held-out topics, as a stream of rounds that can be stopped at any time."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from mdsgui.documents.document import Skipped
from mdsgui.features.catalogue import FEATURES
from mdsgui.features.mode import Mode
from mdsgui.features.salience.regression import shipped_salience
from mdsgui.summary.models.model import Model
from mdsgui.summary.settings import Method, Settings
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.corpus import Corpus
from mdsgui.training.gain import CONFIDENCE, FEWEST_TO_PROVE, Interval, gain_interval
from mdsgui.training.hosting import TrainingTopic, prepared_for_training
from mdsgui.training.learners import LEARNERS
from mdsgui.training.salience_fit import fit_salience
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic

FEWEST_TO_HOLD_OUT = 6
_HELD_OUT_SHARE = 0.3
_TOPICS_TO_PROVE = math.ceil((FEWEST_TO_PROVE - 0.5) / _HELD_OUT_SHARE)  # the held-out count is rounded
_REFIT_PULL = 0.03  # over the number of topics: a small corpus moves the salience model only a little


@dataclass(frozen=True)
class Plan:
    metric: str = "rouge-2"
    seed: int = 0
    rounds: int = 8
    refit_salience: bool = False
    learn_threshold: bool = True
    fixed: Collection[str] = ()


@dataclass(frozen=True)
class Round:
    number: int  # 0 is the starting model
    model: Model
    pool_size: int
    training: float
    held_out: float | None

    @property
    def merit(self) -> float:
        return self.training if self.held_out is None else self.held_out

    def describe(self, mode: Mode) -> str:
        held_out = "" if self.held_out is None else f", held out {self.held_out:.4f}"
        threshold = f", R {self.model.threshold:.3f}" if mode.has_threshold else ""
        pool = f", {self.pool_size:,} summaries tried" if self.pool_size else ""
        return f"Round {self.number}: training {self.training:.4f}{held_out}{threshold}{pool}"


@dataclass(frozen=True)
class Trained:
    mode: Mode
    metric: str
    rounds: Sequence[Round]
    held_out: Sequence[str]
    notices: Sequence[str]
    example: tuple[str, str, str]  # a held-out topic's name, and its summary before and after
    interval: Interval | None  # of the best round's gain on the held-out topics, if there are enough

    @property
    def best(self) -> Round:
        return best_round(self.rounds)

    def model(self, name: str) -> Model:
        about = f"Trained from {self.rounds[0].model.name}, for {self.mode.label}. {self.verdict}"
        return self.best.model.changed(name=name, about=about)

    @property
    def proved(self) -> bool:
        return self.interval is not None and self.interval.low > 0

    @property
    def verdict(self) -> str:
        """What the run shows, in the same words for the window, the command line and the saved model."""
        first = self.rounds[0]
        best = self.best
        where = f"{len(self.held_out)} held-out topics" if self.held_out else "the training topics"
        if best is first:
            return f"No round beat the starting model on {where}, so its weights are kept."
        scores = (
            f"Round {best.number} scored {best.merit:.4f} in {self.metric.upper()} recall on {where}, "
            f"and the starting model {first.merit:.4f}."
        )
        if self.interval is None:
            return (
                f"Any gain is unproved: there are too few topics to tell it from luck. {scores} "
                f"A test takes {_TOPICS_TO_PROVE} topics, or more if they are spread unevenly over folders."
            )
        opening = "Training helped." if self.proved else "Any gain is unproved: it could be luck."
        return (
            f"{opening} {scores} The difference is {best.merit - first.merit:+.4f}, with a {CONFIDENCE:.0%} "
            f"interval of {self.interval.low:+.4f} to {self.interval.high:+.4f} "
            "that allows for picking the best round."
        )


def best_round(rounds: Sequence[Round]) -> Round:
    """The earliest of equals, so that the start stands unless it is beaten."""
    return max(rounds, key=lambda done: done.merit)


def train(
    corpus: Corpus,
    settings: Settings,
    plan: Plan,
    progress: Progress = SILENT,
    on_round: Callable[[Round], None] = lambda done: None,
) -> Trained:
    """Train `settings.method.model`. Once the start is scored, cancelling returns the best model so far."""
    with prepared_for_training(corpus, settings, progress) as (prepared_topics, left_out):
        return train_on(prepared_topics, left_out, settings.method, plan, progress, on_round)


def train_on(
    prepared_topics: Sequence[TrainingTopic],
    left_out: Sequence[Skipped],
    method: Method,
    plan: Plan,
    progress: Progress = SILENT,
    on_round: Callable[[Round], None] = lambda done: None,
) -> Trained:
    start = method.model
    mode = method.active_mode
    TopicSet(prepared_topics, plan.metric, progress).map(PreparedTopic.use_mode, mode=mode)
    rng = np.random.default_rng(plan.seed)
    kept_back = _hold_out(prepared_topics, rng)
    topics = TopicSet(
        [prepared for prepared in prepared_topics if prepared not in kept_back], plan.metric, progress
    )
    held_out_set = TopicSet(kept_back, plan.metric, progress)
    shown = (kept_back or prepared_topics)[0]
    rounds: list[Round] = []
    examples: list[str] = []
    held_out_recalls: list[list[float]] = []

    def record(model: Model, pool_size: int) -> None:
        training = topics.trial_score(model) if kept_back else topics.score(model)
        recalls = held_out_set.recalls(model)
        held_out = float(held_out_set.shares @ recalls) if kept_back else None
        done = Round(len(rounds), model, pool_size, training, held_out)
        examples.extend(TopicSet([shown], plan.metric, progress).map(PreparedTopic.summary, model=model))
        held_out_recalls.append(recalls)
        rounds.append(done)
        on_round(done)

    notices = [f"Left out {topic.source}: {topic.reason}" for topic in left_out]
    notices += dict.fromkeys(n for prepared in prepared_topics for n in prepared.notices)
    if not kept_back:
        notices.append(
            "There are too few topics to hold any out "
            f"({len(prepared_topics)}; it takes {FEWEST_TO_HOLD_OUT}). "
            "The scores come from the topics that the model was fitted to, "
            "and prove little about new documents."
        )
    progress.report("Scoring the starting model")
    record(start, 0)
    trainable = {
        name
        for name, weight in start.weights[mode].items()
        if math.isfinite(weight) and not FEATURES[name].for_readers and name not in plan.fixed
    }
    try:
        model = start
        if plan.refit_salience:
            progress.report("Refitting salience")
            prior = start.salience or shipped_salience()
            model = start.changed(
                salience=fit_salience(topics, prior, _REFIT_PULL / len(topics.prepared_topics))
            )
            record(model, 0)
        learner = LEARNERS[mode](topics, model, trainable, rng, plan.learn_threshold)
        progress.report("Training", 0, plan.rounds)
        for number, (model, pool_size) in enumerate(islice(learner, plan.rounds), 1):
            record(model, pool_size)
            progress.report("Training", number, plan.rounds)
    except Cancelled:
        notices.append("Stopped early; the best model so far is kept.")
    best = best_round(rounds).number
    example = shown.topic.name, examples[0], examples[best]
    gaps = np.subtract(held_out_recalls[best], held_out_recalls[0])
    # A round that left the model as it was is no new try.
    tries = sum(earlier.model != later.model for earlier, later in pairwise(rounds))
    interval = gain_interval(gaps, held_out_set.shares, tries) if best else None
    names = [prepared.topic.name for prepared in kept_back]
    return Trained(mode, plan.metric, rounds, names, notices, example, interval)


def _hold_out(prepared_topics: Sequence[TrainingTopic], rng: np.random.Generator) -> list[TrainingTopic]:
    """An even share of each kind of topic."""
    if len(prepared_topics) < FEWEST_TO_HOLD_OUT:
        return []
    shuffled = sorted(
        rng.permutation(len(prepared_topics)),
        key=lambda number: prepared_topics[number].topic.group.as_posix(),
    )
    count = round(_HELD_OUT_SHARE * len(prepared_topics))
    return [
        prepared_topics[shuffled[int((step + 0.5) * len(prepared_topics) / count)]] for step in range(count)
    ]
