"""A file's bytes to its parts: its own text, and that of whatever it holds."""

import re
from collections import Counter
from collections.abc import Iterator
from types import ModuleType

from mdsgui.documents.content import Content, Member, Packed, Part, RawFile
from mdsgui.documents.formats import formats_by_extension, text
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.text_amount import characters_in
from mdsgui.documents.structure.articles import split_articles
from mdsgui.support.errors import MdsguiError
from mdsgui.support.wording import printable
from mdsgui.support.workers import Failure, report_from_worker

LOOKS_LIKE_TEXT = "it looks like plain text"
SNIFFED_BYTES = 4096
_LONGEST_DETAIL = 100  # characters of a library's message, which may quote the whole file
_SAVE_AS = {".pages": ".docx", ".key": ".pptx", ".ppt": ".pptx", ".odp": ".pptx", ".numbers": ".xlsx"}


def reader_for(extension: str, file: RawFile | None = None) -> ModuleType:
    """The format module for an extension. Given `file`, an unknown type may prove to be plain text."""
    if reader := formats_by_extension().get(extension.lower()):
        return reader
    kind = (
        f"unsupported file type ({printable(extension.lower())})"
        if extension
        else "unknown file type (no extension)"
    )
    if extension.lower() in _SAVE_AS:
        raise MdsguiError(f"{kind}: save it as {_SAVE_AS[extension.lower()]}")
    if not (file and _looks_like_text(file.data)):
        raise MdsguiError(kind)
    if not file.as_text:
        raise MdsguiError(f"{kind}, but {LOOKS_LIKE_TEXT}")
    return text


def _looks_like_text(data: bytes) -> bool:
    try:
        return bool(decode(data[:SNIFFED_BYTES]).strip())
    except MdsguiError:
        return False


def read_parts(extension: str, file: RawFile) -> list[Part]:
    try:
        return list(_parts(extension, file, depth=0))
    except limits.OverBudget as error:
        return [Part("", Failure(str(error)))]


def _parts(extension: str, file: RawFile, depth: int) -> Iterator[Part]:
    """Read a file and its members. A member that cannot be read is the only one lost."""
    try:
        reader = reader_for(extension, file)
        limits.check(depth, limits.MAX_DEPTH, "files one inside another")
        if not file.data:
            raise MdsguiError("empty file")
        reading = reader.read(file)
        if isinstance(reading, Content):
            limits.check_characters(characters_in(reading))
            file.budget.spend(characters=characters_in(reading))
            yield from split_articles(reading)
        elif isinstance(reading, list):
            file.budget.spend(characters=characters_in(reading))
            yield Part("", reading)
        else:
            yield from _member_parts(reading, file, depth)
    except (limits.OverBudget, ImportError, MemoryError):
        raise  # the last two are the machine's fault, not the file's
    except MdsguiError as error:
        yield Part("", Failure(str(error)))
    except RecursionError:
        yield Part("", Failure("its parts are nested too deeply to read"))
    except Exception as error:
        detail = (
            " ".join(re.sub(r"<[^<>]* at 0x\w+>", "", str(error)).split())[:_LONGEST_DETAIL]
            or type(error).__name__
        )
        yield Part("", Failure(f"damaged, or not really {reader.NAME} ({detail})"))


def named_apart(members: Iterator[Member]) -> Iterator[Member]:
    """The members, with a number after each name that repeats."""
    taken = Counter[str]()
    for suffix, held in members:
        name = printable(suffix)
        taken[name] += 1
        yield Member(f"{name} ({taken[name]})" if taken[name] > 1 else name, held)


def _member_parts(members: Iterator[Member], holder: RawFile, depth: int) -> Iterator[Part]:
    for name, held in named_apart(members):
        if isinstance(held, Packed):
            report_from_worker()
            for part in _parts(held.extension, holder._replace(data=held.data), depth + 1):
                yield Part(name + part.suffix, part.reading)
        else:
            holder.budget.spend(characters=characters_in(held))
            yield Part(name, held)
