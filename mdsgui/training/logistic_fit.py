"""Logistic regression with a pull towards given coefficients."""

import numpy as np

from mdsgui.support.logistic import chance_of
from mdsgui.support.progress import SILENT, Progress

_SETTLED_STEP = 1e-5  # well below the decimals that are stored
_LONGEST_STEP = 1.0  # for any coefficient: a full Newton step can overshoot from far away
_MOST_STEPS = 30  # a backstop, since a fit settles sooner


def fit_logistic(
    signals: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    centre: np.ndarray,
    pull: float,
    progress: Progress = SILENT,
    held: np.ndarray | float = 0,
) -> np.ndarray:
    """The c that minimises Σ weight · log loss(σ(held + signals · c), target) + pull / 2 · |c − centre|².

    By Newton's method. scipy.optimize finds the same, but would add some 30 MB of SciPy to the bundle.
    """
    coefficients = centre.astype(float)
    pull_hessian = pull * np.eye(len(centre))
    for _ in range(_MOST_STEPS):
        progress.check()
        chances = chance_of(held + signals @ coefficients)
        errors = weights * (chances - targets)
        curvatures = weights * chances * (1 - chances)
        gradient = signals.T @ errors + pull * (coefficients - centre)
        hessian = signals.T @ (signals * curvatures[:, None]) + pull_hessian
        step = np.linalg.solve(hessian, gradient)
        length = np.abs(step).max()
        coefficients -= step / max(1, length / _LONGEST_STEP)
        if length < _SETTLED_STEP:
            break
    return coefficients
