"""Telling whether a file has changed."""

import hashlib
from pathlib import Path


def stamp_of(path: Path) -> tuple[int, ...]:
    """A file's size, then its time of change, inode and mode. It is empty if the file is gone."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ino, status.st_mode


def digest_of_file(path: Path) -> str | None:
    """The SHA-256 of a file, or None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
