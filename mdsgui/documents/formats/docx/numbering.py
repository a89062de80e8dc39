"""The numbers that Word shows before paragraphs, counted as ECMA-376 section 17.9 and Word itself do."""

import re
from collections import defaultdict

from mdsgui.documents.formats.common.elements import Element, attribute
from mdsgui.documents.formats.docx.styles import Properties, Styles, is_on, properties
from mdsgui.documents.structure.numerals import numeral

_LEVELS = range(9)
_STYLES = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    """Lists that share an abstract definition share its counts."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for each in root.iterfind("{*}num")}
        self._definitions = {
            attribute(each, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")
        }
        self._known: dict[str, tuple[str, list[Properties]]] = {}
        self._counts = defaultdict[str, dict[int, int]](dict)
        self._begun = set[tuple[str, int]]()

    def count(self, direct: Properties) -> str:
        """Count the next paragraph, given its direct properties, and return its number. A bullet has none."""
        style = direct.get("pStyle", "")
        own = self._styles.properties(style, "pPr") | direct
        if (list_id := own.get("numId", "0")) == "0" or list_id not in self._lists:
            return ""
        if list_id not in self._known:
            self._known[list_id] = self._resolve(list_id)
        definition, levels = self._known[list_id]
        linked = (at for at in _LEVELS if "ilvl" not in direct and levels[at].get("pStyle") == style)
        depth = next(linked, _integer(own, "ilvl", 0))
        if depth not in _LEVELS:
            return ""
        counts = self._counts[definition]
        if "startOverride" in levels[depth] and (list_id, depth) not in self._begun:
            counts.pop(depth, None)
        for at in range(depth + 1):
            if at not in counts:  # a level that was skipped counts as begun
                counts[at] = _integer(levels[at], "startOverride", _integer(levels[at], "start", 0))
            elif at == depth:
                counts[at] += 1
        self._begun.add((list_id, depth))
        for deeper in _LEVELS[depth + 1 :]:
            if depth < _integer(levels[deeper], "lvlRestart", deeper):
                counts.pop(deeper, None)
        return _shown(levels, depth, counts)

    def _resolve(self, list_id: str) -> tuple[str, list[Properties]]:
        name, definition = self._definition(list_id)
        if definition is not None and (link := attribute(definition.find("{*}numStyleLink"), "val")):
            name, definition = self._definition(self._styles.properties(link, "pPr").get("numId", ""))
        levels = {
            attribute(level, "ilvl"): _level(level)
            for level in (() if definition is None else definition.iterfind("{*}lvl"))
        }
        for override in self._lists[list_id].iterfind("{*}lvlOverride"):
            depth = attribute(override, "ilvl")
            levels[depth] = levels.get(depth, {}) | _level(override.find("{*}lvl")) | properties(override)
        return name, [levels.get(str(depth), {}) for depth in _LEVELS]

    def _definition(self, list_id: str) -> tuple[str, Element | None]:
        name = properties(self._lists.get(list_id)).get("abstractNumId", "")
        return name, self._definitions.get(name)


def _level(element: Element | None) -> Properties:
    text = None if element is None else element.find("{*}lvlText")
    return properties(element) | ({} if text is None else {"lvlText": attribute(text, "val")})


def _integer(found: Properties, name: str, default: int) -> int:
    return int(found[name]) if re.fullmatch(r"\d{1,9}", found.get(name, "")) else default


def _shown(levels: list[Properties], depth: int, counts: dict[int, int]) -> str:
    own = levels[depth]
    is_legal = is_on(own, "isLgl")  # "Article IV" is followed by "4.1"

    def part(found: re.Match[str]) -> str:
        at = int(found[1]) - 1
        name = levels[at].get("numFmt", "")
        if at > depth or name in ("none", "bullet"):
            return ""
        return numeral(counts[at], "1" if is_legal and name != "decimalZero" else _STYLES.get(name, "1"))

    text = own.get("lvlText", "")
    is_counted = own.get("numFmt") != "bullet" and "%" in text
    return " ".join(re.sub(r"%([1-9])", part, text).split()) if is_counted else ""
