"""Fast calls to PDFium for every character or object. Its own wrapper costs several times as much."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

Handles = Iterable[int]


@cache
def function(name: str) -> Callable[..., Any]:
    """A PDFium function that takes and gives plain addresses, and saves time by keeping the GIL."""
    import pypdfium2.raw

    declared = getattr(pypdfium2.raw, name)

    def plain(kind: Any) -> Any:
        return ctypes.c_void_p if hasattr(kind, "contents") else kind

    return ctypes.PYFUNCTYPE(plain(declared.restype), *map(plain, declared.argtypes))(address(declared))


def address(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def each(name: str, *arguments: Handles) -> list[Any]:
    return list(map(function(name), *arguments))


def filled(
    name: str, arguments: Sequence[Handles], shape: tuple[int, int], kind: type, apart: bool
) -> np.ndarray:
    """Call a function for each row of a new array, and let it fill that row.

    It gets one pointer to the row or, if `apart`, one pointer for each value.
    """
    values: np.ndarray = np.zeros(shape, kind)
    start = values.ctypes.data
    step = values.itemsize * shape[1]
    offsets = range(0, step, values.itemsize) if apart else [0]
    each(name, *arguments, *(range(start + offset, start + values.nbytes, step) for offset in offsets))
    return values


def by_index(handle: int, indices: Sequence[int]) -> tuple[Handles, Handles]:
    return repeat(handle), indices
