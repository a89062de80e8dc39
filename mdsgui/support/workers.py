"""Worker processes in which an item that hangs or crashes costs that item alone.

`multiprocessing` cannot kill one task, and re-runs the calling script wherever it cannot fork.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, TypeVar

from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import POLL_SECONDS, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKER_FLAG = "--worker"
_NAME = "MDSGUI_WORKER_NAME"
_NICENESS = 10  # so that the window gets a core whenever it wants one
_MOST_WORKERS = 8  # each loads its own libraries, so memory grows with their number


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of an item that raised, crashed its process or ran out of time."""

    reason: str


class _Note(NamedTuple):
    """A sign of life from a worker, with what it is doing."""

    detail: str


_replies: IO[bytes] | None = None  # set in a worker


def report_from_worker(detail: str = "") -> None:
    """Say that a long item has come a step further, which starts its time limit anew."""
    if _replies:
        try:
            pickle.dump(_Note(detail), _replies)
            _replies.flush()
        except OSError:
            os._exit(1)  # the parent is gone, and a reader would take this error for a fault of its file


def worker_name() -> str:
    return os.environ[_NAME]


def worker_count() -> int:
    """One worker a core, up to a limit, unless MDSGUI_WORKERS says otherwise."""
    wanted = os.environ.get("MDSGUI_WORKERS", "")
    return max(1, int(wanted)) if wanted.isdecimal() else min(_MOST_WORKERS, os.cpu_count() or 1)


def attempt(function: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return function(item)
    except MdsguiError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"unexpected {type(error).__name__}: {error}")


def map_in_workers(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress,
    label: str,
    seconds_each: float | None = None,
) -> list[Result | Failure]:
    with closing(Workers(len(items))) as workers:
        return workers.map(function, items, progress, label, seconds_each)


class Workers:
    """A pool of processes that last until it is closed, so one call may leave things for a later one."""

    def __init__(self, most: int) -> None:
        self._workers = [_Worker() for _ in range(min(worker_count(), most))]
        self._threads = ThreadPoolExecutor(max(1, len(self._workers)))

    @property
    def names(self) -> list[str]:
        """The live workers' names, as `worker_name` gives them. A crashed one's successor has a new name."""
        return [worker.name for worker in self._workers if worker.is_alive]

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        progress: Progress,
        label: str,
        seconds_each: float | None = None,
    ) -> list[Result | Failure]:
        """Apply a module-level function to each item. Results come back in the items' order."""
        results: dict[int, Result | Failure] = {}
        idle = list(self._workers)
        waiting = list(enumerate(items))[::-1]
        running: dict[Future[Any], tuple[int, _Worker]] = {}
        while waiting or running:
            detail = next((worker.detail for _, worker in running.values() if worker.detail), "")
            progress.report(f"{label} ({detail})" if detail else label, len(results), len(items))
            while waiting and idle:
                number, item = waiting.pop()
                worker = idle.pop()
                worker.start()
                running[self._threads.submit(worker.call, function, item)] = number, worker
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                number, worker = running.pop(future)
                results.setdefault(number, future.result())
                idle.append(worker)
            for number, worker in running.values():
                if seconds_each and time.monotonic() - worker.last_heard > seconds_each:
                    results[number] = Failure(f"took longer than the limit of {seconds_each:g} seconds")
                    worker.kill()
        return [results[number] for number in range(len(items))]

    def ask(
        self, function: Callable[[Item], Result], items: Mapping[str, Item], progress: Progress
    ) -> list[Result | Failure]:
        """As `map`, but each item goes to the process that its key names. After a cancel, only close."""
        named = {worker.name: worker for worker in self._workers}
        calls = [self._threads.submit(named[name].call, function, item) for name, item in items.items()]
        progress.check()
        while wait(calls, POLL_SECONDS).not_done:
            progress.check()
        return [call.result() for call in calls]

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.name = ""
        self.last_heard = 0.0
        self.detail = ""

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        self.last_heard = time.monotonic()
        self.detail = ""
        if self.is_alive:
            return
        self.close()
        self.name = os.urandom(8).hex()
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        arguments = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
        # Imports ignore entries that are not strings, so the worker does without them too.
        import_path = [entry for entry in sys.path if entry and isinstance(entry, str)]
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(import_path), _NAME: self.name},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def call(self, function: Callable[[Item], Result], item: Item) -> Result | Failure:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump((function, item), self._process.stdin)
            self._process.stdin.flush()
            while isinstance(message := pickle.load(self._process.stdout), _Note):
                self.last_heard = time.monotonic()
                self.detail = message.detail
            reply: Result | Failure = message
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            return Failure("crashed the process that was reading it")
        return reply

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:  # leaving the block closes its pipes
                self._process = None


def serve() -> None:
    """A worker's life: answer requests until the parent closes the pipe."""
    global _replies
    if sys.platform != "win32":
        os.nice(_NICENESS)
    requests = os.fdopen(os.dup(0), "rb")
    _replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a library's print must not corrupt the replies
    with suppress(EOFError):
        while True:
            pickle.dump(attempt(*pickle.load(requests)), _replies)
            _replies.flush()


if __name__ == "__main__":
    # Through the module's own name, so that a Failure unpickles as the parent's class.
    from mdsgui.support import workers as _this

    _this.serve()
