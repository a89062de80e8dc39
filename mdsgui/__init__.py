"""Cited, explained, extractive summaries of a folder of documents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mdsgui.support.errors import MdsguiError

if TYPE_CHECKING:
    from mdsgui.briefs.api import changes, overview, summarize
    from mdsgui.briefs.brief import Brief
    from mdsgui.briefs.changes import Changes
    from mdsgui.briefs.grid.result import Grid
    from mdsgui.briefs.overview.result import Overview
    from mdsgui.project.api import brief, grid
    from mdsgui.summary.result import Summary

__all__ = [
    "Brief",
    "Changes",
    "Grid",
    "MdsguiError",
    "Overview",
    "Summary",
    "brief",
    "changes",
    "grid",
    "overview",
    "summarize",
]


def __getattr__(name: str) -> Any:
    # On demand, so that `--help` and worker processes do not pay for the whole pipeline.
    if name not in __all__:
        raise AttributeError(f"module 'mdsgui' has no attribute {name!r}")
    takes_a_project = name in ("brief", "grid")
    return getattr(import_module("mdsgui.project.api" if takes_a_project else "mdsgui.briefs.api"), name)
