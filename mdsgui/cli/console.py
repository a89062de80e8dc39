"""Results on standard output; progress and notices on standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Sequence

from mdsgui.documents.document import Skipped
from mdsgui.support.progress import Progress, progress_line

_CLEAR_LINE = "\r\x1b[K"
_LIVE_SECONDS = 0.1  # as fast as a changing line can be read
_QUIET_SECONDS = 3.0  # in a log every line stays, so they come seldom


def tell(line: str) -> None:
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", line)  # a file's name must not drive the terminal
    _clear_progress()
    print(printable, file=sys.stderr, flush=True)


def tell_all(notices: Iterable[str], skipped: Iterable[Skipped] = (), verb: str = "Skipped") -> None:
    for entry in skipped:
        tell(f"{verb} {entry.source}: {entry.reason}")
    for notice in notices:
        tell(notice)
    _clear_progress()


def _clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def progress() -> Progress:
    """One line that rewrites itself on a terminal; elsewhere a line every few seconds."""
    live = sys.stderr.isatty()
    interval = _LIVE_SECONDS if live else _QUIET_SECONDS
    last_shown = time.monotonic()

    def show(label: str, done: int, total: int) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown <= interval:
            return
        last_shown = time.monotonic()
        line = progress_line(label, done, total)
        if live:
            print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)

    return Progress(show)


def print_json(fields: object) -> None:
    print(json.dumps(fields, indent=1, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def shown(cell: object) -> str:
        if cell is None:
            return "–"
        return f"{cell:.4f}" if isinstance(cell, float) else str(cell)

    lines = [list(header), *([shown(cell) for cell in row] for row in rows)]
    name_width, *cell_widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        print(name.ljust(name_width), *map(str.rjust, cells, cell_widths), sep="  ")
