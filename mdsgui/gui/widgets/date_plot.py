"""Documents over time, as bars across which a range can be dragged."""

import datetime
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mdsgui.gui.widgets.builders import tooltip
from mdsgui.gui.widgets.theme import colours

_MOST_BARS = 80
_CLICK_PIXELS = 3


class DatePlot(QWidget):
    """A drag only repaints. The range is reported when it is let go."""

    range_chosen = Signal(object, object)  # two dates, or None twice

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Documents over time")
        self.setToolTip(tooltip("Documents over time. Drag to choose a range, and click to clear it."))
        self.setFixedHeight(4 * self.fontMetrics().height())
        self._days = range(0)
        self._bars = np.zeros(0)
        self._range: tuple[datetime.date | None, datetime.date | None] = None, None
        self._pressed = 0.0

    def show_dates(self, dates: Sequence[datetime.date]) -> None:
        days = [date.toordinal() for date in dates]
        self._days = range(min(days), max(days) + 1) if days else range(0)
        if days:
            self._bars = np.histogram(
                days, min(_MOST_BARS, len(self._days)), (self._days.start, self._days.stop)
            )[0]
        self.setVisible(len(self._days) > 1)
        self.update()

    def show_range(self, since: datetime.date | None, until: datetime.date | None) -> None:
        self._range = since, until
        self.update()

    def _x(self, day: int) -> float:
        return (day - self._days.start) / len(self._days) * self.width()

    def _day(self, x: float) -> datetime.date:
        place = int(x / self.width() * len(self._days))
        return datetime.date.fromordinal(self._days[min(max(0, place), len(self._days) - 1)])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._days:
            return
        scheme = colours()
        painter = QPainter(self)
        height = self.height() - self.fontMetrics().height()
        painter.fillRect(0, 0, self.width(), height, QColor(scheme.page))
        since, until = self._range
        if since or until:
            left = self._x(since.toordinal()) if since else 0
            right = self._x(until.toordinal() + 1) if until else self.width()
            painter.fillRect(QRectF(left, 0, right - left, height), QColor(scheme.selected))
        width = self.width() / len(self._bars)
        for place, share in enumerate((self._bars / self._bars.max()).tolist()):
            tall = max(2, share * (height - 4)) if share else 0
            painter.fillRect(
                QRectF(place * width, height - tall, max(1, width - 1), tall), QColor(scheme.accent)
            )
        painter.setPen(QColor(scheme.muted))
        for x, side in ((0, Qt.AlignmentFlag.AlignLeft), (self.width(), Qt.AlignmentFlag.AlignRight)):
            painter.drawText(self.rect(), side | Qt.AlignmentFlag.AlignBottom, str(self._day(x)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        first, last = sorted((self._pressed, event.position().x()))
        self.show_range(
            *((self._day(first), self._day(last)) if last - first > _CLICK_PIXELS else (None, None))
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self.range_chosen.emit(*self._range)
