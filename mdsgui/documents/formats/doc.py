"""Word 97-2003 documents."""

from mdsgui.documents.content import Content, Member, Packed, RawFile, Reading
from mdsgui.documents.formats.common.markup import parse_html, tree_blocks
from mdsgui.documents.formats.common.office_zip import COMPOUND_FILE, LOCKED
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError

NAME = "a Word 97-2003 document"
EXTENSIONS = (".doc",)
LIBRARIES = ("office-oxide",)

# Word opens all of these under the name .doc, so other programs save them under it.
_OTHER_FORMATS = {b"{\\rtf": ".rtf", b"PK": ".docx", b"<": ".html", b"MIME-Version": ".mhtml"}


def read(file: RawFile) -> Reading:
    import office_oxide

    if not file.data.startswith(COMPOUND_FILE):
        start = file.data.lstrip(b"\xef\xbb\xbf \r\n\t")
        for signature, extension in _OTHER_FORMATS.items():
            if start.startswith(signature):
                return iter([Member("", Packed(extension, file.data))])
    try:
        document = office_oxide.Document.from_bytes(file.data, "doc")
    except office_oxide.OfficeOxideError as error:
        if "encrypt" in str(error).lower():
            raise MdsguiError(LOCKED) from error
        raise
    about = document.to_ir()["metadata"]
    blocks = tree_blocks(parse_html(document.to_html()))
    date = find_date(about.get("created") or "")
    return Content(blocks, fallback_title=about.get("title") or "", fallback_date=date)
