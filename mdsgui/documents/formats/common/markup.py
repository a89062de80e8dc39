"""A tree of HTML-like elements to blocks, for Word, OpenDocument, Markdown, web pages and mail."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.punctuation import ends_sentence

Element = Any  # lxml's, which is imported late

KIND_ATTRIBUTE = "data-kind"  # a reader sets it to a Kind's name where the format says more than a tag can
_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "dt", "summary"), Kind.HEADING),
    **dict.fromkeys(("figcaption", "caption"), Kind.CAPTION),
    "li": Kind.LIST_ITEM,
    "address": Kind.BYLINE,
}
_BLOCK_TAGS = _KINDS.keys() | word_set(
    "p div section article main header footer aside blockquote center ul ol dl dd figure form hr pre "
    "table tr td th details"
)
# Not "head": where a page leaves out its <body> tag, the parser puts the article there.
_UNSEEN_TAGS = word_set("title script style template svg math del button select iframe rt")
_NOTE_MARK = re.compile(r"\[\w+\]|[*†‡]+|\d+(?:[,–-] ?\d+)*")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_POWER_BASE = re.compile(r"(?:\b10|\b(?:[kcm]?m|ft|s|[b-z])|\b\d)$")
_LOOK_BACK = 6  # characters, which hold any such base and what stands before it
_LAYOUT_WORDS = 60  # a cell with more is a paragraph, not a datum
_OWN_ROWS = "tr | */tr"
_STYLES = {
    Kind.HEADING: r"(?:sub)?title|heading.*",
    Kind.CAPTION: r".*caption|illustration|figure|table",
    Kind.BYLINE: r"author|byline",
    Kind.FOOTNOTE: r"(?:foot|end)note(?: text)?",
    Kind.REFERENCE: r"bibliography(?: \d)?",
    Kind.OTHER: r"(?:toc|contents) .*|source code|signature",
    Kind.LIST_ITEM: r"list (?:bullet|number).*",
}


def kind_of_style(name: str) -> Kind | None:
    """What a word processor's paragraph style says of its text."""
    return next((kind for kind, pattern in _STYLES.items() if re.fullmatch(pattern, name.lower())), None)


def parse_html(html: str) -> Element:
    import lxml.html

    # As bytes, since lxml refuses a string that declares an encoding.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return lxml.html.document_fromstring(html.encode(errors="replace").strip() or b"<p></p>", parser)


def drop(elements: Iterable[Element]) -> None:
    """Empty them, but keep the text that follows each."""
    for element in list(elements):
        element.clear(keep_tail=True)


def tree_blocks(root: Element) -> list[Block]:
    blocks = []
    for kind, run in groupby(_walk(root, Kind.BODY), key=lambda block: block.kind):
        if kind is Kind.BODY:  # pasted text keeps its wrapping, as line breaks or as a paragraph a line
            blocks += split_paragraphs("\n\n".join(block.text for block in run))
        else:
            blocks += run
    return blocks


def superscript(text: str, before: str) -> str:
    """A power stays raised, so that 10⁶ is not 106. A note's mark is no part of its sentence."""
    if re.fullmatch(r"[-−]?\d+", text) and _POWER_BASE.search(before[-_LOOK_BACK:]):
        return text.translate(_RAISED)
    return "" if before.strip() and _NOTE_MARK.fullmatch(text.strip()) else text


def subscript(text: str) -> str:
    return text.translate(_LOWERED)


def _walk(element: Element, kind: Kind) -> Iterator[Block]:
    if named := Kind.__members__.get(element.get(KIND_ATTRIBUTE, "")):
        kind = named
    elif kind in (Kind.BODY, Kind.LIST_ITEM):
        kind = _KINDS.get(element.tag, kind)
    if element.tag == "table" and not _is_layout(element):
        yield from _rows(element)
    elif element.tag == "pre":
        yield Block("".join(element.itertext()), Kind.OTHER if element.find("code") is not None else kind)
    else:
        text = ""
        for piece in _inline(element):
            if isinstance(piece, str):
                text += piece
            elif piece.tag == "sup":
                text += superscript("".join(piece.itertext()), text)
            else:
                yield from _block(text, kind)
                yield from _walk(piece, kind)
                text = ""
        yield from _block(text, kind)


def _inline(element: Element) -> Iterator[str | Element]:
    """Text, and the elements that the caller must deal with."""
    yield _squeeze(element.text)
    for child in element:
        if child.tag == "br":
            yield "\n"
        elif child.tag == "sub":
            yield subscript("".join(child.itertext()))
        elif child.tag in _BLOCK_TAGS or child.tag == "sup":
            yield child
        elif child.tag not in _UNSEEN_TAGS:
            yield from _inline(child)
        yield _squeeze(child.tail)


def _squeeze(text: str | None) -> str:
    return re.sub(r"[ \r\n\t]+", " ", text) if text else ""


def _block(text: str, kind: Kind) -> Iterator[Block]:
    if text.strip():
        yield Block("\n".join(" ".join(line.split()) for line in text.strip().split("\n")), kind)


def _is_layout(table: Element) -> bool:
    """Newsletters and forms use a table as a frame round ordinary prose."""
    rows = [
        [text for cell in row if (text := " ".join(cell.itertext()).strip())]
        for row in table.xpath(_OWN_ROWS)
    ]
    cells = [cell for row in rows for cell in row]
    if table.get("role") == "presentation":
        return True
    if table.xpath(f"({_OWN_ROWS})/th"):
        return False
    one_column = all(len(row) < 2 for row in rows)
    is_frame = one_column and any(ends_sentence(cell) or ". " in cell for cell in cells)
    return is_frame or any(len(cell.split()) > _LAYOUT_WORDS and "." in cell for cell in cells)


def _rows(table: Element) -> Iterator[Block]:
    for row in table.xpath(f"caption | {_OWN_ROWS}"):
        if row.tag == "caption":
            yield from _walk(row, Kind.CAPTION)
        elif cells := [text for cell in row if (text := _cell_text(cell))]:
            yield Block(" | ".join(cells), Kind.TABLE)


def _cell_text(cell: Element) -> str:
    return " ".join(block.text for block in _walk(cell, Kind.TABLE))
