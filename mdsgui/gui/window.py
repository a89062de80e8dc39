"""The main window: its frame, menus and title, and closing it."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QMargins, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow

from mdsgui.gui.menus import build_menus
from mdsgui.gui.panels.reader.pages import PageView
from mdsgui.gui.state.preferences import open_preferences
from mdsgui.gui.workbench import Workbench
from mdsgui.support.locations import resource

_FIRST_SIZE = QSize(1440, 900)
_FRAME = QMargins(2, 32, 2, 6)  # the title bar and borders, whose size is unknown until the window shows


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._preferences = open_preferences(self)
        self.bench = Workbench(self._preferences, self)
        self.setCentralWidget(self.bench)
        self.setStatusBar(self.bench.status)
        build_menus(self, self.bench)
        self.bench.files.title_changed.connect(self._show_title)
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.setAcceptDrops(True)
        self._show_title()
        self._restore_layout()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.bench.files.add_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.bench.may_leave():
            event.ignore()
            return
        self._preferences.setValue("geometry", self.saveGeometry())
        for divider in self.bench.dividers():
            if all(divider.sizes()) and not self.bench.is_welcoming:
                self._preferences.setValue(f"layout/{divider.objectName()}", divider.saveState())
        self._preferences.sync()
        self.hide()
        self.bench.session.tasks.close()
        for view in self.findChildren(PageView):
            view.facsimiles.close()
        self.bench.files.close()

    def _restore_layout(self) -> None:
        def stored(key: str) -> QByteArray:
            value = self._preferences.value(key)
            return value if isinstance(value, QByteArray) else QByteArray()

        if not self.restoreGeometry(stored("geometry")):
            self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(_FIRST_SIZE))
        for divider in self.bench.dividers():
            divider.restoreState(stored(f"layout/{divider.objectName()}"))

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.bench.files.name}[*] – mdsgui" if self.bench.files.name else "mdsgui[*]")
        self.setWindowModified(self.bench.files.unsaved)
