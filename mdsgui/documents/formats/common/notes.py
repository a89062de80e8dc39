"""Notes are moved to follow the paragraph that cites them, so that they stand under its headings."""

import re
from collections.abc import Sequence

from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import KIND, Element, drop

_PARAGRAPHS = ("p", "li", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
_MARK_CLASS = re.compile(r"(?i)\b(?:sup|fn|footnote|noteref)\b")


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
    """Move a web page's notes, each of which is cited by a link to it."""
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


def drop_marks_after_figures(tree: Element) -> None:
    """Remove note marks that follow a digit, where they would pass for a power or another digit."""
    opening = "//p/sup[not(preceding-sibling::node()[normalize-space()])]"
    known = {each.text_content().strip() for each in tree.xpath(opening)}
    marks = []
    for each in tree.xpath(
        "//body//*[self::sup or self::a or self::span][string-length(normalize-space()) <= 3]"
    ):
        text = each.text_content().strip()
        if not text.isdecimal():
            continue
        is_linked = bool(each.xpath("descendant-or-self::a[starts-with(@href, '#')]"))
        is_noted = each.tag == "sup" and text in known
        is_mark = is_linked or is_noted or _MARK_CLASS.search(each.get("class", ""))
        if is_mark and _follows_a_figure(each):
            marks.append(each)
    drop(marks)


def _follows_a_figure(element: Element) -> bool:
    for each in (element, *element.iterancestors()):
        previous = each.getprevious()
        before = each.getparent().text if previous is None else previous.tail or previous.text_content()
        if before or each.getparent().tag in (*_PARAGRAPHS, "td", "div", "body"):
            return (before or "")[-1:].isdigit()
    return False
