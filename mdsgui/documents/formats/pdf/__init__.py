"""PDF: pdfminer finds the lines, and `layout` makes paragraphs of them."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

from mdsgui.documents.content import Content
from mdsgui.documents.formats.common.markup import subscript, superscript
from mdsgui.documents.formats.common.office_zip import LOCKED
from mdsgui.documents.formats.pdf.columns import Line
from mdsgui.documents.formats.pdf.flow import page_blocks
from mdsgui.documents.formats.pdf.margins import Page
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError

NAME = "a PDF"
EXTENSIONS = (".pdf",)
LIBRARIES = ("pdfminer.six", "wordfreq")

_BOLD = re.compile(r"(?i)bold|black|heavy|cmbx|sfbx|-medi$")
# TeX's older fonts draw an accent and its letter as two characters.
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚", "\u0301\u0308\u0302\u0303\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouyncAEIOU])")


def read(data: bytes) -> Content:
    from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
    from pdfminer.pdfparser import PDFParser

    try:
        document = PDFDocument(PDFParser(io.BytesIO(data)))
    except PDFEncryptionError as error:
        raise MdsguiError(LOCKED) from error
    pages = list(_pages(document))
    text = "".join(line.text for page in pages for line in page.lines)
    if not text:
        raise MdsguiError("has no text, only images: a scan needs text recognition (OCR) first")
    if text.count("\ufffd") > len(text) / 5:
        raise MdsguiError(
            "its fonts do not say which letters they draw: it needs text recognition (OCR) first"
        )
    made = re.sub(r"^(?:D:)?(\d{4})(\d\d)(\d\d).*", r"\1-\2-\3", _property(document, "CreationDate"))
    return Content(
        page_blocks(pages),
        fallback_title=_property(document, "Title"),
        fallback_date=find_date(made),
        paged=True,
    )


def _property(document: Any, name: str) -> str:
    from pdfminer.pdftypes import resolve1
    from pdfminer.utils import decode_text

    values = (resolve1(info.get(name)) for info in document.info)
    return next((decode_text(value) for value in values if isinstance(value, bytes)), "")


def _pages(document: Any) -> Iterator[Page]:
    from pdfminer.converter import PDFPageAggregator
    from pdfminer.layout import LAParams
    from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
    from pdfminer.pdfpage import PDFPage

    pages = list(islice(PDFPage.create_pages(document), limits.MAX_PAGES + 1))
    limits.check(len(pages), limits.MAX_PAGES, "pages")
    if not pages:
        raise MdsguiError(f"damaged, or not really {NAME} (no pages)")
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    for page in pages:
        PDFPageInterpreter(resources, device).process_page(page)
        drawn = device.get_result()
        # Only its grouping into lines is used: its ordering of boxes is slow, and not the same on every run.
        characters = list(_characters(drawn))
        groups = drawn.group_objects(LAParams(char_margin=1.5), characters) if characters else ()
        yield Page([line for group in groups if (line := _line(group, drawn.height))], drawn.height)


def _characters(item: Any) -> Iterator[Any]:
    """Level text alone, which leaves out watermarks and stamps in the margin."""
    for child in item:
        if hasattr(child, "fontname"):
            if abs(child.matrix[1]) <= abs(child.matrix[0]) / 10:
                yield child
        elif hasattr(child, "__iter__"):
            yield from _characters(child)


def _line(group: Any, page_height: float) -> Line | None:
    inked = [glyph for glyph in group if hasattr(glyph, "fontname") and glyph.get_text().strip()]
    if not inked:
        return None
    sizes = Counter(round(glyph.size, 1) for glyph in inked)
    size = max(
        sizes, key=lambda size: (min(sizes[size], 3), size)
    )  # not small capitals, nor a lone large one
    model = next(glyph for glyph in inked if round(glyph.size, 1) == size)

    def shift(glyph: Any) -> int:
        if getattr(glyph, "size", size) > 0.85 * size:
            return 0
        rise = (glyph.matrix[5] - model.matrix[5]) / size or (glyph.y0 - model.y0) / size
        return (rise > 0.2) - (rise < -0.08)

    text = ""
    for level, glyphs in groupby(group, shift):
        # A soft hyphen that was drawn is a hyphen: many fonts have one glyph for both.
        run = "".join(glyph.get_text() for glyph in glyphs).replace("\xad", "-")
        if level > 0 and not (run := superscript(run, text)):
            text = text.rstrip()
        text += subscript(run) if level < 0 else run
    text = _LOOSE_ACCENT.sub(
        lambda found: found[2] + _ACCENTS[found[1]], re.sub(r"\(cid:\d+\)", "\ufffd", text)
    )
    bold = all(_BOLD.search(str(glyph.fontname)) for glyph in inked if glyph.get_text().isalpha())
    place = inked[0].x0, inked[-1].x1, page_height - model.y0
    return (
        Line(text, *place, size, bold and text.lower() != text.upper())
        if (text := " ".join(text.split()))
        else None
    )
