"""What the scheduler needs of whatever runs its slow work."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol, TypeVar

from mdsgui.support.progress import Progress

Result = TypeVar("Result")


class WorkQueue(Enum):
    """Each queue is one thread. Its work runs in order, so it can share objects without locks."""

    SUMMARY = auto()
    EMBEDDING = auto()
    RECOGNITION = auto()
    COMPARISON = auto()
    PAGES = auto()
    OVERVIEW = auto()
    GRID = auto()
    TRAINING = auto()
    FILES = auto()
    BACKGROUND = auto()


class TaskRunner(Protocol):
    def start(
        self,
        name: str,
        queue: WorkQueue,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], None] | None = None,
        let_finish: bool = False,
    ) -> None:
        """Replace earlier tasks of this name. With `let_finish`, one that has started still delivers.

        `done` or `failed` is called later, on the thread that called this.
        """

    def post(self, call: Callable[[], None]) -> None:
        """From any thread, have `call` run on the one that starts tasks."""

    def busy(self, *names: str) -> bool:
        """Whether a task with one of these names has yet to end."""

    def cancel(self, *names: str, drop: bool = False) -> None:
        """Ask for a stop. Work that still returns something delivers it, unless `drop` is set."""

    def refuse(self, problem: str) -> None:
        """Report a problem as if a task with no `failed` had met it."""
