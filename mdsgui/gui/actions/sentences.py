"""What can be done to the selected sentence, from menus, buttons and keys alike."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from mdsgui.gui.actions.trim_menu import TrimMenu
from mdsgui.gui.state.session import Session
from mdsgui.project import edits


class SentenceActions(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self.pin = QAction("&Pin", self, checkable=True, shortcut=QKeySequence("Ctrl+P"))
        self.pin.setToolTip("Keep this sentence, and choose the rest around it")
        self.exclude = QAction("E&xclude", self, checkable=True, shortcut=QKeySequence("Ctrl+D"))
        self.exclude.setToolTip("Never use this sentence")
        self.levels = TrimMenu(session, window)
        self.pin.triggered.connect(self._pin)
        self.exclude.triggered.connect(self._exclude)
        for changed in (session.selection_changed, session.summary_changed, session.project_changed):
            changed.connect(self._show)
        self._show()

    @property
    def all(self) -> list[QAction]:
        return [self.pin, self.exclude, self.levels.menuAction()]

    def _pin(self, pinned: bool) -> None:
        session = self._session
        candidate = self._session.candidate
        if session.summary and candidate is not None:
            session.edit(
                "Pin" if pinned else "Unpin", edits.pin(session.project, session.summary, candidate, pinned)
            )

    def _exclude(self, excluded: bool) -> None:
        session = self._session
        candidate = self._session.candidate
        if session.summary and candidate is not None:
            changed = edits.exclude(session.project, session.summary, candidate, excluded)
            session.edit("Exclude" if excluded else "Allow", changed)

    def clear(self) -> None:
        cleared = self._session.project.with_settings(edits=(), excluded_documents=(), arrangement=())
        self._session.edit("Clear edits", cleared)

    def _show(self) -> None:
        summary = self._session.summary
        candidate = self._session.candidate
        edit = None
        if summary and candidate is not None:
            edit = edits.edit_of(self._session.project, summary, int(summary.pool.sentence[candidate]))
        for action in self.all:
            action.setEnabled(edit is not None)
        self.pin.setChecked(bool(edit and edit.pinned))
        self.exclude.setChecked(bool(edit and edit.excluded))
