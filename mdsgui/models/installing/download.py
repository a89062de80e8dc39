"""Downloading files whose contents are pinned: resuming, retrying and checking them."""

import hashlib
import math
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.models.installing.transfer import ConnectionFault, Server, ServerBusy, chunks_from
from mdsgui.models.installing.unfinished import downloads_in
from mdsgui.support.progress import DOWNLOADING, SILENT, Progress

_ATTEMPTS = 2  # a file may arrive wrong by chance, but one that is wrong twice will be wrong again
_PAUSES_SECONDS = (1.0, 2.0, 4.0)  # between requests in a row that bring nothing new
_LONGEST_PAUSE_SECONDS = 30.0  # if a server asks for more, the user is told instead of kept waiting
_MEGABYTE = 1_000_000


class PinnedFile(NamedTuple):
    name: str
    size: int
    sha256: str

    def is_in(self, folder: Path, progress: Progress = SILENT) -> bool:
        path = folder / self.name
        digest = hashlib.sha256()
        try:
            if path.stat().st_size != self.size:
                return False
            with path.open("rb") as stream:
                while block := stream.read(_MEGABYTE):
                    progress.check()
                    digest.update(block)
        except OSError:
            return False
        return digest.hexdigest() == self.sha256


def download(
    title: str, server: Server, urls: Mapping[PinnedFile, str], scratch: Path, progress: Progress
) -> Path:
    """Returns the folder within `scratch` that holds the files. What it holds already is not asked for."""
    folder = downloads_in(scratch)
    folder.mkdir(exist_ok=True)
    total_megabytes = math.ceil(sum(file.size for file in urls) / _MEGABYTE)
    finished_bytes = 0

    def report(received_bytes: int) -> None:
        megabytes = (finished_bytes + received_bytes) // _MEGABYTE
        progress.report(f"{DOWNLOADING} the {title} (MB)", megabytes, total_megabytes)

    for file, url in urls.items():
        target = folder / file.name
        for _ in range(_ATTEMPTS):
            _receive_with_retries(server, url, target, file.size, report, progress)
            if file.is_in(folder, progress):
                break
            if target.stat().st_size >= file.size:
                target.unlink()
        else:
            raise ModelFault("the download did not match its checksum")
        finished_bytes += file.size
    return folder


def _receive_with_retries(
    server: Server, url: str, target: Path, size: int, report: Callable[[int], None], progress: Progress
) -> None:
    target.touch()
    at_first = target.stat().st_size
    pauses = iter(_PAUSES_SECONDS)
    while (before := target.stat().st_size) < size:
        try:
            _receive(server, url, target, size, report)
            if target.stat().st_size == before:
                return
        except (ConnectionFault, ServerBusy) as fault:
            held = target.stat().st_size
            if isinstance(fault, ConnectionFault) and held == at_first:
                raise  # there may be no network at all, and then nobody should be kept waiting
            if held > before:
                pauses = iter(_PAUSES_SECONDS)
            pause = next(pauses, None)
            if pause is None:
                raise
            progress.report(f"Waiting to try {server.name} again")
            progress.cancel.wait(max(pause, _pause_asked_for(fault)))
            progress.check()


def _pause_asked_for(fault: ModelFault) -> float:
    seconds = fault.retry_after_seconds if isinstance(fault, ServerBusy) else 0
    if seconds > _LONGEST_PAUSE_SECONDS:
        raise ModelFault(f"{fault}; try again in {math.ceil(seconds / 60)} min") from fault
    return seconds


def _receive(server: Server, url: str, target: Path, size: int, report: Callable[[int], None]) -> None:
    """Append to the target what one request brings."""
    with target.open("ab") as stream:
        before = position = stream.tell()
        is_from_start = False
        report(position)
        with closing(chunks_from(server, url, before)) as chunks:
            for chunk in chunks:
                if chunk:
                    if chunk.offset > stream.tell() or stream.tell() > size:
                        return
                    is_from_start |= chunk.offset == 0
                    # A server that ignores the range sends again what is here, and that is skipped.
                    stream.write(chunk.data[stream.tell() - chunk.offset :])
                    position = chunk.offset + len(chunk.data)
                report(position)
        if is_from_start and position < size:
            stream.truncate(before)  # a whole reply that is too short is something else, such as a login page
