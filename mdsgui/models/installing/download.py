"""Downloading files whose contents are pinned, with progress and a prompt cancel."""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Generator, Mapping
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.support.progress import POLL_SECONDS, Progress

if TYPE_CHECKING:
    from httpx2 import Client

_ATTEMPTS = 2  # a transfer may break by chance, but one that breaks twice will break again
_MEGABYTE = 1_000_000


class PinnedFile(NamedTuple):
    name: str
    size: int
    sha256: str

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        try:
            if path.stat().st_size != self.size:
                return False
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


@dataclass(frozen=True)
class Server:
    name: str
    open_client: Callable[[], AbstractContextManager["Client"]]
    stall_seconds: float


def download(
    title: str, server: Server, urls: Mapping[PinnedFile, str], folder: Path, progress: Progress
) -> None:
    total_megabytes = math.ceil(sum(file.size for file in urls) / _MEGABYTE)
    finished_bytes = 0

    def report(received_bytes: int) -> None:
        megabytes = (finished_bytes + received_bytes) // _MEGABYTE
        progress.report(f"Downloading the {title} (MB)", megabytes, total_megabytes)

    for file, url in urls.items():
        for _ in range(_ATTEMPTS):
            _receive(server, url, folder / file.name, file.size, report)
            if file.is_in(folder):
                break
        else:
            raise ModelFault("the download did not match its checksum")
        finished_bytes += file.size


def _receive(server: Server, url: str, target: Path, size: int, report: Callable[[int], None]) -> None:
    """Write whatever arrives. A transfer that breaks off is left for the checksum to find."""
    report(0)
    with target.open("wb") as stream, closing(_chunks(server, url)) as chunks:
        try:
            for chunk in chunks:
                stream.write(chunk)
                if stream.tell() > size:
                    return
                report(stream.tell())
        except ModelFault:
            if not stream.tell():
                raise


def _chunks(server: Server, url: str) -> Generator[bytes, None, None]:
    """The body, with an empty chunk at each pause. A thread waits for it, as a socket cannot be cancelled."""
    arrivals: SimpleQueue[bytes | Exception | None] = SimpleQueue()
    abandoned = threading.Event()

    def read() -> None:
        try:
            with (
                server.open_client() as client,
                client.stream("GET", url, timeout=server.stall_seconds) as response,
            ):
                for chunk in response.raise_for_status().iter_bytes():
                    if abandoned.is_set():
                        return
                    arrivals.put(chunk)
            arrivals.put(None)
        except Exception as error:  # the waiting thread reports it
            arrivals.put(error)

    threading.Thread(target=read, name="download", daemon=True).start()
    last_arrival = time.monotonic()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=POLL_SECONDS)
            except Empty:
                # The client's own timeout leaves out the name's lookup, and starts anew for each address.
                if time.monotonic() - last_arrival > server.stall_seconds:
                    raise ModelFault(f"{server.name} did not answer") from None
                yield b""
                continue
            last_arrival = time.monotonic()
            if arrival is None:
                return
            if isinstance(arrival, Exception):
                raise ModelFault(_cause(arrival, server.name)) from arrival
            yield arrival
    finally:
        abandoned.set()


def _cause(error: Exception, server: str) -> str:
    import ssl

    import httpx2

    if isinstance(error, httpx2.TimeoutException):
        return f"{server} did not answer"
    if isinstance(error, httpx2.HTTPStatusError):
        return f"it could not be downloaded from {server} (HTTP status {error.response.status_code})"
    link: BaseException | None = error
    while link:
        if isinstance(link, ssl.SSLCertVerificationError):
            fault = getattr(link, "verify_message", str(link)).rstrip(".")
            return (
                f"the certificate offered for {server} could not be verified ({fault}); "
                "check the clock, and any proxy that inspects connections"
            )
        link = link.__cause__ or link.__context__
    return f"it could not be downloaded from {server}"
