"""Whether a gain on held-out topics is more than luck."""

import math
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


def t_interval(gaps: np.ndarray, shares: np.ndarray, tries: int = 1) -> Interval:
    """Student's interval for the weighted mean, widened after Bonferroni to hold for the best of `tries`."""
    from scipy.special import stdtrit

    mean = float(shares @ gaps)
    size = effective_size(shares)
    degrees_of_freedom = size - 1
    variance = float(shares**2 @ (gaps - mean) ** 2) * size / degrees_of_freedom
    tail = (1 - CONFIDENCE) / 2 / tries
    critical_t = float(stdtrit(degrees_of_freedom, 1 - tail))
    margin = math.sqrt(variance) * critical_t
    return Interval(mean - margin, mean + margin)


def gain_interval(gaps: np.ndarray, shares: np.ndarray, tries: int) -> Interval | None:
    """None where there are too few topics for any interval to be trusted."""
    if not len(gaps) or effective_size(shares) < FEWEST_TO_PROVE:
        return None
    return t_interval(gaps, shares, tries)
