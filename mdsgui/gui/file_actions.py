"""Opening, saving, recovering and exporting."""

import json
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from mdsgui.documents.cache import clear_cache
from mdsgui.gui import dialogs
from mdsgui.gui.banner import Banner
from mdsgui.gui.dialogs import Button
from mdsgui.gui.recovery import RecoveryFile, Unsaved
from mdsgui.gui.session import Session
from mdsgui.gui.tasks import Lane
from mdsgui.gui.text_boxes import finish_typing
from mdsgui.project.state import SUFFIX, Project, load_project, save_project
from mdsgui.summary.export import export, render
from mdsgui.summary.options import Format
from mdsgui.summary.result import Summary
from mdsgui.support.locations import resource

_MOST_RECENT, _AUTOSAVE_MS = 8, 500
_PROJECTS = f"Projects (*{SUFFIX})"


class FileActions(QObject):
    title_changed = Signal()
    opened = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget, banner: Banner, preferences: QSettings) -> None:
        super().__init__(window)
        self._session, self._window, self._banner, self._preferences = session, window, banner, preferences
        self._tasks = session.tasks
        self.path: Path | None = None
        self._saved: Project | None = session.project
        self._recovery, self._abandoned = RecoveryFile(), RecoveryFile.abandoned()
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self._keep_recovery_copy)
        session.project_changed.connect(self._on_change)
        if self._abandoned:
            remedies = {"Restore": self.restore, "Discard": self._drop_abandoned}
            banner.tell("recovery", "mdsgui was stopped while it had unsaved work.", remedies)

    @property
    def unsaved(self) -> bool:
        return self._session.project != self._saved and bool(self._session.project.sources)

    @property
    def name(self) -> str:
        paths = self._session.project.paths
        return self.path.stem if self.path else paths[0].stem if paths else ""

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in json.loads(str(self._preferences.value("recent", "[]")))]

    def open_paths(self, paths: list[Path]) -> None:
        """A project file, or else folders and files as a new project."""
        if not paths or not self.may_leave():
            return
        with self._tasks.reporting():
            if paths[0].suffix.lower() == SUFFIX and not paths[0].is_dir():
                self._open(load_project(paths[0]), paths[0])
            else:
                # What was set up before any documents were open is meant for these.
                start = Project.new() if self._session.project.sources else self._session.project
                self._open(start.with_paths(paths), None)
            if len(paths) == 1 and paths[0].exists() and paths[0] != resource("sample"):
                self._remember(paths[0])

    def open_folder(self) -> None:
        if folder := dialogs.ask_folder(self._window, "Open a folder of documents"):
            self.open_paths([folder])

    def open_sample(self) -> None:
        self.open_paths([resource("sample")])

    def open_project(self) -> None:
        if path := dialogs.ask_file(self._window, "Open a project", _PROJECTS):
            self.open_paths([path])

    def add_paths(self, paths: list[Path]) -> None:
        project = self._session.project
        if not project.sources or any(path.suffix.lower() == SUFFIX for path in paths[:1]):
            self.open_paths(paths)
        elif paths:
            self._session.edit("Add documents", project.with_paths([*project.paths, *paths]))

    def add_files(self) -> None:
        self.add_paths(dialogs.ask_files(self._window, "Add documents"))

    def locate(self) -> None:
        """Point the project at where its missing documents are now. Edits follow their sentences."""
        project = self._session.project
        if folder := dialogs.ask_folder(self._window, "Where are the documents now?"):
            moved = [
                path if path.exists() else folder / path.name if (folder / path.name).exists() else folder
                for path in project.paths
            ]
            self._session.edit("Locate documents", project.with_paths(moved))

    def save(self, ask: bool = False) -> bool:
        finish_typing()
        path = self.path
        if ask or not path:
            path = dialogs.ask_save_path(
                self._window, "Save the project", self._suggestion(SUFFIX), "Project"
            )
        with self._tasks.reporting():
            if path:
                save_project(self._session.project, path)
                self.path, self._saved = path, self._session.project
                self._session.end_gesture()
                self._remember(path)
                self._on_change()
                self._banner.error("")
                self.done.emit(f"Saved {path.name}.")
                return True
        return False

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
                self._open(unsaved.project, Path(unsaved.path) if unsaved.path else None)
                self._saved = None
                self._recovery.write(unsaved)
                self._drop_abandoned()
                self._on_change()

    def export(self, format: Format, candidates: bool = False) -> None:
        suggestion = self._suggestion((" candidates" if candidates else " brief") + format.suffix)
        if not (path := dialogs.ask_save_path(self._window, "Export", suggestion, format.upper())):
            return

        def write(summary: Summary) -> None:
            self._tasks.start(
                f"export {path}",
                Lane.FILES,
                lambda _: export(summary, path, format, candidates),
                lambda _: self.done.emit(f"Exported {path}."),
            )

        self._session.with_summary(f"summarize for {path}", write)

    def copy(self) -> None:
        def put(summary: Summary) -> None:
            data = QMimeData()
            data.setText(render(summary, Format.TEXT).decode())
            data.setHtml(render(summary, Format.HTML).decode())
            QApplication.clipboard().setMimeData(data)
            self.done.emit("Copied the summary with its citations.")

        self._session.with_summary("copy", put)

    def clear_cache(self) -> None:
        self._tasks.start(
            "clear cache", Lane.FILES, lambda _: clear_cache(), lambda _: self.done.emit("Cleared the cache.")
        )

    def _open(self, project: Project, path: Path | None) -> None:
        self.path, self._saved = path, project
        self._banner.error("")
        self.opened.emit()
        self._session.open(project)

    def _suggestion(self, ending: str) -> Path:
        """Beside the documents, not among them, where it would be read as one."""
        beside = self.path or next(iter(self._session.project.paths), None)
        folder = beside.parent if beside and not beside.is_relative_to(resource()) else Path.home()
        return folder / f"{self.name or 'summary'}{ending}"

    def _remember(self, path: Path) -> None:
        recent = list(dict.fromkeys([path.resolve(), *self.recent]))[:_MOST_RECENT]
        self._preferences.setValue("recent", json.dumps(list(map(str, recent))))

    def _on_change(self) -> None:
        if not self._autosave.isActive():
            self._autosave.start()
        self.title_changed.emit()

    def _keep_recovery_copy(self) -> None:
        copy = (
            Unsaved(project=self._session.project, path=str(self.path) if self.path else None)
            if self.unsaved
            else None
        )
        self._tasks.start(
            "autosave", Lane.FILES, lambda _: self._recovery.write(copy) if copy else self._recovery.discard()
        )

    def _drop_abandoned(self) -> None:
        if self._abandoned:
            self._abandoned.discard()
        self._abandoned = None
        self._banner.tell("recovery", "")
