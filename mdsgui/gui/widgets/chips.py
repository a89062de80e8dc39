"""A line of small buttons, each of which removes what it names."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from mdsgui.gui.widgets.builders import having, label, menu_text, row, tooltip
from mdsgui.gui.widgets.theme import colours


class Chips(QWidget):
    removed = Signal(str)

    def __init__(self, caption: str, help: str) -> None:
        super().__init__()
        self._help = help
        self._shown: tuple[object, ...] = ()
        self.buttons: list[QToolButton] = []
        self._row = row(label(caption, muted=True), None)
        self.setLayout(self._row)
        # Many chips must not widen the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_texts(self, texts: Sequence[str]) -> None:
        scheme = colours()
        if (texts, scheme) == self._shown:
            return
        self._shown = texts, scheme
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = list(map(self._chip, texts))
        for place, chip in enumerate(self.buttons, 1):
            self._row.insertWidget(place, chip)
        self.setStyleSheet(
            f"QToolButton {{background: {scheme.selected}; color: {scheme.text}; "
            " border: 1px solid transparent; border-radius: 9px; padding: 0 6px}"
            f" QToolButton:hover, QToolButton:focus {{border-color: {scheme.accent}}}"
        )
        self.setVisible(bool(texts))

    def _chip(self, text: str) -> QToolButton:
        chip = having(
            QToolButton(),
            text=f"{menu_text(text)}  ✕",
            accessibleName=f"Remove {text}",
            toolTip=tooltip(self._help),
        )
        chip.clicked.connect(partial(self._remove, text))
        return chip

    def _remove(self, text: str) -> None:
        self.removed.emit(text)
