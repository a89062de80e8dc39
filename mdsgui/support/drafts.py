"""The hidden file that a save writes first, and its removal after a process was killed while saving.

A draft can be in any folder, so a note in the data folder says where. The writer holds a lock on the note,
which the system releases when the process dies.
"""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mdsgui.support.locations import data_folder, private_folder


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name for a draft. Whatever still has that name at the end is removed."""
    name = uuid.uuid4().hex
    draft = _draft(folder, name)
    with ExitStack() as cleanup:
        with suppress(OSError):  # saving matters more than the note
            note = private_folder(_notes_folder()) / name
            cleanup.callback(_remove, note)
            stream = cleanup.enter_context(note.open("xb", buffering=0))
            _lock(stream)
            stream.write(os.fsencode(folder))
        cleanup.callback(_remove, draft)
        yield draft


def remove_stray_drafts() -> None:
    with suppress(OSError):
        for note in _notes_folder().iterdir():
            with suppress(OSError, ValueError):
                _remove_if_stray(note)


def _remove_if_stray(note: Path) -> None:
    if not note.stat().st_size:  # its writer may be about to lock it
        return
    with note.open("r+b") as stream:
        _lock(stream)
        folder = Path(os.fsdecode(stream.read()))
    if folder.is_dir():  # otherwise the note waits: the drive may be plugged in again
        _remove(_draft(folder, note.name))
        note.unlink()


def _notes_folder() -> Path:
    return data_folder() / "drafts"


def _draft(folder: Path, name: str) -> Path:
    return folder / f".{name}.tmp"


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _lock(stream: BinaryIO) -> None:
    """Lock the file until it is closed. Raises OSError if it is locked already."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
