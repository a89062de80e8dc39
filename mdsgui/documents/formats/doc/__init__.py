"""Word 97-2003 documents. Their text and formatting are put into RTF, which has the same model of both."""

import io

from mdsgui.documents.content import Member, Packed, RawFile, Reading
from mdsgui.documents.formats import rtf
from mdsgui.documents.formats.common.office_zip import COMPOUND_FILE
from mdsgui.documents.formats.doc.as_rtf import as_rtf
from mdsgui.documents.formats.doc.binary import WordFile

NAME = "a Word 97-2003 document"
EXTENSIONS = (".doc",)
LIBRARIES = ("olefile", "lxml")

# Word opens all of these under the name .doc, so other programs save them under it.
_OTHER_FORMATS = {b"{\\rtf": ".rtf", b"PK": ".docx", b"<": ".html", b"MIME-Version": ".mhtml"}


def read(file: RawFile) -> Reading:
    import olefile

    if not file.data.startswith(COMPOUND_FILE):
        start = file.data.lstrip(b"\xef\xbb\xbf \r\n\t")
        for signature, extension in _OTHER_FORMATS.items():
            if start.startswith(signature):
                return iter([Member("", Packed(extension, file.data))])
    compound = olefile.OleFileIO(io.BytesIO(file.data))
    content = rtf.read(file._replace(data=as_rtf(WordFile(compound))))
    about = compound.get_metadata()
    is_utf_8 = about.codepage in (65001, 65001 - 0x10000)  # it is stored as a signed number
    title = (about.title or b"").decode("utf-8" if is_utf_8 else "cp1252", "replace")
    return content._replace(
        fallback_title=title, fallback_date=about.create_time and about.create_time.date()
    )
