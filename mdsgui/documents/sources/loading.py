"""Files to their parts: plain text at once, and other formats from the cache or from worker processes."""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from mdsgui.documents.content import Content, Part, RawFile
from mdsgui.documents.formats import formats_by_extension, text
from mdsgui.documents.formats.common.plain_text import read_bytes
from mdsgui.documents.sources import cache as readings
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.members import SNIFFED_BYTES, read_parts, reader_for
from mdsgui.documents.sources.text_amount import (
    SharedTally,
    characters_in_parts,
    foreseen_characters,
    shared_tally,
)
from mdsgui.support.progress import Progress
from mdsgui.support.workers import Failure, attempt, map_in_workers

LABEL = "Reading documents"


class Request(NamedTuple):
    path: Path
    passwords: tuple[str, ...] = ()
    ocr_model: Path | None = None
    as_text: bool = False


def read_files(requests: Sequence[Request], progress: Progress, label: str = LABEL) -> list[list[Part]]:
    """Each file's parts. Raises as soon as the files prove to hold more text than a collection may."""
    limits.check_collection(foreseen_characters((each.path.name, _size(each.path)) for each in requests))
    results: dict[Request, list[Part] | Failure] = {}
    characters = 0

    def keep(request: Request, result: list[Part] | Failure) -> None:
        nonlocal characters
        results[request] = result
        characters += 0 if isinstance(result, Failure) else characters_in_parts(result)
        limits.check_collection(characters)

    keys = {}
    for request in requests:
        progress.report(label, len(results), len(requests))
        result = attempt(_parts_or_key, request)
        if isinstance(result, str):
            keys[request] = result
        elif result is not None:
            keep(request, result)
    cached = readings.load_all(list(keys.values()), progress)
    for request, key in keys.items():
        if key in cached:
            keep(request, cached[key])
    if slow := [request for request in requests if request not in results]:
        ready = len(results)
        onward = Progress(
            lambda label, done, _: progress.report(label, ready + done, len(requests)), progress.cancel
        )
        with shared_tally(characters) as tally:
            read = partial(_read_and_store, tally)
            from_workers = map_in_workers(read, slow, onward, label, limits.MAX_SECONDS)
        readings.shrink()
        for request, result in zip(slow, from_workers, strict=True):
            keep(request, result)
    in_order = map(results.__getitem__, requests)
    return [[Part("", result)] if isinstance(result, Failure) else result for result in in_order]


def awaits_ocr(parts: Sequence[Part]) -> bool:
    return any(isinstance(reading, Content) and reading.awaiting_ocr for _, reading in parts)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # reading it gives the cause
        return 0


def _parts_or_key(request: Request) -> list[Part] | str | None:
    """The parts of plain text, the cache key of any other file, or None if the cache cannot serve."""
    extension = request.path.suffix
    reader = formats_by_extension().get(extension.lower()) or reader_for(extension, _opening(request))
    if request.passwords or request.ocr_model:  # the cache holds what was read without them
        return None
    data = read_bytes(request.path)
    if reader is text:
        return read_parts(extension, RawFile(data, limits.Budget(), as_text=request.as_text))
    return _key(reader, data, request)


def _opening(request: Request) -> RawFile:
    """Enough of a file to tell text from a film, which may take gigabytes."""
    return RawFile(read_bytes(request.path, SNIFFED_BYTES), limits.Budget(), as_text=request.as_text)


def _read_and_store(tally: SharedTally, request: Request) -> list[Part]:
    """Read a file in a worker and cache it there, so that what was read before a cancel is kept."""
    limits.check_collection(tally.characters)
    extension = request.path.suffix
    data = read_bytes(request.path)
    parts = read_parts(
        extension, RawFile(data, limits.Budget(), request.passwords, request.ocr_model, request.as_text)
    )
    tally.add(characters_in_parts(parts))
    if not request.passwords:
        readings.store(_key(reader_for(extension), data, request), parts)
    return parts


def _key(reader: ModuleType, data: bytes, request: Request) -> str:
    return f"{reader.__name__}-{request.as_text}-{_code_version()}-{hashlib.sha256(data).hexdigest()}"


@cache
def _code_version() -> str:
    """A digest of the reading code and its libraries' versions, so that any change renews the cache."""
    from importlib import metadata

    digest = hashlib.sha256()
    if getattr(sys, "frozen", False):  # a frozen build has no sources, so its executable stands for them
        digest.update(str(Path(sys.executable).stat().st_mtime_ns).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    for library in sorted({name for reader in formats_by_extension().values() for name in reader.LIBRARIES}):
        with suppress(metadata.PackageNotFoundError):
            digest.update(metadata.version(library).encode())
    return digest.hexdigest()[:16]
