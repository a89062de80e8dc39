"""The rules of `safe`, whose results an analyst could sign. Those that remove least content come first."""

from mdsgui.trimming.safe import asides, endings, fillers, times

RULES = fillers.RULES + times.RULES + asides.RULES + endings.RULES
