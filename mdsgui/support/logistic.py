"""From log-odds to a chance."""

import numpy as np

_LARGEST_LOGIT = 30  # past this the chance is 0 or 1, and the exponential would overflow


def chance_of(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT))))
