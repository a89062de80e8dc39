"""Notes are moved to follow the paragraph that cites them, so that they stand under its headings."""

from collections.abc import Sequence

from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import KIND, Element

_PARAGRAPHS = ("p", "li", "dd", "h1", "h2", "h3", "h4", "h5", "h6")


def place_notes(cited: Sequence[tuple[Element, Element]]) -> None:
    """`cited` has each mark and its note, in the order of the text. A table's notes follow the table."""
    for mark, note in reversed(cited):
        around = [mark, *mark.iterancestors()]
        holders = [
            each for each in reversed(around) if each.tag == "table" and each.get("role") != "presentation"
        ]
        holders += (each for each in around if each.tag in _PARAGRAPHS)
        if holders and note not in around:
            note.set(KIND, Kind.FOOTNOTE.name)
            holders[0].addnext(note)


def place_linked_notes(tree: Element) -> None:
    """In a web page, a note's mark is a link to it."""
    within_notes = f"ancestor-or-self::*[@{KIND}='{Kind.FOOTNOTE.name}']"
    notes = {
        each.get("id"): each
        for holder in tree.xpath(f"//*[@{KIND}='{Kind.FOOTNOTE.name}']")
        for each in holder.iter(*_PARAGRAPHS, "div", "aside")
        if each.get("id")
    }
    place_notes(
        [
            (link, notes[link.get("href")[1:]])
            for link in (tree.xpath("//a[starts-with(@href, '#')]") if notes else ())
            if link.get("href")[1:] in notes and not link.getparent().xpath(within_notes)
        ]
    )
