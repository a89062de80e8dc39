"""Files to readings: plain text at once, and other formats from the cache or from worker processes."""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from mdsgui.documents.content import Content, Reading
from mdsgui.documents.formats import formats_by_extension
from mdsgui.documents.formats.common.plain_text import decode, read_bytes
from mdsgui.documents.sources import cache as readings
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.finding import printable
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.support.workers import Failure, attempt, map_in_workers

LABEL = "Reading documents"
PLAIN_EXTENSIONS = (".txt", ".text")
_LONGEST_DETAIL = 100  # characters of a library's message, which may quote the whole file
_SAVE_AS = {
    ".doc": ".docx",
    ".pages": ".docx",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
    ".ppt": ".pdf",
    ".pptx": ".pdf",
}


def read_files(paths: Sequence[Path], progress: Progress) -> list[Reading | Failure]:
    results: dict[Path, Reading | Failure] = {}
    for path in paths:
        progress.report(LABEL, len(results), len(paths))
        if (result := attempt(_read_without_worker, path)) is not None:
            results[path] = result
    if slow := [path for path in paths if path not in results]:
        ready = len(results)
        onward = Progress(
            lambda label, done, _: progress.report(label, ready + done, len(paths)), progress.cancel
        )
        from_workers = map_in_workers(_read_and_store, slow, onward, LABEL, limits.MAX_SECONDS)
        results.update(zip(slow, from_workers, strict=True))
        readings.shrink()
    return [results[path] for path in paths]


def _read_without_worker(path: Path) -> Reading | Failure | None:
    if path.suffix.lower() in PLAIN_EXTENSIONS:
        text = decode(_bytes(path))
        limits.check_characters(len(text))
        return Content(split_paragraphs(text))
    return readings.load(_key(_format(path), _bytes(path)))


def _read_and_store(path: Path) -> Reading | Failure:
    """The worker fills the cache itself, so that what was read before a cancel is kept."""
    reader = _format(path)
    data = _bytes(path)
    try:
        reading: Reading | Failure = reader.read(data)
        if isinstance(reading, Content):
            limits.check_characters(sum(len(block.text) for block in reading.blocks))
    except MdsguiError as error:
        reading = Failure(str(error))
    except RecursionError:
        reading = Failure("its parts are nested too deeply to read")
    except (ImportError, MemoryError):
        raise  # the machine's fault, not the file's
    except Exception as error:
        detail = " ".join(str(error).split())[:_LONGEST_DETAIL] or type(error).__name__
        return Failure(f"damaged, or not really {reader.NAME} ({detail})")
    readings.store(_key(reader, data), reading)
    return reading


def _bytes(path: Path) -> bytes:
    if not (data := read_bytes(path)):
        raise MdsguiError("empty file")
    return data


def _format(path: Path) -> ModuleType:
    extension = path.suffix.lower()
    if reader := formats_by_extension().get(extension):
        return reader
    if not extension:
        raise MdsguiError("unknown file type (no extension): add one, such as .txt")
    advice = f": save it as {_SAVE_AS[extension]}" if extension in _SAVE_AS else ""
    raise MdsguiError(f"unsupported file type ({printable(extension)}){advice}")


def _key(reader: ModuleType, data: bytes) -> str:
    return f"{_reader_version(reader)}-{hashlib.sha256(data).hexdigest()}"


@cache
def _reader_version(reader: ModuleType) -> str:
    """A digest of the reading code and its libraries, which nobody can forget to raise."""
    from importlib import metadata

    digest = hashlib.sha256(reader.__name__.encode())
    if getattr(sys, "frozen", False):  # no sources there, but one executable a build
        digest.update(str(Path(sys.executable).stat().st_mtime_ns).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    for library in reader.LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            digest.update(metadata.version(library).encode())
    return digest.hexdigest()[:16]
