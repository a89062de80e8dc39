"""A table's header whose titles stand on end where their columns are too narrow for them."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionHeader, QWidget

_PADDING = 5
_LINES = 2  # the most lines of a title that stands on end


class UprightHeader(QHeaderView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setSectionsClickable(True)
        self.upright = range(0)  # the columns whose titles stand on end

    @property
    def narrow_width(self) -> int:
        return _LINES * self.fontMetrics().height() + 2 * _PADDING

    def _title(self, column: int) -> str:
        return str(self.model().headerData(column, Qt.Orientation.Horizontal))

    def sectionSizeFromContents(self, column: int) -> QSize:
        if column not in self.upright:
            return super().sectionSizeFromContents(column)
        words = self._title(column).split()
        advance = self.fontMetrics().horizontalAdvance
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
        return QSize(self.narrow_width, min(max(map(advance, each)) for each in halves) + 4 * _PADDING)

    def paintSection(self, painter: QPainter, area: QRect, column: int) -> None:
        if column not in self.upright:
            super().paintSection(painter, area, column)
            return
        option = QStyleOptionHeader()
        self.initStyleOption(option)
        option.rect = area
        self.style().drawControl(QStyle.ControlElement.CE_HeaderSection, option, painter, self)
        font = self.font()
        font.setBold(column == self.sortIndicatorSection())
        painter.save()
        painter.setFont(font)
        painter.setPen(self.palette().buttonText().color())
        painter.translate(area.bottomLeft())
        painter.rotate(-90)
        within = QRect(_PADDING, 0, area.height() - _PADDING, area.width())
        painter.drawText(
            within, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, self._title(column)
        )
        painter.restore()
