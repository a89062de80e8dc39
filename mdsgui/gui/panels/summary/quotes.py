"""The brief's lines as a list that can be read, clicked and dragged into order."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QMouseEvent, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from mdsgui.gui.panels.summary.lines import BriefLine
from mdsgui.gui.widgets.builders import AnyIndex, zoomed_font
from mdsgui.gui.widgets.theme import colours

_HTML = Qt.ItemDataRole.UserRole
_MARGIN = QPointF(14, 3)
_ABOVE_HEADING = 10
READING_SCALE = 1.17  # the summary is read, where the rest is scanned


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "SummaryList") -> None:
        super().__init__(view)
        self._view = view
        self.layouts: dict[str, QTextDocument] = {}

    def layout(self, index: AnyIndex) -> QTextDocument:
        html = index.data(_HTML)
        width = self._view.viewport().width() - 2 * _MARGIN.x()
        if html not in self.layouts:
            self.layouts[html] = QTextDocument(defaultFont=self._view.font())
            is_row = "<table" in html  # a paragraph around it would stay as an empty line
            self.layouts[html].setHtml(html if is_row else f"<p style='line-height:112%'>{html}</p>")
        if self.layouts[html].textWidth() != width:
            self.layouts[html].setTextWidth(width)
        return self.layouts[html]

    def size(self, index: AnyIndex) -> QSize:
        return QSize(1, round(self.layout(index).size().height() + self.margin(index).y() + _MARGIN.y()))

    def margin(self, index: AnyIndex) -> QPointF:
        is_heading = self._view.lines[index.row()].item is None
        return _MARGIN + QPointF(0, _ABOVE_HEADING * is_heading)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        area = option.rect
        line = self._view.lines[index.row()]
        if line.note:
            painter.fillRect(area.adjusted(9, 1, -9, -1), QColor(colours().window))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, option.palette.highlight())
        if line.section == self._view.in_hand:
            painter.fillRect(area.x(), area.y(), 3, area.height(), QColor(colours().accent))
        if line.quote and line.quote.sentence.text in self._view.new:
            painter.fillRect(area.x() + 5, area.y() + 6, 3, area.height() - 12, QColor(colours().good))
        painter.save()
        painter.translate(QPointF(area.topLeft()) + self.margin(index))
        self.layout(index).drawContents(painter)
        painter.restore()


class SummaryList(QListWidget):
    moved = Signal(int, int)  # from, to
    link_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Brief")
        self.setMouseTracking(True)
        self.lines: list[BriefLine] = []
        self.new = set[str]()  # the sentences that came in with the last change
        self.in_hand: int | None = None  # the section to mark, if there are several
        self._delegate = _Delegate(self)
        self.set_zoom(1)
        self.setItemDelegate(self._delegate)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(16)

    def set_zoom(self, zoom: float) -> None:
        self.setFont(zoomed_font(READING_SCALE * zoom))
        self._delegate.layouts = {}
        self._measure(range(self.count()))

    def show_lines(self, lines: list[BriefLine], in_hand: int | None, new: set[str]) -> None:
        """Items are reused, so that the scroll position holds while a slider moves."""
        while self.count() > len(lines):
            self.takeItem(self.count() - 1)
        changed = [
            place
            for place, line in enumerate(lines)
            if place >= len(self.lines) or self.lines[place] is not line
        ]
        self.lines = lines
        self.new = new
        self.in_hand = in_hand
        wanted = {line.html for line in lines}
        self._delegate.layouts = {
            html: kept for html, kept in self._delegate.layouts.items() if html in wanted
        }
        for place in changed:
            line = lines[place]
            item = self.item(place) or QListWidgetItem(self)
            item.setData(_HTML, line.html)
            item.setText(line.text)
        self._measure(changed)
        self.viewport().update()

    def _measure(self, places: Iterable[int]) -> None:
        """Sizes are kept in the items, so that Qt lays out a long brief without asking Python for each."""
        for place in places:
            self.item(place).setSizeHint(self._delegate.size(self.model().index(place, 0)))
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure(range(self.count()))

    def dropEvent(self, event: QDropEvent) -> None:
        # The order belongs to the project, so report the move and let the next summary show it.
        height = event.position().y()
        origin = self.currentRow()
        others = (self.visualItemRect(self.item(place)) for place in range(self.count()) if place != origin)
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        self.moved.emit(origin, sum(area.center().y() < height for area in others))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if link := self._link_at(event.position()):
            self.link_clicked.emit(link)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.PointingHandCursor if self._link_at(event.position()) else shapes.ArrowCursor
        )
        super().mouseMoveEvent(event)

    def _link_at(self, point: QPointF) -> str:
        index = self.indexAt(point.toPoint())
        within = point - QPointF(self.visualRect(index).topLeft()) - _MARGIN
        return self._delegate.layout(index).documentLayout().anchorAt(within) if index.isValid() else ""
