"""What a training run found, and what may be claimed of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mdsgui.features.catalogue import FEATURES
from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.training.gain import CONFIDENCE, FEWEST_TO_PROVE, Interval

THRESHOLD_LABEL = "Repetition allowed"


@dataclass(frozen=True)
class Round:
    number: int  # 0 is the starting model
    model: Model  # the model that was trained on every topic
    tried: int  # summaries, since training began
    training: float
    held_out: float | None  # the score when each topic is judged by a run that did not see it

    @property
    def merit(self) -> float:
        return self.training if self.held_out is None else self.held_out

    def describe(self, mode: Mode) -> str:
        held_out = "" if self.held_out is None else f", held out {self.held_out:.4f}"
        threshold = f", R {self.model.threshold:.3f}" if mode.has_threshold else ""
        tried = f", {self.tried:,} summaries tried" if self.number else ""
        return f"Round {self.number}: training {self.training:.4f}{held_out}{threshold}{tried}"


def weight_paths(rounds: Sequence[Round], mode: Mode) -> dict[str, list[float]]:
    """Each weight that moved, under its slider's name, with its value in each round."""
    paths = {
        feature.label: [done.model.weights[mode].get(name, 0.0) for done in rounds]
        for name, feature in FEATURES.items()
        if mode in feature.modes
    }
    return {label: path for label, path in paths.items() if len(set(path)) > 1}


class BeforeAndAfter(NamedTuple):
    topic: str
    before: Sequence[str]
    after: Sequence[str]


@dataclass(frozen=True)
class Trained:
    mode: Mode
    metric: str
    rounds: Sequence[Round]
    best: Round
    topics: int
    notices: Sequence[str]
    example: BeforeAndAfter  # of the topics whose summary changed, the one with the median gain
    interval: Interval | None  # of the best round's held-out gain, if there are enough topics
    is_specific: bool  # whether summaries surely came closer to their own references than to others'

    def model(self, name: str) -> Model:
        about = f"Trained from {self.rounds[0].model.name}, for {self.mode.label}. {self.verdict}"
        return self.best.model.changed(name=name, about=about)

    @property
    def is_cross_validated(self) -> bool:
        return self.best.held_out is not None

    @property
    def proved(self) -> bool:
        return self.interval is not None and self.interval.low > 0 and self.is_specific

    @property
    def verdict(self) -> str:
        """What the run shows, in the same words for the window, the command line and the saved model."""
        first = self.rounds[0]
        best = self.best
        where = (
            f"{self.topics} topics, each held out in turn"
            if self.is_cross_validated
            else "the training topics"
        )
        if best is first:
            return f"No round clearly beat the starting model on {where}, so its weights are kept."
        scores = (
            f"Round {best.number} scored {best.merit:.4f} in {self.metric.upper()} recall on {where}, "
            f"and the starting model {first.merit:.4f}."
        )
        if self.interval is None:
            return (
                f"Any gain is unproved: there are too few topics to tell it from luck. {scores} "
                f"A test takes {FEWEST_TO_PROVE} topics with no document in common, "
                "or more if they are spread unevenly over folders."
            )
        opening = "Training helped." if self.proved else "Any gain is unproved: it could be luck."
        if self.interval.low > 0 and not self.is_specific:
            opening = "Any gain is unproved: it could come from wording that suits any topic's summary."
        return (
            f"{opening} {scores} The difference is {best.merit - first.merit:+.4f}, with a {CONFIDENCE:.0%} "
            f"interval of {self.interval.low:+.4f} to {self.interval.high:+.4f} "
            "that allows for picking the best round."
        )
