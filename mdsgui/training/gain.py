"""Whether a gain on held-out topics is more than luck."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.95  # the level at which summarization results are usually reported
# Five topics all gain, or all lose, by luck one time in 16. So fewer than six cannot reach 95% unless
# their gains are taken to be normal, and ROUGE's, with their many ties, are not.
FEWEST_TO_PROVE = 6
_SIZE_DECIMALS = 6  # so that six equal shares count as 6 topics, not as 5.999…


class Interval(NamedTuple):
    low: float
    high: float


def effective_size(shares: np.ndarray) -> float:
    """How many topics of equal weight would give as steady a mean."""
    return round(1 / float(shares @ shares), _SIZE_DECIMALS)


def _standard_error(gaps: np.ndarray, shares: np.ndarray) -> float:
    size = effective_size(shares)
    return math.sqrt(float(shares**2 @ (gaps - shares @ gaps) ** 2) * size / (size - 1))


def t_interval(gaps: np.ndarray, shares: np.ndarray, tries: int = 1) -> Interval:
    """Student's interval for the weighted mean, widened after Bonferroni to hold for the best of `tries`."""
    from scipy.special import stdtrit

    mean = float(shares @ gaps)
    tail = (1 - CONFIDENCE) / 2 / tries
    critical_t = float(stdtrit(effective_size(shares) - 1, 1 - tail))
    margin = _standard_error(gaps, shares) * critical_t
    return Interval(mean - margin, mean + margin)


class Gains:
    """Judges each topic's gap. Topics of one family rise and fall together, so they count once."""

    def __init__(self, shares: np.ndarray, families: Sequence[int]) -> None:
        self._shares = shares
        self._family = np.unique(families, return_inverse=True)[1]

    def is_clear(self, gaps: np.ndarray) -> bool:
        """Whether the mean is above its standard error: enough to act on, though not to announce."""
        return bool(self._shares @ gaps > _standard_error(gaps, self._shares))

    def interval(self, gaps: np.ndarray, tries: int) -> Interval | None:
        """The interval of the mean gap, or None if there are too few families for it to be trusted."""
        shares = np.bincount(self._family, self._shares)
        if effective_size(shares) < FEWEST_TO_PROVE:
            return None
        return t_interval(np.bincount(self._family, self._shares * gaps) / shares, shares, tries)
