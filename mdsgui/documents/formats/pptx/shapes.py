"""The shapes that a slide shows, out of their groups, each with its text and its place."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zipfile import ZipFile

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.charts import add_chart
from mdsgui.documents.formats.common.elements import (
    MERGED_UP,
    Element,
    add_child,
    attribute,
    is_true,
    name_of,
    new_tree,
)
from mdsgui.documents.formats.common.markup import written_blocks
from mdsgui.documents.formats.common.office_zip import parse_part
from mdsgui.documents.formats.common.pictures import Picture, picture_at
from mdsgui.documents.formats.pptx.paragraphs import Point, add_paragraph, items_of, points_of

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")
_SHAPES = ("sp", "pic", "graphicFrame")


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    def shares_column(self, other: "Frame") -> bool:
        return _overlaps(self.left, self.width, other.left, other.width)

    def is_beside(self, other: "Frame") -> bool:
        return _overlaps(self.top, self.height, other.top, other.height) and not self.shares_column(other)

    def moved(self, inner: "Frame", outer: "Frame") -> "Frame":
        """Map a frame out of its group, which fills `inner` in its own coordinates and `outer` outside."""
        across = outer.width / inner.width if inner.width else 1
        down = outer.height / inner.height if inner.height else 1
        left = outer.left + (self.left - inner.left) * across
        return Frame(left, outer.top + (self.top - inner.top) * down, self.width * across, self.height * down)


def _overlaps(start: float, length: float, other_start: float, other_length: float) -> bool:
    """Whether two ranges share half of the shorter one. Boxes are drawn loosely, and often touch."""
    shared = min(start + length, other_start + other_length) - max(start, other_start)
    return shared >= min(length, other_length) / 2


class Shape(NamedTuple):
    frame: Frame
    blocks: Sequence[Block]
    points: Sequence[Point] = ()  # none for a table or a chart
    is_title: bool = False
    is_placeholder: bool = False


class ShapeReader:
    def __init__(
        self, package: ZipFile, slide: Any, size: tuple[int | None, int | None], kind: Kind = Kind.LIST_ITEM
    ) -> None:
        """`kind` is given to the text. As list items, points without a stop are not taken for headings."""
        self._package = package
        self._related = {
            key: (relation.reltype.rpartition("/")[2], relation.target_part.partname.membername)
            for key, relation in slide.part.rels.items()
            if not relation.is_external
        }
        self._size = size
        self._kind = kind
        # A placeholder takes its place from the slide's layout.
        self._inherited = {
            shape.element: Frame(shape.left or 0, shape.top or 0, shape.width or 0, shape.height or 0)
            for shape in slide.placeholders
        }
        self.shapes: list[Shape] = []
        self.pictures: list[Picture] = []
        self._enter(slide.element.cSld.spTree, [])

    def _enter(self, holder: Element, groups: list[Element]) -> None:
        for element in holder:
            name = name_of(element)
            is_hidden = is_true(element.find("*/{*}cNvPr"), "hidden")
            if is_hidden or name == "Fallback" or _role(element) in _FURNITURE:
                continue
            if name not in _SHAPES:
                self._enter(element, [element, *groups] if name == "grpSp" else groups)
                continue
            frame = self._inherited.get(element) or _frame(element)
            for group in groups:
                frame = frame.moved(_frame(group, "chOff", "chExt"), _frame(group))
            if not self._is_parked(frame):
                self._add(element, frame)

    def _is_parked(self, frame: Frame) -> bool:
        """Whether a shape lies wholly off the slide, where it is not shown."""
        width, height = self._size
        is_before = frame.top + frame.height < 0 or frame.left + frame.width < 0
        return bool(width and height and (is_before or frame.top >= height or frame.left >= width))

    def _add(self, element: Element, frame: Frame) -> None:
        for image in element.iter("{*}blip"):
            self.pictures += picture_at(image, self._related)
        tree = new_tree()
        points = list[Point]()
        if (table := element.find(".//{*}tbl")) is not None:
            _add_table(table, tree)
        elif (chart := element.find(".//{*}chart")) is not None:
            add_chart(self._part(attribute(chart, "id")), tree)
        else:
            diagram = element.find(".//{*}relIds")
            points += points_of(element if diagram is None else self._part(attribute(diagram, "dm")))
        if blocks := written_blocks(tree) or [item._replace(kind=self._kind) for item in items_of(points)]:
            self.shapes.append(
                Shape(frame, blocks, points, _role(element) in _TITLES, element in self._inherited)
            )

    def _part(self, relation: str) -> Element:
        return parse_part(self._package, self._related.get(relation, ("", ""))[1])


def _role(shape: Element) -> str:
    return attribute(shape.find("*/{*}nvPr/{*}ph"), "type")


def _frame(shape: Element, corner: str = "off", extent: str = "ext") -> Frame:
    def measure(part: str, name: str) -> float:
        found = (shape.find(f"{holder}{{*}}xfrm/{{*}}{part}") for holder in ("", "*/"))
        return float(next(filter(None, (attribute(each, name) for each in found)), 0))

    return Frame(measure(corner, "x"), measure(corner, "y"), measure(extent, "cx"), measure(extent, "cy"))


def _add_table(source: Element, into: Element) -> None:
    table = add_child(into, "table")
    for row in source.iter("{*}tr"):
        cells = add_child(table, "tr")
        for cell in row.iter("{*}tc"):
            if not is_true(cell, "hMerge"):
                holder = add_child(cells, "td")
                holder.set("colspan", cell.get("gridSpan", "1"))
                if is_true(cell, "vMerge"):
                    holder.set(MERGED_UP, "1")
                for paragraph in cell.iter("{*}p"):
                    add_paragraph(paragraph, holder, Kind.BODY)
