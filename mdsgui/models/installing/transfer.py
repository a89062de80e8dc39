"""One HTTP request for a file, or for the rest of it, with a wait that can be given up at any moment."""

import re
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.support.progress import POLL_SECONDS

if TYPE_CHECKING:
    from httpx2 import Response


@dataclass(frozen=True)
class Server:
    name: str
    stall_seconds: float


class Chunk(NamedTuple):
    offset: int  # in the whole file
    data: bytes


class ConnectionFault(ModelFault):
    """No connection could be made, or it broke or fell silent."""


class ServerBusy(ModelFault):
    """The server answered 429 or 5xx, so a later request may succeed."""

    def __init__(self, cause: str, retry_after_seconds: float) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


def chunks_from(server: Server, url: str, offset: int) -> Generator[Chunk | None, None, None]:
    """The file from `offset`, or from its start if the server ignores ranges, with None at each pause.

    A thread waits for the network, as a socket cannot be cancelled.
    """
    arrivals: SimpleQueue[Chunk | Exception | None] = SimpleQueue()
    abandoned = threading.Event()

    def read() -> None:
        try:
            for chunk in _request(server, url, offset):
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
                    raise ConnectionFault(f"{server.name} did not answer") from None
                yield None
                continue
            last_arrival = time.monotonic()
            if arrival is None:
                return
            if isinstance(arrival, Exception):
                raise _fault(arrival, server.name) from arrival
            yield arrival
    finally:
        abandoned.set()


def _request(server: Server, url: str, offset: int) -> Generator[Chunk, None, None]:
    import httpx2

    headers = {"Accept-Encoding": "identity"}  # a range of a compressed body is not a range of the file
    if offset:
        headers["Range"] = f"bytes={offset}-"
    # A client takes its proxies from the environment when it is made, unless it is given a transport.
    with (
        httpx2.Client(follow_redirects=True, timeout=server.stall_seconds) as client,
        client.stream("GET", url, headers=headers) as response,
    ):
        position = _first_offset(response.raise_for_status())
        for data in response.iter_bytes():
            yield Chunk(position, data)
            position += len(data)


def _first_offset(response: "Response") -> int:
    given = re.match(r"bytes (\d+)-", response.headers.get("Content-Range", ""))
    return int(given[1]) if given and response.status_code == HTTPStatus.PARTIAL_CONTENT else 0


def _retry_after_seconds(response: "Response") -> float:
    """The header holds either seconds or a date."""
    value = response.headers.get("Retry-After", "")
    try:
        date = parsedate_tz(value)
        return mktime_tz(date) - time.time() if date else int(value)
    except (ValueError, OverflowError):
        return 0


def _fault(error: Exception, server: str) -> ModelFault:
    import ssl

    import httpx2

    failure = f"it could not be downloaded from {server}"
    if isinstance(error, httpx2.TimeoutException):
        return ConnectionFault(f"{server} did not answer")
    if isinstance(error, httpx2.HTTPStatusError):
        response = error.response
        cause = f"{failure} (HTTP status {response.status_code})"
        is_busy = response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS
        return ServerBusy(cause, _retry_after_seconds(response)) if is_busy else ModelFault(cause)
    if isinstance(error, httpx2.ProxyError):
        return ConnectionFault(f"the proxy would not connect to {server} ({error})")
    link: BaseException | None = error
    while link:
        if isinstance(link, ssl.SSLCertVerificationError):
            reason = getattr(link, "verify_message", str(link)).rstrip(".")
            return ModelFault(
                f"the certificate offered for {server} could not be verified ({reason}); "
                "check the clock, and any proxy that inspects connections"
            )
        link = link.__cause__ or link.__context__
    return ConnectionFault(f"{failure}; check the connection, and any proxy")
