"""A small plot of values by round.

pyqtgraph would freeze the window for as long as it takes to import, and is not safe to import on a thread.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from mdsgui.gui.widgets.theme import colours

_FEWEST_ROUNDS = 4  # so that the first points do not stretch across the whole plot
_FLAT_MARGIN = 0.1  # equal values still need an axis with some height
_PADDING = 8


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float]


class LinePlot(QWidget):
    def __init__(self, title: str, always_spans: tuple[float, ...] = ()) -> None:
        super().__init__()
        self._title = title
        self._always_spans = always_spans
        self.series: Sequence[Series] = ()
        self.setAccessibleName(title)
        self.setMinimumHeight(5 * self.fontMetrics().height())

    def show_series(self, series: Sequence[Series]) -> None:
        self.series = [each for each in series if each.values]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        scheme = colours()
        line_height = self.fontMetrics().height()
        painter.fillRect(self.rect(), scheme.page)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top = self._draw_key(painter) + line_height
        margin = self.fontMetrics().horizontalAdvance("−0.000") + _PADDING
        bottom_right = QPointF(self.width() - 2 * _PADDING, self.height() - line_height - _PADDING)
        area = QRectF(QPointF(margin, top), bottom_right)
        low, high = self._span()
        rounds = max([_FEWEST_ROUNDS, *(len(each.values) - 1 for each in self.series)])

        def at(number: int, value: float) -> QPointF:
            across = number / rounds
            up = (value - low) / (high - low)
            return QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())

        for value in (low, (low + high) / 2, high):
            painter.setPen(scheme.line)
            painter.drawLine(at(0, value), at(rounds, value))
            painter.setPen(scheme.muted)
            place = QRectF(0, at(0, value).y() - line_height / 2, margin - _PADDING, line_height)
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, f"{round(value, 3):.3g}")
        for number in range(rounds + 1):
            painter.drawText(at(number, low) + QPointF(-4, line_height), str(number))
        for _, colour, values in self.series:
            points = [at(number, value) for number, value in enumerate(values)]
            painter.setPen(QPen(QColor(colour), 2))
            painter.setBrush(QColor(colour))
            painter.drawPolyline(points)
            for point in points:
                painter.drawEllipse(point, 2, 2)

    def _span(self) -> tuple[float, float]:
        values = [*self._always_spans, *(value for each in self.series for value in each.values)]
        if not values:
            return 0.0, 1.0
        if min(values) < max(values):
            return min(values), max(values)
        return values[0] - _FLAT_MARGIN, values[0] + _FLAT_MARGIN

    def _draw_key(self, painter: QPainter) -> int:
        """The title and the series' names, wrapped. Returns the last baseline."""
        metrics = self.fontMetrics()
        names = [(f"● {name}", colour) for name, colour, _ in self.series if name]
        x = _PADDING
        y = metrics.height()
        for text, colour in [(self._title, colours().text), *names]:
            if x > _PADDING and x + metrics.horizontalAdvance(text) > self.width():
                x = _PADDING
                y += metrics.height()
            painter.setPen(colour)
            painter.drawText(x, y, text)
            x += metrics.horizontalAdvance(text) + _PADDING
        return y
