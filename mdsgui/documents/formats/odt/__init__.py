"""OpenDocument text, whose tree is HTML's under other names."""

from zipfile import ZipFile

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import KIND, LEVEL, LOOK, Element, attribute, drop, name_of
from mdsgui.documents.formats.common.equations import linear
from mdsgui.documents.formats.common.markup import set_style, tree_blocks
from mdsgui.documents.formats.common.notes import place_notes
from mdsgui.documents.formats.common.office_zip import LOCKED, open_package, parse_part, title_and_date
from mdsgui.documents.formats.common.runs import in_font
from mdsgui.documents.formats.odt.numbering import number_paragraphs
from mdsgui.support.errors import MdsguiError

NAME = "an OpenDocument text"
EXTENSIONS = (".odt",)
LIBRARIES = ("lxml",)

_TAGS = {
    "h": "p", "p": "p", "list-item": "li", "line-break": "br",
    "table": "table", "table-row": "tr", "table-cell": "td",
}  # fmt: skip
_UNSEEN = (
    "tracked-changes", "annotation", "note-citation", "binary-data", "forms", "ruby-text", "placeholder",
    "hidden-text", "covered-table-cell",
)  # fmt: skip
_KINDS = {"note-body": Kind.FOOTNOTE, "table-of-content": Kind.OTHER, "bibliography": Kind.REFERENCE}
_DEEPEST_CHAIN = 20  # styles are based on styles, and a damaged file may close the chain into a ring


def read(file: RawFile) -> Content:
    package = open_package(file)
    if parse_part(package, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise MdsguiError(LOCKED)
    content = parse_part(package, "content.xml")
    if (body := content.find("{*}body/{*}text")) is None:
        raise MdsguiError(f"damaged, or not really {NAME} (no text part)")
    style_parts = parse_part(package, "styles.xml"), content
    declared = [style for part in style_parts for style in part.iter("{*}style")]
    styles = {attribute(style, "name"): style for style in declared}
    drop(body.iter(*(f"{{*}}{name}" for name in _UNSEEN)))
    drop(each for each in body.iter("{*}title", "{*}desc") if "svg" in each.tag)  # a picture's description
    number_paragraphs(body, style_parts)
    # Notes and frames are anchored in mid-sentence, so they are moved out of their paragraphs.
    cited = []
    for anchored in list(body.iter("{*}note-body", "{*}text-box", "{*}custom-shape")):
        moved = anchored.makeelement(anchored.tag)
        moved.extend(anchored)
        body.append(moved)
        if name_of(anchored) == "note-body":
            cited.append((anchored, moved))
        anchored.tag = "span"
    for element in list(body.iter("{*}*")):
        _translate(element, styles, package)
    place_notes(cited)
    title, date = title_and_date(parse_part(package, "meta.xml"), "creation-date")
    return Content(tree_blocks(body), fallback_title=title, fallback_date=date)


def _translate(element: Element, styles: dict[str, Element], package: ZipFile) -> None:
    name = name_of(element)
    names, look = _style(attribute(element, "style-name"), styles)
    element.tag = "div" if name in _KINDS else _TAGS.get(name, "span")
    element.set(
        "colspan",
        attribute(element, "number-columns-spanned") or attribute(element, "number-columns-repeated"),
    )
    element.set("rowspan", attribute(element, "number-rows-spanned"))
    is_hidden = "none" in (look.get("display"), attribute(element, "display"))
    if is_hidden or look.get("text-line-through-style", "none") != "none":
        drop([element])
    elif name in ("s", "tab"):
        element.text = " "
    elif name == "object":
        formula = parse_part(package, f"{attribute(element, 'href').removeprefix('./')}/content.xml")
        element.text = linear(formula) if name_of(formula) == "math" else ""
    elif name in _KINDS:
        element.set(KIND, _KINDS[name].name)
    elif name == "h":
        element.set(KIND, Kind.HEADING.name)
        element.set(LEVEL, attribute(element, "outline-level") or "1")
    elif name in ("p", "span"):
        for style in reversed(names if name == "p" else []):
            set_style(element, style.replace("_20_", " "))
        element.text = in_font(element.text or "", look.get("font-name", "").rstrip("0123456789"))
        element.set(LOOK, f"{_rise(look.get('text-position', '0'))} {look.get('font-weight', '')}")


def _rise(position: str) -> str:
    if position.startswith(("sub", "-")):
        return "lowered"
    return "" if position.startswith("0") else "raised"


def _style(name: str, styles: dict[str, Element]) -> tuple[list[str], dict[str, str]]:
    """The names of a style and of those that it is based on, and the properties that they give to text."""
    names = [name]
    look: dict[str, str] = {}
    while (style := styles.get(names[-1])) is not None and len(names) < _DEEPEST_CHAIN:
        for own in style.iterfind("{*}text-properties"):
            look = {key.rpartition("}")[2]: value for key, value in own.items()} | look
        names.append(attribute(style, "parent-style-name"))
    return names, look
