"""Zip archives. Their members are unpacked in memory, one at a time."""

import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from mdsgui.documents.content import Member, Packed, RawFile
from mdsgui.documents.formats.common.office_zip import LOCKED, open_package
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.finding import is_hidden_name, natural_order
from mdsgui.documents.sources.text_amount import foreseen_characters
from mdsgui.support.errors import MdsguiError
from mdsgui.support.workers import Failure

NAME = "a zip archive"
EXTENSIONS = (".zip",)
LIBRARIES = ()

_ENCRYPTED = 0x1
_UTF_8 = 0x800


def read(file: RawFile) -> Iterator[Member]:
    archive = open_package(file)
    named = [(_steps(entry), entry) for entry in archive.infolist() if not entry.is_dir()]
    shown = [(steps, entry) for steps, entry in named if steps and not any(map(is_hidden_name, steps))]
    if not shown:
        raise MdsguiError("holds no files")
    file.budget.spend(members=len(shown))
    file.budget.foresee(foreseen_characters((entry.filename, entry.file_size) for _, entry in shown))
    for steps, entry in sorted(shown, key=lambda pair: natural_order(pair[0])):
        yield Member(f"/{'/'.join(steps)}", _unpacked(archive, entry))


def _steps(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.filename
    if not entry.flag_bits & _UTF_8:  # macOS and Linux write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    name = unicodedata.normalize("NFC", name)
    return tuple(step for step in name.replace("\\", "/").split("/") if step not in ("", ".", ".."))


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Packed | Failure:
    if entry.flag_bits & _ENCRYPTED:
        return Failure(LOCKED)
    try:
        limits.check_bytes(entry.file_size, limits.MAX_FILE_BYTES)
        return Packed(posixpath.splitext(entry.filename)[1], archive.read(entry))
    except MdsguiError as error:
        return Failure(str(error))
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError) as error:
        return Failure(f"cannot be unpacked ({error})")
