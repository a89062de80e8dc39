"""The way up from each earlier version of a project's file."""

from collections.abc import Callable
from typing import Any

from mdsgui.documents.table import CELL_GAP
from mdsgui.language.words import count_words
from mdsgui.summary.options import DEFAULT_WORDS, MOST_WORDS
from mdsgui.summary.settings import by_part
from mdsgui.support.stored import Fields, at_version_1

# A row's heads, group and unit count too, and only its document knows them.
_WORDS_A_HEAD = 5
_WORDS_OF_GROUP_AND_UNIT = 12


def from_version_1(fields: Fields) -> Fields:
    settings = {**fields["settings"], "model": at_version_1(fields["settings"]["model"])}
    return {**fields, "settings": by_part(settings), "baseline": at_version_1(fields["baseline"])}


def from_version_2(fields: Fields) -> Fields:
    others = dict(fields)
    section = dict(others.pop("settings"))
    return {**others, "method": section.pop("method"), "sections": [section]}


def from_version_3(fields: Fields) -> Fields:
    named = with_each_known(fields, lambda names: {"names": names})
    pinned = _with_each(
        named, lambda scoped: {**scoped, "section": _with_rows_pinned(scoped.get("section", {}))}
    )
    return {**pinned, "seen": {"names": fields.get("seen", ())}}


def with_defaults(fields: Fields) -> Fields:
    """The migration from a version that lacks only fields that have defaults."""
    return fields


def with_each_known(fields: Fields, change: Callable[[Any], object]) -> Fields:
    def changed(scoped: Fields) -> Fields:
        scope = scoped.get("scope", {})
        return {**scoped, "scope": {**scope, "known": change(scope["known"])}} if "known" in scope else scoped

    return _with_each(fields, changed)


def _with_each(fields: Fields, change: Callable[[Fields], Fields]) -> Fields:
    return {**fields, "sections": list(map(change, fields["sections"]))} if "sections" in fields else fields


def _with_rows_pinned(section: Fields) -> Fields:
    """Version 3 kept added rows among the notes, where they took none of the words."""
    insertions = section.get("insertions", ())
    rows = [each for each in insertions if "row" in each]
    if not rows:
        return section
    edits = list(section.get("edits", ()))
    arrangement = list(section.get("arrangement", ()))
    words = section.get("words", DEFAULT_WORDS)
    for added in rows:
        key = {**added["row"], "row": {"start": added["start"]}}
        after = added.get("after")
        edits.append({"sentence": key, "pinned": True})
        if after and after not in arrangement:
            arrangement.append(after)
        place = arrangement.index(after) + 1 if after else 0
        while place < len(arrangement) and "row" in arrangement[place]:
            place += 1
        arrangement.insert(place, key)
        heads = _WORDS_A_HEAD * key["text"].count(CELL_GAP)
        words += count_words(key["text"]) + heads + _WORDS_OF_GROUP_AND_UNIT
    return {
        **section,
        "words": min(words, MOST_WORDS),
        "edits": edits,
        "arrangement": arrangement,
        "insertions": [each for each in insertions if "row" not in each],
    }
