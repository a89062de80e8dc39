"""The automatic numbers of an OpenDocument text's lists and headings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mdsgui.documents.formats.common.elements import NUMBER, Element, attribute, name_of
from mdsgui.documents.structure.numerals import numeral

Counts = dict[int, int]  # by level, of which 1 is the outermost
Levels = Mapping[int, Element]


def number_paragraphs(body: Element, style_parts: Sequence[Element]) -> None:
    styles = {
        "" if name_of(style) == "outline-style" else attribute(style, "name"): {
            _integer(level, "level", 1): level for level in style
        }
        for part in style_parts
        for style in part.iter("{*}list-style", "{*}outline-style")
    }
    by_style = defaultdict[str, Counts](dict)
    by_id: dict[str, Counts] = {}
    for element in body.iter("{*}list", "{*}h"):
        if next(element.iterancestors("{*}list"), None) is not None:
            continue
        if name_of(element) == "h":
            if attribute(element, "is-list-header") != "true":
                level = _integer(element, "outline-level", 1)
                element.set(NUMBER, _next_number(element, level, styles.get("", {}), by_style[""]))
        elif style := attribute(element, "style-name"):
            earlier = by_style[style] if attribute(element, "continue-numbering") == "true" else {}
            counts = by_id.get(attribute(element, "continue-list") or "none", earlier)
            by_style[style] = by_id[attribute(element, "id")] = counts
            _number_list(element, 1, styles.get(style, {}), counts)


def _number_list(element: Element, level: int, levels: Levels, counts: Counts) -> None:
    """Number a list's items. An item that opens with an inner list only holds it, and is not counted."""
    for item in element.iterfind("{*}list-item"):
        first = next(item.iterchildren("{*}p", "{*}h", "{*}list"), None)
        if first is not None and name_of(first) != "list":
            first.set(NUMBER, _next_number(item, level, levels, counts))
        for inner in item.iterfind("{*}list"):
            _number_list(inner, level + 1, levels, counts)


def _next_number(item: Element, level: int, levels: Levels, counts: Counts) -> str:
    own = levels.get(level)
    following = counts[level] + 1 if level in counts else _integer(own, "start-value", 1)
    counts[level] = _integer(item, "start-value", following)
    for deeper in [each for each in counts if each > level]:
        del counts[deeper]
    if not attribute(own, "num-format"):
        return ""
    parts = (
        numeral(counts.setdefault(at, _integer(levels[at], "start-value", 1)), style[0])
        for at in sorted(levels)
        if level - _integer(own, "display-levels", 1) < at <= level
        and (style := attribute(levels[at], "num-format"))
    )
    return f"{attribute(own, 'num-prefix')}{'.'.join(parts)}{attribute(own, 'num-suffix')}".strip()


def _integer(element: Element | None, name: str, default: int) -> int:
    value = attribute(element, name)
    return int(value) if value.isdecimal() else default
