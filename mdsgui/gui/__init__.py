"""The window. No other package imports Qt."""

# Before Qt, whose import hook reads the source of every module that comes after it.
import mdsgui.briefs.export
import mdsgui.project.api
import mdsgui.training.trainer  # noqa: F401
