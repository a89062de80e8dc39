"""A check box that can be seen in the dark theme, where the style's own outline is lost."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QStyle, QStyleOptionButton

from mdsgui.gui.widgets.theme import colours


def outline(painter: QPainter, box: QRect) -> None:
    painter.setPen(QColor(colours().muted))
    painter.drawRect(box.adjusted(0, 0, -1, -1))


class TickBox(QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if not self.hasFocus():  # the focus has an outline of its own
            outline(
                QPainter(self),
                self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self),
            )
