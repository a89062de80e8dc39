"""PDF: pdfminer finds the lines, and `flow` makes paragraphs of them."""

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

_MOST_UNKNOWN_SHARE = 0.2  # of the characters; with more missing, the words cannot be made out
_LETTER_GAP = 1.5  # character widths; below pdfminer's 2, so that a narrow gutter still parts two lines
_LEVEL_SLOPE = 0.1  # a scan may be a little askew, and a watermark is far more so
_GLYPHS_FOR_SIZE = 3  # fewer large ones are a drop capital or a symbol, and do not set their line's size
# A raised or lowered character is smaller than its line, and off the baseline by this many ems.
_SCRIPT_SIZE = 0.85
_RAISED = 0.2
_LOWERED = -0.08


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
    if text.count("\ufffd") > _MOST_UNKNOWN_SHARE * len(text):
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
        groups = drawn.group_objects(LAParams(char_margin=_LETTER_GAP), characters) if characters else ()
        yield Page([line for group in groups if (line := _line(group, drawn.height))], drawn.height)


def _characters(item: Any) -> Iterator[Any]:
    """Level text alone, which leaves out watermarks and stamps in the margin."""
    for child in item:
        if hasattr(child, "fontname"):
            if abs(child.matrix[1]) <= _LEVEL_SLOPE * abs(child.matrix[0]):
                yield child
        elif hasattr(child, "__iter__"):
            yield from _characters(child)


def _line(group: Any, page_height: float) -> Line | None:
    inked = [glyph for glyph in group if hasattr(glyph, "fontname") and glyph.get_text().strip()]
    if not inked:
        return None
    sizes = Counter(round(glyph.size, 1) for glyph in inked)
    # The largest size in real use, so not that of small capitals.
    size = max(sizes, key=lambda size: (min(sizes[size], _GLYPHS_FOR_SIZE), size))
    typical = next(glyph for glyph in inked if round(glyph.size, 1) == size)
    text = _text(group, typical, size)
    if not text:
        return None
    has_letters = text.lower() != text.upper()
    bold = all(_BOLD.search(str(glyph.fontname)) for glyph in inked if glyph.get_text().isalpha())
    return Line(text, inked[0].x0, inked[-1].x1, page_height - typical.y0, size, bold and has_letters)


def _text(group: Any, typical: Any, size: float) -> str:
    text = ""
    for level, glyphs in groupby(group, lambda glyph: _level(glyph, typical, size)):
        # A soft hyphen that was drawn is a hyphen: many fonts have one glyph for both.
        run = "".join(glyph.get_text() for glyph in glyphs).replace("\xad", "-")
        if level < 0:
            run = subscript(run)
        elif level > 0:
            run = superscript(run, text)
            if not run:  # it was a note's mark
                text = text.rstrip()
        text += run
    text = re.sub(r"\(cid:\d+\)", "\ufffd", text)
    text = _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], text)
    return " ".join(text.split())


def _level(glyph: Any, typical: Any, size: float) -> int:
    """1 for a raised character, -1 for a lowered one, and 0 for one on the line."""
    if getattr(glyph, "size", size) > _SCRIPT_SIZE * size:
        return 0
    rise = (glyph.matrix[5] - typical.matrix[5]) / size or (glyph.y0 - typical.y0) / size
    if rise > _RAISED:
        return 1
    return -1 if rise < _LOWERED else 0
