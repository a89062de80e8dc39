"""The one task runner: work off the GUI thread, with progress, cancel, and stale results dropped."""

import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from mdsgui.project.tasks import WorkQueue
from mdsgui.support.errors import Cancelled, MdsguiError
from mdsgui.support.progress import Progress

__all__ = ["Tasks", "WorkQueue"]

Result = TypeVar("Result")
_REPORT_SECONDS = 0.05  # more often than anyone reads


@dataclass(eq=False)
class _Task(Generic[Result]):
    name: str
    work: Callable[[Progress], Result]
    done: Callable[[Result], object]
    failed: Callable[[str], object]
    stop: Event = field(default_factory=Event)
    stale: bool = False
    started: bool = False


class Tasks(QObject):
    progressed = Signal(str, str, int, int)  # the task's name, then label, done, total
    ended = Signal(str)  # the last task of that name has gone
    cancelled = Signal(str)
    refused = Signal(str)  # an MdsguiError that no one else handles
    crashed = Signal(str)  # a traceback
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queues = {queue: ThreadPoolExecutor(1, queue.name.lower()) for queue in WorkQueue}
        self._live: list[_Task[Any]] = []
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        queue: WorkQueue,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] = lambda result: None,
        failed: Callable[[str], None] | None = None,
        let_finish: bool = False,
    ) -> None:
        """Replace earlier tasks of this name. With `let_finish`, one that has started still delivers."""
        if self._closed:
            return
        for earlier in self._live:
            if earlier.name == name and not (let_finish and earlier.started):
                earlier.stale = True
                earlier.stop.set()
        task = _Task(name, work, done, failed or self.refused.emit)
        self._live.append(task)
        self._queues[queue].submit(self._run, task)

    def post(self, call: Callable[[], None]) -> None:
        """From any thread, have `call` run on the GUI thread."""
        self._posted.emit(call)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal from quick work on the GUI thread as a task's would be shown."""
        try:
            yield
        except MdsguiError as error:
            self.refused.emit(str(error))

    def refuse(self, problem: str) -> None:
        self.refused.emit(problem)

    def busy(self, *names: str) -> bool:
        return any(task.name in names or not names for task in self._live)

    def cancel(self, *names: str, drop: bool = False) -> None:
        """Ask for a stop. Work that still returns something delivers it, unless `drop` is set."""
        for task in self._live:
            if task.name in names:
                task.stale |= drop
                task.stop.set()

    def close(self) -> None:
        """Ask everything to stop, and wait. Writing a file ignores the request, and so finishes."""
        self._closed = True
        for task in self._live:
            task.stop.set()
        for queue in self._queues.values():
            queue.shutdown()

    def _run(self, task: _Task[Result]) -> None:
        last = 0.0

        def report(label: str, done: int, total: int) -> None:
            nonlocal last
            if not total or time.monotonic() - last > _REPORT_SECONDS:
                last = time.monotonic()
                self.post(lambda: None if task.stale else self.progressed.emit(task.name, label, done, total))

        task.started = True
        deliver: Callable[[], object]
        try:
            if task.stale:
                raise Cancelled
            deliver = partial(task.done, task.work(Progress(report, task.stop)))
        except Cancelled:
            deliver = partial(self.cancelled.emit, task.name)
        except MdsguiError as error:
            deliver = partial(task.failed, str(error))
        except Exception:
            deliver = partial(self.crashed.emit, traceback.format_exc())
        self.post(partial(self._finish, task, deliver))

    def _finish(self, task: _Task[Result], deliver: Callable[[], object]) -> None:
        self._live.remove(task)
        try:
            if not task.stale:
                deliver()
        finally:
            if not self.busy(task.name):
                self.ended.emit(task.name)

    def _call(self, call: Callable[[], None]) -> None:
        if not self._closed:
            call()
