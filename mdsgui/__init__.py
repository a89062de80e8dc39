"""Cited, explained, extractive summaries of a folder of documents."""

from typing import TYPE_CHECKING, Any

from mdsgui.support.errors import MdsguiError

if TYPE_CHECKING:
    from mdsgui.summary.api import summarize
    from mdsgui.summary.result import Summary

__all__ = ["MdsguiError", "Summary", "summarize"]


def __getattr__(name: str) -> Any:
    # On demand, so that `--help` and worker processes do not pay for the whole pipeline.
    if name not in __all__:
        raise AttributeError(f"module 'mdsgui' has no attribute {name!r}")
    from mdsgui.summary import api

    return getattr(api, name)
