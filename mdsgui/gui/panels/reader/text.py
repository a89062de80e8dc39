"""A document as clean text, with its headings and tables."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextFrameFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextEdit

from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.documents.table import CELL_GAP
from mdsgui.gui.panels.reader.marks import Ink, Mark
from mdsgui.gui.widgets.theme import colours
from mdsgui.language.words import TOKEN, terms_for

_REACH = 10_000  # characters laid out each way, so that a book opens as fast as a memo
_HINT = "Click a quote to see it in its document."
_MARGIN = 14
_PARAGRAPH_GAP = 9


def _units(text: str) -> int:
    """Qt counts UTF-16 units where Python counts characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


class _Piece(NamedTuple):
    offset: int  # in the document
    position: int  # in the view
    text: str


class TextView(QTextEdit):
    """Holds one stretch of a document, which moves on when the analyst scrolls to its edge."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(readOnly=True, placeholderText=_HINT, undoRedoEnabled=False)
        self.setAccessibleName("Document text")
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(_MARGIN)
        self._document: Document | None = None
        self._spans: Sequence[Span] = ()
        self._terms = frozenset[str]()
        self._look: tuple[object, ...] = ()
        self._held = range(0)
        self._pieces: list[_Piece] = []
        self._marks: Sequence[Mark] = ()
        self._is_writing = False
        self.verticalScrollBar().valueChanged.connect(self._move_on)
        self.verticalScrollBar().sliderReleased.connect(self._move_on)

    def show_message(self, text: str) -> None:
        self._document = None
        self._pieces = []
        self.setExtraSelections([])
        self.setCurrentCharFormat(QTextCharFormat())
        self.setPlainText(text)

    def show_document(
        self, document: Document, spans: Sequence[Span], terms: frozenset[str], marks: Sequence[Mark]
    ) -> None:
        is_same = document is self._document
        self._document = document
        self._spans = spans
        self._terms = terms
        self._marks = marks
        if not is_same:
            self._write(marks[0].start if marks else 0)
        elif self._look != (terms, colours()):
            self._write_around_view()
        self._mark()

    def reveal(self, start: int, end: int) -> None:
        if not (start in self._held and end - 1 in self._held):
            self._write(start)
        first, last = self._cursor(start, start), self._cursor(end, end)
        if not all(self.viewport().rect().contains(self.cursorRect(edge)) for edge in (first, last)):
            self._scroll(start, self.viewport().height() // 3)
            self.setTextCursor(first)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def _pick(self) -> None:
        if self._pieces:
            cursor = self.textCursor()
            self.picked.emit(self._offset((cursor.selectionStart() + cursor.selectionEnd()) // 2))

    def _move_on(self) -> None:
        bar = self.verticalScrollBar()
        if self._pieces and not (self._is_writing or bar.isSliderDown()):
            has_earlier = bar.value() == bar.minimum() and self._held.start > self._spans[0].start
            has_later = bar.value() == bar.maximum() and self._held.stop < self._spans[-1].end
            if has_earlier or has_later:
                self._write_around_view()

    def _write_around_view(self) -> None:
        middle = self.cursorForPosition(QPoint(_MARGIN, self.viewport().height() // 2))
        offset = self._offset(middle.position()) if self._pieces else 0
        height = self.cursorRect(middle).top()
        self._write(offset)
        self._scroll(offset, height)
        self.setTextCursor(self._cursor(offset, offset))

    def _scroll(self, offset: int, height: int) -> None:
        bar = self.verticalScrollBar()
        self._is_writing = True
        bar.setValue(bar.value() + self.cursorRect(self._cursor(offset, offset)).top() - height)
        self._is_writing = False

    def _write(self, around: int) -> None:
        assert self._document
        text = self._document.text
        first, last = (
            bisect_right(self._spans, around + step, key=lambda span: span.start)
            for step in (-_REACH, _REACH)
        )
        spans = self._spans[max(0, first - 1) : last]
        self._is_writing = True
        self._look = self._terms, colours()
        self._held = range(spans[0].start, spans[-1].end) if spans else range(0)
        self._pieces = []
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()

        def columns(span: Span) -> int:
            """Rows of another length begin another table, so that no figure stands under the wrong head."""
            return text.count(CELL_GAP, span.start, span.end) + 1 if span.kind is Kind.TABLE else 1

        for count, run in groupby(spans, columns):
            (self._write_table if count > 1 else self._write_prose)(cursor, text, list(run))
        self._mark_terms(text)
        cursor.endEditBlock()
        self.document().size()  # lays it all out, so that the scroll bar has its range
        self._mark()
        self._is_writing = False

    def _insert(self, cursor: QTextCursor, offset: int, text: str, style: QTextCharFormat) -> None:
        self._pieces.append(_Piece(offset, cursor.position(), text))
        cursor.insertText(text, style)

    def _write_prose(self, cursor: QTextCursor, text: str, spans: Sequence[Span]) -> None:
        paragraph = QTextBlockFormat()
        paragraph.setTopMargin(_PARAGRAPH_GAP)
        cursor.setBlockFormat(paragraph)
        end = spans[0].start
        for span in spans:
            if "\n" in text[end : span.start]:
                cursor.insertBlock(paragraph)
            else:
                cursor.insertText(text[end : span.start], QTextCharFormat())
            self._insert(cursor, span.start, text[span.start : span.end], _style(span.kind))
            end = span.end

    def _write_table(self, cursor: QTextCursor, text: str, spans: Sequence[Span]) -> None:
        look = QTextTableFormat()
        look.setBorder(1)
        look.setBorderCollapse(True)
        look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        look.setBorderBrush(QColor(colours().line))
        look.setCellPadding(3)
        rows = [text[span.start : span.end].split(CELL_GAP) for span in spans]
        table = cursor.insertTable(len(rows), len(rows[0]), look)
        for number, (span, cells) in enumerate(zip(spans, rows, strict=True)):
            offset = span.start
            for place, cell in enumerate(cells):
                self._insert(
                    table.cellAt(number, place).firstCursorPosition(), offset, cell, QTextCharFormat()
                )
                offset += len(cell) + len(CELL_GAP)
        cursor.movePosition(QTextCursor.MoveOperation.End)

    def _mark_terms(self, text: str) -> None:
        style = QTextCharFormat()
        style.setBackground(QColor(colours().mark_wash))
        tokens = list(TOKEN.finditer(text, self._held.start, self._held.stop)) if self._terms else []
        for token, term in zip(tokens, terms_for([token[0] for token in tokens]), strict=True):
            if term in self._terms:
                self._cursor(*token.span()).mergeCharFormat(style)

    def _mark(self) -> None:
        self.setExtraSelections([self._selection(mark) for mark in self._marks if mark.start in self._held])

    def _selection(self, mark: Mark) -> QTextEdit.ExtraSelection:
        style = QTextCharFormat()
        washes = {Ink.FOUND: colours().focus, Ink.ANSWER: colours().answer}
        style.setBackground(QColor(washes.get(mark.ink, colours().selected)))
        style.setForeground(QColor(colours().bad if mark.ink is Ink.CUT else colours().text))
        style.setFontStrikeOut(mark.ink is Ink.CUT)
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._cursor(mark.start, mark.end)
        selection.format = style
        return selection

    def _position(self, offset: int) -> int:
        piece = self._pieces[max(0, bisect_right(self._pieces, offset, key=lambda each: each.offset) - 1)]
        return piece.position + _units(piece.text[: max(0, offset - piece.offset)])

    def _offset(self, position: int) -> int:
        piece = self._pieces[max(0, bisect_right(self._pieces, position, key=lambda each: each.position) - 1)]
        before = piece.text.encode("utf-16-le", "replace")[: 2 * max(0, position - piece.position)]
        return piece.offset + len(before.decode("utf-16-le", "ignore"))

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        if self._pieces:
            cursor.setPosition(self._position(start))
            cursor.setPosition(self._position(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _style(kind: Kind) -> QTextCharFormat:
    style = QTextCharFormat()
    if kind in (Kind.HEADING, Kind.SPEAKER):
        style.setFontWeight(QFont.Weight.Bold)
        style.setProperty(QTextFormat.Property.FontSizeAdjustment, int(kind is Kind.HEADING))
    elif kind not in PROSE:
        style.setForeground(QColor(colours().muted))
    return style
