"""The text of a shape or a cell on a slide."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.cleaning import visible
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import (
    KIND,
    LOOK,
    Element,
    add_child,
    attribute,
    is_true,
    name_of,
    new_tree,
)
from mdsgui.documents.formats.common.equations import linear
from mdsgui.documents.formats.common.markup import written_blocks
from mdsgui.documents.formats.common.runs import in_font
from mdsgui.documents.structure.punctuation import BULLET

_BULLETS = {"buChar", "buAutoNum", "buBlip"}


class Point(NamedTuple):
    """A paragraph, with what its own markup says of its look."""

    text: str
    indent: int
    is_bold: bool
    size: int  # in hundredths of a point, or 0 where it is inherited
    is_unbulleted: bool

    def stands_out_from(self, other: "Point") -> bool:
        return (
            self.is_bold > other.is_bold
            or self.size > other.size > 0
            or self.is_unbulleted > other.is_unbulleted
        )


def points_of(shape: Element) -> Iterator[Point]:
    inherits_bullets = shape.find("*/{*}nvPr/{*}ph") is not None
    for source in shape.iter("{*}p"):
        marks = {name_of(each) for each in source.iterfind("{*}pPr/*")}
        has_bullet = "buNone" not in marks if inherits_bullets else bool(marks & _BULLETS)
        tree = new_tree()
        add_paragraph(source, tree, Kind.LIST_ITEM)
        looks = [
            run.find("{*}rPr") for run in source.iterfind("{*}r") if (run.findtext("{*}t") or "").strip()
        ]
        looks = [source.find("{*}pPr/{*}defRPr") if look is None else look for look in looks]
        for block in written_blocks(tree):
            yield Point(
                block.text,
                indent=int(attribute(source.find("{*}pPr"), "lvl") or 0),
                is_bold=bool(looks) and all(is_true(look, "b") for look in looks),
                size=min((int(attribute(look, "sz") or 0) for look in looks), default=0),
                is_unbulleted=not has_bullet and not BULLET.match(block.text),
            )


def items_of(points: Sequence[Point]) -> Iterator[Block]:
    """Points as list items. Levels count from the first, so none hangs on a point of another shape."""
    above: list[tuple[int, bool, bool]] = []
    for point, after in zip(points, [*points[1:], None], strict=False):
        introduces = point.text.endswith(":") and after is not None and after.indent == point.indent
        depth = point.indent, not point.is_unbulleted, not introduces
        above = [*(outer for outer in above if outer < depth), depth]
        yield Block(point.text, Kind.LIST_ITEM, len(above))


def add_paragraph(source: Element, into: Element, kind: Kind) -> None:
    paragraph = add_child(into, "p")
    paragraph.set(KIND, kind.name)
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
