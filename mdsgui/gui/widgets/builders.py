"""Small builders that the panels share. Whatever they are given stays text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QTableView,
    QVBoxLayout,
    QWidget,
)

Target = TypeVar("Target", bound=QObject)
AnyIndex = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
Part = QWidget | QLayout | None  # None is a stretch


def having(target: Target, **properties: object) -> Target:
    """Set Qt properties. Constructors take them too, but their type stubs omit the inherited ones."""
    for name, value in properties.items():
        getattr(target, f"set{name[0].upper()}{name[1:]}")(value)  # `setProperty` takes no enum before 6.10
    return target


def tooltip(text: str) -> str:
    """Qt takes a tooltip that looks like HTML for HTML, so always give it escaped HTML."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    return " ".join(text.split()).replace("&", "&&")


def label(
    text: str = "", *, muted: bool = False, bold: bool = False, wrap: bool = False, scale: float = 1
) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    font = widget.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)
    if muted:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def zoomed_font(scale: float) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    return font


def search_box(name: str, placeholder: str) -> QLineEdit:
    return having(QLineEdit(), accessibleName=name, placeholderText=placeholder, clearButtonEnabled=True)


class Caption(QLabel):
    """A muted line that gives way in a narrow pane, and then ends in an ellipsis."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setMinimumWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), self.alignment(), text)


def labelled(text: str, widget: QWidget) -> QLabel:
    """A caption whose & shortcut moves to the widget."""
    caption = QLabel(text)
    caption.setBuddy(widget)
    return caption


def button(text: str, clicked: Callable[[], object], help: str = "") -> QPushButton:
    widget = having(QPushButton(text), toolTip=tooltip(help), autoDefault=False)
    widget.clicked.connect(lambda: clicked())
    return widget


class _ElidingCombo(QComboBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        frame = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(frame, option, QStyle.SubControl.SC_ComboBoxEditField, self)
        text = self.currentText().strip()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter = QStylePainter(self)
        painter.drawComplexControl(frame, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def combo(name: str, choices: Iterable[tuple[str, object]] = (), help: str = "", width: int = 0) -> QComboBox:
    widget = having(_ElidingCombo() if width else QComboBox(), accessibleName=name, toolTip=tooltip(help))
    if width:
        widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        widget.setMinimumContentsLength(width)
    fill(widget, choices)
    return widget


def fill(widget: QComboBox, choices: Iterable[tuple[str, object]], current: object = None) -> None:
    """Replace the choices, keeping the present one unless told another."""
    current = widget.currentData() if current is None else current
    with quiet(widget):
        widget.clear()
        for text, value in choices:
            widget.addItem(text, value)
        widget.setCurrentIndex(max(0, widget.findData(current)))


@contextmanager
def quiet(*objects: QObject) -> Iterator[None]:
    """Show state in widgets without their reporting it back as an edit."""
    before = [each.blockSignals(True) for each in objects]
    try:
        yield
    finally:
        for each, blocked in zip(objects, before, strict=True):
            each.blockSignals(blocked)


def _box(layout: QBoxLayout, parts: Iterable[Part], grow: Part, margin: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch(1)
            continue
        stretch = 1 if part is grow else 0
        if isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def row(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _box(QHBoxLayout(), parts, grow, margin)


def column(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _box(QVBoxLayout(), parts, grow, margin)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout, frame: QFrame.Shape) -> QScrollArea:
    """An area that scrolls up and down only, and that the Tab key passes over."""
    area = having(QScrollArea(), widgetResizable=True, frameShape=frame, focusPolicy=Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holding(layout))
    return area


def splitter(name: str, orientation: Qt.Orientation, *panes: tuple[QWidget, int]) -> QSplitter:
    widget = having(QSplitter(orientation), objectName=name, childrenCollapsible=False, handleWidth=8)
    for place, (pane, size) in enumerate(panes):
        widget.addWidget(pane)
        widget.setStretchFactor(place, size)
    widget.setSizes([size for _, size in panes])
    return widget


def plain_table(view: QTableView, name: str) -> None:
    """Give a table whole rows of one height, which lets Qt lay out any number of them at once."""
    view.setAccessibleName(name)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().hide()
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
    view.horizontalHeader().setHighlightSections(False)
