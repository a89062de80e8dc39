"""The first screen."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QLabel, QListWidget, QWidget

from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.widgets.builders import button, column, having, label, row
from mdsgui.support.locations import resource
from mdsgui.support.wording import printable


class Welcome(QWidget):
    def __init__(self, files: FileActions) -> None:
        super().__init__()
        self._files = files
        icon = QLabel()
        icon.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(72, 72))
        texts = [
            icon,
            label("A short summary that you can trace", bold=True, scale=1.8),
            label(
                "Every sentence is quoted, cited and explained. Your documents never leave this machine.",
                scale=1.1,
            ),
        ]
        hint = label(
            "Or drop folders and files here: PDF, Word, web pages, mail, text and spreadsheets.", muted=True
        )
        for text in (*texts, hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open = button("Open folder", files.open_folder)
        self.sample = button(
            "Try the sample",
            files.open_sample,
            "A fictional, model-written collection about a bridge closure",
        )
        self.sample_grid = button(
            "Try a grid",
            files.open_sample_grid,
            "Four questions, put to four fictional, model-written reports",
        )
        choices = self.open, self.sample, self.sample_grid
        for choice in choices:
            choice.setMinimumSize(170, 40)
            choice.setAutoDefault(True)
        self._recent_caption = label("Recent", bold=True)
        self.recent = having(
            QListWidget(),
            accessibleName="Recent projects and folders",
            textElideMode=Qt.TextElideMode.ElideLeft,
        )
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setFixedSize(520, 8 * self.fontMetrics().height() + 16)
        self._listed: list[Path] = []
        self.recent.activated.connect(lambda index: files.open_paths([self._listed[index.row()]]))
        files.recent.changed.connect(self._list_recent)
        recent = row(None, column(self._recent_caption, self.recent), None)
        layout = column(None, *texts, row(None, *choices, None, margin=12), hint, recent, None)
        layout.setSpacing(12)
        self.setLayout(layout)

    def showEvent(self, event: QShowEvent) -> None:
        self._list_recent()
        self.open.setFocus()

    def _list_recent(self) -> None:
        self._listed = self._files.recent.paths
        self.recent.clear()
        self.recent.addItems([printable(str(path)) for path in self._listed])
        for widget in (self._recent_caption, self.recent):
            widget.setVisible(bool(self._listed))
