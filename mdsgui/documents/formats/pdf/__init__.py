"""PDF: PDFium gives the characters, and the layout of printed pages is worked out from them."""

from mdsgui.documents.content import RawFile, Reading

NAME = "a PDF"
EXTENSIONS = (".pdf",)
LIBRARIES = ("pypdfium2", "tesserocr", "wordfreq")

LOCKED = "a PDF that is locked with a password"
WRONG_PASSWORD = "locked, and that password does not open it"


def read(file: RawFile) -> Reading:
    from mdsgui.documents.formats.pdf.reader import read_pdf

    return read_pdf(file)
