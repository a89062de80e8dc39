"""How much text files hold, so that too much of it is refused before it fills the memory."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mdsgui.documents.content import Content, Outcome, Part
from mdsgui.documents.formats import text
from mdsgui.documents.sources import limits
from mdsgui.support.workers import Failure

_CHARACTERS_A_BYTE = 1000  # how many characters one byte of a tally's file stands for


def characters_in(reading: Outcome) -> int:
    """How much text a reading holds. A row counts its longest cell, which is most of an export's text."""
    if isinstance(reading, Content):
        return sum(len(block.text) for block in reading.blocks)
    if isinstance(reading, Failure):
        return 0
    return sum(max(map(len, row), default=0) for sheet in reading for row in sheet.rows)


def characters_in_parts(parts: Iterable[Part]) -> int:
    return sum(characters_in(part.reading) for part in parts)


def foreseen_characters(files: Iterable[tuple[str, int]]) -> int:
    """The plain text to expect, from names and sizes. Files that may be too long do not count."""
    return sum(
        size
        for name, size in files
        if name.lower().endswith(text.EXTENSIONS) and size <= limits.MAX_CHARACTERS
    )


class SharedTally(NamedTuple):
    """The text that all worker processes have read, kept as the length of a file that each appends to."""

    path: Path

    @property
    def characters(self) -> int:
        return self.path.stat().st_size * _CHARACTERS_A_BYTE

    def add(self, characters: int) -> None:
        with self.path.open("ab") as file:
            file.write(bytes(characters // _CHARACTERS_A_BYTE))


@contextmanager
def shared_tally(characters: int) -> Iterator[SharedTally]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        tally = SharedTally(Path(folder, "tally"))
        tally.add(characters)
        yield tally
