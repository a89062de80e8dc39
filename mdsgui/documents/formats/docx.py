"""Word documents. Mammoth keeps tracked insertions and leaves out deletions, headers and footers."""

import io
from typing import Any

from mdsgui.documents.content import Content
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.markup import (
    KIND_ATTRIBUTE,
    drop,
    kind_of_style,
    parse_html,
    tree_blocks,
)
from mdsgui.documents.formats.common.office_zip import open_package, parse_part, title_and_date

NAME = "a Word document"
EXTENSIONS = (".docx", ".docm")
LIBRARIES = ("mammoth", "lxml")


def read(data: bytes) -> Content:
    import mammoth

    package = open_package(data)
    names = [
        name for tag in parse_part(package, "word/styles.xml").iterfind(".//{*}name") for name in tag.values()
    ]
    rules = [
        f"p[style-name='{name}'] => p[{KIND_ATTRIBUTE}='{kind.name}']:fresh"
        for name in names
        if (kind := kind_of_style(name)) and "'" not in name
    ]
    html = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map="\n".join([*rules, "strike => del"]),
        include_embedded_style_map=False,
        convert_image=_no_image,
    ).value
    tree = parse_html(html)
    for note in tree.xpath("//li[starts-with(@id, 'footnote-') or starts-with(@id, 'endnote-')]"):
        note.set(KIND_ATTRIBUTE, Kind.FOOTNOTE.name)
        drop(note.xpath(".//a[. = '↑']"))
    title, date = title_and_date(parse_part(package, "docProps/core.xml"), "created")
    return Content(tree_blocks(tree), fallback_title=title, fallback_date=date)


def _no_image(image: Any) -> list[Any]:
    return []
