"""The reader's frame: which document and view, its outline, find, zoom, and adding to the brief."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStackedLayout, QWidget

from mdsgui.corpus.copies import Duplicates
from mdsgui.documents.document import Document, Span
from mdsgui.documents.parts import Heading, headings_of
from mdsgui.gui.actions.sections import SectionActions
from mdsgui.gui.panels.documents.model import about, about_skipped
from mdsgui.gui.panels.reader.marks import Ink, Mark, marks_of
from mdsgui.gui.panels.reader.pages import PageView
from mdsgui.gui.panels.reader.text import TextView
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import (
    Caption,
    column,
    combo,
    label,
    quiet,
    row,
    search_box,
    tooltip,
    zoomed_font,
)
from mdsgui.gui.widgets.icons import tool
from mdsgui.summary.explain.location import Location, span_at
from mdsgui.summary.settings import DocumentPart

_ZOOMS = (0.6, 0.8, 1, 1.25, 1.5, 2, 3)
_MOST_MATCHES = 10_000
_NO_HEADING = "Outline"


class Reader(QWidget):
    def __init__(self, session: Session, sections: SectionActions, add_selected: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._sections = sections
        self._document: Document | None = None
        self._spans: Sequence[Span] = ()
        self._headings: list[Heading] = []
        self._matches: list[Mark] = []
        self._revealed: tuple[object, ...] = ()
        self._location: Location | None = None
        self._failure = ""
        self._zoom = _ZOOMS.index(1)
        self._text_zoom = 1.0
        self.text = TextView()
        self.pages = PageView(session)
        self._views = QStackedLayout()
        self._views.addWidget(self.text)
        self._views.addWidget(self.pages)
        self.heading = Caption()
        self.as_text = tool("text", "Show the text as it was read, instead of the page", self.refresh)
        self.as_text.setCheckable(True)
        self.zoom_out = tool("less", "Zoom out", partial(self.zoom, -1))
        self.zoom_in = tool("add", "Zoom in", partial(self.zoom, 1))
        self.original = tool("open", "Open the original in its own program", self.open_original)
        self.outline = combo("Outline", [(_NO_HEADING, None)], width=8)
        self.outline.setEnabled(False)
        self.outline.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        self.outline.setMaxVisibleItems(24)
        self.part = tool(
            "text", "Summarize only what stands under this heading", self._summarize_part, "Summarize part"
        )
        self.find_box = search_box("Find in the document", "Find…")
        self.found = label(muted=True)
        self.previous = tool("up", "Previous match (Shift+F3)", partial(self.find_next, -1))
        self.next = tool("down", "Next match (F3)", partial(self.find_next, 1))
        self.add = tool(
            "add",
            "Pin the selected sentence or table row (Ctrl+Return)",
            add_selected,
            "Add to brief",
        )
        top = row(
            self.heading,
            self.add,
            self.as_text,
            self.zoom_out,
            self.zoom_in,
            self.original,
            grow=self.heading,
        )
        tools = row(
            self.outline, self.part, self.find_box, self.found, self.previous, self.next, grow=self.outline
        )
        tools.setStretchFactor(self.find_box, 1)
        for bar in (top, tools):
            bar.setSpacing(2)
        self.setLayout(column(top, tools, self._views, grow=self._views))

        self.text.picked.connect(self._select)
        self.pages.picked.connect(self._select)
        self.pages.stepped.connect(self._step)
        self.pages.failed.connect(self._fall_back)
        self.pages.verticalScrollBar().valueChanged.connect(self._show_heading)
        session.documents_changed.connect(self.find_box.clear)
        self.outline.activated.connect(self._go_to_heading)
        self.find_box.textChanged.connect(self._find_afresh)
        self.find_box.returnPressed.connect(partial(self.find_next, 1))
        for changed in (
            session.selection_changed,
            session.inspected_changed,
            session.grid_changed,
            session.theme_changed,
        ):
            changed.connect(self.refresh)
        self._show_found()
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        self._location = location = session.location or self._opening()
        split = session.analysis.split if session.analysis else {}
        document, self._spans = split.get(location.source if location else "", (None, ()))
        if document is not self._document:
            self._open(document)
        for widget in (self.zoom_out, self.zoom_in, self.original, self.find_box):
            widget.setEnabled(document is not None)
        self.as_text.setVisible(bool(document and document.pages and not self._failure))
        is_selected = session.quote or (self._sections.selected_row and not session.is_in_grid)
        self.add.setEnabled(bool(document and is_selected and not session.is_inspected_fixed))
        section = f"section {session.project.current + 1}" if session.project.sections[1:] else "brief"
        self.add.setText("Take for the cell" if session.is_in_grid else f"Add to {section}")
        if document and self._spans:
            self._show(document)
        else:
            skipped = session.analysis.collection.skipped if session.analysis and location else ()
            causes = [about_skipped(file) for file in skipped if location and file.source == location.source]
            self.text.show_message("\n".join(causes))
            self._views.setCurrentWidget(self.text)
        self._show_heading()
        self._show_outline()

    @property
    def _offset(self) -> int | None:
        return self._location.offset if self._location else None

    def _opening(self) -> Location | None:
        """What to show until something is selected: the section's first quote, or else the first document."""
        session = self._session
        lines = session.section.shown.lines if session.section and not session.is_in_grid else ()
        quoted = next(filter(None, map(session.locate, lines)), None)
        return quoted or next(map(Location, session.analysis.split if session.analysis else ()), None)

    @property
    def _match(self) -> int | None:
        """The number of the selected match."""
        place = bisect_left(self._matches, (self._offset or 0,))
        return place if place < len(self._matches) and self._matches[place].start == self._offset else None

    def _open(self, document: Document | None) -> None:
        self._document = document
        self._failure = ""
        self._headings = headings_of(document) if document else []
        with quiet(self.outline):
            self.outline.clear()
            self.outline.addItems(
                [_NO_HEADING, *("   " * len(path[1:]) + path[-1] for path, _ in self._headings)]
            )
        self.outline.setEnabled(bool(self._headings))
        self._find()

    def _show(self, document: Document) -> None:
        session = self._session
        marks = [] if self._offset is None else marks_of(span_at(self._spans, self._offset), session.quote)
        stretch = (marks[0].start, marks[-1].end) if marks else None
        if (match := self._match) is not None:
            marks.append(self._matches[match])
            stretch = self._matches[match][:2]
        has_pages = document.pages and not (self.as_text.isChecked() or self._failure)
        view = self.pages if has_pages else self.text
        self._views.setCurrentWidget(view)
        if has_pages:
            self.pages.show_document(document, marks)
        else:
            terms = session.inspected.query_terms if session.inspected else frozenset()
            self.text.show_document(document, self._spans, terms, marks)
        if stretch and self._revealed != (id(document), view, stretch):
            view.reveal(*stretch)
        self._revealed = id(document), view, stretch
        self._show_found()

    def _show_heading(self) -> None:
        document = self._document
        if not document:
            self.heading.clear()
            return
        offset = self._offset
        place = "" if offset is None else document.place_at(offset)
        if document.pages and self._views.currentWidget() is self.pages:
            place = f"p. {document.pages.labels[self.pages.page_in_view - 1]}"
        by_ocr = "OCR" if offset is not None and document.is_recognised(offset, offset + 1) else ""
        self.heading.setText(
            " · ".join(filter(None, [self._failure, place, by_ocr, document.identity, document.source]))
        )
        duplicates = self._session.summary.duplicates if self._session.summary else Duplicates()
        self.heading.setToolTip(tooltip(f"{about(document, duplicates)}\n{self._failure}".strip()))

    def _show_outline(self) -> None:
        document = self._document
        path = document.outline.sections.at(self._offset) if document and self._offset is not None else None
        self.outline.setCurrentIndex(
            next((n for n, each in enumerate(self._headings, 1) if each.path == path), 0)
        )
        self.part.setEnabled(self.outline.currentIndex() > 0)

    def _select(self, offset: int) -> None:
        if self._document:
            self._session.select(Location(self._document.source, offset))

    def _step(self, step: int) -> None:
        place = bisect_right(self._spans, self._offset or 0, key=lambda span: span.start) - 1 + step
        if 0 <= place < len(self._spans):
            self._select(self._spans[place].start)

    def _fall_back(self, cause: str) -> None:
        self._failure = cause
        self.refresh()

    def _go_to_heading(self, number: int) -> None:
        if number:
            self._select(self._headings[number - 1].start)
        self.outline.setCurrentIndex(number)
        self.part.setEnabled(number > 0)

    def _summarize_part(self) -> None:
        if self._document:
            path = self._headings[self.outline.currentIndex() - 1].path
            self._sections.summarize_part(DocumentPart(source=self._document.source, headings=path))

    def _find(self) -> None:
        pattern = r"\s+".join(map(re.escape, self.find_box.text().split()))
        pattern = re.sub("['’]", "['’]", pattern)  # a typed apostrophe is straight, and a printed one curly
        found = re.finditer(pattern, self._document.text, re.IGNORECASE) if pattern and self._document else ()
        self._matches = [Mark(*match.span(), Ink.FOUND) for match in islice(found, _MOST_MATCHES)]
        self._show_found()

    def _find_afresh(self) -> None:
        self._find()
        self.find_next(0)
        self.refresh()

    def find_next(self, step: int) -> None:
        """Select the next or the previous match. With a step of 0, a selected match stays selected."""
        if self._matches:
            place = bisect_left(self._matches, (self._offset or 0,))
            place += step if self._match is not None else min(step, 0)
            self._select(self._matches[place % len(self._matches)].start)

    def _show_found(self) -> None:
        count = f"{len(self._matches):,}{'+' if len(self._matches) == _MOST_MATCHES else ''}"
        place = "" if self._match is None else f"{self._match + 1}/"
        self.found.setText(f" {place}{count}" if self.find_box.text().strip() else "")
        for widget in (self.previous, self.next):
            widget.setEnabled(bool(self._matches))

    def zoom(self, step: int) -> None:
        self._zoom = min(max(0, self._zoom + step), len(_ZOOMS) - 1)
        self.pages.set_zoom(_ZOOMS[self._zoom])
        self.set_text_zoom(self._text_zoom)

    def set_text_zoom(self, zoom: float) -> None:
        self._text_zoom = zoom
        self.text.setFont(zoomed_font(zoom * _ZOOMS[self._zoom]))
        self._revealed = ()
        self.refresh()

    def open_original(self) -> None:
        if self._document and not QDesktopServices.openUrl(QUrl.fromLocalFile(self._document.path)):
            self._session.tasks.refused.emit(f"No program could open {self._document.file_source}.")
