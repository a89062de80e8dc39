"""EPUB books: their chapters in reading order."""

import posixpath
import re
from urllib.parse import unquote

from mdsgui.documents.content import Block, Content, RawFile
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import KIND, attribute, drop
from mdsgui.documents.formats.common.markup import parse_html, tree_blocks
from mdsgui.documents.formats.common.office_zip import open_package, parse_part, title_and_date
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.support.errors import MdsguiError

NAME = "an EPUB book"
EXTENSIONS = (".epub",)
LIBRARIES = ("lxml",)

_SELF_CLOSED = re.compile(r"<(\w+)((?:\s[^<>]*)?)/>")  # to HTML's parser, <title/> never ends


def read(file: RawFile) -> Content:
    package = open_package(file)
    name = attribute(parse_part(package, "META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    book = parse_part(package, name)
    items = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(item.get("href"))))
        for item in book.iter("{*}item")
    }
    chapters = dict.fromkeys(items[each.get("idref")] for each in book.iter("{*}itemref"))
    if not chapters:
        raise MdsguiError(f"damaged, or not really {NAME} (no chapters)")
    locked = parse_part(package, "META-INF/encryption.xml").iter("{*}CipherReference")
    if any(unquote(each.get("URI", "")) in chapters for each in locked):
        raise MdsguiError("locked by its seller (DRM)")
    sheets = (item for item in items.values() if item.endswith(".css") and item in package.NameToInfo)
    styles = "".join(decode(package.read(sheet)) for sheet in sheets)
    blocks = [block for chapter in chapters for block in _chapter(decode(package.read(chapter)), styles)]
    title, date = title_and_date(book, "date")
    return Content(blocks, title, fallback_date=date)


def _chapter(xhtml: str, styles: str) -> list[Block]:
    tree = parse_html(_SELF_CLOSED.sub(_opened_and_closed, xhtml), styles)
    for element in tree.xpath("//*[@*[name() = 'epub:type']]"):
        roles = set(element.get("epub:type").split())
        if roles & {"noteref", "pagebreak"}:
            drop([element])
        elif roles & {"footnote", "endnote", "rearnote", "toc"}:
            element.set(KIND, (Kind.OTHER if "toc" in roles else Kind.FOOTNOTE).name)
    return tree_blocks(tree)


def _opened_and_closed(tag: re.Match[str]) -> str:
    return tag[0] if tag[1] == "br" else f"<{tag[1]}{tag[2]}></{tag[1]}>"
