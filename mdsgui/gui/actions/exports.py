"""Handing the brief, the grid or the changes on, as a file or through the clipboard."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export import Result, export, render
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.summary.options import AnyFormat, Format, GridFormat, suffix_of

# Takes a task's name, and a function to call with the result when that is ready.
WithResult = Callable[[str, Callable[[Result], None]], None]


class ExportActions(QObject):
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget, files: FileActions) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._files = files
        self._unwritten: set[str] = set()  # the tasks of exports that are under way, or failed

    def export(self, format: Format, candidates: bool = False) -> None:
        def with_result(task: str, use: Callable[[Result], None]) -> None:
            self._with_compared_brief(task, lambda brief: use(brief.in_short), explained=candidates)

        self._export("candidates" if candidates else "brief", format, with_result, candidates)

    def export_grid(self, format: GridFormat) -> None:
        self._export("grid", format, self._session.cells.with_grid)

    def export_changes(self, format: Format, with_changes: WithResult) -> None:
        self._export("changes", format, with_changes)

    def _export(
        self, what: str, format: AnyFormat, with_result: WithResult, candidates: bool = False
    ) -> None:
        suggestion = self._files.suggestion(f" {what}{suffix_of(format)}")
        if not (path := dialogs.ask_save_path(self._window, "Export", suggestion, format.upper())):
            return
        inputs = self._session.project.paths
        task = f"export {path}"  # names the search and then the writing, so it is busy throughout

        def write(result: Result) -> None:
            self._session.tasks.start(
                task, WorkQueue.FILES, lambda _: export(result, path, format, candidates, inputs), on_written
            )

        def on_written(_: None) -> None:
            self._unwritten.discard(task)
            self.done.emit(f"Exported {path}.")

        self._unwritten.add(task)
        with_result(task, write)

    def finish(self) -> bool:
        """Wait for the exports under way. False if one fails, or the analyst stops waiting."""
        tasks = self._session.tasks
        awaited = set(filter(tasks.busy, self._unwritten))
        if awaited:
            text = "Finishing the export before quitting…"
            dialogs.wait(self._window, text, tasks.ended, until=lambda: not tasks.busy(*awaited))
        return awaited.isdisjoint(self._unwritten)

    def copy(self) -> None:
        def put(brief: Brief) -> None:
            data = QMimeData()
            data.setText(render(brief, Format.TEXT).decode())
            data.setHtml(render(brief, Format.HTML).decode())
            QApplication.clipboard().setMimeData(data)
            self.done.emit("Copied the brief with its citations.")

        self._with_compared_brief("copy", put)

    def _with_compared_brief(self, task: str, use: Callable[[Brief], None], explained: bool = False) -> None:
        """Comparing may need a download, which must show its progress and not hold up the saving of files."""

        def compare(brief: Brief) -> None:
            self._session.tasks.start(task, WorkQueue.COMPARISON, brief.compare_sources, lambda _: use(brief))

        self._session.with_brief(task, compare, explained)
