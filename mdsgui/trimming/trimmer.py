"""Sentences to their trimmed variants: rules apply one after another, and each stage is a candidate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mdsgui.language.parser import parse
from mdsgui.support.progress import SILENT, Progress
from mdsgui.trimming import full, safe
from mdsgui.trimming.draft import MIN_WORDS, Draft
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.variant import Trim, Variant

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Each variant is one more candidate to score and search.
MAX_VARIANTS = {Trim.SAFE: 6, Trim.FULL: 10}
_RULES = {Trim.SAFE: safe.RULES, Trim.FULL: safe.RULES + full.RULES}
# Anything longer is usually a list or several sentences, and its parse is not to be trusted.
_MAX_WORDS = 80
_MAX_CHARACTERS = 800


def trim_sentences(texts: Sequence[str], level: Trim, progress: Progress = SILENT) -> list[list[Variant]]:
    """For each text, its trimmed variants in stage order. Only texts that a rule might trim are parsed."""
    if level is Trim.NONE:
        return [[] for _ in texts]
    distinct = dict.fromkeys(texts)
    stages = {}
    rules = {text: found for text in distinct if (found := _promising_rules(text, level, progress))}
    docs = parse(list(rules), progress)
    for text, doc in zip(rules, docs, strict=True):
        progress.check()
        stages[text] = _spread(_stages(text, doc, rules[text]), MAX_VARIANTS[level])
    return [list(stages.get(text, [])) for text in texts]


def _promising_rules(text: str, level: Trim, progress: Progress) -> list[Rule]:
    progress.check()
    if len(text) > _MAX_CHARACTERS or not MIN_WORDS < len(text.split()) <= _MAX_WORDS:
        return []
    return [rule for rule in _RULES[level] if rule.might_apply(text)]


def _stages(text: str, doc: Doc, rules: list[Rule]) -> list[Variant]:
    draft = Draft(text, doc)
    return [
        stage for rule in rules for span in rule.find(text, doc) if (stage := draft.remove(span, rule.label))
    ]


def _spread(stages: list[Variant], most: int) -> list[Variant]:
    """At most so many stages, evenly spaced, always with the first and the last."""
    if len(stages) <= most:
        return stages
    return [stages[number * (len(stages) - 1) // (most - 1)] for number in range(most)]
