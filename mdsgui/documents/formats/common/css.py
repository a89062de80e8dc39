"""What a page's styles do to its words: hide, strike, raise or embolden them.

Only a few properties matter, and finding them here is twenty times as quick as parsing with tinycss2.
"""

import re
from collections import defaultdict

from mdsgui.documents.formats.common.elements import LOOK, Element, drop
from mdsgui.documents.formats.common.runs import in_font

Style = dict[str, str]

_PROPERTY = re.compile(
    r"(?i)(?<![\w-])(display|visibility|opacity|clip|left|top|bottom|position|max-height|overflow|vertical-align"
    r"|font-(?:size|weight|family)|text-decoration(?:-line)?|mso-list)\s*:\s*([^;!]*)"
)
_ASIDE = re.compile(
    r"""(?s)/\*.*?(?:\*/|$)|<!--|-->|("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|url\([^()"']*+\))"""
)
_ZERO = re.compile(r"0(?:\.0+)?[a-z%]*")
_RISES = {"super": "raised", "sub": "lowered"}
_LONGEST_MARK = 8  # characters; longer text that is nudged upwards is only being aligned


def apply_styles(tree: Element, linked: str) -> None:
    rules = _simple_rules(linked + "".join(sheet.text or "" for sheet in tree.iter("style")))
    unseen = []
    for element in tree.xpath("//body//*[@style or @class or @id or @face or @hidden]"):
        classes = element.get("class", "").split()
        selectors = [f"{tag}.{name}" for tag in ("", element.tag) for name in classes]
        style: Style = {"font-family": element.get("face", "")}
        if element.get("hidden") not in (None, "until-found"):
            style["display"] = "none"
        for selector in (*selectors, f"#{element.get('id')}"):
            style |= rules.get(selector, {})
        style |= _declarations(element.get("style", ""))
        # An element that holds the whole page is kept, since a script reveals a page that starts out hidden.
        if _is_unseen(style, element) and not element.xpath(".//h1 | .//main | self::main | self::article"):
            unseen.append(element)
        else:
            _restyle(element, style)
    drop(unseen)


def _declarations(text: str) -> Style:
    return {name.lower(): value.strip().lower() for name, value in _PROPERTY.findall(text)}


def _without_asides(sheet: str) -> str:
    """Remove comments. Strings may name fonts, so they only lose the marks that look like syntax."""
    return _ASIDE.sub(lambda found: re.sub("[{};:]", "", found[1] or ""), sheet)


def _simple_rules(sheet: str) -> dict[str, Style]:
    """The top-level rules for a single class or id. What another rule may show is not taken as hidden."""
    rules = defaultdict[str, Style](dict)
    shown = set[str]()
    depth = 0
    heading = ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|$)", _without_asides(sheet)):
        if brace == "{":
            depth += 1
            heading = text.rpartition(";")[2]
            continue
        style = _declarations(text)
        for selector in map(str.strip, heading.split(",") if style else ()):
            if depth == 1 and re.fullmatch(r"\w*\.[\w-]+|#[\w-]+", selector):
                rules[selector] |= style
            elif style.get("display", "none") != "none" or style.get("visibility") == "visible":
                shown.update(re.findall(r"[.#][\w-]+", selector))
        depth = max(0, depth - 1)
    for selector, style in rules.items():
        if re.sub(r"^\w+", "", selector) in shown:
            style.pop("display", None)
            style.pop("visibility", None)
    return rules


def _is_unseen(style: Style, element: Element) -> bool:
    def is_zero(name: str) -> bool:
        return bool(_ZERO.fullmatch(style.get(name, "")))

    # Wrappers are spared: their children may set their own font size, and a transparent one fades in.
    is_blanked = not len(element) and (is_zero("font-size") or is_zero("opacity"))
    is_off_screen = re.match(r"-\d{4}", style.get("left", "")) or re.match(
        r"rect\([01]\D", style.get("clip", "")
    )
    return bool(
        style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", "")
        or (is_zero("max-height") and style.get("overflow") == "hidden")
        or is_blanked
        or is_off_screen
    )


def _restyle(element: Element, style: Style) -> None:
    looks = [_RISES.get(style.get("vertical-align", ""), "")]
    is_nudged = style.get("position") == "relative" and bool(
        style.get("top", "").startswith("-") or re.match(r"[\d.]*[1-9]", style.get("bottom", ""))
    )
    is_lifted = is_nudged or re.match(r"top|text-top|[\d.]*[1-9]", style.get("vertical-align", ""))
    if is_lifted and element.tag in ("span", "font", "a") and len(element.text_content()) <= _LONGEST_MARK:
        looks.append("raised")
    if weight := style.get("font-weight"):
        looks.append("bold" if re.match("bold|[6-9]00", weight) else "plain")
    if any(looks):
        element.set(LOOK, " ".join(looks))
    if style.get("display") == "block" and element.tag in ("span", "a"):
        element.tag = "div"
    font = style["font-family"].partition(",")[0]
    if style.get("mso-list") == "ignore" and not re.search(r"\w[.)]|\d", element.text_content()):
        drop([element])  # Word's bullets are letters in other fonts
        element.text = "• "
    elif in_font("m", font) != "m":
        for part in element.iter():
            part.text = in_font(part.text or "", font)
