"""A small plot of values by round, or along a line.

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
    places: Sequence[float] = ()  # without them, the values are by round


class LinePlot(QWidget):
    def __init__(self, title: str, always_spans: tuple[float, ...] = ()) -> None:
        super().__init__()
        self._title = title
        self._always_spans = always_spans
        self.series: Sequence[Series] = ()
        self.setAccessibleName(title)
        self.setMinimumHeight(5 * self.fontMetrics().height())

    def show_series(self, series: Sequence[Series], title: str = "") -> None:
        self._title = title or self._title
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
        ticks = self._ticks()

        def at(place: float, value: float) -> QPointF:
            across = (place - ticks[0]) / (ticks[-1] - ticks[0])
            up = (value - low) / (high - low)
            return QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())

        for value in (low, (low + high) / 2, high):
            painter.setPen(scheme.line)
            painter.drawLine(at(ticks[0], value), at(ticks[-1], value))
            painter.setPen(scheme.muted)
            place = QRectF(0, at(0, value).y() - line_height / 2, margin - _PADDING, line_height)
            painter.drawText(place, Qt.AlignmentFlag.AlignRight, f"{round(value, 3):.3g}")
        for tick in ticks:
            text = f"{tick:.3g}"
            width = self.fontMetrics().horizontalAdvance(text)
            left = min(at(tick, low).x() - width / 2, self.width() - width - 2)
            painter.drawText(QPointF(left, area.bottom() + line_height), text)
        for _, colour, values, places in self.series:
            points = list(map(at, places or range(len(values)), values))
            painter.setPen(QPen(QColor(colour), 2))
            painter.setBrush(QColor(colour))
            painter.drawPolyline(points)
            for point in points:
                painter.drawEllipse(point, 2, 2)

    def _ticks(self) -> Sequence[float]:
        if places := [place for each in self.series for place in each.places]:
            return (min(places), max(places)) if min(places) < max(places) else (places[0], places[0] + 1)
        return range(1 + max([_FEWEST_ROUNDS, *(len(each.values) - 1 for each in self.series)]))

    def _span(self) -> tuple[float, float]:
        values = [*self._always_spans, *(value for each in self.series for value in each.values)]
        if not values:
            return 0.0, 1.0
        if min(values) < max(values):
            return min(values), max(values)
        return values[0] - _FLAT_MARGIN, values[0] + _FLAT_MARGIN

    def _draw_key(self, painter: QPainter) -> int:
        """Draw the title and the series' names, wrapped. Returns the last baseline."""
        metrics = self.fontMetrics()
        names = [(f"● {name}", colour) for name, colour, *_ in self.series if name]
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
