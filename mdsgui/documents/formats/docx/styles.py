"""The properties that Word's named styles give to paragraphs and runs."""

from mdsgui.documents.formats.common.elements import Element, attribute, name_of

Properties = dict[str, str]

_OFF = ("0", "false", "off", "none", "")
_DEEPEST_CHAIN = 20  # styles are based on styles, and a damaged file may close the chain into a ring


def properties(element: Element | None) -> Properties:
    """Each child's value by its name. One that is only present is on."""
    found: Properties = {}
    for child in () if element is None else element:
        name = name_of(child)
        if name == "numPr":
            found |= properties(child)
        elif name == "rFonts":
            font = attribute(child, "ascii") or attribute(child, "hAnsi") or attribute(child, "asciiTheme")
            if font:
                found["font"] = font
        else:
            found[name] = attribute(child, "fill" if name == "shd" else "val") or "1"
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "") not in _OFF


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._known: dict[tuple[str, str], Properties] = {}

    def names(self, style: str) -> list[str]:
        """The style's name, and then the names of the styles that it is based on."""
        return [attribute(each.find("{*}name"), "val") for each in self._chain(style)] or [style]

    def properties(self, style: str, part: str) -> Properties:
        """`part` is "pPr" for the paragraph's, or "rPr" for the runs'."""
        if (style, part) not in self._known:
            inherited = (properties(each.find(f"{{*}}{part}")) for each in reversed(self._chain(style)))
            self._known[style, part] = {name: value for each in inherited for name, value in each.items()}
        return self._known[style, part]

    def _chain(self, style: str) -> list[Element]:
        chain: list[Element] = []
        while style in self._styles and len(chain) < _DEEPEST_CHAIN:
            chain.append(self._styles[style])
            style = attribute(chain[-1].find("{*}basedOn"), "val")
        return chain
