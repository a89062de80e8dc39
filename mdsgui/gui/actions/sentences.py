"""What can be done to the summary and its selected sentence, from menus, buttons and keys alike."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from mdsgui.gui.actions.trim_menu import TrimMenu
from mdsgui.gui.state.session import Session
from mdsgui.project import edits
from mdsgui.project.state import Project
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary


class SentenceActions(QObject):
    snapshot_taken = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self.pin = QAction("&Pin", self, checkable=True, shortcut=QKeySequence("Ctrl+P"))
        self.pin.setToolTip("Quote this sentence, and keep it whenever the section is chosen again")
        self.exclude = QAction("E&xclude", self, checkable=True, shortcut=QKeySequence("Ctrl+D"))
        self.exclude.setToolTip("Never use this sentence")
        self.before = QAction(
            "With the sentence &before", self, checkable=True, shortcut=QKeySequence("Ctrl+Shift+Up")
        )
        self.after = QAction(
            "With the sentence a&fter", self, checkable=True, shortcut=QKeySequence("Ctrl+Shift+Down")
        )
        self.context = QMenu("C&ontext", window)
        self.context.menuAction().setToolTip("Add or remove the sentence before or after this one")
        self._neighbours = {self.before: -1, self.after: 1}
        for action, step in self._neighbours.items():
            self.context.addAction(action)
            action.triggered.connect(partial(self._set_neighbour, step, action))
        self.levels = TrimMenu(session, window)
        self.pin.triggered.connect(lambda on: self._mark("Pin" if on else "Unpin", edits.pin, on))
        self.exclude.triggered.connect(lambda on: self._mark("Exclude" if on else "Allow", edits.exclude, on))
        for changed in (
            session.selection_changed,
            session.inspected_changed,
            session.project_changed,
            session.grid_changed,
        ):
            changed.connect(self._show)
        self._show()

    @property
    def all(self) -> list[QAction]:
        return [self.pin, self.exclude, self.levels.menuAction(), self.context.menuAction()]

    def move(self, origin: int, target: int) -> None:
        if summary := self._session.summary:
            self._session.edit("Reorder", edits.move(self._session.project, summary, origin, target))

    def move_selected(self, step: int) -> None:
        if (place := self._session.selected_place) is not None:
            self.move(place, place + step)

    def turn(self, step: int) -> None:
        """Step to the next-best summary, or back with a step of -1."""
        summary = self._session.summary
        if summary and (summary.has_next_best if step > 0 else summary.alternative):
            self._session.edit("Next-best summary", edits.turn(self._session.project, summary, step))

    def take_snapshot(self) -> None:
        def keep(summary: Summary) -> None:
            self._session.edit("Snapshot", edits.take_snapshot(self._session.project, summary))
            self.snapshot_taken.emit()
            self.done.emit(f"Kept {self._session.project.snapshots[-1].name}.")

        self._session.with_summary("snapshot", keep)

    def clear(self) -> None:
        if not self._session.is_inspected_fixed:
            self._session.edit_inspected("Clear edits", edits.clear)

    def _set_neighbour(self, step: int, action: QAction) -> None:
        summary, quote = self._session.inspected, self._session.quote
        if summary and quote and (other := summary.neighbour(quote, step)):
            wanted = action.isChecked()
            self._session.edit_inspected(
                "Add context" if wanted else "Remove context",
                lambda project: edits.set_companion(project, summary, quote, other, wanted),
            )

    def _mark(self, label: str, change: Callable[[Project, Summary, Quote, bool], Project], on: bool) -> None:
        session = self._session
        if (summary := session.inspected) and (quote := session.quote):
            session.edit_inspected(label, lambda project: change(project, summary, quote, on))

    def _show(self) -> None:
        session = self._session
        quote = None if session.is_inspected_fixed else session.quote
        edit = (
            edits.edit_of(session.inspected_project, session.inspected, quote)
            if session.inspected and quote
            else None
        )
        for action in self.all:
            action.setEnabled(edit is not None)
        self.pin.setChecked(bool(edit and edit.pinned))
        self.exclude.setChecked(bool(edit and edit.excluded))
        summary = session.inspected
        for action, step in self._neighbours.items():
            other = summary.neighbour(quote, step) if summary and quote else None
            action.setEnabled(other is not None)
            action.setChecked(bool(summary and other in summary.sentences))
