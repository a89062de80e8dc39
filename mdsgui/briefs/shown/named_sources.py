"""The sources that a summary's JSON names, read from the fields that hold them."""

from collections.abc import Mapping
from typing import Any


def sources_in_sentence(sentence: Mapping[str, Any]) -> set[str]:
    """The quote's own source, and each one that agrees with it, disputes it or is another edition of it."""
    change = sentence["change"] or {}
    quotes = [
        sentence,
        *sentence["disputes"],
        *sentence["history"],
        sentence["other_version"],
        change.get("old"),
        change.get("new"),
    ]
    return {*sentence["also_in"], *(each["source"] for each in quotes if each)}


def sources_in_summary(summary: Mapping[str, Any]) -> set[str]:
    """The sources in its sentences and its lists. Skipped files gave no words, so they do not count."""
    pairs = [*summary.get("copies", {}).items(), *summary.get("versions", {}).items()]
    return set().union(
        summary.get("unanswered", ()),
        summary.get("not_english", ()),
        *pairs,
        *map(sources_in_sentence, summary["sentences"]),
    )
