"""Making text boxes yield to the window's commands."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

Key = QKeySequence.StandardKey
_EMACS_KEYS = "Ctrl+D", "Ctrl+E"  # Qt edits text with these on Linux


def finish_typing() -> None:
    """A box reports its value when it loses the focus, which a shortcut does not make it do."""
    if isinstance(box := QApplication.focusWidget(), QLineEdit | QAbstractSpinBox):
        box.clearFocus()
        box.setFocus()


def _has_selection(box: QObject) -> bool:
    if isinstance(box, QPlainTextEdit | QTextEdit):
        return box.textCursor().hasSelection()
    line = box if isinstance(box, QLineEdit) else box.findChild(QLineEdit)
    return bool(line and line.hasSelectedText())


class ShortcutsFirst(QObject):
    """Qt lets a text box swallow shortcuts, and the focus starts in one."""

    def __init__(self, window: QWidget, with_own_undo: list[QWidget]) -> None:
        super().__init__(window)
        self._with_own_undo = with_own_undo
        for box in window.findChildren(QWidget):
            if isinstance(box, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit):
                box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if (event.matches(Key.Undo) or event.matches(Key.Redo)) and watched not in self._with_own_undo:
            finish_typing()
            return True
        if event.matches(Key.Copy):
            return not _has_selection(watched)
        return QKeySequence(event.keyCombination()).toString() in _EMACS_KEYS
