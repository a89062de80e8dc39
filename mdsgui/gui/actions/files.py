"""Opening, saving and recovering."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from mdsgui.briefs.grid.stored import StoredGrid
from mdsgui.briefs.questions import SUFFIX as QUESTIONS_SUFFIX
from mdsgui.briefs.questions import QuestionSet
from mdsgui.documents.sources.overwriting import is_same_file, refuse_to_overwrite
from mdsgui.documents.sources.stamps import digest_of_file
from mdsgui.gui.state.preferences import RecentList
from mdsgui.gui.state.recovery import RecoveryFile, Unsaved
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.banner import Banner
from mdsgui.gui.widgets.dialogs import Button
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project import grid_edits, keeping
from mdsgui.project.locked import without_quotes_from
from mdsgui.project.news import having_seen
from mdsgui.project.scheduler import COMPARE, SUMMARIZE
from mdsgui.project.state import (
    SUFFIX,
    Project,
    is_project,
    load_project,
    project_name,
    save_project,
)
from mdsgui.support.cache_database import clear_cache
from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource
from mdsgui.support.wording import printable

_SAMPLE_QUESTIONS = [
    "How many people work there?",
    "What was revenue?",
    "What is the dividend?",
    "What is the main risk?",
]
_AUTOSAVE_MS = 500
_PROJECTS = f"Projects (*{SUFFIX})"


class FileActions(QObject):
    title_changed = Signal()
    opened = Signal(bool)  # whether the project has a grid, and nothing in its brief
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget, banner: Banner, recent: RecentList) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._banner = banner
        self._tasks = session.tasks
        self.recent = recent
        self.path: Path | None = None
        self._disk_digest: str | None = None  # the file's digest when it was opened or saved; None if unknown
        self.on_disk = session.project  # the project as it was opened, restored or saved
        self._saved = session.project  # the same, before its quotes were put into it
        self._is_restored = False  # the project was restored, and has not been saved since
        self._recovery = RecoveryFile()
        self._abandoned = RecoveryFile.abandoned()
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self._keep_recovery_copy)
        session.project_changed.connect(self._on_change)
        remove_stray_drafts()
        if self._abandoned:
            self._offer_recovery(self._abandoned)

    @property
    def unsaved(self) -> bool:
        project = self._session.project
        return bool(project.sources) and (self._is_restored or project.at(0) != self._saved.at(0))

    @property
    def name(self) -> str:
        return printable(project_name(self._session.project, self.path))

    def open_paths(self, paths: list[Path]) -> None:
        """Open a project file, or else folders and files as a new project."""
        if not paths or not self.may_leave():
            return
        with self._tasks.reporting():
            if is_project(paths[0]):
                digest = digest_of_file(paths[0])  # first, so that a change in between counts as one
                self._open(load_project(paths[0]), paths[0], digest)
            else:
                # What was set up before any documents were open is meant for these.
                start = Project.new() if self._session.project.sources else self._session.project
                self._open(start.with_paths(paths))
            if len(paths) == 1 and paths[0].exists() and paths[0] != resource("sample"):
                self.recent.add(paths[0])

    def open_folder(self) -> None:
        if folder := dialogs.ask_folder(self._window, "Open a folder of documents"):
            self.open_paths([folder])

    def open_sample(self) -> None:
        self.open_paths([resource("sample")])

    def open_sample_grid(self) -> None:
        if self.may_leave():
            project = Project.new().with_paths([resource("sample-reports")])
            self._open(grid_edits.ask(project, _SAMPLE_QUESTIONS))

    def open_sample_editions(self) -> None:
        if self.may_leave():
            self._open(
                Project.new().with_paths([resource("sample-editions")]).with_settings(query="What changed?")
            )

    def open_project(self) -> None:
        if path := dialogs.ask_file(self._window, "Open a project", _PROJECTS):
            self.open_paths([path])

    def add_paths(self, paths: list[Path]) -> None:
        project = self._session.project
        if not project.sources or any(map(is_project, paths[:1])):
            self.open_paths(paths)
        elif paths:
            self._session.edit("Add documents", project.with_paths([*project.paths, *paths]))

    def add_files(self) -> None:
        self.add_paths(dialogs.ask_files(self._window, "Add documents"))

    def save(self, ask: bool = False) -> bool:
        finish_typing()
        if not (path := self._where_to_save(ask)):
            return False
        with self._tasks.reporting():
            self._wait_for_quotes()
            analysis, results = self._session.analysis, self._session.results
            project = having_seen(self._session.project, analysis) if analysis else self._session.project
            stored = keeping.as_shown(project, results.sections, results.locked_sources)
            save_project(stored.changed(cells=self._session.cells.stored), path)
            self._session.note_saved(project.seen)
            self.path = path
            self._disk_digest = digest_of_file(path)
            self.on_disk, self._saved = stored, project
            self._is_restored = False
            self._session.end_gesture()
            self.recent.add(path)
            self._on_change()
            self._banner.error("")
            self.done.emit(f"Saved {path.name}. {keeping.unstored_notice(stored, results.sections)}".strip())
            return True
        return False

    def save_questions(self, questions: QuestionSet) -> None:
        suggestion = self.suggestion(QUESTIONS_SUFFIX)
        if path := dialogs.ask_save_path(self._window, "Save the questions", suggestion, "Questions"):
            with self._tasks.reporting():
                refuse_to_overwrite(path, self._session.project.paths)
                questions.save(path)
                self.done.emit(f"Saved {path.name}.")

    def amend_saved(self, change: Callable[[Project], Project]) -> None:
        """Change the project's file where it lies, without saving any other work into it."""
        self.on_disk, self._saved = change(self.on_disk), change(self._saved)
        if self.path and self.path.exists():
            with self._tasks.reporting():
                is_as_left = digest_of_file(self.path) == self._disk_digest
                save_project(change(load_project(self.path)), self.path)
                if is_as_left:
                    self._disk_digest = digest_of_file(self.path)

    def may_leave(self) -> bool:
        finish_typing()
        if not self.unsaved:
            return True
        buttons = Button.Save | Button.Discard | Button.Cancel
        answer = dialogs.ask(self._window, f"Save your work on “{self.name}”?", buttons)
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def close(self) -> None:
        """Call once tasks have stopped, so that no late autosave brings the copy back."""
        self._autosave.stop()
        self._recovery.discard()
        if self._abandoned:
            self._abandoned.release()

    def restore(self) -> None:
        with self._tasks.reporting():
            if self._abandoned and self.may_leave():
                unsaved = Unsaved.load(self._abandoned.path)
                self._open(unsaved.project, unsaved.project_file, unsaved.disk_digest)
                self._is_restored = True
                self._recovery.write(unsaved)
                self._drop_abandoned()
                self._on_change()

    def clear_cache(self) -> None:
        self._tasks.start(
            "clear cache",
            WorkQueue.FILES,
            lambda _: clear_cache(),
            lambda _: self.done.emit("Cleared the cache."),
        )

    def suggestion(self, ending: str) -> Path:
        """A name to save under: beside the documents, not among them, where it would be read as one."""
        beside = self.path or next(iter(self._session.project.paths), None)
        folder = beside.parent if beside and not beside.is_relative_to(resource()) else Path.home()
        return folder / f"{self.name or 'summary'}{ending}"

    def _open(self, project: Project, path: Path | None = None, disk_digest: str | None = None) -> None:
        self.path = path
        self._disk_digest = disk_digest
        self.on_disk = self._saved = project.changed(cells=StoredGrid())
        self._is_restored = False
        self._banner.error("")
        self.opened.emit(bool(project.grid.questions) and project.is_untouched)
        self._session.open(project)

    def _wait_for_quotes(self) -> None:
        """If the analyst stops waiting, the unfinished sections are saved without their quotes."""

        def is_finished() -> bool:
            return not self._tasks.busy(SUMMARIZE, COMPARE) or keeping.is_wholly_stored(self._session.project)

        if not is_finished():
            dialogs.wait(self._window, "Finishing the brief before saving…", self._tasks.ended, is_finished)

    def _where_to_save(self, ask: bool) -> Path | None:
        path = self._ask_project_path() if ask or not self.path else self.path
        while path and self._changed_on_disk(path):
            answer = dialogs.ask_about_changed_file(self._window, printable(path.name))
            if answer == Button.Yes:
                break
            path = self._ask_project_path() if answer == Button.Save else None
        return path

    def _ask_project_path(self) -> Path | None:
        return dialogs.ask_save_path(self._window, "Save the project", self.suggestion(SUFFIX), "Project")

    def _changed_on_disk(self, path: Path) -> bool:
        """Whether this project's own file has changed. The file dialog asks about replacing any other."""
        if not (self.path and is_same_file(path, self.path)):
            return False
        return self._disk_digest is None or digest_of_file(path) != self._disk_digest

    def _on_change(self) -> None:
        if not self._autosave.isActive():
            self._autosave.start()
        self.title_changed.emit()

    def _keep_recovery_copy(self) -> None:
        if not self.unsaved:
            self._tasks.start("autosave", WorkQueue.FILES, lambda _: self._recovery.discard())
            return
        # The next start may be from another working folder.
        path = str(self.path.absolute()) if self.path else None
        project = without_quotes_from(
            self._session.project, self._session.results.locked_sources, self.on_disk
        )
        copy = Unsaved(project=project, path=path, disk_digest=self._disk_digest)
        self._tasks.start("autosave", WorkQueue.FILES, lambda _: self._recovery.write(copy))

    def _offer_recovery(self, abandoned: RecoveryFile) -> None:
        try:
            text = f"mdsgui was stopped while it had unsaved work on {abandoned.describe()}."
            remedies = {"Restore": self.restore, "Discard": self._ask_to_discard}
        except MdsguiError as error:
            text = f"mdsgui was stopped while it had unsaved work. {error}"
            remedies = {"Discard": self._drop_abandoned}
        self._banner.tell("recovery", text, remedies)

    def _ask_to_discard(self) -> None:
        if dialogs.confirm(self._window, "Delete the unsaved work? This cannot be undone."):
            self._drop_abandoned()

    def _drop_abandoned(self) -> None:
        if self._abandoned:
            self._abandoned.discard()
        self._abandoned = None
        self._banner.tell("recovery", "")
