"""A PDF file, page by page."""

import re
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2

from mdsgui.documents.content import RawFile, Reading
from mdsgui.documents.formats.pdf import LOCKED, WRONG_PASSWORD
from mdsgui.documents.formats.pdf.annotations import Annotations, flatten, page_annotations
from mdsgui.documents.formats.pdf.calls import address
from mdsgui.documents.formats.pdf.catalogue import embedded_files, has_stale_fields, is_portfolio
from mdsgui.documents.formats.pdf.checkboxes import with_checkboxes
from mdsgui.documents.formats.pdf.drawings import IMAGE, PATH, Drawings, page_drawings
from mdsgui.documents.formats.pdf.frame import PageFrame
from mdsgui.documents.formats.pdf.glyphs import Glyphs, page_glyphs
from mdsgui.documents.formats.pdf.lines import pages_of, slanting_pages_of
from mdsgui.documents.formats.pdf.visibility import seen_glyphs
from mdsgui.documents.letters import Letters
from mdsgui.documents.ocr.scans import DOTS_A_POINT, LONGEST_SIDE, PrintedPages
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError

_raw = pypdfium2.raw
_MOST_UNMAPPED_SHARE = 0.2  # with a greater share of unmapped characters, the words cannot be made out
# Shares of the page.
_SCAN_AREA = 0.5
_PICTURE_AREA = 0.05
_STAMP_MARGIN = 0.1  # a court or a scanner stamps a scan with real text
_OUTLINED_LETTERS = 100  # shapes; a page with more may be text that was turned into curves


def read_pdf(file: RawFile) -> Reading:
    document, password = open_pdf(file)
    with closing(document):
        if is_portfolio(document):
            if password:  # its members would count as unlocked, and their text be kept on disk
                raise MdsguiError("a locked PDF portfolio: save its files on their own")
            return iter(list(embedded_files(document, file.budget)))
        if document.get_formtype() == _raw.FORMTYPE_XFA_FULL:
            raise MdsguiError("an XFA form, which only Adobe's reader can show: print it to a PDF from there")
        is_stale = has_stale_fields(document)
        limits.check(len(document), limits.MAX_PAGES, "pages")
        printed = PrintedPages(file.ocr_model, len(document), is_private=bool(password))
        for index in range(len(document)):
            page, annotations = annotated_page(document, index, is_stale)
            with closing(page):
                _add_page(page, annotations, index + 1, printed)
        labels = [document.get_page_label(index).strip() or str(index + 1) for index in range(len(document))]
        made = re.sub(
            r"^(?:D:)?(\d{4})(\d\d)(\d\d).*", r"\1-\2-\3", document.get_metadata_value("CreationDate")
        )
        title = document.get_metadata_value("Title")
    content = printed.content(labels)
    is_scan = 1 in content.recognised  # then the file's date is only the day of scanning
    return content._replace(fallback_title=title, fallback_date=None if is_scan else find_date(made))


def open_pdf(file: RawFile) -> tuple[Any, str | None]:
    for password in (None, *file.passwords):
        try:
            return pypdfium2.PdfDocument(file.data, password), password
        except pypdfium2.PdfiumError as error:
            if error.err_code == _raw.FPDF_ERR_SECURITY:
                raise MdsguiError("locked by a rights management system") from error
            if error.err_code != _raw.FPDF_ERR_PASSWORD:
                raise
    raise MdsguiError(WRONG_PASSWORD if file.passwords else LOCKED)


def annotated_page(document: Any, index: int, has_stale_fields: bool) -> tuple[Any, Annotations]:
    """The page, with what was typed into its forms, or written on it, made part of it."""
    page = document[index]
    annotations = page_annotations(page)
    if not annotations.are_printed:
        return page, annotations
    flatten(page, has_stale_fields)
    page.close()
    return document[index], annotations


def page_letters(page: Any) -> Letters:
    glyphs = _all_glyphs(page)
    return Letters(glyphs.text, PageFrame.of(page).shown_boxes(glyphs.boxes))


def _all_glyphs(page: Any) -> Glyphs:
    with closing(page.get_textpage()) as text_page:
        return page_glyphs(address(text_page.raw))


def _add_page(page: Any, annotations: Annotations, number: int, printed: PrintedPages) -> None:
    frame = PageFrame.of(page)
    drawings = page_drawings(address(page.raw))
    glyphs = _all_glyphs(page)
    if len(glyphs.codes):
        glyphs = seen_glyphs(glyphs, drawings, annotations.areas, page, frame)
    if _needs_ocr(glyphs, drawings, frame):
        scale = frame.drawing_scale(DOTS_A_POINT, LONGEST_SIDE)
        printed.add_scan(number, lambda: page.render(scale=scale, grayscale=True).to_pil(), scale)
    elif len(glyphs.codes):
        glyphs = with_checkboxes(glyphs, annotations.checkboxes, drawings, page, frame)
        printed.add(
            number, pages_of(glyphs, drawings, frame, number), is_recognised=glyphs.is_overlay.mean() > 0.5
        )
        printed.add_slanting(slanting_pages_of(glyphs, drawings, frame, number))


def _needs_ocr(glyphs: Glyphs, drawings: Drawings, frame: PageFrame) -> bool:
    pictured = np.prod(drawings.sides[drawings.kinds == IMAGE], axis=1).sum() / np.prod(frame.size)
    if not len(glyphs.codes):
        return bool(pictured > _PICTURE_AREA or (drawings.kinds == PATH).sum() > _OUTLINED_LETTERS)
    if glyphs.is_unmapped.mean() > _MOST_UNMAPPED_SHARE:
        return True
    shares = frame.shown(glyphs.boxes[:, :2]) / frame.size
    return bool(pictured > _SCAN_AREA and (np.minimum(shares, 1 - shares).min(axis=1) < _STAMP_MARGIN).all())
