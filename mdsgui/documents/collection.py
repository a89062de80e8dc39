"""Folders and files to a collection of documents."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from mdsgui.documents.copies import find_copies
from mdsgui.documents.dates import find_date
from mdsgui.documents.document import Collection, Document, Kind, Skipped, Span
from mdsgui.documents.finding import find_files
from mdsgui.documents.paragraphs import split_paragraphs
from mdsgui.documents.plain import decode, read_bytes
from mdsgui.documents.punctuation import ends_sentence
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress


def read_collection(
    paths: Sequence[Path], progress: Progress = SILENT, text_columns: Mapping[str, str] | None = None
) -> Collection:
    for path in paths:
        if not path.exists():
            raise MdsguiError(f"No such file or folder: {path}")
    documents, skipped = [], []
    for source, path, _ in find_files(paths):
        try:
            if path.suffix.lower() != ".txt":
                raise MdsguiError("not a type of file that can be read")
            texts = [" ".join(block.text.split()) for block in split_paragraphs(decode(read_bytes(path)))]
            if not texts:
                raise MdsguiError("empty")
        except MdsguiError as error:
            skipped.append(Skipped(source, str(error)))
            continue
        titled = len(texts) > 2 and not ends_sentence(texts[0])
        date = find_date(texts[1]) if titled and len(texts[1]) < 35 else None
        spans, start = [], 0
        for number, text in enumerate(texts):
            kind = (
                Kind.HEADING
                if titled and number == 0
                else Kind.DATELINE
                if date and number == 1
                else Kind.BODY
            )
            spans.append(Span(start, start + len(text), kind))
            start += len(text) + 2
        documents.append(Document(source, path, "\n\n".join(texts), tuple(spans), texts[0] * titled, date))
    return Collection(tuple(documents), tuple(skipped), find_copies(documents, progress))


def fingerprint(paths: Sequence[Path]) -> Hashable:
    return tuple((file.path, file.path.stat().st_mtime_ns) for file in find_files(paths))
