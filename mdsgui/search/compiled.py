"""The search's inner loops, compiled. Importing this takes half a second, and a few more the first time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import config, njit
from numba.extending import register_jitable

from mdsgui.search import kernels
from mdsgui.support.locations import cache_folder, private_folder

# Counting references to arrays that nobody frees would take two thirds of the time.
_ALLOCATES_NOTHING = {"_nrt": False}


def _compile(kernel: Callable[..., Any], **options: Any) -> Any:
    """Cached where numba chooses, else in our cache folder, else compiled afresh by each process."""
    with suppress(RuntimeError):  # how numba says that it can write nowhere
        return njit(cache=True, nogil=True, **options)(kernel)
    settings = vars(config)
    usual_folder = settings["CACHE_DIR"]
    try:
        settings["CACHE_DIR"] = str(private_folder(cache_folder()) / "compiled")
        return njit(cache=True, nogil=True, **options)(kernel)
    except (OSError, RuntimeError):
        return njit(nogil=True, **options)(kernel)
    finally:
        settings["CACHE_DIR"] = usual_folder  # the calling program may use numba too


for _helper in (kernels.hold, kernels.jumped, kernels.worst_kept, kernels.offer, kernels.cutoff_above):
    register_jitable(**_ALLOCATES_NOTHING)(_helper)
# These run at every node, and inlining them saves about a quarter of the time.
for _step in (kernels.is_live, kernels.table_bound, kernels.word_price, kernels.price_bound, kernels.descend):
    register_jitable(forceinline=True, **_ALLOCATES_NOTHING)(_step)

fill_table = _compile(kernels.fill_table)
greedy = _compile(kernels.greedy, **_ALLOCATES_NOTHING)
deepen = _compile(kernels.deepen, **_ALLOCATES_NOTHING)
