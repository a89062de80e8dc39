"""The order of the document list, what a search leaves of it, and what folds under its file."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Container
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from mdsgui.briefs.export.entries import written_date
from mdsgui.documents.document import Collection, Document, Skipped


class Bundle(NamedTuple):
    """A file that holds several documents."""

    source: str
    documents: list[Document]
    is_open: bool


Entry = Document | Bundle | Skipped


def kind_of(document: Document) -> str:
    return "Row" if document.table else PurePosixPath(document.source.partition("#")[0]).suffix[1:].upper()


def title_of(document: Document) -> str:
    return document.title or document.source


SORTINGS: dict[str, Callable[[Document], Any]] = {
    "By file name": lambda document: 0,  # as they were found
    "By title": lambda document: title_of(document).casefold(),
    "Oldest first": lambda document: document.date or datetime.date.max,
    "Newest first": lambda document: -document.date.toordinal() if document.date else 0,
    "By kind": kind_of,
}


def listed(collection: Collection, sorting: str, search: str, opened: Container[str]) -> list[Entry]:
    """What could not be read comes last, and is never folded away."""
    words = search.casefold().split()

    def has_words(*texts: str) -> bool:
        folded = " ".join(texts).casefold()
        return all(word in folded for word in words)

    by_file: dict[object, list[Document]] = defaultdict(list)
    for document in sorted(collection.documents, key=SORTINGS[sorting]):
        if not words or has_words(document.source, document.title, written_date(document), kind_of(document)):
            by_file[document.path].append(document)
    entries: list[Entry] = []
    for documents in by_file.values():
        if len(documents) > 1:
            source = documents[0].file_source
            entries.append(Bundle(source, documents, source in opened))
        if len(documents) == 1 or documents[0].file_source in opened:
            entries += documents
    return [*entries, *(file for file in collection.skipped if has_words(file.source))]
