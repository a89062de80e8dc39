"""A table's columns, found from how far its values reach. The measure is points, or a grid's own columns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

NO_COLUMN = -1  # the column of a cell that lies across several, or between them


class Band(NamedTuple):
    left: float
    right: float

    def meets(self, other: "Band") -> bool:
        return min(self.right, other.right) > max(self.left, other.left)


def value_bands(values: Iterable[Band]) -> list[Band]:
    """The columns that the values form. Narrow cells go first, so a wide one cannot join two columns."""
    bands: list[Band] = []
    for value in sorted(set(values), key=lambda value: (value.right - value.left, value.left)):
        met = [at for at, band in enumerate(bands) if band.meets(value)]
        if not met:
            bands.append(value)
        elif len(met) == 1:
            bands[met[0]] = Band(min(bands[met[0]].left, value.left), max(bands[met[0]].right, value.right))
    return sorted(bands)


def columns_met(cell: Band, bands: Sequence[Band]) -> list[int]:
    """The columns that a cell overlaps. They count from 1, since column 0 holds the labels."""
    return [at for at, band in enumerate(bands, 1) if band.meets(cell)]


def column_of(cell: Band, bands: Sequence[Band]) -> int:
    met = columns_met(cell, bands)
    return met[0] if len(met) == 1 else NO_COLUMN
