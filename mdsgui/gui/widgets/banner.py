"""Messages above the work, each with what can be done about it. They never block."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from mdsgui.gui.widgets.builders import button, column, having, label, row
from mdsgui.gui.widgets.theme import colours

_LONGEST = 400  # characters; more would push the work off the screen


class _Message(QWidget):
    def __init__(self, text: str, error: bool, remedies: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.text = text
        self._error = error
        shown = label(text if len(text) <= _LONGEST else text[:_LONGEST] + "…", wrap=True)
        shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = having(QToolButton(), text="✕", autoRaise=True, accessibleName="Dismiss")
        close.clicked.connect(self.hide)
        buttons = [button(name, action) for name, action in remedies.items()]
        layout = row(shown, *buttons, close, grow=shown)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), colours().bad_wash if self._error else colours().mark_wash)


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stack = column()
        self._stack.setSpacing(2)
        self.setLayout(self._stack)
        self._messages: dict[str, _Message] = {}

    @property
    def texts(self) -> list[str]:
        return [message.text for message in self._messages.values() if not message.isHidden()]

    def tell(
        self,
        topic: str,
        text: str,
        remedies: Mapping[str, Callable[[], object]] | None = None,
        error: bool = False,
    ) -> None:
        """Replace the topic's message; no text removes it. A dismissed notice stays so until it changes."""
        if (old := self._messages.get(topic)) and old.text == text and not error:
            return
        if old:
            self._messages.pop(topic).hide()
            old.deleteLater()
        if text:
            self._messages[topic] = _Message(text, error, remedies or {})
            self._stack.addWidget(self._messages[topic])
            self._messages[topic].show()

    def error(self, text: str) -> None:
        self.tell("error", text, error=True)


class Statement(QWidget):
    """A message that cannot be dismissed, because what stands under it would mislead without it."""

    def __init__(self, remedy: str, apply: Callable[[], object]) -> None:
        super().__init__()
        self.label = label(bold=True, wrap=True)
        self.remedy = button(remedy, apply)
        self.setLayout(row(self.label, self.remedy, grow=self.label, margin=8))

    def state(self, text: str, offer_remedy: bool) -> None:
        self.label.setText(text)
        self.remedy.setVisible(offer_remedy)
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), colours().mark_wash)
