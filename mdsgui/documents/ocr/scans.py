"""The pages of one file, with those that are only pictures read by OCR or else accounted for."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mdsgui.documents.content import Content
from mdsgui.documents.ocr.recognition import recognised_page
from mdsgui.documents.structure.printed.flow import page_blocks, sideways_blocks
from mdsgui.documents.structure.printed.margins import Page
from mdsgui.support.workers import report_from_worker

if TYPE_CHECKING:
    from PIL.Image import Image

DOTS_A_POINT = 250 / 72
LONGEST_SIDE = 4200  # pixels


class PrintedPages:
    def __init__(self, ocr_model: Path | None, count: int, is_private: bool = False) -> None:
        self._ocr_model = ocr_model
        self._count = count
        self._is_private = is_private
        self._pages: list[Page] = []
        self._sideways: list[Page] = []
        self._slanting = defaultdict[str, list[Page]](list)  # by their words
        self._recognised: list[int] = []
        self._illegible: list[int] = []
        self._awaiting: list[int] = []

    def add(self, number: int, directions: Sequence[Page], is_recognised: bool) -> None:
        """`directions` has the page's text in each direction of writing, the main one first."""
        self._pages += directions[:1]
        self._sideways += directions[1:]
        if is_recognised:
            self._recognised.append(number)

    def add_slanting(self, slants: Sequence[Page]) -> None:
        for page in slants:
            self._slanting[" ".join(line.text for line in page.lines)].append(page)

    def add_scan(self, number: int, draw: Callable[[], "Image"], dots_a_point: float) -> None:
        if not self._ocr_model:
            self._awaiting.append(number)
            return
        report_from_worker(f"page {number} of {self._count}")
        page = recognised_page(draw(), self._ocr_model, number, dots_a_point, may_keep=not self._is_private)
        if page.lines:
            self.add(number, [page], is_recognised=True)
        else:
            self._illegible.append(number)

    def content(self, labels: Sequence[str]) -> Content:
        # Slanting words that recur are a watermark.
        notes = [pages[0] for pages in self._slanting.values() if len(pages) == 1]
        return Content(
            [*page_blocks(self._pages), *sideways_blocks(self._sideways), *sideways_blocks(notes)],
            page_labels=labels,
            recognised=self._recognised,
            illegible=self._illegible,
            awaiting_ocr=self._awaiting,
            is_private=self._is_private,
        )
