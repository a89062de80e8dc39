"""Bars of weight × value for each feature, which add up to a candidate's score."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mdsgui.gui.widgets.theme import colours

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_TOTAL_GAP = 4  # pixels above the total, with a rule across the middle


class ScoreChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Score by feature")
        self.parts: list[tuple[str, float]] = []
        self.score = 0.0

    def show_parts(self, parts: list[tuple[str, float]], score: float) -> None:
        self.parts = sorted(parts, key=lambda part: -part[1])
        self.score = score
        self.setFixedHeight(self._line_height() * (len(parts) + 1) + _TOTAL_GAP)
        self.setAccessibleDescription(", ".join(f"{name} {amount:.2f}" for name, amount in self.parts))
        self.update()

    def _line_height(self) -> int:
        return self.fontMetrics().height() + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        scheme = colours()
        height = self._line_height()
        lines = [*self.parts, ("Score", self.score)]
        names_width = max(self.fontMetrics().horizontalAdvance(name) for name, _ in lines) + 10
        amounts_width = self.fontMetrics().horizontalAdvance("−000.00") + 6
        room = max(10, self.width() - names_width - amounts_width)
        finite = [0.0, *(amount for _, amount in lines if math.isfinite(amount))]
        low = min(finite)
        high = max(finite)
        scale = room / ((high - low) or 1)
        zero = names_width - low * scale
        for place, (name, amount) in enumerate(lines):
            line = QRectF(0, place * height, self.width(), height)
            if place < len(self.parts):
                colour = scheme.good if amount > 0 else scheme.bad
            else:
                colour = scheme.accent
                line.translate(0, _TOTAL_GAP)
                painter.fillRect(QRectF(0, line.top() - _TOTAL_GAP / 2, self.width(), 1), QColor(scheme.line))
            length = max(amount, low) * scale
            bar = QRectF(zero + min(0, length), line.top() + 4, max(1, abs(length)), height - 8)
            painter.fillRect(bar, QColor(colour))
            painter.drawText(line, _LEFT, name)
            painter.drawText(line, _RIGHT, f"{amount:+.2f}".replace("-", "−").replace("inf", "∞"))
