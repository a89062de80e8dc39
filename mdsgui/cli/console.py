"""Results on standard output; progress and notices on standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Sequence

from mdsgui.documents.document import Skipped
from mdsgui.support.progress import Progress, progress_line

_CLEAR_LINE = "\r\x1b[K"
_QUIET_SECONDS = 3.0


def tell(line: str) -> None:
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", line)  # a file's name must not drive the terminal
    print(_CLEAR_LINE * sys.stderr.isatty() + printable, file=sys.stderr, flush=True)


def tell_all(notices: Iterable[str], skipped: Iterable[Skipped] = (), verb: str = "Skipped") -> None:
    for entry in skipped:
        tell(f"{verb} {entry.source}: {entry.reason}")
    for notice in notices:
        tell(notice)
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def progress() -> Progress:
    """One line that rewrites itself on a terminal; elsewhere a line every few seconds."""
    live = sys.stderr.isatty()
    last = time.monotonic()

    def show(label: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > (0.1 if live else _QUIET_SECONDS):
            last = time.monotonic()
            line = progress_line(label, done, total)
            print(_CLEAR_LINE * live + line, end="" if live else "\n", file=sys.stderr, flush=True)

    return Progress(show)


def print_json(fields: object) -> None:
    print(json.dumps(fields, indent=1, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def shown(cell: object) -> str:
        return "–" if cell is None else f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    lines = [list(header), *([shown(cell) for cell in row] for row in rows)]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        print(name.ljust(first), *map(str.rjust, cells, others), sep="  ")
