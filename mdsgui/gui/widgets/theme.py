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


_LIGHT = Colours(
    "#f3f4f6", "#ffffff", "#fafbfc", "#1d2228", "#626b77", "#d3d8df", "#2563a8",
    "#d9e7f8", "#8dbaf0", "#1f7a45", "#b3372b", "#dcf3e3", "#fbe3df", "#fdf0c2",
)  # fmt: skip
_DARK = Colours(
    "#24272c", "#1a1c20", "#272a30", "#e4e7eb", "#9aa3af", "#41464f", "#7ab2f2",
    "#2b4566", "#3f74b8", "#66c98e", "#f08a7e", "#1f3f2c", "#4d2723", "#4d421c",
)  # fmt: skip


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
