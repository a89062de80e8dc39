"""A model: weights for one mode or both, the threshold R, and what the learned features need."""

import math
from collections.abc import Mapping
from typing import Self

from pydantic import Field, FiniteFloat, model_validator

from mdsgui.features.catalogue import features_of
from mdsgui.features.mode import Mode
from mdsgui.features.object_type import ObjectType
from mdsgui.features.salience.regression import shipped_salience
from mdsgui.features.taste import Taste
from mdsgui.support.stored import Fields, Stored, at_version_1

LARGEST_WEIGHT = 1e6
MAY_BE_INFINITE = "trims"


# What `general` gained in version 2, for each mode, under the feature that marks a model as coming from it.
_ANSWERING = {
    ("astar", "salience"): {"answer": 3.0, "meaning": 5.0},
    ("mdt", "new_salience"): {"answer_per_word": 3.0, "new_meaning": 4.0},
}


# What `general` gained in version 3.
_CHANGES = {"changed_subject": 2.5, "changed_duty": 2.0, "changed_figure": 1.5}
_COMPARING = {
    ("astar", "salience"): _CHANGES,
    ("mdt", "new_salience"): {f"{name}_per_word": weight for name, weight in _CHANGES.items()},
}


def _with_gains(fields: Fields, gains: Mapping[tuple[str, str], Mapping[str, float]]) -> Fields:
    weights = dict(fields["weights"])
    for (mode, mark), gained in gains.items():
        if mark in weights.get(mode, ()):
            weights[mode] = {**weights[mode], **gained}
    return {**fields, "weights": weights}


def _from_version_1(fields: Fields) -> Fields:
    return {**_with_gains(fields, _ANSWERING), "object_type": at_version_1(fields.get("object_type"))}


def _from_version_2(fields: Fields) -> Fields:
    return _with_gains(fields, _COMPARING)


class Model(Stored):
    KIND = "model"
    MIGRATIONS = (_from_version_1, _from_version_2)

    name: str
    about: str = ""
    weights: dict[Mode, dict[str, float]] = Field(min_length=1)  # a feature left out weighs 0
    threshold: float = Field(default=1.0, ge=0, le=1, allow_inf_nan=False)
    salience: dict[str, FiniteFloat] | None = None  # None stands for the shipped coefficients
    object_type: ObjectType | None = None
    taste: Taste | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        for mode, weights in self.weights.items():
            known = {feature.name for feature in features_of(mode)}
            for name, weight in weights.items():
                if name not in known:
                    raise ValueError(f"unknown feature “{name}” for {mode.label}")
                if math.isnan(weight):
                    raise ValueError(f"the weight of “{name}” is NaN, not a number")
                if abs(weight) > LARGEST_WEIGHT and (name, weight) != (MAY_BE_INFINITE, -math.inf):
                    raise ValueError(f"the weight of “{name}” is {weight}, beyond ±{LARGEST_WEIGHT:,.0f}")
        if unknown := sorted(set(self.salience or ()) - set(shipped_salience())):
            raise ValueError(f"unknown salience signal “{unknown[0]}”")
        return self

    def with_weights(self, mode: Mode, weights: Mapping[str, float]) -> Self:
        return self.changed(weights={**self.weights, mode: {**self.weights.get(mode, {}), **weights}})

    def mode_for(self, wanted: Mode) -> Mode:
        """A model with weights for one mode only always runs in that mode."""
        return wanted if wanted in self.weights else next(iter(self.weights))
