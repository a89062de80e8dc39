"""Saving a file so that a failure leaves the old one whole."""

import os
import shutil
from pathlib import Path

from mdsgui.support.drafts import draft_in
from mdsgui.support.errors import MdsguiError


def write_atomically(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))  # keep a link, and replace what it points to
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        with draft_in(target.parent) as draft:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        raise MdsguiError(f"Cannot save {path}: {error.strerror or error}.") from error
