"""Decides which slow work comes next, so that the results follow the project.

The documents are read, the section in hand is summarized, then each later section, and then the sources are
compared. Scans are recognised and sentences embedded beside that, and the summaries are made again after.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Protocol

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.run import BriefRun
from mdsgui.briefs.section import BriefSection
from mdsgui.models.installing import store
from mdsgui.project import keeping
from mdsgui.project.loading import LoadedDocuments, load_documents
from mdsgui.project.news import since_last_save
from mdsgui.project.results import Results
from mdsgui.project.state import Project
from mdsgui.project.tasks import TaskRunner, WorkQueue
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.result import Summary
from mdsgui.summary.run.inquiry import Prerequisite, obtain
from mdsgui.support.progress import Progress

CHECK = "check the sources"
READ = "read"
SUMMARIZE = "summarize"
EMBED = "embed"
COMPARE = "compare sources"
RECOGNISE = "recognise"


class Update(Enum):
    """What the scheduler has just changed."""

    DOCUMENTS = auto()
    SECTION_IN_HAND = auto()
    LATER_SECTION = auto()
    COMPARISON = auto()
    PAUSE = auto()
    GRID = auto()
    CELL = auto()  # one more cell is filled
    CELL_IN_HAND = auto()


class ProjectHolder(Protocol):
    @property
    def project(self) -> Project: ...

    def edit(self, label: str, project: Project) -> None:
        """Make a change that the analyst can undo."""

    def announce(self, update: Update) -> None: ...


class Scheduler:
    def __init__(self, holder: ProjectHolder, tasks: TaskRunner, results: Results) -> None:
        self._holder = holder
        self._tasks = tasks
        self._results = results
        self._run: BriefRun | None = None
        self._check = keeping.source_check(holder.project)
        self.is_dragging = False
        self.is_explaining = False  # stored quotes run no model until the analyst looks into them
        # A summary that waits for a failed embedding fails at once, and then says which model is missing.
        self._has_embedding_failed = False
        self.is_paused = False  # the analyst cancelled the embedding, so answers stay provisional
        self.passwords: dict[str, str] = {}

    def follow(self, before: Project, now: Project) -> None:
        """Redo what this change to the project has put out of date."""
        if (before.current, len(before.sections)) != (now.current, len(now.sections)):
            self._results.rows = None
            self._holder.announce(Update.SECTION_IN_HAND)
        if before.reading != now.reading:
            self.reload()
        elif (before.all_settings, before.current) != (now.all_settings, now.current):
            self._summarize()
            if now.sections[now.current].shown and not self._results.summary(now):
                self._holder.announce(Update.SECTION_IN_HAND)  # a removal shows before any model has run

    def explain(self) -> None:
        """From now on the section in hand has a summary, even if it stands as it was stored."""
        if not self.is_explaining:
            self.is_explaining = True
            project = self._holder.project
            if project.sections[project.current].shown:
                self._summarize()

    def begin_drag(self) -> None:
        """A slider changes every section, but only the one in hand follows it until it is let go."""
        self.is_dragging = True

    def end_drag(self) -> None:
        if self.is_dragging:
            self.is_dragging = False
            self._summarize()

    def note_cancelled(self, task: str) -> None:
        if task == EMBED:
            self.is_paused = True
            self._holder.announce(Update.PAUSE)
        if task in (READ, SUMMARIZE):
            self._withdraw_sections("Cancelled. Choose File > Refresh to start again.")

    def unlock(self, source: str, password: str) -> None:
        self.passwords[source] = password
        self.reload()

    def refresh(self) -> None:
        """Read the documents again, and give each download that has failed another try."""
        store.forget_failures()
        self.reload()

    def reload(self) -> None:
        self._tasks.cancel(CHECK, READ, RECOGNISE, SUMMARIZE, EMBED, COMPARE, drop=True)
        self._check_sources()
        if self._holder.project.paths:
            load = self._loader(ocr=False)
            self._tasks.start(READ, WorkQueue.SUMMARY, load, self._on_read, self._withdraw_sections)
        self._run = None
        self._results.analysis = None
        self.is_paused = False
        self._has_embedding_failed = False
        self._holder.announce(Update.DOCUMENTS)
        self._withdraw_sections()

    def _check_sources(self) -> None:
        """Check the stored quotes' sources before the documents are read, which may take minutes."""
        project = self._holder.project
        self._check = check = keeping.source_check(project)
        self._results.check = None

        def show(_: object) -> None:
            self._results.check = check
            self._withdraw_sections()

        if any(each.shown for each in project.sections):
            self._tasks.start(CHECK, WorkQueue.SUMMARY, lambda _: keeping.stored_in(project, check), show)
        else:
            self._results.check = check

    def recognise(self) -> None:
        """Start or resume reading the scans, while the other documents are in use."""
        self._tasks.start(RECOGNISE, WorkQueue.RECOGNITION, self._loader(ocr=True), self._adopt_documents)

    def embed(self, also: Sequence[Prerequisite] = ()) -> None:
        """Start or resume the embedding and downloads that the summaries on show await."""

        def fail(_: str) -> None:
            self._has_embedding_failed = True
            self._summarize()

        analysis = self._results.analysis
        brief = self._results.brief(self._holder.project)
        awaited = {each for summary in brief.summaries for each in summary.awaited} if brief else set()
        wanted = tuple(sorted(awaited | set(also), key=str))
        if analysis and wanted and not (self._has_embedding_failed or self._tasks.busy(EMBED)):
            work = partial(obtain, analysis, wanted)
            self._tasks.start(EMBED, WorkQueue.EMBEDDING, work, lambda _: self._summarize(), fail)
            self.is_paused = False
            self._holder.announce(Update.PAUSE)

    def with_summary(self, task: str, use: Callable[[Summary], None]) -> None:
        """Hand over the up-to-date summary of the section in hand, or report why it has none."""
        number = self._holder.project.current

        def use_section(brief: Brief) -> None:
            if summary := brief.sections[number].summary:
                use(summary)
            else:
                self._tasks.refuse(brief.sections[number].problem or "The section in hand is a grid.")

        self.with_brief(task, use_section, explained=True)

    def with_brief(self, task: str, use: Callable[[Brief], None], explained: bool = False) -> None:
        """Hand over the brief of the project as it is now. The one on show may lag behind it.

        If it is to be `explained`, every section has a summary, whatever was stored.
        """
        run, project = self._run, self._holder.project
        check = keeping.source_check(project)  # a file may have changed since the project was opened
        is_stored = not explained and all(each.shown for each in project.sections)
        if is_stored and (keeping.is_wholly_stored(project) or not (run or self._tasks.busy(READ))):
            sections = partial(keeping.unmade_sections, project, check)
            self._tasks.start(task, WorkQueue.FILES, lambda _: Brief(project.title, sections()), use)
            return
        if not run:
            if self._tasks.busy(READ):  # a queue runs in order, so this empty task ends after the reading
                again = partial(self.with_brief, task, use, explained)
                self._tasks.start(task, WorkQueue.SUMMARY, lambda _: None, lambda _: again())
            elif self._results.why_no_sections:
                self._tasks.refuse(self._results.why_no_sections)
            return

        def work(progress: Progress) -> Brief:
            stored = () if explained else keeping.stored_in(project, check)
            return run.brief(
                project.title, project.all_settings, progress, self._has_embedding_failed, stored
            )

        def make() -> None:
            self._tasks.start(task, WorkQueue.SUMMARY, work, use_when_final)

        def use_when_final(brief: Brief) -> None:
            if self.is_paused or not any(summary.is_provisional for summary in brief.unstored):
                use(brief)
                return
            self.embed([each for summary in brief.unstored for each in summary.awaited])
            # A queue runs in order, so this empty task ends when the embedding has ended.
            self._tasks.start(task, WorkQueue.EMBEDDING, lambda _: None, lambda _: make())

        shown = self._results.brief(project)
        is_settled = not (self.is_dragging or self._tasks.busy(SUMMARIZE))
        if shown and is_settled and [each.settings for each in shown.unstored] == project.all_settings:
            use_when_final(shown)
        else:
            make()

    def _loader(self, ocr: bool) -> Callable[[Progress], LoadedDocuments]:
        return partial(load_documents, self._holder.project, dict(self.passwords), ocr=ocr)

    def _on_read(self, loaded: LoadedDocuments) -> None:
        if any(file.awaits_ocr for file in loaded.analysis.collection.skipped):
            self.recognise()
        self._adopt_documents(loaded)

    def _adopt_documents(self, loaded: LoadedDocuments) -> None:
        results = self._results
        analysis = loaded.analysis
        self._tasks.cancel(EMBED, drop=True)
        self._has_embedding_failed = False
        results.state_on_disk = loaded.state_on_disk
        results.locked_sources |= {each.source for each in analysis.collection.documents if each.is_private}
        self._holder.edit("What is new since the last save", since_last_save(self._holder.project, analysis))
        self._run = BriefRun(analysis)
        results.analysis = analysis
        if results.sections:
            self._withdraw_sections()  # they quote the documents as they were before
        self._summarize()
        self._holder.announce(Update.DOCUMENTS)

    def _summarize(self, hurry: bool = True) -> None:
        """Summarize the section in hand quickly, again in full if that was cut short, and then the rest."""
        run = self._run
        project = self._holder.project
        wait = self._has_embedding_failed
        held = self._results.sections[: project.current] if self.is_dragging else []
        check, explain = self._check, self.is_explaining
        if not run:
            return

        def work(progress: Progress) -> tuple[list[BriefSection], CandidateRows | None]:
            progress.report("Choosing sentences")
            run.forget_beyond(len(project.sections))
            stored = keeping.stored_in(project, check)
            earlier = held or run.opening(project.all_settings[: project.current], progress, wait, stored)
            own = run.following(
                earlier,
                project.settings,
                progress,
                stored=stored[project.current],
                explain=explain,
                hurry=hurry,
                wait=wait,
            )
            progress.check()
            _ = own.shown  # written here, so that the window's own thread only has to draw it
            return [*earlier, own], own.summary.rows() if own.summary else None

        def show(result: tuple[list[BriefSection], CandidateRows | None]) -> None:
            made, self._results.rows = result
            self._results.replace_first_sections(made, project)
            summary = self._results.summary(self._holder.project)
            if self._is_at_rest(project) and hurry and summary and summary.is_cut_short:
                self._summarize(hurry=False)
            else:
                self._continue_from(project, len(made))
            self._holder.announce(Update.SECTION_IN_HAND)

        self._tasks.cancel(COMPARE, drop=True)
        self._tasks.start(
            SUMMARIZE, WorkQueue.SUMMARY, work, show, self._withdraw_sections, let_finish=self.is_dragging
        )

    def _is_at_rest(self, project: Project) -> bool:
        """Whether no slider is held, and the settings are still those of `project`."""
        return not self.is_dragging and project.all_settings == self._holder.project.all_settings

    def _continue_from(self, project: Project, number: int) -> None:
        """Summarize section `number` and those after it, one by one, and then compare the sources."""
        run, check = self._run, self._check
        earlier = self._results.sections[:number]
        wait = self._has_embedding_failed
        summaries = [each.summary for each in earlier if each.summary]
        if any(summary.is_provisional for summary in summaries) and not self.is_paused:
            self.embed()
        if not (run and self._is_at_rest(project)):
            return

        def work(progress: Progress) -> BriefSection:
            progress.report("Choosing sentences", number, len(project.sections))
            stored = keeping.stored_in(project, check)[number]
            return run.following(earlier, project.all_settings[number], progress, stored=stored, wait=wait)

        def show(section: BriefSection) -> None:
            self._results.sections[number] = section
            self._continue_from(project, number + 1)
            self._holder.announce(Update.LATER_SECTION)

        if number < len(project.sections):
            self._tasks.start(SUMMARIZE, WorkQueue.SUMMARY, work, show)
        else:
            self._compare_sources(
                [each for each in summaries if not (each.is_compared or each.is_provisional)]
            )

    def _compare_sources(self, summaries: list[Summary]) -> None:
        in_hand = self._results.summary(self._holder.project)

        def work(progress: Progress) -> CandidateRows | None:
            for summary in summaries:
                summary.compare_sources(progress)
            return in_hand.rows() if in_hand else None

        def show(rows: CandidateRows | None) -> None:
            if self._results.summary(self._holder.project) is in_hand:
                self._results.rows = rows
                self._holder.announce(Update.COMPARISON)

        if summaries:
            self._tasks.start(COMPARE, WorkQueue.COMPARISON, work, show)

    def _withdraw_sections(self, problem: str = "") -> None:
        self._results.withdraw_sections(problem, self._holder.project)
        self._holder.announce(Update.SECTION_IN_HAND)
