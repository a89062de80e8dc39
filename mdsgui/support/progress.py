"""How long work reports on itself and is stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock

from mdsgui.support.errors import Cancelled

DOWNLOADING = "Downloading"
POLL_SECONDS = 0.05  # short enough for a cancel to feel immediate


def progress_line(label: str, done: int, total: int) -> str:
    return f"{label}: {done:,} of {total:,}" if total else f"{label}…"


@dataclass(frozen=True)
class Progress:
    """A callback that takes (label, done, total) and a cancel flag. A total of 0 means unknown."""

    callback: Callable[[str, int, int], None] | None = None
    cancel: Event = field(default_factory=Event)

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled

    def report(self, label: str, done: int = 0, total: int = 0) -> None:
        self.check()
        if self.callback:
            self.callback(label, done, total)

    @contextmanager
    def holding(self, lock: Lock) -> Iterator[None]:
        """Take a lock, with a wait that can be cancelled."""
        while not lock.acquire(timeout=POLL_SECONDS):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def muted(self) -> "Progress":
        """A progress for an inner step, which obeys the cancel flag but leaves the label alone."""
        return Progress(cancel=self.cancel)


SILENT = Progress()
