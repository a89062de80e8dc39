"""The grid's table. Rows are of one height and only the cells in view are laid out, so any size scrolls."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from mdsgui.briefs.grid.result import Place
from mdsgui.gui.panels.grid.cells import footer, in_table, muted
from mdsgui.gui.panels.grid.model import GridModel
from mdsgui.gui.widgets.builders import AnyIndex, having
from mdsgui.gui.widgets.theme import colours

_PADDING = 6
_LINES = {False: 4, True: 2}  # of text in a cell, by whether the view is compact
_HEAD_LINES = 2
_LABEL_WIDTH = 21  # characters
_LEAST_WIDTH = {False: 29, True: 22}
_FILLED_SHARE = 0.7  # of a cell's room, since lines end short and the marked words are bold
_HEAD_STYLE = (
    "QHeaderView::section {background: palette(window); color: palette(text); border: none; padding: 5px;"
    "border-right: 1px solid palette(mid); border-bottom: 1px solid palette(mid); font-weight: bold}"
)
_LAYOUTS_KEPT = 400  # more than a screenful


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view
        self._layout = lru_cache(_LAYOUTS_KEPT)(self._laid_out)

    def _laid_out(self, html: str, width: int) -> QTextDocument:
        document = QTextDocument(defaultFont=self._view.font(), documentMargin=0)
        document.setHtml(html)
        document.setTextWidth(width)
        return document

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        view, scheme = self._view, colours()
        if not (grid := view.cells.grid):
            return
        place = view.cells.place(index)
        row, cell = grid.rows[place.row], grid.cell(place)
        area = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        painter.save()
        if grid.is_checked(place):
            painter.fillRect(option.rect, QColor(scheme.good_wash))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(QColor(scheme.accent if view.hasFocus() else scheme.muted), 2))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
        metrics = view.fontMetrics()
        room = int(_FILLED_SHARE * view.lines * area.width() / metrics.averageCharWidth())
        html = in_table(cell, view.is_compact, room) if cell else muted(row.problem or "…")
        is_cut = self._draw_words(painter, area, html)
        note = footer(cell, len(row.sources) > 1) if cell else ""
        marks = " ".join(filter(None, ["more…" * is_cut, "✓" * grid.is_checked(place)]))
        self._draw_footer(painter, area, "Updating…" if cell and grid.is_due(place) else note, marks)
        painter.restore()

    def _draw_words(self, painter: QPainter, area: QRect, html: str) -> bool:
        """Draw the lines that fit. Returns whether any were cut off."""
        document = self._layout(f"<div style='color:{colours().text}'>{html}</div>", area.width())
        lines = document.firstBlock().layout()
        is_cut = lines.lineCount() > self._view.lines
        height = lines.lineAt(self._view.lines).y() if is_cut else area.height()
        painter.translate(area.topLeft())
        document.drawContents(painter, QRectF(0, 0, area.width(), height))
        painter.translate(-area.topLeft())
        return is_cut

    def _draw_footer(self, painter: QPainter, area: QRect, note: str, marks: str) -> None:
        font = QFont(self._view.font())
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)
        room = area.width() - painter.fontMetrics().horizontalAdvance(f"{marks} ")
        shown = painter.fontMetrics().elidedText(note, Qt.TextElideMode.ElideRight, room)
        for text, colour, side in (
            (shown, colours().accent, Qt.AlignmentFlag.AlignLeft),
            (marks, colours().muted, Qt.AlignmentFlag.AlignRight),
        ):
            painter.setPen(QColor(colour))
            painter.drawText(area, side | Qt.AlignmentFlag.AlignBottom, text)


class GridView(QTableView):
    view_moved = Signal()

    def __init__(self, model: GridModel) -> None:
        super().__init__()
        self.cells = model
        self.is_compact = False
        having(self, accessibleName="Grid", tabKeyNavigation=False, cornerButtonEnabled=False)
        self.setModel(model)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        metrics = self.fontMetrics()
        labels, heads = self.verticalHeader(), self.horizontalHeader()
        labels.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        labels.setFixedWidth(_LABEL_WIDTH * metrics.averageCharWidth())
        heads.setFixedHeight(_HEAD_LINES * metrics.height() + 2 * _PADDING)
        for header in (labels, heads):
            header.setHighlightSections(False)
        self.show_theme()
        heads.sectionPressed.disconnect()  # it would move the selection to the column's first cell
        heads.sectionEntered.disconnect()
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.valueChanged.connect(self.view_moved)
        model.modelReset.connect(self._fit)

    @property
    def lines(self) -> int:
        return _LINES[self.is_compact]

    def set_compact(self, is_compact: bool) -> None:
        self.is_compact = is_compact
        self._fit()

    def show_theme(self) -> None:
        """Set the style sheets again, since each keeps the palette that it was set under."""
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setStyleSheet(_HEAD_STYLE)

    def keyboardSearch(self, search: str) -> None:
        """Do not search by typing, since letters are commands here."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Columns share the width, as long as each can still be read."""
        metrics = self.fontMetrics()
        least = _LEAST_WIDTH[self.is_compact] * metrics.averageCharWidth()
        room = self.viewport().width()
        across = max(1, min(self.cells.columnCount(), room // least))
        self.horizontalHeader().setDefaultSectionSize(room // across)
        self.verticalHeader().setDefaultSectionSize((self.lines + 1) * metrics.height() + 3 * _PADDING)
        self.viewport().update()
        self.view_moved.emit()

    def places_in_view(self) -> list[Place]:
        area = self.viewport().rect()
        rows = _between(self.rowAt(0), self.rowAt(area.bottom()), self.cells.rowCount())
        columns = _between(self.columnAt(0), self.columnAt(area.right()), self.cells.columnCount())
        return [self.cells.place(self.cells.index(row, column)) for row in rows for column in columns]


def _between(first: int, last: int, count: int) -> range:
    """The rows or columns from `first` to `last`. Qt gives -1 for a point past the end."""
    return range(max(0, first), count if last < 0 else last + 1)
