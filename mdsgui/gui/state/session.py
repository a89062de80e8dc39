"""The open project: its undo history, and the brief that follows it. Panels watch and edit this."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from mdsgui.briefs.brief import Brief, BriefSection
from mdsgui.briefs.run import BriefRun
from mdsgui.corpus.embeddings import Coverage
from mdsgui.documents.collection import read_collection, state_on_disk
from mdsgui.gui.state.tasks import Tasks, WorkQueue
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project.news import since_last_save
from mdsgui.project.state import Project
from mdsgui.summary.explain.location import Location
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Seen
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
        self._turn_to(self.after)

    def undo(self) -> None:
        self._turn_to(self._before)

    def _turn_to(self, project: Project) -> None:
        """A save cannot be undone, so what it saw stays."""
        self._session.adopt(project.changed(seen=self._session.project.seen))


class Session(QObject):
    project_changed = Signal()
    documents_changed = Signal()
    summary_changed = Signal()  # that of the section in hand
    others_changed = Signal()  # only later sections did
    sources_compared = Signal()  # the summary is the same, and now knows its agreements and disputes
    selection_changed = Signal()
    paused_changed = Signal()
    theme_changed = Signal()  # rich text holds its colours, and has to be written again

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = Tasks(self)
        self.history = QUndoStack(self)
        self.project = Project.new()
        self._run: BriefRun | None = None
        self.state_on_disk: Hashable = None
        self._sections: list[BriefSection] = []  # none, or one for each of the project's
        self.rows: CandidateRows | None = None
        self._problem = ""
        self.location: Location | None = None
        self.is_paused = False  # the analyst cancelled the embedding, so answers stay provisional
        self._may_wait = False  # embedding has failed, so asking for it takes no time
        self._dragging = False
        self._gestures = 0
        self.passwords: dict[str, str] = {}
        self.locked_sources: set[str] = set()
        self.tasks.cancelled.connect(self._on_cancelled)

    @property
    def analysis(self) -> AnalysedCollection | None:
        return self._run.analysis if self._run else None

    @property
    def brief(self) -> Brief | None:
        """It may lag behind the project."""
        return Brief(self.project.title, tuple(self._sections)) if self._sections else None

    @property
    def summary(self) -> Summary | None:
        return self._sections[self.project.current].summary if self._sections else None

    @property
    def problem(self) -> str:
        """Why there is no summary."""
        return self._sections[self.project.current].problem if self._sections else self._problem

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
        self.passwords.clear()
        self.project = project
        self._sections = []
        self.location = None
        self.project_changed.emit()
        self.reload()

    def edit(self, label: str, project: Project, merge: bool = False) -> None:
        """Every change comes through here. With `merge`, it joins others of its label in one gesture."""
        if project != self.project:
            self.history.push(_Change(self, label, project, (label, self._gestures) if merge else None))

    def note_saved(self, seen: Seen) -> None:
        self.adopt(self.project.changed(seen=seen))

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
        self._sections = self._realigned(before)
        self.project_changed.emit()
        if (before.current, len(before.sections)) != (project.current, len(project.sections)):
            self.rows = None
            self.summary_changed.emit()
        if (before.sources, before.text_columns) != (project.sources, project.text_columns):
            self.reload()
        elif (before.all_settings, before.current) != (project.all_settings, project.current):
            self.summarize()

    def _realigned(self, before: Project) -> list[BriefSection]:
        """What is on show stays with its section until it is made again."""
        if not self._sections:
            return []
        now = self.project.sections
        collection = self._sections[0].collection
        aligned = []
        for number, scoped in enumerate(now):
            is_in_place = number < len(before.sections) and before.sections[number] == scoped
            if not is_in_place and scoped in before.sections:
                aligned.append(self._sections[before.sections.index(scoped)])
            elif is_in_place or len(now) == len(before.sections):
                aligned.append(self._sections[number])
            else:
                aligned.append(BriefSection(scoped.section, collection, None))
        return aligned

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

    def unlock(self, source: str, password: str) -> None:
        self.passwords[source] = password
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
        """The section in hand by a quick search, then by a full one if that was cut short, then the rest."""
        run = self._run
        project = self.project
        wait = self._may_wait
        # A slider moves every section, but only the one in hand follows it until it is let go.
        held = self._sections[: project.current] if self._dragging else []
        if not run:
            return

        def work(progress: Progress) -> tuple[list[BriefSection], CandidateRows | None]:
            progress.report("Choosing sentences")
            run.forget_beyond(len(project.sections))
            earlier = held or run.opening(project.all_settings[: project.current], progress, wait)
            own = run.following(earlier, project.settings, progress, hurry=hurry, wait=wait)
            progress.check()
            return [*earlier, own], own.summary.rows() if own.summary else None

        def show(result: tuple[list[BriefSection], CandidateRows | None]) -> None:
            made, self.rows = result
            shown = self._sections or [
                BriefSection(each.section, made[0].collection, None) for each in project.sections
            ]
            self._sections = [*made, *shown[len(made) :]]
            if self._is_at_rest(project) and hurry and self.summary and self.summary.is_cut_short:
                self.summarize(hurry=False)
            else:
                self._go_on(project, len(made))
            self.summary_changed.emit()

        self.tasks.cancel(COMPARE, drop=True)
        self.tasks.start(
            SUMMARIZE, WorkQueue.SUMMARY, work, show, self._withdraw_summary, let_finish=self._dragging
        )

    def _is_at_rest(self, project: Project) -> bool:
        return not self._dragging and project.all_settings == self.project.all_settings

    def _go_on(self, project: Project, number: int) -> None:
        """With this section, now that those before it are made."""
        run = self._run
        earlier = self._sections[:number]
        wait = self._may_wait
        summaries = [each.summary for each in earlier if each.summary]
        if any(summary.is_provisional for summary in summaries) and not self.is_paused:
            self.embed()
        if not (run and self._is_at_rest(project)):
            return

        def work(progress: Progress) -> BriefSection:
            progress.report("Choosing sentences", number, len(project.sections))
            return run.following(earlier, project.all_settings[number], progress, wait=wait)

        def show(section: BriefSection) -> None:
            self._sections[number] = section
            self._go_on(project, number + 1)
            self.others_changed.emit()

        if number < len(project.sections):
            self.tasks.start(SUMMARIZE, WorkQueue.SUMMARY, work, show)
        else:
            self._compare_sources(
                [each for each in summaries if not (each.is_compared or each.is_provisional)]
            )

    def _compare_sources(self, summaries: list[Summary]) -> None:
        own = self.summary

        def work(progress: Progress) -> CandidateRows | None:
            for summary in summaries:
                summary.compare_sources(progress)
            return own.rows() if own else None

        def show(rows: CandidateRows | None) -> None:
            if self.summary is own:
                self.rows = rows
                self.sources_compared.emit()

        if summaries:
            self.tasks.start(COMPARE, WorkQueue.COMPARISON, work, show)

    def embed(self, also: Sequence[Coverage] = ()) -> None:
        """Read the documents for meaning, or go on with that, while answers by words stay on show."""

        def fail(_: str) -> None:
            self._may_wait = True  # so the next summary says what is missing
            self.summarize()

        brief = self.brief
        awaited = {reading for summary in brief.summaries for reading in summary.awaited} if brief else set()
        coverages = sorted(awaited | set(also), key=lambda reading: reading.value)
        if self.analysis and coverages and not (self._may_wait or self.tasks.busy(EMBED)):
            self.tasks.start(
                EMBED,
                WorkQueue.EMBEDDING,
                partial(self.analysis.embeddings, coverages),
                lambda _: self.summarize(),
                fail,
            )
            self.is_paused = False
            self.paused_changed.emit()

    def with_summary(self, name: str, use: Callable[[Summary], None]) -> None:
        finish_typing()
        number = self.project.current

        def use_section(brief: Brief) -> None:
            if summary := brief.sections[number].summary:
                use(summary)
            else:
                self.tasks.refused.emit(brief.sections[number].problem)

        self.with_brief(name, use_section)

    def with_brief(self, name: str, use: Callable[[Brief], None]) -> None:
        """Hand over the brief of the project as it is now. The one on screen may lag behind it."""
        finish_typing()
        run = self._run
        project = self.project
        if not run:
            return

        def make(then: Callable[[Brief], None], wait: bool) -> None:
            work = partial(run.brief, project.title, project.all_settings, wait=wait)
            self.tasks.start(name, WorkQueue.SUMMARY, work, then)

        def use_when_final(brief: Brief) -> None:
            if self.is_paused or not any(summary.is_provisional for summary in brief.summaries):
                use(brief)
                return
            self.embed([each for summary in brief.summaries for each in summary.awaited])
            # An empty task behind it in its queue ends when it does
            self.tasks.start(
                name, WorkQueue.EMBEDDING, lambda _: None, lambda _: make(use, not self.is_paused)
            )

        shown = self.brief
        is_settled = not (self._dragging or self.tasks.busy(SUMMARIZE))
        if shown and is_settled and [each.settings for each in shown.summaries] == project.all_settings:
            use_when_final(shown)
        else:
            make(use_when_final, self._may_wait)

    def recognise(self) -> None:
        """Read the scans, or go on with that, while the other documents are in use."""
        self.tasks.start(RECOGNISE, WorkQueue.RECOGNITION, self._reading(ocr=True), self._adopt_reading)

    def _reading(self, ocr: bool) -> Callable[[Progress], _Reading]:
        paths = self.project.paths
        columns = self.project.text_columns
        passwords = dict(self.passwords)
        seen = self.project.seen

        def read(progress: Progress) -> _Reading:
            progress.report("Looking for documents")
            before_reading = state_on_disk(paths)
            collection = read_collection(
                paths, progress, columns, missing_ok=True, passwords=passwords, ocr=ocr
            )
            analysis = AnalysedCollection(collection, progress)
            analysis.recogniser.with_news(
                seen
            )  # here, so that neither saving nor the window waits for digests
            return before_reading, analysis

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
        self.edit("What is new since the last save", since_last_save(self.project, analysis))
        self._run = BriefRun(analysis)
        if self._sections:
            self._withdraw_summary()  # it is of the documents as they were
        self.summarize()
        self.documents_changed.emit()

    def _withdraw_summary(self, problem: str = "") -> None:
        self._sections = []
        self.rows = None
        self._problem = problem
        self.summary_changed.emit()

    def _on_cancelled(self, name: str) -> None:
        if name == EMBED:
            self.is_paused = True
            self.paused_changed.emit()
        if name in (READ, SUMMARIZE):
            self._withdraw_summary("Cancelled. Choose File > Refresh to start again.")
