"""Folders and files to a collection of documents."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mdsgui.documents.content import Content, Reading
from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.documents.sources.finding import SourceFile, find_files, printable
from mdsgui.documents.sources.loading import read_files
from mdsgui.documents.structure.assembly import assemble
from mdsgui.documents.structure.tables import AmbiguousColumn, read_rows
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.workers import Failure, attempt

EVERY_TABLE = "*"


def read_collection(
    paths: Sequence[Path],
    progress: Progress = SILENT,
    text_columns: Mapping[str, str] | None = None,
    missing_ok: bool = False,
) -> Collection:
    """Read every file under `paths`. `text_columns` maps a table's source, or "*", to its text column.

    With `missing_ok`, a path that is gone is listed as skipped, as long as another is there.
    """
    if not (missing_ok and any(map(os.path.exists, paths))):
        _require(paths)
    files = find_files(paths, progress)
    readings = iter(read_files([file.path for file in files if not file.problem], progress))
    documents = list[Document]()
    skipped = list[Skipped]()
    for number, file in enumerate(files):
        reading = Failure(file.problem) if file.problem else next(readings)
        for result in _results(file, reading, text_columns or {}):
            progress.report("Finding body text", number, len(files))
            if isinstance(result, Document):
                documents.append(result)
            else:
                skipped.append(result)
    return Collection(tuple(documents), tuple(skipped))


def state_on_disk(paths: Sequence[Path]) -> Hashable:
    """Changes when a file is added, removed or changed. Opens no file."""
    return hash(tuple((file.source, file.problem, _stamp(file.path)) for file in find_files(paths)))


def _require(paths: Sequence[Path]) -> None:
    for path in paths:
        try:
            os.stat(path)  # noqa: PTH116 (also takes a string)
        except OSError as error:
            raise MdsguiError(f"Cannot open {printable(str(path))}: {error.strerror or error}.") from error


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ino, status.st_mode


def _results(
    file: SourceFile, reading: Reading | Failure, columns: Mapping[str, str]
) -> Iterator[Document | Skipped]:
    if isinstance(reading, Failure):
        yield Skipped(file.source, reading.reason)
    elif isinstance(reading, Content):
        yield _document(file.source, file.path, reading)
    else:
        longest = max(reading, key=lambda sheet: len(sheet.rows))  # a cover sheet must not rename the data
        for sheet in reading:
            source = file.source if sheet is longest else f"{file.source}/{sheet.name}"
            try:
                for row in read_rows(sheet, columns.get(source), columns.get(EVERY_TABLE)):
                    result = _document(f"{source}#{row.number}", file.path, row.content)
                    if isinstance(result, Document):
                        result = replace(result, table=source, cells_digest=row.cells_digest)
                    yield result
            except MdsguiError as error:
                choices = error.columns if isinstance(error, AmbiguousColumn) else ()
                yield Skipped(source, str(error), choices)


def _document(source: str, path: Path, content: Content) -> Document | Skipped:
    result = attempt(partial(assemble, source, path), content)
    return Skipped(source, result.reason) if isinstance(result, Failure) else result
