"""A file's bytes, and bytes as text."""

import re
import stat
from pathlib import Path

from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

_LEAST_CONFIDENCE = 0.001  # a few words in Windows-1252 get ten times this, and garbled text less


def read_bytes(path: Path, most: int = -1) -> bytes:
    """Read a file, or its first `most` bytes. Errors give only the cause, and the caller names the file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise MdsguiError("not a regular file")
        limits.check_bytes(status.st_size if most < 0 else most, limits.MAX_FILE_BYTES)
        with path.open("rb") as opened:
            return opened.read(most)
    except OSError as error:
        raise MdsguiError(f"cannot be opened: {error.strerror or error}") from error


def decode(data: bytes, label: str | None = None) -> str:
    """Decode bytes. `label` is the encoding that the file declares, understood as a browser would."""
    import chardet
    import ftfy  # it also provides the "sloppy" codecs
    import webencodings

    declared = webencodings.lookup(label or "")
    allowed = ["utf-8", declared.codec_info.name] if declared and declared.name != "utf-8" else None
    guess = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=max(1, len(data)),
        prefer_superset=True,
        compat_names=False,
        include_encodings=allowed,
    )
    encoding = guess["encoding"]
    if not encoding or (guess["confidence"] < _LEAST_CONFIDENCE and not allowed):
        raise MdsguiError("not text in any one known encoding")
    text = data.decode(re.sub("^cp(?=125)", "sloppy-cp", encoding), "replace")
    # One stray byte makes a UTF-8 file pass for a legacy one.
    return (
        ftfy.fixes.fix_c1_controls(text)
        if encoding.startswith("utf") or data.isascii()
        else ftfy.fix_encoding(text)
    )


def read_plain_file(path: Path) -> str:
    try:
        return decode(read_bytes(path))
    except MdsguiError as error:
        raise MdsguiError(f"{path}: {error}.") from error
