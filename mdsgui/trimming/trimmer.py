"""Sentences to their trimmed variants."""

import re
from collections.abc import Sequence

from mdsgui.language.parser import parse
from mdsgui.support.progress import SILENT, Progress
from mdsgui.trimming.variant import Cut, Trim, Variant

_OPENER = re.compile(r"(However|Meanwhile|Moreover), ")


def trim_sentences(texts: Sequence[str], level: Trim, progress: Progress = SILENT) -> list[list[Variant]]:
    """For each text, its trimmed variants in stage order."""
    variants: list[list[Variant]] = [[] for _ in texts]
    if level == Trim.NONE:
        return variants
    wanted = [number for number, text in enumerate(texts) if _OPENER.match(text)]
    for number, doc in zip(wanted, parse([texts[number] for number in wanted], progress), strict=True):
        if len(doc) > 6:
            rest, rule = doc[2:].text, "opening connective"
            variants[number].append(Variant(rest[0].upper() + rest[1:], (Cut(0, doc[2].idx, rule),), 1, rule))
    return variants
