"""Saved web pages. Trafilatura says which text is the article; the page's own tags say what kind it is."""

import re
import unicodedata
from copy import deepcopy

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.content import Block, Content, RawFile
from mdsgui.documents.document import PROSE, Kind
from mdsgui.documents.formats.common.elements import KIND, Element, drop
from mdsgui.documents.formats.common.markup import parse_html, tree_blocks
from mdsgui.documents.formats.common.notes import drop_marks_after_figures, place_linked_notes
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.structure.dates import find_date
from mdsgui.documents.structure.grids import is_prose

NAME = "a web page"
EXTENSIONS = (".html", ".htm", ".xhtml")
LIBRARIES = ("trafilatura", "htmldate", "lxml", "chardet")

_CHARSET = re.compile(rb"(?i)<meta[^>]+charset\s*=\s*[\"']?([\w-]+)")
_CHARSET_REACH = 4096  # bytes
_CHROME = (
    "//nav | //aside | //footer | //dialog | //noscript | //div[@title='header' or @title='footer']"
    " | //*[@role='navigation' or @role='dialog']"
)
_IS_HEADING = " or ".join(f"self::h{level}" for level in range(1, 7))
_CHROME_NAME = re.compile(
    r"(?i)cookie|consent|gdpr|newsletter|breadcrumb|editsection"
    r"|\b(?:share|related|nav(?:bar)?|menu)\b"
)
_NAMED_KINDS = {
    Kind.BYLINE: re.compile(r"(?i)byline|\bauthor\b"),
    Kind.CAPTION: re.compile(r"(?i)caption"),
    Kind.FOOTNOTE: re.compile(r"(?i)footnote"),
    Kind.REFERENCE: re.compile(r"(?i)\breferences\b|bibliography"),
}
_INLINE_TAGS = word_set("span a b i em strong font small mark abbr time data u code")
_NAMED_BY_HEADING = ("h2", "h3", "section")  # their ids spell out a heading, such as "related-work"
_LONGEST_CHROME = 600  # characters; a banner or menu may be most of a short page, but is not this long
_PROBE = 40  # letters: enough to tell one paragraph from another, though trafilatura may alter the rest
_PROBE_BLOCKS = 3  # how many earlier blocks may lend their letters to a short one


def read(file: RawFile) -> Content:
    declared = _CHARSET.search(file.data, 0, _CHARSET_REACH)
    return page_content(decode(file.data, declared[1].decode() if declared else None))


def page_content(html: str, linked_styles: str = "") -> Content:
    import trafilatura

    tree = parse_html(html, linked_styles)
    # Without `extensive_search`, a copyright year is not taken for a date; nor may the clock rule one out.
    options = {"extensive_search": False, "original_date": True, "max_date": "2100-01-01"}
    metadata = trafilatura.extract_metadata(deepcopy(tree), date_config=options)
    _prune(tree)
    blocks = tree_blocks(tree)
    if _has_surroundings(tree):
        blocks = _article(blocks, trafilatura.extract(tree, include_comments=False, favor_recall=True) or "")
    return Content(blocks, fallback_date=find_date(metadata.date or ""), fallback_title=metadata.title or "")


def _prune(tree: Element) -> None:
    """Drop menus and banners, and mark bylines, captions and notes.

    A wrapper round the whole article may be called "cookie-accepted", so only small parts are judged by name.
    """
    whole = _length(tree)
    chrome = [
        element
        for element in tree.xpath(_CHROME)
        if element.tag == "nav" or not _holds_article(element, whole)
    ]
    for element in tree.xpath("//body//*[@class or @id]"):
        name = f"{element.get('class', '')} {element.get('id', '')}"
        kind = next((kind for kind, pattern in _NAMED_KINDS.items() if pattern.search(name)), None)
        if (kind or _CHROME_NAME.search(name)) and not _holds_article(element, whole):
            if kind:
                element.set(KIND, kind.name)
            elif element.tag not in _NAMED_BY_HEADING and not _is_content(element):
                chrome.append(element)
    headings = (
        each for element in chrome for each in element.xpath(f"preceding-sibling::*[1][{_IS_HEADING}]")
    )
    drop([*chrome, *filter(_heads_only_a_menu, headings)])
    place_linked_notes(tree)
    drop_marks_after_figures(tree)


def _heads_only_a_menu(heading: Element) -> bool:
    """Whether a heading belongs to the links under it. A headline has its story after such links."""
    if not heading.getnext().xpath(".//a"):
        return False
    following = heading.getnext().xpath(f"following::*[self::p or {_IS_HEADING}][normalize-space()][1]")
    is_named = heading.text_content().strip() in heading.xpath("string(//title)")
    return bool(following) and following[0].tag != "p" and not is_named


def _is_content(element: Element) -> bool:
    """Whether it is within a sentence or a cell, and so is kept despite a name like "share-price"."""
    if element.xpath("ancestor-or-self::td"):
        return True
    return (
        element.tag in _INLINE_TAGS
        and bool(element.xpath("ancestor::p | ancestor::li | ../text()[normalize-space()]"))
        and "editsection" not in element.get("class", "")
    )


def _holds_article(element: Element, whole: int) -> bool:
    if element.xpath(".//h1 | .//main | self::article | self::main"):
        return True
    return _length(element) > max(_LONGEST_CHROME, whole / 2)


def _length(element: Element) -> int:
    return sum(
        len(text.strip()) for text in element.xpath(".//text()[not(ancestor::script or ancestor::style)]")
    )


def _has_surroundings(tree: Element) -> bool:
    """Whether the page has more than its document. One that a word processor saved has not."""
    return bool(tree.xpath("//article | //main | //div[@class or @id] | //li/a | //td/a"))


def _article(blocks: list[Block], extracted: str) -> list[Block]:
    article = _letters(extracted)
    lines = set(map(_letters, extracted.splitlines()))
    texts = [_letters(block.text) for block in blocks]

    def is_in_article(number: int) -> bool:
        letters = texts[number]
        if letters in lines:
            return True
        if len(letters) > _PROBE / 2:
            return letters[:_PROBE] in article or letters[-_PROBE:] in article
        # A short page comes back as one line, where a few words are known by what they follow.
        in_context = "".join(texts[max(0, number - _PROBE_BLOCKS) : number + 1])
        return bool(letters) and in_context[-_PROBE:] in article

    kept = {number for number, block in enumerate(blocks) if block.kind in PROSE and is_in_article(number)}
    if not kept:
        return blocks
    first = min(kept)
    last = max(kept)
    while first and blocks[first - 1].kind not in PROSE:  # the headline and byline
        first -= 1
    # A sentence within the article is body text, whatever the library thinks. What else it dropped is other
    # matter.
    kept.update(number for number in range(first, last) if is_prose(blocks[number].text))
    return [
        block if number in kept or block.kind not in PROSE else block._replace(kind=Kind.OTHER)
        for number, block in enumerate(blocks)
        if first <= number <= last
        or (number > last and (block.kind in _NAMED_KINDS or is_in_article(number)))
    ]


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", unicodedata.normalize("NFKC", text))
