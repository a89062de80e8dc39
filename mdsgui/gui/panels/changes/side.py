"""One edition, open at a change: on its own page if it has pages, and else as text."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtWidgets import QStackedLayout, QWidget

from mdsgui.claims.changes.change import EditionPassage, Stretch
from mdsgui.documents.document import Document
from mdsgui.gui.panels.reader.marks import Ink, Mark
from mdsgui.gui.panels.reader.pages import PageView
from mdsgui.gui.panels.reader.text import TextView
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import Caption, column
from mdsgui.summary.quote import SECTION_GAP


class EditionView(QWidget):
    def __init__(self, session: Session, role: str, ink: Ink) -> None:
        super().__init__()
        self._session = session
        self._role = role
        self._ink = ink
        self.marks: list[Mark] = []
        self.caption = Caption()
        self.text = TextView()
        self.pages = PageView(session)
        self._views = QStackedLayout()
        for view in (self.text, self.pages):
            view.setAccessibleName(f"{role} edition")
            self._views.addWidget(view)
        self.setLayout(column(self.caption, self._views, grow=self._views))
        self.pages.failed.connect(self.clear)

    def clear(self, message: str = "") -> None:
        self.caption.setText(self._role)
        self.text.show_message(message)
        self._views.setCurrentWidget(self.text)

    def show_passage(self, passage: EditionPassage, differing: Sequence[Stretch]) -> None:
        """Mark the passage in stretches that do not overlap, because Qt paints overlaps unreliably."""
        edges = [0, *(edge for stretch in differing for edge in stretch), passage.end - passage.start]
        self.marks = [
            Mark(passage.start + start, passage.start + end, self._ink if number % 2 else Ink.SELECTED)
            for number, (start, end) in enumerate(pairwise(edges))
            if start < end
        ]
        self._show(passage.document, passage.start, passage.end, "")

    def show_place(self, document: Document, offset: int) -> None:
        """Show the place where the other edition's passage would stand."""
        self.marks = []
        self._show(document, offset, offset + 1, "not in this edition")

    def _show(self, document: Document, start: int, end: int, remark: str) -> None:
        assert self._session.analysis
        heading = SECTION_GAP.join(document.headings_at(start)[-1:])
        parts = [self._role, document.period or document.source, document.place_at(start), remark, heading]
        self.caption.setText(" · ".join(filter(None, parts)))
        view = self.pages if document.pages else self.text
        self._views.setCurrentWidget(view)
        if document.pages:
            self.pages.show_document(document, self.marks)
        else:
            self.text.show_document(
                document, self._session.analysis.split[document.source][1], frozenset(), self.marks
            )
        view.reveal(start, end)
