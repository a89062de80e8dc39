"""Finding a pretrained model, and installing it from the network or from a folder."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mdsgui.models.installing import unfinished
from mdsgui.models.installing.manifest import is_damaged, write_manifest
from mdsgui.models.installing.pretrained import ModelFault, PretrainedModel
from mdsgui.support.drafts import draft_in
from mdsgui.support.locations import data_folder, private_folder
from mdsgui.support.progress import SILENT, Progress

_locks: dict[PretrainedModel, threading.Lock] = {}  # one each, so trimming never waits for another download
_fetch_failures: dict[PretrainedModel, str] = {}


def find(model: PretrainedModel, *, read_files: bool = False) -> Path | None:
    """A copy that came with the program, else the user's. `read_files` notices more kinds of damage."""
    copies = [*model.shipped_copies(), _home(model)]
    return next((copy for copy in copies if _is_whole(model, copy, read_files=read_files)), None)


def ensure(model: PretrainedModel, progress: Progress = SILENT) -> Path:
    """Find the model or fetch it. A failure is repeated, without a new try, until `forget_failures`."""
    unfinished.discard_abandoned()
    with progress.holding(_locks.setdefault(model, threading.Lock())):
        if found := find(model, read_files=True):
            return found
        if os.environ.get("MDSGUI_OFFLINE", "0") not in ("", "0"):
            raise ModelFault("MDSGUI_OFFLINE forbids downloading it")
        if failure := _fetch_failures.get(model):
            raise ModelFault(failure)
        try:
            return _fetch(model, progress)
        except ModelFault as fault:
            _fetch_failures[model] = str(fault)
            raise


def forget_failures() -> None:
    """Call this when the user asks again. Failures are kept so that no slider waits for a dead network."""
    _fetch_failures.clear()


def add(model: PretrainedModel, folder: Path, progress: Progress = SILENT) -> Path | None:
    """Install the copy within this folder in place of the user's. None if the folder has none."""
    with _writing_data_folder(), draft_in(private_folder(data_folder()).absolute()) as scratch:
        scratch.mkdir()
        staged = model.take_from(folder, scratch, progress)
        if not staged:
            return None
        home = _install(model, staged, scratch, replace=True)
    unfinished.discard(model.folder_name)
    return home


def _home(model: PretrainedModel) -> Path:
    return data_folder() / model.folder_name


def _is_whole(model: PretrainedModel, folder: Path, *, read_files: bool = True) -> bool:
    return model.is_in(folder) and not is_damaged(folder, read_files=read_files)


def _fetch(model: PretrainedModel, progress: Progress) -> Path:
    try:
        with _writing_data_folder(), unfinished.lasting_scratch(model.folder_name, progress) as scratch:
            if found := find(model, read_files=True):  # another running copy fetched it while this one waited
                return found
            return _install(model, model.fetch(scratch, progress), scratch, replace=False)
    except ImportError as error:
        raise ModelFault("this copy of the program cannot download it") from error


@contextmanager
def _writing_data_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelFault(f"{data_folder()} cannot be written: {error.strerror or error}") from error


def _install(model: PretrainedModel, staged: Path, scratch: Path, *, replace: bool) -> Path:
    home = _home(model)
    write_manifest(staged, model.folder_name)
    try:
        if home.exists() and (replace or not _is_whole(model, home)):
            home.rename(scratch / "replaced")
    except FileNotFoundError:
        pass  # another running copy has just moved it aside
    try:
        staged.rename(home)
    except OSError:
        if not _is_whole(model, home):  # otherwise another running copy got there first
            raise
    return home
