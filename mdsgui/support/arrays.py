"""General functions on arrays, which NumPy and SciPy lack or do too slowly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def run_starts(values: np.ndarray) -> np.ndarray:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def numbered(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in rising order, and each key's place among them. Leaner than `np.unique`."""
    order = keys.argsort()
    ordered = keys[order]
    starts = run_starts(ordered)
    places = np.empty(len(keys), np.int32)
    places[order] = starts.astype(np.int32).cumsum(dtype=np.int32) - 1
    return ordered[starts], places


def ratio(above: np.ndarray, below: np.ndarray | float) -> np.ndarray:
    """Division in which anything over zero is zero."""
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=np.asarray(below) != 0)


def top_ranked(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest values, highest first and ties in order, without sorting the rest."""
    places = np.arange(len(values))
    if 0 < count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[:count]]


def is_among(numbers: np.ndarray, wanted: Sequence[int] | np.ndarray) -> np.ndarray:
    """`np.isin` for numbers that count from 0, in a fraction of its time."""
    is_wanted = np.zeros(int(max(numbers.max(initial=0), np.max(wanted, initial=0))) + 1, bool)
    is_wanted[np.asarray(wanted, np.int64)] = True
    return is_wanted.take(numbers)


def scaled_to_one(values: np.ndarray) -> np.ndarray:
    return ratio(values, values.max(initial=0))


def with_entries(matrix: "csr_array", entries: np.ndarray) -> "csr_array":
    """Other entries in the same places. SciPy's element-wise functions would first sort every row."""
    return type(matrix)((entries, matrix.indices, matrix.indptr), matrix.shape)


def set_apart(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """New numbers for the values of each group but 0, so that no two groups have one in common."""
    limit = int(values.max(initial=0)) + 1
    apart = values.copy()
    keys = groups[groups > 0].astype(np.int64) * limit + values[groups > 0]
    apart[groups > 0] = limit + np.unique(keys, return_inverse=True)[1]
    return apart
