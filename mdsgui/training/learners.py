"""One round of learning after another, for each mode."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.features.catalogue import FEATURES, TASTE, features_of
from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.training.mert import Lists, optimise
from mdsgui.training.outcome import THRESHOLD_LABEL
from mdsgui.training.regularizer import Regularizer, bounds
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic

N_BEST = 20
_THRESHOLD_STEP = 0.1
_THRESHOLDS = tuple(step / 10 for step in range(1, 11))
_FINE_STEP = 0.04  # about halfway to the next of those
_STEP_SHARES = (1.0, 0.5, 0.2, 0.0)
_COORDINATE_STEPS = (-0.3, 0.3, -1.0, 1.0, -4.0, 4.0)
# A coordinate step's unit, as a share of the weights' overall size. MDT has only these steps, so it starts
# wide and narrows until a step seldom changes a summary. A* uses them to nudge what MERT found.
_FIRST_REACH = 0.5
_LAST_REACH = 0.05
_FALLBACK_REACH = 0.15
_NARROWING_AFTER_MISS = 0.4
_NARROWING_AFTER_GAIN = 0.7
TASTE_SHARES = (0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9)
_NEGLIGIBLE = 1e-9
_PICKS_FOR_SPREAD = 2  # dynamic features only differ once something is taken

Rounds = Iterator[Model]


class _Proposal(NamedTuple):
    texts: frozenset[str]
    features: np.ndarray
    rouge: float


def _proposals(prepared: PreparedTopic, model: Model, metric: str) -> list[_Proposal]:
    matrix, best = prepared.trials(model, N_BEST)
    return [
        _Proposal(
            frozenset(matrix.pool.wordings.texts[candidate] for candidate in chosen),
            matrix.values()[list(chosen)].sum(axis=0),
            prepared.recall(matrix, chosen, metric),
        )
        for chosen in best
    ]


def _spreads(prepared: PreparedTopic, model: Model) -> np.ndarray:
    matrix, best = prepared.trials(model)
    return matrix.values(best[0][:_PICKS_FOR_SPREAD]).std(axis=0)


def _candidate_spreads(
    topics: TopicSet, model: Model, mode: Mode, names: Collection[str]
) -> dict[str, float]:
    spreads = zip(features_of(mode), topics.shares @ np.array(topics.map(_spreads, model=model)), strict=True)
    return {feature.name: float(spread) for feature, spread in spreads if feature.name in names}


def with_taste_weighed(topics: TopicSet, model: Model, mode: Mode, trainable: Collection[str]) -> Model:
    """A line search from the present weights towards the taste alone, which may be far from them.

    The others shrink as it grows, so that the weights which these topics cannot judge keep their say.
    """
    name = TASTE[mode]
    spreads = _candidate_spreads(topics, model, mode, trainable)
    if spreads[name] <= _NEGLIGIBLE:
        return model
    regularizer = Regularizer(topics, model, mode, spreads)
    present = {each: model.weights[mode][each] for each, spread in spreads.items() if spread > _NEGLIGIBLE}
    alone = dict.fromkeys(present, 0.0) | {name: regularizer.size(model) / spreads[name]}
    trials = [
        regularizer.moved(model, {each: was + share * (alone[each] - was) for each, was in present.items()})
        for share in TASTE_SHARES
    ]
    rankings = [topics.shares @ topics.map(PreparedTopic.ranking, model=trial) for trial in trials]
    topics.show_line(
        FEATURES[name].label, [trial.weights[mode][name] for trial in trials], map(topics.trial_score, trials)
    )
    return trials[int(np.argmax(list(map(regularizer.discounted, rankings, trials))))]


def _best_along(regularizer: Regularizer, name: str, trials: Sequence[Model]) -> Model:
    """The trial with the most merit, or the first if there is a tie."""
    best = max(trials, key=lambda trial: regularizer.merit(trial) + _NEGLIGIBLE * (trial is trials[0]))
    places = [trial.weights[regularizer.mode][name] for trial in trials]
    regularizer.topics.show_line(FEATURES[name].label, places, map(regularizer.topics.trial_score, trials))
    return best


class _History:
    """Every summary that the search has proposed for a topic, with the values of R that gave it."""

    def __init__(self) -> None:
        self.features: list[np.ndarray] = []
        self.rouge: list[float] = []
        self.thresholds: list[set[float]] = []
        self._places: dict[frozenset[str], int] = {}

    def extend(self, proposals: Sequence[_Proposal], threshold: float) -> None:
        for texts, features, rouge in proposals:
            if self._places.setdefault(texts, len(self.rouge)) == len(self.rouge):
                self.features.append(features)
                self.rouge.append(rouge)
                self.thresholds.append(set())
            self.thresholds[self._places[texts]].add(threshold)

    def threshold_of(self, summary: int) -> float:
        return float(np.mean(sorted(self.thresholds[summary % len(self.rouge)])))


def learn_astar(
    topics: TopicSet,
    model: Model,
    trainable: Collection[str],
    rng: np.random.Generator,
    learn_threshold: bool,
) -> Rounds:
    """The loop of Aker et al., figure 1, until no new summary appears."""
    names = [feature.name for feature in features_of(Mode.ASTAR)]
    free = np.array([name in trainable for name in names])
    origin = model
    lowest, highest = np.transpose(
        [bounds(name, origin.weights[Mode.ASTAR].get(name, 0.0)) for name in names]
    )
    histories = [_History() for _ in topics.prepared_topics]

    def extend(trial: Model) -> None:
        for history, found in zip(
            histories, topics.map(_proposals, model=trial, metric=topics.metric), strict=True
        ):
            history.extend(found, trial.threshold)
            topics.watch.tried += len(found)

    def show_line(axis: int, places: np.ndarray, scores: np.ndarray) -> None:
        topics.show_line(FEATURES[names[axis]].label, places, scores)

    def moved(regularizer: Regularizer, model: Model, old: np.ndarray, new: np.ndarray) -> Model:
        changes = zip(names, old, new, strict=True)
        return regularizer.moved(model, {name: to for name, was, to in changes if to != was})

    pool_size = 0
    while True:
        for step in (0, -_THRESHOLD_STEP, _THRESHOLD_STEP) if learn_threshold else (0,):
            if 0 < (threshold := round(model.threshold + step, 4)) <= 1 or step == 0:
                extend(model.changed(threshold=threshold))
        before = pool_size
        pool_size = sum(len(history.rouge) for history in histories)
        is_stuck = pool_size == before
        lists = Lists(
            [np.array(history.features) for history in histories],
            [np.array(history.rouge) for history in histories],
            topics.shares,
        )
        # A trim weight of −∞ keeps trimmed variants out of the lists, so its value there is moot.
        start = np.nan_to_num([model.weights[Mode.ASTAR].get(name, 0.0) for name in names], neginf=0)
        spreads = {
            name: spread for name, spread in zip(names, lists.spread, strict=True) if name in trainable
        }
        regularizer = Regularizer(topics, origin, Mode.ASTAR, spreads)
        if is_stuck:  # the lists know only this neighbourhood, so try one long stride before giving up
            if (strode := _by_coordinates(regularizer, model, _FIRST_REACH)) is model:
                return
            model = strode
            yield model
            continue
        weights = optimise(lists, start, free, rng, topics.progress, (lowest, highest), show_line)
        # Early lists know little beyond the present summaries, so MERT overshoots. Its proposal joins the
        # lists, to be learned from, and decoding decides how far to follow it.
        steps_towards = [
            moved(regularizer, model, start, start + share * (weights - start)) for share in _STEP_SHARES
        ]
        extend(steps_towards[0])
        model = max(reversed(steps_towards), key=regularizer.merit)
        if model is steps_towards[-1]:  # the lists mix values of R, and can mislead
            model = _by_coordinates(regularizer, model, _FALLBACK_REACH)
        if learn_threshold:
            winners = zip(histories, lists.winners(weights), strict=True)
            by_the_paper = round(
                float(np.mean([history.threshold_of(winner) for history, winner in winners])), 4
            )
            model = _best_threshold(regularizer, model, by_the_paper)
        yield model


def _best_threshold(regularizer: Regularizer, model: Model, by_the_paper: float) -> Model:
    """The paper's new R barely moves, since near values often give the same summary; so try others too."""
    scores: dict[float, float] = {}

    def best_of(*thresholds: float) -> float:
        for threshold in thresholds:
            if threshold not in scores and 0 < threshold <= 1:
                scores[threshold] = regularizer.merit(model.changed(threshold=threshold))
        return max(scores, key=scores.__getitem__, default=by_the_paper)

    coarse = best_of(by_the_paper, model.threshold, *_THRESHOLDS)
    best = best_of(round(coarse - _FINE_STEP, 4), round(coarse + _FINE_STEP, 4))
    found = (regularizer.topics.trial_score(model.changed(threshold=each)) for each in scores)
    regularizer.topics.show_line(THRESHOLD_LABEL, [*scores], found)
    return model.changed(threshold=best)


def learn_mdt(
    topics: TopicSet,
    model: Model,
    trainable: Collection[str],
    rng: np.random.Generator,
    learn_threshold: bool,
) -> Rounds:
    """Coordinate search with re-decoding, because a greedy choice is not an arg max. It has no threshold."""
    spreads = _candidate_spreads(topics, model, Mode.MDT, trainable)
    movable = {name: spreads[name] for name in rng.permutation(list(spreads)).tolist()}
    regularizer = Regularizer(topics, model, Mode.MDT, movable)
    reach = _FIRST_REACH
    while reach > _LAST_REACH:
        before = model
        model = _by_coordinates(regularizer, model, reach)
        reach *= _NARROWING_AFTER_MISS if model is before else _NARROWING_AFTER_GAIN
        yield model


def _by_coordinates(regularizer: Regularizer, model: Model, reach: float) -> Model:
    """Try each weight up and down in turn, by steps sized to its feature's spread, and keep what gains."""
    size = regularizer.size(model)
    for name, spread in regularizer.spreads.items():
        if spread > _NEGLIGIBLE:
            centre = model.weights[regularizer.mode][name]
            places = (centre + step * reach * size / spread for step in _COORDINATE_STEPS)
            trials = [regularizer.moved(model, {name: place}) for place in places]
            model = _best_along(regularizer, name, [model, *trials])
    return model


LEARNERS = {Mode.ASTAR: learn_astar, Mode.MDT: learn_mdt}
