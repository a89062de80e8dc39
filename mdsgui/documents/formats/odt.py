"""OpenDocument text, whose tree is HTML's under other names."""

from mdsgui.documents.content import Content
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.markup import KIND_ATTRIBUTE, Element, drop, kind_of_style, tree_blocks
from mdsgui.documents.formats.common.office_zip import LOCKED, open_package, parse_part, title_and_date
from mdsgui.support.errors import MdsguiError

NAME = "an OpenDocument text"
EXTENSIONS = (".odt",)
LIBRARIES = ("lxml",)

_TAGS = {
    "h": "h1", "p": "p", "list-item": "li", "line-break": "br",
    "table": "table", "table-row": "tr", "table-cell": "td",
}  # fmt: skip
_UNSEEN = ("tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data", "forms")
_KINDS = {"note-body": Kind.FOOTNOTE, "table-of-content": Kind.OTHER, "bibliography": Kind.REFERENCE}


def read(data: bytes) -> Content:
    package = open_package(data)
    if parse_part(package, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise MdsguiError(LOCKED)
    content = parse_part(package, "content.xml")
    if (body := content.find("{*}body/{*}text")) is None:
        raise MdsguiError(f"damaged, or not really {NAME} (no text part)")
    styles = {_attribute(style, "name"): style for style in content.iterfind(".//{*}style")}
    drop(body.iter(*(f"{{*}}{name}" for name in _UNSEEN)))
    # Notes and frames are anchored in mid-sentence.
    body.extend(list(body.iter("{*}note-body", "{*}text-box")))
    for element in body.iter("{*}*"):
        _translate(element, styles)
    title, date = title_and_date(parse_part(package, "meta.xml"), "creation-date")
    return Content(tree_blocks(body), fallback_title=title, fallback_date=date)


def _translate(element: Element, styles: dict[str, Element]) -> None:
    name = element.tag.rpartition("}")[2]
    style = _attribute(element, "style-name")
    element.tag = "div" if name in _KINDS else _TAGS.get(name, "span")
    position = ""
    if (automatic := styles.get(style)) is not None:
        style = _attribute(automatic, "parent-style-name")
        position = "".join(_attribute(properties, "text-position") for properties in automatic)
    if name in ("s", "tab"):
        element.text = " "
    elif name == "span" and position and not position.startswith("0"):
        element.tag = "sub" if position.startswith(("sub", "-")) else "sup"
    elif kind := _KINDS.get(name) or (name == "p" and kind_of_style(style.replace("_20_", " "))):
        element.set(KIND_ATTRIBUTE, kind.name)


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
