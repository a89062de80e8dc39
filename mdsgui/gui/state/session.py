"""The open project: its undo history, and the summary that follows it. Panels watch and edit this."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mdsgui.documents.collection import read_collection, state_on_disk
from mdsgui.gui.state.tasks import Tasks, WorkQueue
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project.state import Project
from mdsgui.summary.explain.location import Location
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.progress import Progress

READ = "read"
SUMMARIZE = "summarize"
EMBED = "embed"
COMPARE = "compare sources"
RECOGNISE = "recognise"

_Reading = tuple[Hashable, AnalysedCollection]  # the state on disk before reading, and what was read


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
        self._session.adopt(self.after)

    def undo(self) -> None:
        self._session.adopt(self._before)


class Session(QObject):
    project_changed = Signal()
    documents_changed = Signal()
    summary_changed = Signal()
    sources_compared = Signal()  # the summary is the same, and now knows its agreements and disputes
    selection_changed = Signal()
    paused_changed = Signal()
    theme_changed = Signal()  # rich text holds its colours, and has to be written again

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = Tasks(self)
        self.history = QUndoStack(self)
        self.project = Project.new()
        self._run: SectionRun | None = None
        self.state_on_disk: Hashable = None
        self.summary: Summary | None = None
        self.rows: CandidateRows | None = None
        self.problem = ""  # why there is no summary
        self.location: Location | None = None
        self.is_paused = False  # the analyst cancelled the embedding, so answers stay provisional
        self._may_wait = False  # embedding is done or impossible, so asking for it takes no time
        self._dragging = False
        self._gestures = 0
        self._passwords: dict[str, str] = {}
        self.locked_sources: set[str] = set()
        self.tasks.cancelled.connect(self._on_cancelled)

    @property
    def analysis(self) -> AnalysedCollection | None:
        return self._run.analysis if self._run else None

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
        self._passwords.clear()
        self.project = project
        self.location = None
        self.project_changed.emit()
        self.reload()

    def edit(self, label: str, project: Project, merge: bool = False) -> None:
        """Every change comes through here. With `merge`, it joins others of its label in one gesture."""
        if project != self.project:
            self.history.push(_Change(self, label, project, (label, self._gestures) if merge else None))

    def begin_drag(self) -> None:
        self._dragging = True
        self._gestures = self._gestures + 1

    def end_gesture(self) -> None:
        dragged = self._dragging
        self._dragging = False
        self._gestures = self._gestures + 1
        if dragged:
            self.summarize()

    def adopt(self, project: Project) -> None:
        before = self.project
        self.project = project
        self.project_changed.emit()
        if (before.sources, before.text_columns) != (project.sources, project.text_columns):
            self.reload()
        elif before.settings != project.settings:
            self.summarize()

    def select(self, location: Location | None) -> None:
        if location != self.location:
            self.location = location
            self.selection_changed.emit()

    def unlock(self, source: str, password: str) -> None:
        self._passwords[source] = password
        self.reload()

    def reload(self) -> None:
        self.tasks.cancel(READ, RECOGNISE, SUMMARIZE, EMBED, COMPARE, drop=True)
        if self.project.paths:
            read = self._reading(ocr=False)
            self.tasks.start(READ, WorkQueue.SUMMARY, read, self._on_read, self._withdraw_summary)
        self._run = None
        self.is_paused = False
        self._may_wait = False
        self.location = None
        self.documents_changed.emit()
        self._withdraw_summary()

    def summarize(self, hurry: bool = True) -> None:
        """A quick search first. If that is cut short, its summary shows while the full search runs."""
        run = self._run
        settings = self.project.settings
        wait = self._may_wait
        if not run:
            return

        def work(progress: Progress) -> tuple[Summary, CandidateRows]:
            progress.report("Choosing sentences")
            summary = run.summarize(settings, progress, hurry=hurry, wait=wait)
            progress.check()
            return summary, summary.rows()

        def show(result: tuple[Summary, CandidateRows]) -> None:
            self.summary, self.rows = result
            self.problem = ""
            if self.summary.is_provisional and not self.is_paused:
                self.embed()
            if (
                hurry
                and self.summary.is_cut_short
                and not self._dragging
                and settings == self.project.settings
            ):
                self.summarize(hurry=False)
            elif not self._dragging and settings == self.project.settings:
                self._compare_sources(self.summary)
            self.summary_changed.emit()

        self.tasks.cancel(COMPARE, drop=True)
        self.tasks.start(
            SUMMARIZE, WorkQueue.SUMMARY, work, show, self._withdraw_summary, let_finish=self._dragging
        )

    def _compare_sources(self, summary: Summary) -> None:
        def work(progress: Progress) -> CandidateRows:
            summary.compare_sources(progress)
            return summary.rows()

        def show(rows: CandidateRows) -> None:
            if self.summary is summary:
                self.rows = rows
                self.sources_compared.emit()

        if not (summary.is_compared or summary.is_provisional):
            self.tasks.start(COMPARE, WorkQueue.COMPARISON, work, show)

    def embed(self) -> None:
        """Read the documents for meaning, or go on with that, while answers by words stay on show."""

        def finish(_: object) -> None:
            self._may_wait = True
            self.summarize()

        if self.analysis and not (self._may_wait or self.tasks.busy(EMBED)):
            # If the models cannot be had, the next summary says so.
            self.tasks.start(EMBED, WorkQueue.EMBEDDING, self.analysis.embeddings, finish, finish)
            self.is_paused = False
            self.paused_changed.emit()

    def with_summary(self, name: str, use: Callable[[Summary], None]) -> None:
        """Hand over the summary of the project as it is now. The one on screen may lag behind it."""
        finish_typing()
        run = self._run
        settings = self.project.settings
        if not run:
            return

        def summarize(then: Callable[[Summary], None], wait: bool) -> None:
            self.tasks.start(name, WorkQueue.SUMMARY, partial(run.summarize, settings, wait=wait), then)

        def use_when_final(summary: Summary) -> None:
            if not summary.is_provisional or self.is_paused:
                use(summary)
                return
            self.embed()  # an empty task behind it in its queue ends when it does
            self.tasks.start(
                name, WorkQueue.EMBEDDING, lambda _: None, lambda _: summarize(use, not self.is_paused)
            )

        is_settled = not (self._dragging or self.tasks.busy(SUMMARIZE))
        if self.summary and self.summary.settings == settings and is_settled:
            use_when_final(self.summary)
        else:
            summarize(use_when_final, self._may_wait)

    def recognise(self) -> None:
        """Read the scans, or go on with that, while the other documents are in use."""
        self.tasks.start(RECOGNISE, WorkQueue.RECOGNITION, self._reading(ocr=True), self._adopt_reading)

    def _reading(self, ocr: bool) -> Callable[[Progress], _Reading]:
        paths = self.project.paths
        columns = self.project.text_columns
        passwords = dict(self._passwords)

        def read(progress: Progress) -> _Reading:
            progress.report("Looking for documents")
            before_reading = state_on_disk(paths)
            collection = read_collection(
                paths, progress, columns, missing_ok=True, passwords=passwords, ocr=ocr
            )
            return before_reading, AnalysedCollection(collection, progress)

        return read

    def _on_read(self, result: _Reading) -> None:
        _, analysis = result
        if any(file.awaits_ocr for file in analysis.collection.skipped):
            self.recognise()
        self._adopt_reading(result)

    def _adopt_reading(self, result: _Reading) -> None:
        self.tasks.cancel(EMBED, drop=True)
        self._may_wait = False
        self.state_on_disk, analysis = result
        self.locked_sources.update(each.source for each in analysis.collection.documents if each.is_private)
        self.locked_sources.update(each.source for each in analysis.collection.skipped if each.needs_password)
        self._run = SectionRun(analysis)
        if self.summary:
            self._withdraw_summary()  # it is of the documents as they were
        self.summarize()
        self.documents_changed.emit()

    def _withdraw_summary(self, problem: str = "") -> None:
        self.summary = None
        self.rows = None
        self.problem = problem
        self.summary_changed.emit()

    def _on_cancelled(self, name: str) -> None:
        if name == EMBED:
            self.is_paused = True
            self.paused_changed.emit()
        if name in (READ, SUMMARIZE):
            self._withdraw_summary("Cancelled. Choose File > Refresh to start again.")
