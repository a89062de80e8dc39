"""Worker processes in which an item that hangs or crashes costs that item alone.

`multiprocessing` cannot kill one task, and re-runs the calling script wherever it cannot fork.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, TypeVar

from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKER_FLAG = "--worker"
_POLL_SECONDS = 0.05  # short enough for a cancel to feel immediate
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
        pickle.dump(_Note(detail), _replies)
        _replies.flush()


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
    """Apply a module-level function to each item. Results come back in the items' order."""
    results: dict[int, Result | Failure] = {}
    workers = [_Worker() for _ in range(min(worker_count(), len(items)))]
    idle = list(workers)
    waiting = list(enumerate(items))[::-1]
    running: dict[Future[Any], tuple[int, _Worker]] = {}
    with ThreadPoolExecutor(max(1, len(workers))) as threads:
        try:
            while waiting or running:
                detail = next((worker.detail for _, worker in running.values() if worker.detail), "")
                progress.report(f"{label} ({detail})" if detail else label, len(results), len(items))
                while waiting and idle:
                    number, item = waiting.pop()
                    worker = idle.pop()
                    worker.start()
                    running[threads.submit(worker.call, function, item)] = number, worker
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    number, worker = running.pop(future)
                    results.setdefault(number, future.result())
                    idle.append(worker)
                for number, worker in running.values():
                    if seconds_each and time.monotonic() - worker.last_heard > seconds_each:
                        results[number] = Failure(f"took longer than the limit of {seconds_each:g} seconds")
                        worker.kill()
        finally:
            for worker in workers:
                worker.kill()
            wait(running)
            for worker in workers:
                worker.close()
    return [results[number] for number in range(len(items))]


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.last_heard = 0.0
        self.detail = ""

    def start(self) -> None:
        self.last_heard = time.monotonic()
        self.detail = ""
        if self._process and self._process.poll() is None:
            return
        self.close()
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        arguments = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
        # Imports ignore entries that are not strings, so the worker does without them too.
        import_path = [entry for entry in sys.path if entry and isinstance(entry, str)]
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(import_path)},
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
