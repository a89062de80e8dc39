"""The open project, with its undo history, its results and the selection. Panels watch and edit this."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.grid.stored import StoredGrid
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.record import Line
from mdsgui.gui.state.tasks import Tasks
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project import keeping
from mdsgui.project.grid_edits import with_mark
from mdsgui.project.grid_scheduler import GridScheduler
from mdsgui.project.results import Results
from mdsgui.project.scheduler import Scheduler, Update
from mdsgui.project.state import Project, ScopedSection
from mdsgui.summary.explain.location import Location
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.row_keys import start_in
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
    grid_changed = Signal()
    cell_filled = Signal()
    inspected_changed = Signal()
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
        self.cells = GridScheduler(self, self.tasks, self.results)
        self.is_in_grid = False
        self._section_left = 0  # the section to go back to from the Grid tab
        self.location: Location | None = None
        self._gestures = 0
        self.tasks.cancelled.connect(self.scheduler.note_cancelled)
        self.tasks.cancelled.connect(self.cells.note_cancelled)

    @property
    def analysis(self) -> AnalysedCollection | None:
        return self.results.analysis

    @property
    def brief(self) -> Brief | None:
        """The brief on show, which may lag behind the project."""
        return self.results.brief(self.project)

    @property
    def section(self) -> BriefSection | None:
        """The section in hand, as it is on show."""
        return self.results.sections[self.project.current] if self.results.sections else None

    @property
    def summary(self) -> Summary | None:
        return self.results.summary(self.project)

    @property
    def problem(self) -> str:
        """Why there is no summary."""
        return self.results.problem(self.project)

    @property
    def inspected(self) -> Summary | None:
        """What the candidates, the reasons and the reader are about: the section in hand, or the cell."""
        return self.cells.summary if self.is_in_grid else self.summary

    @property
    def inspected_rows(self) -> CandidateRows | None:
        return self.cells.rows if self.is_in_grid else self.results.rows

    @property
    def inspected_project(self) -> Project:
        """The project or, in the grid, one whose only section is the cell, so that the same edits serve."""
        grid, place = self.cells.grid, self.cells.place
        if not (self.is_in_grid and grid and place):
            return self.project
        return self.project.changed(sections=[ScopedSection(section=grid.settings(place).section)], current=0)

    @property
    def is_inspected_fixed(self) -> bool:
        grid, place = self.cells.grid, self.cells.place
        return self.is_in_grid and not (grid and place and not grid.is_checked(place))

    @property
    def kept_project(self) -> Project:
        """The project with the current section's quotes kept, so that an edit by hand moves no other."""
        return keeping.keep(self.project, self.section) if self.section else self.project

    def edit_inspected(self, label: str, change: Callable[[Project], Project]) -> None:
        """`change` gives the section or the cell other pins or exclusions."""
        grid, place = self.cells.grid, self.cells.place
        if not self.is_in_grid:
            self.edit(label, change(self.kept_project))
        elif grid and place:
            edits = change(self.inspected_project).settings.section.edits
            self.edit(label, with_mark(self.project, grid.mark(place), edits=edits, is_cleared=False))

    def turn_to_grid(self, is_in_grid: bool) -> None:
        """The grid's own section, if any, is in hand meanwhile, so that both have the same ticks."""
        if is_in_grid == self.is_in_grid:
            return
        self.is_in_grid = is_in_grid
        holders = [number for number, each in enumerate(self.project.sections) if each.section.is_grid]
        if is_in_grid:
            self._section_left = self.project.current
        if holders:
            self.go_to(holders[0] if is_in_grid else self._section_left)
        self.inspected_changed.emit()

    @property
    def quote(self) -> Quote | None:
        """The selected candidate."""
        return self.inspected.quote_at(self.location) if self.inspected and self.location else None

    @property
    def selected_place(self) -> int | None:
        """Where the selected candidate stands in the summary, if it does."""
        quote = None if self.is_in_grid else self.quote
        shown = [each.candidate for each in self.summary.sentences] if self.summary else []
        return shown.index(quote.candidate) if quote and quote.candidate in shown else None

    def open(self, project: Project) -> None:
        self.history.clear()
        self.scheduler.passwords.clear()
        self.scheduler.is_explaining = False
        self.cells.open(project)
        self.project = project.changed(cells=StoredGrid())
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
        self.cells.follow()

    def adopt(self, project: Project) -> None:
        before = self.project
        self.project = project
        self.results.realign(before, project)
        self.project_changed.emit()
        self.scheduler.follow(before, project)
        self.cells.follow(hold=self.scheduler.is_dragging)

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
        if location and location.offset is not None and not self.is_in_grid:
            self.scheduler.explain()

    def locate(self, line: Line) -> Location | None:
        """Where a quote now stands, which may not be where it stood when it was stored."""
        if not (line.quote and self.analysis):
            return None
        source = line.cited[-1].source.name
        if source not in self.analysis.split:
            return None
        document = self.analysis.finder.document(source)
        return Location(source, start_in(document, line.quote.sentence, line.quote.start))

    def with_summary(self, task: str, use: Callable[[Summary], None]) -> None:
        """Hand over the summary of the section in hand, once it reflects all that has been typed."""
        finish_typing()
        self.scheduler.with_summary(task, use)

    def with_brief(self, task: str, use: Callable[[Brief], None], explained: bool = False) -> None:
        """Hand over the brief, once it reflects all that has been typed."""
        finish_typing()
        self.scheduler.with_brief(task, lambda brief: self.cells.with_grids_in(task, brief, use), explained)

    def announce(self, update: Update) -> None:
        if update is Update.DOCUMENTS and not self.analysis:
            self.location = None
        if update is Update.DOCUMENTS:
            self.cells.follow()
        signals = {
            Update.DOCUMENTS: self.documents_changed,
            Update.SECTION_IN_HAND: self.summary_changed,
            Update.LATER_SECTION: self.others_changed,
            Update.COMPARISON: self.sources_compared,
            Update.PAUSE: self.paused_changed,
            Update.GRID: self.grid_changed,
            Update.CELL: self.cell_filled,
        }
        if update in signals:
            signals[update].emit()
        if update in (
            (Update.CELL_IN_HAND,) if self.is_in_grid else (Update.SECTION_IN_HAND, Update.COMPARISON)
        ):
            self.inspected_changed.emit()
