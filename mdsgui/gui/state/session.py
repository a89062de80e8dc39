"""The open project, with its undo history, its results and the selection. Panels watch and edit this."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mdsgui.briefs.brief import Brief
from mdsgui.gui.state.tasks import Tasks
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project.results import Results
from mdsgui.project.scheduler import Scheduler, Update
from mdsgui.project.state import Project
from mdsgui.summary.explain.location import Location
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Seen


class _Change(QUndoCommand):
    def __init__(self, session: "Session", label: str, after: Project, gesture: Hashable) -> None:
        super().__init__(label)
        self._session = session
        self._before = session.project
        self.after = after
        self.gesture = gesture

    def id(self) -> int:
        return -1 if self.gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or other.gesture != self.gesture:
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._turn_to(self.after)

    def undo(self) -> None:
        self._turn_to(self._before)

    def _turn_to(self, project: Project) -> None:
        """A save cannot be undone, so the record of the documents at the last save is kept."""
        self._session.adopt(project.changed(seen=self._session.project.seen))


class Session(QObject):
    project_changed = Signal()
    documents_changed = Signal()
    summary_changed = Signal()  # the summary of the section in hand
    others_changed = Signal()  # the summary of a section after the one in hand
    sources_compared = Signal()  # the summary is the same, and now knows its agreements and disputes
    selection_changed = Signal()
    paused_changed = Signal()
    theme_changed = Signal()  # rich text holds its colours, and has to be written again

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = Tasks(self)
        self.history = QUndoStack(self)
        self.project = Project.new()
        self.results = Results()
        self.scheduler = Scheduler(self, self.tasks, self.results)
        self.location: Location | None = None
        self._gestures = 0
        self.tasks.cancelled.connect(self.scheduler.note_cancelled)

    @property
    def analysis(self) -> AnalysedCollection | None:
        return self.results.analysis

    @property
    def brief(self) -> Brief | None:
        """The brief on show, which may lag behind the project."""
        return self.results.brief(self.project)

    @property
    def summary(self) -> Summary | None:
        return self.results.summary(self.project)

    @property
    def problem(self) -> str:
        """Why there is no summary."""
        return self.results.problem(self.project)

    @property
    def quote(self) -> Quote | None:
        """The selected candidate."""
        return self.summary.quote_at(self.location) if self.summary and self.location else None

    @property
    def selected_place(self) -> int | None:
        """Where the selected candidate stands in the summary, if it does."""
        quote = self.quote
        shown = [each.candidate for each in self.summary.sentences] if self.summary else []
        return shown.index(quote.candidate) if quote and quote.candidate in shown else None

    def open(self, project: Project) -> None:
        self.history.clear()
        self.scheduler.passwords.clear()
        self.project = project
        self.results.sections = []
        self.location = None
        self.project_changed.emit()
        self.scheduler.reload()

    def edit(self, label: str, project: Project, merge: bool = False) -> None:
        """Every change comes through here. With `merge`, it joins others of its label in one gesture."""
        if project != self.project:
            self.history.push(_Change(self, label, project, (label, self._gestures) if merge else None))

    def note_saved(self, seen: Seen) -> None:
        self.adopt(self.project.changed(seen=seen))

    def begin_drag(self) -> None:
        self._gestures += 1
        self.scheduler.begin_drag()

    def end_gesture(self) -> None:
        self._gestures += 1
        self.scheduler.end_drag()

    def adopt(self, project: Project) -> None:
        before = self.project
        self.project = project
        self.results.realign(before, project)
        self.project_changed.emit()
        self.scheduler.follow(before, project)

    def go_to(self, number: int) -> None:
        """Take another section in hand. That is no edit, so there is nothing to undo."""
        if number != self.project.current and 0 <= number < len(self.project.sections):
            finish_typing()
            self.end_gesture()
            self.adopt(self.project.at(number))

    def select(self, location: Location | None) -> None:
        if location != self.location:
            self.location = location
            self.selection_changed.emit()

    def with_summary(self, task: str, use: Callable[[Summary], None]) -> None:
        """Hand over the summary of the section in hand, once it reflects all that has been typed."""
        finish_typing()
        self.scheduler.with_summary(task, use)

    def with_brief(self, task: str, use: Callable[[Brief], None]) -> None:
        """Hand over the brief, once it reflects all that has been typed."""
        finish_typing()
        self.scheduler.with_brief(task, use)

    def announce(self, update: Update) -> None:
        if update is Update.DOCUMENTS and not self.analysis:
            self.location = None
        signals = {
            Update.DOCUMENTS: self.documents_changed,
            Update.SECTION_IN_HAND: self.summary_changed,
            Update.LATER_SECTION: self.others_changed,
            Update.COMPARISON: self.sources_compared,
            Update.PAUSE: self.paused_changed,
        }
        signals[update].emit()
