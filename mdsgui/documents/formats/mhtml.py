"""A web page saved as one file."""

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.formats.common.mime import parse_message, part_text
from mdsgui.documents.formats.html import page_content
from mdsgui.support.errors import MdsguiError

NAME = "a web archive"
EXTENSIONS = (".mhtml", ".mht")
LIBRARIES = ("trafilatura",)


def read(file: RawFile) -> Content:
    parts = list(parse_message(file.data).walk())
    pages = [part for part in parts if part.get_content_type() == "text/html"]
    if not pages:
        raise MdsguiError(f"damaged, or not really {NAME} (no page)")
    styles = "".join(part_text(part) for part in parts if part.get_content_type() == "text/css")
    return page_content(part_text(pages[0]), styles)
