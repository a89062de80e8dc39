"""The window's icons, as strokes on a 16 by 16 grid."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from mdsgui.gui.widgets.builders import having, tooltip

_GREY = "#7b8594"  # reads on both themes
_STROKES = {
    "add": "M8 3v10M3 8h10",
    "less": "M3 8h10",
    "up": "M4 10l4-4 4 4",
    "down": "M4 6l4 4 4-4",
    "back": "M10 4L6 8l4 4",
    "on": "M6 4l4 4-4 4",
    "open": "M7 3H3v10h10V9M10 2h4v4M14 2L8 8",
    "text": "M3 4h10M3 8h10M3 12h6",
    "history": "M8 2a6 6 0 1 0 .01 0M8 5v3l2 2",
    "sort": "M5 3v10M2.5 10.5L5 13l2.5-2.5M11 13V3M8.5 5.5L11 3l2.5 2.5",
    "export": "M8 2v8M5 7l3 3 3-3M3 13h10",
    "tick": "M3 8.5l3.5 3.5L13 4.5",
    "again": "M13 8a5 5 0 1 1-1.5-3.5M12 2v3H9",
    "lock": "M4 7h8v6H4zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
    "wide": "M9 3h4v4M7 13H3V9M13 3L9 7M3 13l4-4",
    "more": "M3 8h.5M8 8h.5M13 8h.5",
}
_PIXELS = (16, 32, 48)


@cache
def icon(name: str) -> QIcon:
    style = f"fill='none' stroke='{_GREY}' stroke-width='1.6' stroke-linecap='round' stroke-linejoin='round'"
    renderer = QSvgRenderer(f"<svg viewBox='0 0 16 16'><path {style} d='{_STROKES[name]}'/></svg>".encode())
    drawn = QIcon()
    for pixels in _PIXELS:
        pixmap = QPixmap(pixels, pixels)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        drawn.addPixmap(pixmap)
    return drawn


def tool(name: str, help: str, clicked: Callable[[], object] | None = None, text: str = "") -> QToolButton:
    widget = having(
        QToolButton(),
        icon=icon(name),
        autoRaise=True,
        text=text,
        accessibleName=text or help,
        toolTip=tooltip(help),
    )
    if text:
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    else:
        widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget
