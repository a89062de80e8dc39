"""Rows of integers of differing lengths, held in two flat arrays."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from mdsgui.support.arrays import run_starts

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FEW_ROWS = 0.05  # below this share, picking the rows out is quicker than a pass over all
_ROWS_AT_ONCE = 10_000  # stays in the processor's cache, and does not keep the window waiting


def offsets_of(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


@dataclass(frozen=True, eq=False)
class Ragged:
    offsets: np.ndarray  # int64, one more than there are rows
    values: np.ndarray  # int32

    @classmethod
    def from_sorted(cls, rows: np.ndarray, values: np.ndarray, count: int) -> "Ragged":
        return cls(offsets_of(np.bincount(rows, minlength=count)), values.astype(np.int32, copy=False))

    @classmethod
    def of_sets(cls, rows: np.ndarray, values: np.ndarray, count: int) -> "Ragged":
        """Each row's distinct values in rising order, from (row, value) pairs in any order."""
        keys = rows.astype(np.int64) << 32 | values
        keys.sort()
        keys = keys[run_starts(keys)]
        return cls.from_sorted(keys >> 32, keys & 0xFFFFFFFF, count)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def __add__(self, other: "Ragged") -> "Ragged":
        offsets = np.concatenate([self.offsets, other.offsets[1:] + self.offsets[-1]])
        return Ragged(offsets, np.concatenate([self.values, other.values]))

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def rows(self) -> np.ndarray:
        """The row of each value."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    def take(self, rows: np.ndarray) -> "Ragged":
        sizes = self.sizes[rows]
        offsets = offsets_of(sizes)
        shifts = self.offsets[rows] - offsets[:-1]
        values = np.empty(offsets[-1], np.int32)
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            start = offsets[first]
            end = offsets[min(part.stop, len(rows))]
            values[start:end] = self.values[np.repeat(shifts[part], sizes[part]) + np.arange(start, end)]
        return Ragged(offsets, values)

    def replaced(self, rows: np.ndarray, others: "Ragged") -> "Ragged":
        """A copy with a row of `others` in place of each of `rows`, which are few and in rising order."""
        sizes = self.sizes.copy()
        sizes[rows] = others.sizes
        kept = zip([0, *self.offsets[rows + 1].tolist()], [*self.offsets[rows].tolist(), None], strict=True)
        new = np.split(others.values, others.offsets[1:])
        pieces = (
            piece
            for (start, end), row in zip(kept, new, strict=True)
            for piece in (self.values[start:end], row)
        )
        return Ragged(offsets_of(sizes), np.concatenate(list(pieces)))

    def only(self, rows: np.ndarray) -> "Ragged":
        """The rows where a mask is true. Quicker than `take` when that is most of them."""
        return Ragged(offsets_of(self.sizes[rows]), self.values[np.repeat(rows, self.sizes)])

    def where(self, keep: np.ndarray) -> "Ragged":
        return Ragged.from_sorted(self.rows[keep], self.values[keep], len(self))

    def adjacent_pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each pair of neighbours within a row starts, and the two as one number."""
        starts = np.flatnonzero(self.rows[1:] == self.rows[:-1])
        return starts, self.values[starts].astype(np.int64) << 32 | self.values[starts + 1]

    def row_sums(self, amounts: np.ndarray) -> np.ndarray:
        """For each row, the sum of `amounts`, which has one entry for each value."""
        sums = np.zeros(len(self))
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(amounts, self.offsets[:-1][filled], dtype=np.float64)
        return sums

    def total(self, table: np.ndarray) -> np.ndarray:
        """For each row, the sum of `table[value]`. A value past the table's end counts nothing."""
        if not table.any():  # as for a query's features without a query
            return np.zeros(len(self))
        return self.matrix @ _resized(table, self.matrix.shape[1])

    def total_of(self, values: np.ndarray, amounts: np.ndarray) -> np.ndarray:
        """As `total`, for a table that is 0 but at these distinct values. It looks only at their holders."""
        counts = (amounts != 0) & (values < len(self.holders))
        held = self.holders.take(values[counts])
        return np.bincount(held.values, np.repeat(amounts[counts], held.sizes), len(self))

    @cached_property
    def holders(self) -> "Ragged":
        """For each value, the rows that hold it."""
        by_value = self.matrix.tocsc()
        return Ragged(by_value.indptr.astype(np.int64), by_value.indices)

    def tally(self, size: int, row_weights: np.ndarray | None = None) -> np.ndarray:
        """For each value below `size`, its number of occurrences, or the summed weight of their rows."""
        if row_weights is None:
            return np.bincount(self.values, minlength=size)[:size]
        rows, weights = self._without_most_zeros(row_weights)
        totals = weights @ self.matrix if rows is self else np.bincount(rows.values, weights[rows.rows])
        return _resized(totals, size)

    def _without_most_zeros(self, by_row: np.ndarray) -> tuple["Ragged", np.ndarray]:
        """Only the rows whose amount is not 0, if they are few, and otherwise all."""
        kept = np.flatnonzero(by_row)
        return (self.take(kept), by_row[kept]) if len(kept) < _FEW_ROWS * len(self) else (self, by_row)

    def tally_among(self, size: int, rows: np.ndarray) -> np.ndarray:
        """The tally of the rows where a mask is true, quick when that is nearly all of them."""
        return _resized(self._occurrences, size) - self.tally(size, ~rows)

    @cached_property
    def _occurrences(self) -> np.ndarray:
        return np.bincount(self.values)

    def highest(self, size: int, by_row: np.ndarray) -> np.ndarray:
        """For each value below `size`, the highest amount of the rows that hold it, and at least 0."""
        highest = np.zeros(size)
        rows, amounts = self._without_most_zeros(by_row)
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            values = rows.values[rows.offsets[first] : rows.offsets[min(part.stop, len(rows))]]
            np.maximum.at(highest, values, np.repeat(amounts[part], rows.sizes[part]))
        return highest

    @cached_property
    def matrix(self) -> "csr_array":
        """How often each row holds each value. It shares this object's memory, so never change it."""
        from scipy.sparse import csr_array

        ones = _ones(len(self.values).bit_length())[: len(self.values)]
        shape = len(self), int(self.values.max(initial=0)) + 1
        return csr_array((ones, self.values, self.offsets.astype(np.int32)), shape)

    def __reduce__(self) -> tuple[type["Ragged"], tuple[np.ndarray, np.ndarray]]:
        return Ragged, (self.offsets, self.values)  # without what is cached, which is several times as large


@cache
def _ones(bits: int) -> np.ndarray:
    return np.ones(1 << bits)


def _resized(values: np.ndarray, size: int) -> np.ndarray:
    """The values as floats, cut short or filled up with zeros to this size. It may be no copy."""
    if len(values) >= size:
        return np.asarray(values[:size], float)
    resized = np.zeros(size)
    resized[: len(values)] = values
    return resized
