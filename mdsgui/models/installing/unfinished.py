"""The private folder in which a model is fetched. Its downloads outlast a cancel, a failure or a kill."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mdsgui.support.locations import data_folder, private_folder
from mdsgui.support.progress import POLL_SECONDS, Progress

_KEPT_SECONDS = 14 * 24 * 3600  # a download that nobody has resumed in two weeks is not worth its space


def downloads_in(scratch: Path) -> Path:
    """The only part of a scratch folder that is kept for the next try."""
    return scratch / "downloaded"


@contextmanager
def lasting_scratch(name: str, progress: Progress) -> Iterator[Path]:
    """A scratch folder that one process holds at a time. It is removed once the block has succeeded."""
    scratch = private_folder(_root()).absolute() / name
    with ExitStack() as held:
        while not _try_to_lock(scratch, held):
            progress.report("Waiting for another copy of mdsgui to finish the download")
            progress.cancel.wait(POLL_SECONDS)
        _keep_only_downloads(scratch)  # a killed process may have left half a conversion
        scratch.mkdir(exist_ok=True)
        try:
            yield scratch
        except OSError:
            shutil.rmtree(scratch, ignore_errors=True)  # the disk may be full
            raise
        except BaseException:
            _keep_only_downloads(scratch)
            raise
        shutil.rmtree(scratch, ignore_errors=True)


def discard(name: str) -> None:
    """Remove a model's unfinished download, unless it is under way."""
    scratch = _root() / name
    with suppress(OSError), ExitStack() as held:
        if scratch.is_dir() and _try_to_lock(scratch, held):
            shutil.rmtree(scratch)


def discard_abandoned() -> None:
    with suppress(OSError):
        for scratch in filter(Path.is_dir, _root().iterdir()):
            last_written = max(path.stat().st_mtime for path in (scratch, *downloads_in(scratch).glob("*")))
            if time.time() - last_written > _KEPT_SECONDS:
                discard(scratch.name)


def _root() -> Path:
    """Scratch folders are on the same disk as the models, so that installing is one rename."""
    return data_folder() / "unfinished"


def _keep_only_downloads(scratch: Path) -> None:
    for path in set(scratch.glob("*")) - {downloads_in(scratch)}:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


def _try_to_lock(scratch: Path, held: ExitStack) -> bool:
    """The lock lasts until `held` is closed, or the process dies."""
    from filelock import FileLock, Timeout

    try:
        held.enter_context(FileLock(f"{scratch}.lock", timeout=0))
    except Timeout:
        return False
    return True
