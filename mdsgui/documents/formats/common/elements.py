"""Small helpers for lxml's trees, whatever their namespaces."""

from collections.abc import Iterable
from typing import Any

Element = Any  # an lxml element; lxml is imported late

KIND = "data-kind"  # a reader sets it to a Kind's name where the format says more than a tag can
LEVEL = "data-level"
NUMBER = "data-number"  # the automatic number that is shown before a paragraph
LOOK = "data-look"  # any of the words "bold", "plain", "raised" and "lowered"
MERGED_UP = "data-merged-up"  # on a cell that is only the lower part of the one above it


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def is_true(element: Element | None, name: str) -> bool:
    """Whether an attribute is true, in either of XML's spellings."""
    return attribute(element, name) in ("1", "true")


def drop(elements: Iterable[Element]) -> None:
    """Empty the elements, but keep the text that follows each."""
    for element in list(elements):
        element.clear(keep_tail=True)


def new_tree() -> Element:
    from lxml import etree

    return etree.Element("div")


def add_child(parent: Element, tag: str, text: str | None = None) -> Element:
    child = parent.makeelement(tag)
    child.text = text
    parent.append(child)
    return child
