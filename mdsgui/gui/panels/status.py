"""Progress and Cancel, shown only for work that lasts long enough to notice."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from mdsgui.gui.state.tasks import Tasks
from mdsgui.gui.widgets.builders import button, having, holding, label, row
from mdsgui.support.progress import progress_line

_PATIENCE_MS = 250
_MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._running: dict[str, tuple[str, int, int]] = {}
        self.text = label()
        self._bar = having(QProgressBar(), textVisible=False, maximumWidth=200, maximumHeight=12)
        self._bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", lambda: tasks.cancel(*list(self._running)[-1:]))
        self.work = holding(row(self.text, self._bar, self.cancel))
        self.addPermanentWidget(self.work)
        self.setMinimumHeight(self.sizeHint().height())
        self.work.hide()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.work.show)
        tasks.progressed.connect(self._on_progress)
        tasks.ended.connect(self._on_end)

    def say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MS)

    def _on_progress(self, name: str, text: str, done: int, total: int) -> None:
        if not self._running:
            self._patience.start()
        self._running[name] = text, done, total
        self._show()

    def _on_end(self, name: str) -> None:
        self._running.pop(name, None)
        self._show()

    def _show(self) -> None:
        """The latest task to start is the one shown, and the one that Cancel stops."""
        if not self._running:
            self._patience.stop()
            self.work.hide()
            return
        text, done, total = list(self._running.values())[-1]
        self.text.setText(progress_line(text, done, total))
        self._bar.setRange(0, total)
        self._bar.setValue(done)
