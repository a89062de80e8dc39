"""Cross-validation: which topics judge which run, and the taste that each topic sees in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from mdsgui.features.taste import Taste
from mdsgui.training.hosting import for_each
from mdsgui.training.taste_fit import fit_taste, sample_of
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic

FEWEST_TO_HOLD_OUT = 6
_FOLDS = 3
_PARTS = 6  # two to a fold, so that a run's topics can also be left out of its taste in turn
_ON_ALL = _FOLDS  # the number of the run that holds nothing out


@dataclass(frozen=True)
class Fold:
    training: TopicSet
    held_out: TopicSet
    numbers: list[int]  # the held-out topics' numbers


class Folds:
    """Deals topics into folds. Those that share a document are a family, held out together if possible."""

    def __init__(self, topics: TopicSet, rng: np.random.Generator) -> None:
        self._topics = topics
        self.families = _families(topics.map(PreparedTopic.document_digests))
        count = len(self.families)
        units = self.families if len(set(self.families)) >= _FOLDS else list(range(count))
        self._part = _dealt(units, [each.topic.group.as_posix() for each in topics.prepared_topics], rng)
        self.all = topics.part(range(count), _ON_ALL, "all examples")
        self.folds = [self._fold(number) for number in range(_FOLDS)] if count >= FEWEST_TO_HOLD_OUT else []
        self._tell([{} for _ in range(count)])

    def _fold(self, number: int) -> Fold:
        is_held_out = self._part % _FOLDS == number
        held_out = np.flatnonzero(is_held_out).tolist()
        name = f"fold {number + 1} of {_FOLDS}"
        training = self._topics.part(np.flatnonzero(~is_held_out).tolist(), number, name)
        return Fold(training, self._topics.part(held_out, number, name), held_out)

    def fit_tastes(self) -> Taste | None:
        """The taste of all the topics. In every run, each topic is given one that was fitted without it."""
        samples = self._topics.map(sample_of)

        @cache
        def without(*parts: int) -> Taste | None:
            seen = {family for family, part in zip(self.families, self._part, strict=True) if part in parts}
            kept = [number for number, family in enumerate(self.families) if family not in seen]
            families = [self.families[number] for number in kept]
            return fit_taste([samples[number] for number in kept], families, self._topics.progress)

        held_out = {number: range(number, _PARTS, _FOLDS) for number in range(len(self.folds))}
        runs = {**held_out, _ON_ALL: range(0)}
        self._tell(
            [
                {run: without(*sorted({part, *unseen})) for run, unseen in runs.items()}
                for part in self._part.tolist()
            ]
        )
        return without()

    def _tell(self, tastes: Sequence[dict[int, Taste | None]]) -> None:
        for prepared, own in zip(self._topics.prepared_topics, tastes, strict=True):
            for_each(partial(PreparedTopic.use_tastes, tastes=own), [prepared], self._topics.progress)


def _families(digests: Sequence[set[bytes]]) -> list[int]:
    """For each topic, the lowest number of those that it is linked to by documents in common."""
    families = list(range(len(digests)))
    first_holder: dict[bytes, int] = {}
    for number, own in enumerate(digests):
        linked = {number} | {families[first_holder.setdefault(digest, number)] for digest in own}
        families = [min(linked) if family in linked else family for family in families]
    return families


def _dealt(units: Sequence[int], kinds: Sequence[str], rng: np.random.Generator) -> np.ndarray:
    """Each topic's part. A unit is a topic's number, and each part gets an even share of each kind."""
    shuffled = sorted(rng.permutation(sorted(set(units))).tolist(), key=kinds.__getitem__)
    part_of = {unit: place % _PARTS for place, unit in enumerate(shuffled)}
    return np.array([part_of[unit] for unit in units])
