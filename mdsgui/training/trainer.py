"""Training on every topic, judged by cross-validation, as a stream of rounds that can be stopped."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from mdsgui.documents.document import Skipped
from mdsgui.features.catalogue import FEATURES, TASTE
from mdsgui.features.salience.regression import shipped_salience
from mdsgui.features.taste import Taste
from mdsgui.summary.models.model import Model
from mdsgui.summary.settings import Method, Settings
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.corpus import Corpus
from mdsgui.training.folds import FEWEST_TO_HOLD_OUT, Folds
from mdsgui.training.gain import Gains
from mdsgui.training.hosting import TrainingTopic, prepared_for_training
from mdsgui.training.learners import LEARNERS, TASTE_SHARES, with_taste_weighed
from mdsgui.training.outcome import BeforeAndAfter, Round, Trained
from mdsgui.training.salience_fit import fit_salience
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import Attempt, PreparedTopic
from mdsgui.training.watch import Line, Watch

_REFIT_PULL = 0.03  # over the number of topics: a small corpus moves the salience model only a little
_PATIENCE = 2  # rounds in a row without a clear gain, if the last has no gain at all
_FAR_BETTER = 1.1  # a ranking that gains this much is taken even if six summaries' ROUGE cannot show it
_MOST_STRANGERS = 20  # topics whose summaries are also scored against the other topics' references
_TOO_FEW_TO_HOLD_OUT = (
    "There are too few topics to hold any out ({count}; it takes {fewest}). "
    "The scores come from the topics that the model was fitted to, and prove little about new documents."
)
_NO_TASTE = "“Like your examples” needs examples from three or more separate sets of documents."
_TASTE_REPLACED = (
    "“Like your examples” was learned afresh, and no longer reflects the starting model's examples."
)
_FEWEST_FOR_TASTE = 3  # families: two to learn from, and one to try it on


@dataclass(frozen=True)
class Plan:
    metric: str = "rouge-2"
    seed: int = 0
    rounds: int = 8
    refit_salience: bool = False
    learn_threshold: bool = True
    fixed: Collection[str] = ()


def train(
    corpus: Corpus,
    settings: Settings,
    plan: Plan,
    progress: Progress = SILENT,
    on_round: Callable[[Round], None] = lambda done: None,
    on_line: Callable[[Line], None] | None = None,
) -> Trained:
    """Train `settings.method.model`. Once the start is scored, cancelling returns the best model so far."""
    with prepared_for_training(corpus, settings, progress) as (prepared_topics, left_out):
        return train_on(prepared_topics, left_out, settings.method, plan, progress, on_round, on_line)


def train_on(
    prepared_topics: Sequence[TrainingTopic],
    left_out: Sequence[Skipped],
    method: Method,
    plan: Plan,
    progress: Progress = SILENT,
    on_round: Callable[[Round], None] = lambda done: None,
    on_line: Callable[[Line], None] | None = None,
) -> Trained:
    topics = TopicSet(prepared_topics, plan.metric, progress, Watch(on_line))
    topics.map(PreparedTopic.use_mode, mode=method.active_mode)
    training = _Training(topics, method, plan, on_round)
    training.notices[:0] = [
        *(f"Left out {topic.source}: {topic.reason}" for topic in left_out),
        *dict.fromkeys(notice for prepared in prepared_topics for notice in prepared.notices),
    ]
    try:
        training.run()
    except Cancelled:
        training.notices.append("Stopped early; the best model so far is kept.")
    return training.result()


class _Training:
    """One run for each fold and one on all the topics, a round at a time. The folds judge the last."""

    def __init__(
        self, topics: TopicSet, method: Method, plan: Plan, on_round: Callable[[Round], None]
    ) -> None:
        self._topics = topics
        self._plan = plan
        self._mode = method.active_mode
        self._on_round = on_round
        self._start = method.model.changed(taste=None)
        self._folds = Folds(topics, np.random.default_rng(plan.seed))
        self._runs = [self._folds.all, *(fold.training for fold in self._folds.folds)]
        self._gains = Gains(topics.shares, self._folds.families)
        self._rounds: list[Round] = []
        self._attempts: list[list[Attempt]] = []  # by round and topic
        self._best = 0
        self._is_specific = False
        self.notices: list[str] = []
        if not self._folds.folds:
            self.notices.append(
                _TOO_FEW_TO_HOLD_OUT.format(count=len(topics.shares), fewest=FEWEST_TO_HOLD_OUT)
            )
        self._taste = None if TASTE[self._mode] in plan.fixed else self._fit_taste(method.model)
        topics.progress.report("Scoring the starting model")
        self._record([self._start] * len(self._runs))

    def _fit_taste(self, start: Model) -> Taste | None:
        self.notices += [_TASTE_REPLACED] if start.taste else []
        if len(set(self._folds.families)) < _FEWEST_FOR_TASTE:
            self.notices.append(_NO_TASTE)
            return None
        self._topics.progress.report("Learning from the examples' words")
        return self._folds.fit_tastes()

    def run(self) -> None:
        """Trains in rounds. Each list of models has one for all the topics, then one for each fold."""
        models = [self._start] * len(self._runs)
        self._topics.progress.report("Training, round 1")
        if self._plan.refit_salience:
            prior, pull = self._start.salience or shipped_salience(), _REFIT_PULL / len(self._topics.shares)
            models = [self._start.changed(salience=fit_salience(each, prior, pull)) for each in self._runs]
            self._record(models)
        for reached in self._with_taste(models) if self._taste else self._learning(models):
            self._record(reached)
            is_rising = self._rounds[-1].merit > max(done.merit for done in self._rounds[:-1])
            if len(self._rounds) > self._best + _PATIENCE and not is_rising:
                return
            self._topics.progress.report(f"Training, round {len(self._rounds)}")

    def _trainable(self, model: Model) -> set[str]:
        return {
            name
            for name, weight in model.weights[self._mode].items()
            if math.isfinite(weight) and not FEATURES[name].for_readers and name not in self._plan.fixed
        }

    def _learning(self, models: Sequence[Model]) -> Iterator[list[Model]]:
        """Yields each round's models. A fold whose run has ended keeps its last model."""
        plan = self._plan
        on_all, *on_folds = (
            LEARNERS[self._mode](
                topics, model, self._trainable(model), np.random.default_rng(plan.seed), plan.learn_threshold
            )
            for topics, model in zip(self._runs, models, strict=True)
        )
        of_folds = models[1:]
        for model in islice(on_all, plan.rounds):
            of_folds = [next(run, last) for run, last in zip(on_folds, of_folds, strict=True)]
            yield [model, *of_folds]

    def _with_taste(self, models: Sequence[Model]) -> Iterator[list[Model]]:
        """As `_learning`, but the taste is weighed first, unless it only makes up for other wrong weights."""
        name = TASTE[self._mode]
        start = self._start.with_weights(self._mode, {name: self._start.weights[self._mode].get(name, 0.0)})
        # Its values are held out already, so all the topics choose its weight, as they choose the round.
        weights = with_taste_weighed(
            self._folds.all, models[0].changed(weights=start.weights), self._mode, self._trainable(start)
        ).weights
        plain = self._learning(models)
        if weights != start.weights:
            tasted = [model.changed(weights=weights) for model in models]
            first = next(plain, tasted)
            if not self._is_surely_better(self._attempts_for(first), self._attempts_for(tasted)):
                first, plain = tasted, self._learning(tasted)
            yield first
        yield from plain

    def _record(self, models: Sequence[Model]) -> None:
        on_all, *of_folds = models
        attempts = self._attempts_for(models)
        score = float(self._topics.shares @ _recalls(attempts))
        training = self._folds.all.trial_score(on_all) if of_folds else score
        model = self._as_stored(on_all)
        done = Round(
            len(self._rounds), model, self._topics.watch.tried, training, score if of_folds else None
        )
        if self._rounds and done.model != self._rounds[0].model and self._beats_best(attempts):
            self._is_specific = self._has_specific_gain(attempts)
            self._best = done.number
        self._attempts.append(attempts)
        self._rounds.append(done)
        self._on_round(done)

    def _as_stored(self, model: Model) -> Model:
        """The model with the fitted taste or, if that has no weight, with no trace of it."""
        if any(model.weights.get(mode, {}).get(name) for mode, name in TASTE.items()):
            return model.changed(taste=self._taste)
        weights = {
            mode: {name: weight for name, weight in own.items() if name != TASTE[mode]}
            for mode, own in model.weights.items()
        }
        return model.changed(weights=weights)

    def _attempts_of(self, topics: TopicSet, model: Model) -> list[Attempt]:
        return topics.map(PreparedTopic.attempt, model=model, metric=self._plan.metric)

    def _attempts_for(self, models: Sequence[Model]) -> list[Attempt]:
        """Each topic's summary, by the run that held it out if there is one."""
        on_all, *of_folds = models
        if not of_folds:
            return self._attempts_of(self._folds.all, on_all)
        by_topic: dict[int, Attempt] = {}
        for fold, model in zip(self._folds.folds, of_folds, strict=True):
            by_topic |= zip(fold.numbers, self._attempts_of(fold.held_out, model), strict=True)
        return [by_topic[number] for number in sorted(by_topic)]

    def _ranking(self, attempts: Sequence[Attempt]) -> float:
        return float(self._topics.shares @ [each.ranking for each in attempts])

    def _is_surely_better(self, new: Sequence[Attempt], old: Sequence[Attempt]) -> bool:
        return self._ranking(new) > self._ranking(old) and self._gains.is_clear(_recalls(new) - _recalls(old))

    def _beats_best(self, attempts: Sequence[Attempt]) -> bool:
        best = self._attempts[self._best]
        gaps = _recalls(attempts) - _recalls(best)
        if not self._folds.folds:
            return bool(self._topics.shares @ gaps > 0)
        ranks_far_better = self._ranking(attempts) > _FAR_BETTER * self._ranking(best)
        return self._gains.is_clear(gaps) or (ranks_far_better and not self._gains.is_clear(-gaps))

    def _has_specific_gain(self, attempts: Sequence[Attempt]) -> bool:
        """Common phrases raise ROUGE against any reference, so the gain on other topics' is taken off."""
        families = np.array(self._folds.families)
        strangers = np.arange(len(families))[:: math.ceil(len(families) / _MOST_STRANGERS)]

        def crossed(found: Sequence[Attempt]) -> np.ndarray:
            texts = [" ".join(found[number].quotes) for number in strangers]
            return np.array(self._topics.map(PreparedTopic.recalls_of, texts=texts, metric=self._plan.metric))

        is_other = families[:, None] != families[strangers]
        by_chance = ((crossed(attempts) - crossed(self._attempts[0])) * is_other).sum(axis=1)
        own = _recalls(attempts) - _recalls(self._attempts[0])
        interval = self._gains.interval(own - by_chance / np.maximum(1, is_other.sum(axis=1)), tries=1)
        return interval is not None and interval.low > 0

    def result(self) -> Trained:
        before, after = self._attempts[0], self._attempts[self._best]
        gaps = _recalls(after) - _recalls(before)
        ranked = np.argsort(gaps, kind="stable").tolist()
        changed = [each for each in ranked if before[each].quotes != after[each].quotes] or ranked
        typical = changed[len(changed) // 2]
        name = self._topics.prepared_topics[typical].topic.name
        # A round that left the summaries as they were is no new try.
        tries = sum(earlier != later for earlier, later in pairwise(self._attempts))
        tries += (len(TASTE_SHARES) - 1) * bool(self._taste)
        return Trained(
            mode=self._mode,
            metric=self._plan.metric,
            rounds=self._rounds,
            best=self._rounds[self._best],
            topics=len(gaps),
            notices=self.notices,
            example=BeforeAndAfter(name, before[typical].quotes, after[typical].quotes),
            interval=self._gains.interval(gaps, max(1, tries)) if self._best else None,
            is_specific=self._is_specific,
        )


def _recalls(attempts: Sequence[Attempt]) -> np.ndarray:
    return np.array([attempt.recall for attempt in attempts])
