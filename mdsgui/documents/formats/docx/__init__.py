"""Word documents, as they read with all changes accepted."""

from pathlib import PurePosixPath

from mdsgui.documents.content import Content, Member, Packed, RawFile, Reading
from mdsgui.documents.formats.common.markup import tree_blocks
from mdsgui.documents.formats.common.office_zip import (
    core_title_and_date,
    open_package,
    parse_part,
    related_parts,
)
from mdsgui.documents.formats.common.pictures import picture_members, with_members
from mdsgui.documents.formats.docx.body import Converter
from mdsgui.support.errors import MdsguiError

NAME = "a Word document"
EXTENSIONS = (".docx", ".docm", ".dotx")
LIBRARIES = ("lxml", "pillow")


def read(file: RawFile) -> Reading:
    package = open_package(file)
    main = dict(related_parts(package, "").values()).get("officeDocument", "word/document.xml")
    if (body := parse_part(package, main).find("{*}body")) is None:
        raise MdsguiError(f"damaged, or not really {NAME} (no text part)")
    related = related_parts(package, main)
    title, date = core_title_and_date(package)
    converter = Converter(package, related)
    tree = converter.convert(body)
    content = Content(tree_blocks(tree), fallback_title=title, fallback_date=date)
    # Programs that write reports often put the text in a web page or another file within the document.
    chunks = [PurePosixPath(name) for kind, name in related.values() if kind.lower() == "afchunk"]
    members = [Member(f"/{chunk.name}", Packed(chunk.suffix, package.read(str(chunk)))) for chunk in chunks]
    return with_members(content, members + picture_members(package, converter.pictures, file.budget))
