"""The document behind the selected sentence, open at that place."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from mdsgui.documents.document import PROSE, Document, Kind
from mdsgui.gui.panels.documents import about, about_skipped
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import Caption, button, column, having, label, row, tooltip
from mdsgui.gui.widgets.theme import colours
from mdsgui.language.copies import Duplicates
from mdsgui.language.words import TOKEN, terms_for
from mdsgui.summary.explain.location import Location, span_at

_PART = 30_000  # characters shown at once, so that a book opens as fast as a memo
_HINT = "Click a sentence to see it in its document."


def _units(text: str) -> int:
    """Qt counts UTF-16 units where Python counts characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


class SourcePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[object, ...] = ()
        self._start = 0
        self._text = ""
        self._place: tuple[object, ...] = ()
        self.heading = Caption()
        self.view = having(
            QPlainTextEdit(), readOnly=True, accessibleName="Source document", placeholderText=_HINT
        )
        self.view.setUndoRedoEnabled(False)
        self.view.setTextInteractionFlags(
            self.view.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.view.installEventFilter(self)
        self.view.viewport().installEventFilter(self)
        self.earlier = button("Earlier text", lambda: self._turn(self._start - 1))
        self.later = button("Later text", lambda: self._turn(self._start + len(self._text)))
        title = row(label("Source", bold=True), self.heading, grow=self.heading)
        self.setLayout(column(title, self.view, row(self.earlier, self.later)))
        session.selection_changed.connect(self.refresh)
        session.summary_changed.connect(self.refresh)
        session.theme_changed.connect(self.refresh)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        entered = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text() == "\r"
        )
        cursor = self.view.textCursor() if entered or event.type() == QEvent.Type.MouseButtonRelease else None
        if cursor and not cursor.hasSelection() and self._text:
            before = self._text.encode("utf-16-le")[: 2 * cursor.position()].decode("utf-16-le", "ignore")
            self._turn(self._start + len(before))
        return False

    def _turn(self, offset: int) -> None:
        if self._session.location:
            self._session.select(Location(self._session.location.source, offset))

    def refresh(self) -> None:
        session = self._session
        location = self._session.location
        if not (location and session.analysis and location.source in session.analysis.split):
            skipped = session.analysis.collection.skipped if session.analysis and location else ()
            causes = [about_skipped(file) for file in skipped if location and file.source == location.source]
            self._shown = ()
            self._place = ()
            self._text = ""
            self.view.setPlainText("\n".join(causes))
            self.view.setExtraSelections([])
            self.heading.clear()
            self.earlier.hide()
            self.later.hide()
            return
        document, spans = session.analysis.split[location.source]
        span = span_at(spans, location.offset or 0)
        part = span.start // _PART * _PART
        start = span_at(spans, part).start if part else 0
        self._load(document, start, span_at(spans, part + _PART).end)
        place = document.place_at(span.start) if location.offset is not None else ""
        by_ocr = " (OCR)" if document.is_recognised(span.start, span.end) else ""
        self.heading.setText(f"{place} of {document.source}{by_ocr}" if place else document.source)
        duplicates = session.summary.duplicates if session.summary else Duplicates()
        self.heading.setToolTip(tooltip(about(document, duplicates)))

        quote = session.quote
        cuts = quote.variant.cuts if quote else ()
        # Kept and cut stretches in turn, because Qt paints selections that overlap unreliably.
        edges = [span.start, *(span.start + edge for cut in cuts for edge in (cut.start, cut.end)), span.end]
        self.view.setExtraSelections(
            [
                self._selection(start, end, struck=place % 2 == 1)
                for place, (start, end) in enumerate(pairwise(edges))
                if start < end and location.offset is not None
            ]
        )
        if self._place != (self._shown, span):
            self._place = self._shown, span
            self._reveal(self._cursor(span.start, span.start), self._cursor(span.end, span.end))

    def _reveal(self, start: QTextCursor, end: QTextCursor) -> None:
        if not all(self.view.viewport().rect().contains(self.view.cursorRect(edge)) for edge in (start, end)):
            self.view.setTextCursor(start)
            self.view.centerCursor()
            self.view.setTextCursor(end)

    def _load(self, document: Document, start: int, end: int) -> None:
        terms = self._session.summary.query_terms if self._session.summary else frozenset()
        if self._shown == (document, start, terms, colours()):
            return
        self._shown = document, start, terms, colours()
        self._start = start
        self._text = document.text[start:end]
        self.view.setCurrentCharFormat(QTextCharFormat())
        self.view.setPlainText(self._text)
        self.earlier.setVisible(start > 0)
        self.later.setVisible(end < len(document.text.rstrip()))
        batch = self.view.textCursor()
        batch.beginEditBlock()
        for block in document.blocks:
            if block.kind not in PROSE and start <= block.start < end:
                style = QTextCharFormat()
                style.setForeground(QColor(colours().muted))
                style.setFontWeight(QFont.Weight.Bold if block.kind is Kind.HEADING else QFont.Weight.Normal)
                self._cursor(block.start, min(block.end, end)).mergeCharFormat(style)
        style = QTextCharFormat()
        style.setBackground(QColor(colours().mark_wash))
        style.setFontWeight(QFont.Weight.Bold)
        tokens = list(TOKEN.finditer(self._text)) if terms else []
        for token, term in zip(tokens, terms_for([token[0] for token in tokens]), strict=True):
            if term in terms:
                self._cursor(start + token.start(), start + token.end()).mergeCharFormat(style)
        batch.endEditBlock()

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.view.document())
        cursor.setPosition(_units(self._text[: start - self._start]))
        cursor.setPosition(_units(self._text[: end - self._start]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _selection(self, start: int, end: int, struck: bool) -> QTextEdit.ExtraSelection:
        style = QTextCharFormat()
        style.setBackground(QColor(colours().selected))
        style.setForeground(QColor(colours().bad if struck else colours().text))
        style.setFontStrikeOut(struck)
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._cursor(start, end)
        selection.format = style
        return selection
