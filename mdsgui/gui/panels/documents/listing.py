"""The order of the document list, what a search leaves of it, and what folds under its file."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Container
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.language.periods import end_of


class Bundle(NamedTuple):
    """A file that holds several documents, or the documents of one subject or period."""

    source: str  # the file's name, or the subject or period
    documents: list[Document]
    is_open: bool


Entry = Document | Bundle | Skipped


def kind_of(document: Document) -> str:
    return "Row" if document.table else PurePosixPath(document.source.partition("#")[0]).suffix[1:].upper()


def title_of(document: Document) -> str:
    """A title such as "FORM 10-K" says less than whose it is and for when."""
    return document.identity if document.subject and document.period else document.title or document.source


SORTINGS: dict[str, Callable[[Document], Any]] = {
    "By file name": lambda document: 0,  # as they were found
    "By title": lambda document: title_of(document).casefold(),
    "Oldest first": lambda document: document.date or datetime.date.max,
    "Newest first": lambda document: -document.date.toordinal() if document.date else 0,
    "By kind": kind_of,
    "Grouped by subject": lambda document: (
        not document.subject,
        document.subject.casefold(),
        end_of(document.period),
    ),
    "Grouped by period": lambda document: (
        not document.period,
        end_of(document.period),
        document.subject.casefold(),
    ),
}
_GROUP_NAMES: dict[str, Callable[[Document], str]] = {
    "Grouped by subject": lambda document: document.subject or "No subject",
    "Grouped by period": lambda document: document.period or "No period",
}


def is_grouping(sorting: str) -> bool:
    return sorting in _GROUP_NAMES


def listed(collection: Collection, sorting: str, search: str, toggled: Container[str]) -> list[Entry]:
    """The list's entries. Files that could not be read come last, and are never folded away."""
    words = search.casefold().split()

    def has_words(*texts: str) -> bool:
        folded = " ".join(texts).casefold()
        return all(word in folded for word in words)

    group_name = _GROUP_NAMES.get(sorting)
    bundles: dict[object, list[Document]] = defaultdict(list)
    for document in sorted(collection.documents, key=SORTINGS[sorting]):
        about = document.source, document.title, document.identity, document.written_date
        if not words or has_words(*about, kind_of(document)):
            bundles[group_name(document) if group_name else document.path].append(document)
    entries: list[Entry] = []
    for documents in bundles.values():
        name = group_name(documents[0]) if group_name else documents[0].file_source
        if group_name or len(documents) > 1:
            is_open = (name in toggled) != bool(group_name)  # a group starts open, and a file folded
            entries += [Bundle(name, documents, is_open), *(documents if is_open else ())]
        else:
            entries += documents
    return [*entries, *(file for file in collection.skipped if has_words(file.source))]
