"""The summary's sentences as a list that can be read, clicked and dragged into order."""

from html import escape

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

from mdsgui.gui.widgets.builders import AnyIndex
from mdsgui.gui.widgets.theme import colours
from mdsgui.summary.explain.status import Status
from mdsgui.summary.export.brief import CUT_MARK, Entry, citation, entries_of
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary

_HTML = Qt.ItemDataRole.UserRole
_NEW = Qt.ItemDataRole.UserRole + 1
_MARGIN = QPointF(14, 2)
AGREEMENT = "agreement"
DISPUTE = "dispute"
READING_SCALE = 1.17  # the summary is read, where the rest is scanned


def _html(summary: Summary, quote: Quote, entry: Entry) -> str:
    scheme = colours()

    def link(target: str, colour: str, text: str) -> str:
        return f"<a href='{target}' style='color:{colour};text-decoration:none'>{text}</a>"

    text = escape(entry.text).replace(CUT_MARK, f"<span style='color:{scheme.muted}'>{CUT_MARK}</span>")
    if entry.is_item:
        text = f"{escape(entry.lead_in)}<br>• {text}" if entry.lead_in else f"• {text}"
    notes = [f"<span style='color:{scheme.accent}'>{escape(entry.citation)}</span>"]
    if agreeing := summary.agreeing(quote):
        notes.append(link(AGREEMENT, scheme.muted, f"+{len(agreeing)}"))
    if summary.disputes(quote):
        notes.append(link(DISPUTE, scheme.bad, "<b>⚑ disputed</b>"))
    if summary.status(quote) is Status.PINNED:
        notes.append(f"<b style='color:{scheme.accent}'>pinned</b>")
    html = f"<span style='color:{scheme.text}'>{text}</span> <small><nobr>{' '.join(notes)}</nobr></small>"
    below = [escape(entry.whereabouts), *(f"<i>{escape(remark)}</i>" for remark in entry.remarks)]
    return html + "".join(f"<br><small style='color:{scheme.muted}'>{line}</small>" for line in below if line)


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
            self.layouts[html].setHtml(f"<p style='line-height:112%'>{html}</p>")
        if self.layouts[html].textWidth() != width:
            self.layouts[html].setTextWidth(width)
        return self.layouts[html]

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return QSize(1, round(self.layout(index).size().height() + 2 * _MARGIN.y()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        area = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, option.palette.highlight())
        if index.data(_NEW):
            painter.fillRect(area.x() + 5, area.y() + 6, 3, area.height() - 12, QColor(colours().good))
        painter.save()
        painter.translate(QPointF(area.topLeft()) + _MARGIN)
        self.layout(index).drawContents(painter)
        painter.restore()


class SummaryList(QListWidget):
    moved = Signal(int, int)  # from, to
    link_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Summary")
        self.setMouseTracking(True)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * READING_SCALE)
        self.setFont(font)
        self._delegate = _Delegate(self)
        self.setItemDelegate(self._delegate)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(16)

    def show_summary(self, summary: Summary, new: set[str]) -> None:
        """Items are reused, so that the scroll position holds while a slider moves."""
        while self.count() > len(summary.sentences):
            self.takeItem(self.count() - 1)
        htmls = [_html(summary, *pair) for pair in zip(summary.sentences, entries_of(summary), strict=True)]
        self._delegate.layouts = {
            html: kept for html, kept in self._delegate.layouts.items() if html in htmls
        }
        for place, (quote, html) in enumerate(zip(summary.sentences, htmls, strict=True)):
            item = self.item(place) or QListWidgetItem(self)
            item.setData(_HTML, html)
            item.setData(_NEW, quote.original in new)
            item.setText(f"{quote.text} {citation(summary, quote)}")
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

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
