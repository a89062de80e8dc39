"""The logistic regressions that turn signals into a chance. `mdsgui rebuild` fits them."""

import json
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from mdsgui.support.locations import resource
from mdsgui.support.logistic import chance_of

FITS = "answering.json"
SAME_ANSWER = "same_answer"  # a signal that is equal for the units which answer in the same words
Signals = Mapping[str, np.ndarray]


class Depth(StrEnum):
    """How closely sentences were looked at. Each depth has its own signals, and so its own fit."""

    WORDS = "words"
    FOREIGN = "foreign"  # by the multilingual embedder, since the other models know only English
    RANKED = "ranked"
    READ = "read"


class Fit(NamedTuple):
    coefficients: Mapping[str, float]
    found: float  # an answer is clear from this chance up
    none: float  # below this chance there is no sign of an answer
    share: float  # a finding needs this share of the best one's odds
    likely: float = 1  # from this chance up, what is not clear is still worth a reader's time
    support: tuple[float, float] = (0, 0)  # a bias, and the weight of `support_for`

    def log_odds(self, signals: Signals) -> np.ndarray:
        alone = self.log_odds_alone(signals)
        if SAME_ANSWER not in signals:
            return alone
        bias, weight = self.support
        return alone + bias + weight * support_for(alone, signals[SAME_ANSWER])

    def log_odds_alone(self, signals: Signals) -> np.ndarray:
        columns = with_gaps(signals)
        return np.asarray(sum(weight * columns[name] for name, weight in self.coefficients.items()))

    def is_near(self, chance: np.ndarray | float, best: float) -> np.ndarray:
        """Whether a chance is near the best. Odds are compared, so a sure answer shuts out a likely one."""
        return np.asarray(chance * (1 - best) >= self.share * best * (1 - chance))


Fits = Mapping[Depth, Fit]


def support_for(log_odds: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """For each unit, the chance that another which gives the same answer is right."""
    is_same = np.equal.outer(answers, answers) & ~np.eye(len(answers), dtype=bool)
    return np.asarray(1 - np.prod(1 - is_same * chance_of(log_odds), axis=1))


def with_gaps(signals: Signals) -> dict[str, np.ndarray]:
    """The bias, each signal, and each signal's gap: its value less the highest in the shortlist."""
    gaps = {f"{name}_gap": values - values.max() for name, values in signals.items()}
    return {"bias": np.ones(len(next(iter(signals.values())))), **signals, **gaps}


@cache
def shipped_fits() -> Fits:
    return {Depth(name): Fit(**fields) for name, fields in json.loads(resource(FITS).read_bytes()).items()}
