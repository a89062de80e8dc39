"""PowerPoint: the slides that are shown, each followed by its notes."""

import io
from collections.abc import Iterator
from typing import Any

from mdsgui.documents.cleaning import visible
from mdsgui.documents.content import Block, Content, RawFile
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import (
    KIND,
    LEVEL,
    LOOK,
    Element,
    add_child,
    attribute,
    name_of,
    new_tree,
)
from mdsgui.documents.formats.common.equations import linear
from mdsgui.documents.formats.common.markup import written_blocks
from mdsgui.documents.formats.common.office_zip import open_package, parse_part, title_and_date
from mdsgui.documents.formats.common.runs import in_font

NAME = "a PowerPoint presentation"
EXTENSIONS = (".pptx", ".pptm")
LIBRARIES = ("python-pptx",)

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")


def read(file: RawFile) -> Content:
    import pptx

    package = open_package(file)
    blocks = list[Block]()
    deck = pptx.Presentation(io.BytesIO(file.data))
    for number, slide in enumerate(deck.slides, 1):
        if slide.element.get("show") in ("0", "false"):
            continue
        tree = new_tree()
        _convert(_in_reading_order(slide, deck.slide_width, deck.slide_height), tree)
        for relation in slide.part.rels.values():
            if relation.reltype.endswith("/diagramData"):
                _paragraphs(
                    parse_part(package, relation.target_part.partname.membername), tree, Kind.LIST_ITEM
                )
        blocks += _placed(tree, f"slide {number}")
        if slide.has_notes_slide:
            tree = new_tree()
            _convert(list(slide.notes_slide.element.cSld.spTree), tree, Kind.BODY)
            blocks += _placed(tree, f"slide {number}, notes")
    title, date = title_and_date(parse_part(package, "docProps/core.xml"), "created")
    return Content(blocks, fallback_title=title, fallback_date=date)


def _placed(tree: Element, place: str) -> Iterator[Block]:
    return (block._replace(places=[(0, place)]) for block in written_blocks(tree))


def _in_reading_order(slide: Any, width: int | None, height: int | None) -> list[Element]:
    """The title, and then the rest from the top. What is parked beside the slide is not shown."""
    corners = {}
    parked = set()
    for shape in slide.shapes:
        top, left = shape.top or 0, shape.left or 0
        corners[shape.element] = top, left
        is_before = top + (shape.height or 0) < 0 or left + (shape.width or 0) < 0
        if is_before or (width and height and (top >= height or left >= width)):
            parked.add(shape.element)
    shown = [element for element in slide.element.cSld.spTree if element not in parked]
    return sorted(shown, key=lambda element: (_role(element) not in _TITLES, corners.get(element, (0, 0))))


def _role(shape: Element) -> str:
    return attribute(shape.find("*/{*}nvPr/{*}ph"), "type")


def _convert(shapes: list[Element], tree: Element, kind: Kind = Kind.LIST_ITEM) -> None:
    """A slide's points seldom end in a stop, so as list items they are not taken for headings."""
    for shape in shapes:
        name = name_of(shape)
        role = _role(shape)
        if (
            role in _FURNITURE
            or name == "Fallback"
            or attribute(shape.find("*/{*}cNvPr"), "hidden") in ("1", "true")
        ):
            continue
        if name == "sp":
            _paragraphs(shape, tree, Kind.HEADING if role in _TITLES else kind)
        elif name == "tbl":
            table = add_child(tree, "table")
            for row in shape.iter("{*}tr"):
                cells = add_child(table, "tr")
                for cell in row.iter("{*}tc"):
                    if not cell.get("hMerge"):
                        holder = add_child(cells, "td")
                        holder.set("colspan", cell.get("gridSpan", "1"))
                        _paragraphs(cell, holder, Kind.BODY)
        else:
            _convert(list(shape), tree, kind)


def _paragraphs(shape: Element, into: Element, kind: Kind) -> None:
    for source in shape.iter("{*}p"):
        paragraph = add_child(into, "p")
        paragraph.set(KIND, kind.name)
        paragraph.set(LEVEL, str(int(attribute(source.find("{*}pPr"), "lvl") or 0) + 1))
        for run in source:
            look = run.find("{*}rPr")
            if name_of(run) == "br":
                add_child(paragraph, "span", " ")
            elif (equation := run.find(".//{*}oMath")) is not None:
                add_child(paragraph, "span", linear(equation))
            elif attribute(look, "strike") in ("", "noStrike"):
                font = attribute(run.find("{*}rPr/{*}latin"), "typeface")
                text = in_font(run.findtext("{*}t") or "", font)
                if symbols := attribute(run.find("{*}rPr/{*}sym"), "typeface"):
                    text = in_font(text, symbols, private_only=True)
                rise = float(attribute(look, "baseline").rstrip("%") or 0)
                span = add_child(paragraph, "span", visible(text))
                if rise:
                    span.set(LOOK, "raised" if rise > 0 else "lowered")
