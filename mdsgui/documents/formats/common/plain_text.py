"""A file's bytes, and bytes as text."""

import stat
from pathlib import Path

from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError


def read_bytes(path: Path) -> bytes:
    """Errors give the cause alone, since the caller knows how to name the file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise MdsguiError("not a regular file")
        limits.check_bytes(status.st_size, limits.MAX_FILE_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise MdsguiError(f"cannot be opened: {error.strerror or error}") from error


def decode(data: bytes, declared: str | None = None) -> str:
    import charset_normalizer

    encodings = ["utf_8", "utf_16", declared or "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if match is None:
        raise MdsguiError("not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_plain_file(path: Path) -> str:
    try:
        return decode(read_bytes(path))
    except MdsguiError as error:
        raise MdsguiError(f"{path}: {error}.") from error
