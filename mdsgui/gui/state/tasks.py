"""The one task runner: work off the GUI thread, with progress, cancel, and stale results dropped."""

import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from mdsgui.support.errors import Cancelled, MdsguiError
from mdsgui.support.progress import Progress

_REPORT_SECONDS = 0.05


class WorkQueue(Enum):
    """A thread. Work in one lane runs in order, so it can share objects without locks."""

    SUMMARY = auto()
    TRAINING = auto()
    FILES = auto()
    BACKGROUND = auto()


@dataclass(eq=False)
class _Task:
    name: str
    done: Callable[[Any], None]
    failed: Callable[[str], None]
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
        self._live: list[_Task] = []
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        queue: WorkQueue,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None] = lambda result: None,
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
        task = _Task(name, done, failed or self.refused.emit)
        self._live.append(task)
        self._queues[queue].submit(self._run, task, work)

    def post(self, call: Callable[[], None]) -> None:
        """From any thread, have `call` run on the GUI thread."""
        self._posted.emit(call)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """For quick work on the GUI thread: show its refusal as a task's would be."""
        try:
            yield
        except MdsguiError as error:
            self.refused.emit(str(error))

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

    def _run(self, task: _Task, work: Callable[[Progress], Any]) -> None:
        last = 0.0

        def report(label: str, done: int, total: int) -> None:
            nonlocal last
            if not total or time.monotonic() - last > _REPORT_SECONDS:
                last = time.monotonic()
                self.post(lambda: None if task.stale else self.progressed.emit(task.name, label, done, total))

        task.started = True
        outcome: tuple[Callable[[Any], None], object]
        try:
            outcome = task.done, None if task.stale else work(Progress(report, task.stop))
        except Cancelled:
            outcome = self.cancelled.emit, task.name
        except MdsguiError as error:
            outcome = task.failed, str(error)
        except Exception:
            outcome = self.crashed.emit, traceback.format_exc()
        self.post(lambda: self._finish(task, *outcome))

    def _finish(self, task: _Task, deliver: Callable[[Any], None], value: object) -> None:
        self._live.remove(task)
        try:
            if not task.stale:
                deliver(value)
        finally:
            if not self.busy(task.name):
                self.ended.emit(task.name)

    def _call(self, call: Callable[[], None]) -> None:
        if not self._closed:
            call()
