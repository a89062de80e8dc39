"""Fitting a taste: a ridge regression from a sentence's words to its share of the example summary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mdsgui.features.candidates import fragments
from mdsgui.features.taste import SLOTS, Taste, places_of, slots_of, term_codes
from mdsgui.support.arrays import ratio
from mdsgui.support.progress import Progress
from mdsgui.support.ragged import Ragged
from mdsgui.training.topics import PreparedTopic

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_PULL = 6.0  # chosen on the development topics of the earnings calls
# A word from one set of documents alone teaches nothing about the next, and may be a secret.
_FEWEST_FAMILIES = 2
_SETTLED = 1e-6  # of the first squared residual
_MOST_STEPS = 100


class Sample(NamedTuple):
    """One topic's sentences, a row each."""

    slots: Ragged
    amounts: np.ndarray
    places: np.ndarray
    worth: np.ndarray


def sample_of(prepared: PreparedTopic) -> Sample:
    index = prepared.relevance.index
    rows = np.flatnonzero(~fragments(index))
    slots, amounts = slots_of(index.sentences.tokens.take(rows), term_codes(index.lexicon.term_ids))
    return Sample(slots, amounts, places_of(index)[rows], prepared.worth[rows])


def fit_taste(samples: Sequence[Sample], families: Sequence[int], progress: Progress) -> Taste | None:
    """The fitted taste, or None if the topics' documents are too few to have any words in common."""
    from scipy.sparse import csr_array, hstack

    held = {family: np.zeros(SLOTS, bool) for family in families}
    for sample, family in zip(samples, families, strict=True):
        held[family][sample.slots.values] = True
    shared = np.flatnonzero(sum(held.values(), np.zeros(SLOTS)) >= _FEWEST_FAMILIES)
    if not len(shared):
        return None
    sizes = np.concatenate([sample.slots.sizes for sample in samples])
    rows = np.repeat(np.arange(len(sizes)), sizes)
    slots = np.concatenate([sample.slots.values for sample in samples])
    amounts, places, worth = map(np.concatenate, list(zip(*samples, strict=True))[1:])
    rarity = 1 + np.log(len(sizes) / np.maximum(1, np.bincount(slots, minlength=SLOTS)))
    rarity /= np.sqrt(np.mean(rarity[slots][np.isin(slots, shared)] ** 2))
    words = csr_array((amounts[rows] * rarity[slots], (rows, slots)), (len(sizes), SLOTS))[:, shared]
    signals = hstack([words, csr_array(places)], format="csr")
    fitted = _ridge(signals, worth - worth.mean(), progress)
    by_slot = np.zeros(SLOTS)
    by_slot[shared] = fitted[: len(shared)] * rarity[shared]
    return Taste.of(by_slot, fitted[len(shared) :])


def _ridge(signals: "csr_array", targets: np.ndarray, progress: Progress) -> np.ndarray:
    """The w that minimises |signals · w − targets|² + pull · |w|², by conjugate gradients.

    scipy.sparse.linalg finds the same, but cannot be stopped, and would add to the bundle.
    """
    weights = np.zeros(signals.shape[1])
    residual = direction = targets @ signals
    error = first_error = residual @ residual
    for _ in range(_MOST_STEPS):
        progress.check()
        if error <= _SETTLED * first_error:
            break
        image = (signals @ direction) @ signals + _PULL * direction
        step = error / (direction @ image)
        weights += step * direction
        residual = residual - step * image
        before, error = error, residual @ residual
        direction = residual + ratio(error, before) * direction
    return weights
