"""The rules of `safe`, whose results an analyst could sign. Those that remove least content come first."""

from mdsgui.trimming.safe import asides, fillers, times

RULES = fillers.RULES + times.RULES + asides.RULES
