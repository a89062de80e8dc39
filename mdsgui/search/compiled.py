"""The search's inner loops, compiled. Importing this takes half a second, and a few more the first time."""

from numba import njit
from numba.extending import register_jitable

from mdsgui.search import kernels

# Counting references to arrays that nobody frees would take two thirds of the time.
_ALLOCATES_NOTHING = {"_nrt": False}

for _helper in (kernels.hold, kernels.jumped, kernels.offer):
    register_jitable(**_ALLOCATES_NOTHING)(_helper)

fill_table = njit(cache=True, nogil=True)(kernels.fill_table)
greedy = njit(cache=True, nogil=True, **_ALLOCATES_NOTHING)(kernels.greedy)  # type: ignore[call-overload]
deepen = njit(cache=True, nogil=True, **_ALLOCATES_NOTHING)(kernels.deepen)  # type: ignore[call-overload]
