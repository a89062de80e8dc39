"""A document's pages as pictures. PDFium allows one thread, so use all of this from the same one."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from mdsgui.documents.content import Packed, RawFile
from mdsgui.documents.document import Document
from mdsgui.documents.formats import image, pdf
from mdsgui.documents.formats.common.plain_text import read_bytes
from mdsgui.documents.letters import Letters
from mdsgui.documents.ocr.scans import DOTS_A_POINT
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.members import named_apart, reader_for
from mdsgui.support.errors import MdsguiError

_TALLEST = 6000  # pixels
Size = tuple[float, float]  # in points, like the boxes of `Pages`


class Drawing(NamedTuple):
    pixels: bytes  # red, green and blue
    width: int
    height: int
    page_size: Size
    letters: Letters = Letters()


class _Pdf:
    def __init__(self, file: RawFile) -> None:
        from mdsgui.documents.formats.pdf.catalogue import has_stale_fields
        from mdsgui.documents.formats.pdf.reader import open_pdf

        self._document, _ = open_pdf(file)
        self.count = len(self._document)
        self._has_stale_fields = has_stale_fields(self._document)

    def draw(self, index: int, width: int) -> Drawing:
        from mdsgui.documents.formats.pdf.reader import annotated_page, page_letters

        with closing(annotated_page(self._document, index, self._has_stale_fields)[0]) as page:
            size = page.get_size()
            with closing(page.render(scale=min(width / size[0], _TALLEST / size[1]))) as bitmap:
                picture = bitmap.to_pil().convert("RGB")
                return Drawing(picture.tobytes(), picture.width, picture.height, size, page_letters(page))

    def close(self) -> None:
        self._document.close()


class _Picture:
    def __init__(self, file: RawFile) -> None:
        self._image, self.count = image.open_picture(file.data)

    def draw(self, index: int, width: int) -> Drawing:
        picture = image.on_white(self._image, index, "RGB")
        size = picture.width / DOTS_A_POINT, picture.height / DOTS_A_POINT
        picture.thumbnail((width, _TALLEST))
        return Drawing(picture.tobytes(), picture.width, picture.height, size)

    def close(self) -> None:
        self._image.close()


class Facsimiles:
    """Draws pages, and keeps the last document open for the next call."""

    def __init__(self) -> None:
        self._open: tuple[Document, _Pdf | _Picture] | None = None

    def draw(self, document: Document, page: int, width: int, passwords: Sequence[str]) -> Drawing:
        try:
            if not self._open or self._open[0] is not document:
                self.close()
                self._open = document, _opened(document, passwords)
            return self._open[1].draw(page - 1, width)
        except (MdsguiError, OSError, RuntimeError, ValueError) as error:
            raise MdsguiError(f"Its pages cannot be shown: {error}") from error

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None


def _opened(document: Document, passwords: Sequence[str]) -> _Pdf | _Picture:
    file = RawFile(read_bytes(document.path), limits.Budget(), passwords)
    suffix = document.source.removeprefix(document.file_source)
    if found := _find(Packed(document.path.suffix, file.data), suffix, file):
        opener = _Pdf if reader_for(found.extension) is pdf else _Picture
        opened = opener(file._replace(data=found.data))
        if document.pages and opened.count == len(document.pages.labels):
            return opened
        opened.close()
    raise MdsguiError("the file has changed since it was read")


def _find(holder: Packed, suffix: str, file: RawFile) -> Packed | None:
    """The PDF or picture within `holder` that `suffix`, the rest of a source, names."""
    reader = reader_for(holder.extension)
    # A longer suffix names a portfolio's member.
    if reader is image or (reader is pdf and not suffix.startswith("/")):
        return holder
    members = reader.read(file._replace(data=holder.data))
    for name, held in named_apart(members) if isinstance(members, Iterator) else ():
        rest = suffix.removeprefix(name)
        is_on_the_way = suffix.startswith(name) and rest[:1] in ("", "/", "#")
        if is_on_the_way and isinstance(held, Packed) and (found := _find(held, rest, file)):
            return found
    return None
