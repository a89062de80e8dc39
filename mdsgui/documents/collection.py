"""Folders and files to a collection of documents."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from mdsgui.documents.content import Content, Outcome, Part
from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.documents.formats.pdf import LOCKED, WRONG_PASSWORD
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.finding import SourceFile, find_files
from mdsgui.documents.sources.loading import Request, awaits_ocr, read_files
from mdsgui.documents.sources.members import LOOKS_LIKE_TEXT
from mdsgui.documents.sources.stamps import stamp_of
from mdsgui.documents.sources.text_amount import characters_in_parts
from mdsgui.documents.structure.assembly import assemble
from mdsgui.documents.structure.sheets import AmbiguousColumn, Record, read_sheet
from mdsgui.models.installing import store
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.models.ocr_model import OCR_MODEL
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.wording import printable
from mdsgui.support.workers import Failure, attempt

EVERY_TABLE = "*"


def read_collection(
    paths: Sequence[Path],
    progress: Progress = SILENT,
    text_columns: Mapping[str, str] | None = None,
    missing_ok: bool = False,
    passwords: Mapping[str, str] | None = None,
    ocr: bool = True,
    as_text: bool = False,
) -> Collection:
    """Read every file under `paths`. `text_columns` maps a table's source, or "*", to its text column.

    With `missing_ok`, a path that is gone is listed as skipped, as long as another is there. `passwords`
    are by source. Without `ocr`, scans that are not in the cache are listed as awaiting it. With
    `as_text`, a file of no known type is read as plain text, if that is what it holds.
    """
    if not (missing_ok and any(map(os.path.exists, paths))):
        _require(paths)
    return read_found(find_files(paths, progress), progress, text_columns, passwords, ocr, as_text)


def read_found(
    files: Sequence[SourceFile],
    progress: Progress = SILENT,
    text_columns: Mapping[str, str] | None = None,
    passwords: Mapping[str, str] | None = None,
    ocr: bool = True,
    as_text: bool = False,
) -> Collection:
    stamps = {file.path: stamp_of(file.path) for file in files}
    requests = [_request(file, passwords or {}, as_text) for file in files if not file.problem]
    all_parts = read_files(requests, progress)
    why_no_ocr = _recognise_scans(requests, all_parts, progress) if ocr else "waiting for OCR"
    readings = iter(all_parts)
    documents = list[Document]()
    skipped = list[Skipped]()
    for number, file in enumerate(files):
        for suffix, reading in [Part("", Failure(file.problem))] if file.problem else next(readings):
            part = file._replace(source=file.source + suffix)
            for result in _results(part, reading, text_columns or {}, why_no_ocr):
                progress.report("Finding body text", number, len(files))
                if isinstance(result, Document):
                    documents.append(result)
                else:
                    skipped.append(result)
    return Collection(tuple(documents), tuple(skipped), stamps)


def state_on_disk(paths: Sequence[Path]) -> Hashable:
    """A value that changes when a file is added, removed or changed. No file is opened."""
    return hash(tuple((file.source, file.problem, stamp_of(file.path)) for file in find_files(paths)))


def _require(paths: Sequence[Path]) -> None:
    for path in paths:
        try:
            os.stat(path)  # noqa: PTH116 (also takes a string)
        except OSError as error:
            raise MdsguiError(f"Cannot open {printable(str(path))}: {error.strerror or error}.") from error


def _request(file: SourceFile, passwords: Mapping[str, str], as_text: bool) -> Request:
    inside = (f"{file.source}/", f"{file.source}#")
    own = [word for source, word in passwords.items() if source == file.source or source.startswith(inside)]
    return Request(file.path, tuple(own), as_text=as_text)


def _recognise_scans(requests: Sequence[Request], all_parts: list[list[Part]], progress: Progress) -> str:
    """Read the files with scans again by OCR, in place. Returns the reason if OCR could not run."""
    numbers = [number for number, parts in enumerate(all_parts) if awaits_ocr(parts)]
    if not numbers:
        return ""
    if not find_spec("tesserocr"):
        return "OCR is not installed, since its library has no build for this system"
    try:
        model = store.ensure(OCR_MODEL, progress)
    except ModelFault as fault:
        return f"the {OCR_MODEL.title} is not available: {fault}"
    again = [requests[number]._replace(ocr_model=model) for number in numbers]
    for number, parts in zip(numbers, read_files(again, progress, "Reading scans"), strict=True):
        all_parts[number] = parts
    limits.check_collection(sum(map(characters_in_parts, all_parts)))
    return ""


def _unread_pages(source: str, content: Content, why_no_ocr: str) -> Iterator[Skipped]:
    def named(pages: Sequence[int]) -> str:
        if len(pages) == len(content.page_labels):
            return source
        return f"{source}, p. {', '.join(content.page_labels[page - 1] for page in pages)}"

    if content.awaiting_ocr:
        yield Skipped(named(content.awaiting_ocr), f"a scan or picture, and {why_no_ocr}", awaits_ocr=True)
    if content.illegible:
        yield Skipped(named(content.illegible), "a scan or picture in which OCR found no legible text")


def _results(
    file: SourceFile, reading: Outcome, columns: Mapping[str, str], why_no_ocr: str
) -> Iterator[Document | Skipped]:
    if isinstance(reading, Failure):
        is_locked = reading.reason in (LOCKED, WRONG_PASSWORD)
        yield Skipped(
            file.source,
            reading.reason,
            needs_password=is_locked,
            may_be_text=LOOKS_LIKE_TEXT in reading.reason,
        )
    elif isinstance(reading, Content):
        unread = list(_unread_pages(file.source, reading, why_no_ocr))
        if reading.blocks or not unread:
            yield _document(file.source, file.path, reading)
        yield from unread
    else:
        longest = max(reading, key=lambda sheet: len(sheet.rows))  # a cover sheet must not rename the data
        for sheet in reading:
            source = file.source if sheet is longest else f"{file.source}/{sheet.name}"
            try:
                for each in read_sheet(sheet, columns.get(source), columns.get(EVERY_TABLE)):
                    if isinstance(each, Record):
                        yield _row_document(source, file.path, each, sheet.name)
                    else:
                        whole = _document(source, file.path, each)
                        yield replace(whole, sheet=sheet.name) if isinstance(whole, Document) else whole
            except MdsguiError as error:
                choices = error.columns if isinstance(error, AmbiguousColumn) else ()
                yield Skipped(source, str(error), choices)


def _row_document(table: str, path: Path, row: Record, sheet: str) -> Document | Skipped:
    result = _document(f"{table}#{row.number}", path, row.content)
    if isinstance(result, Skipped):
        return result
    return replace(
        result,
        sheet=sheet,
        table=table,
        cells_digest=row.cells_digest,
        other_cells=row.other_cells,
        other_cells_form=row.form,
    )


def _document(source: str, path: Path, content: Content) -> Document | Skipped:
    result = attempt(partial(assemble, source, path), content)
    return Skipped(source, result.reason) if isinstance(result, Failure) else result
