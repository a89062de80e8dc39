"""Light and dark palettes, and the few colours that carry meaning."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    window: str
    page: str
    button: str
    text: str
    muted: str
    line: str
    accent: str
    selected: str
    focus: str
    good: str
    bad: str
    good_wash: str
    bad_wash: str
    mark_wash: str
    answer: str  # stronger than the wash on the question's words beside it


_LIGHT = Colours(
    window="#f3f4f6",
    page="#ffffff",
    button="#fafbfc",
    text="#1d2228",
    muted="#626b77",
    line="#d3d8df",
    accent="#2563a8",
    selected="#d9e7f8",
    focus="#8dbaf0",
    good="#1f7a45",
    bad="#b3372b",
    good_wash="#dcf3e3",
    bad_wash="#fbe3df",
    mark_wash="#fdf0c2",
    answer="#ffc966",
)
_DARK = Colours(
    window="#24272c",
    page="#1a1c20",
    button="#272a30",
    text="#e4e7eb",
    muted="#aab3bf",
    line="#41464f",
    accent="#7ab2f2",
    selected="#2b4566",
    focus="#3f74b8",
    good="#66c98e",
    bad="#f08a7e",
    good_wash="#1f3f2c",
    bad_wash="#4d2723",
    mark_wash="#4d421c",
    answer="#85590a",
)


def colours() -> Colours:
    return _DARK if QApplication.palette().window().color().lightness() < 128 else _LIGHT


def tinted(colour: str, strength: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(strength)
    return tint


def apply_theme(theme: str) -> None:
    system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    scheme = _DARK if theme == "dark" or (theme == "system" and system_dark) else _LIGHT
    palette = QPalette(QColor(scheme.button), QColor(scheme.window))
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for colour, roles in {
        scheme.page: (role.Base, role.ToolTipBase),
        scheme.window: (role.AlternateBase,),
        scheme.text: texts,
        scheme.muted: (role.PlaceholderText,),
        scheme.line: (role.Mid,),
        scheme.accent: (role.Link, role.LinkVisited, role.Accent),
        scheme.selected: (role.Highlight,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, tinted(scheme.muted, 0.7))
    QApplication.setPalette(palette)
    # Fusion draws the keyboard focus in the selection's colour, which is too pale to find.
    palette.setColor(role.Highlight, QColor(scheme.focus))
    for kind in ("QAbstractButton", "QAbstractSpinBox", "QComboBox", "QLineEdit", "QProgressBar", "QSlider"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]  # the stub wrongly asks for bytes
