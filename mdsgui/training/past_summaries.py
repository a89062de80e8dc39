"""Examples in a folder that nobody arranged: each of an analyst's own summaries, with what it summarizes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import regex

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import PROSE, Document, Skipped
from mdsgui.documents.sources.finding import find_files
from mdsgui.language.words import count_words
from mdsgui.support.progress import Progress

HOW_TO_NAME = (
    "Name each summary after its document, such as “acme.pdf” and “acme summary.docx”, or put a file "
    "called “summary” in a folder with its documents"
)
_NAME_WORD = regex.compile(r"[\p{L}\p{M}]+|\d+")
_SUMMARY_NAME = regex.compile(r"\b(summar(y|ies)|brief(ing)?s?|abstracts?)\b")
_LARGEST_SHARE = 1 / 3  # of its documents' words


@dataclass(frozen=True, eq=False)
class SavedFile:
    source: PurePosixPath
    path: Path
    documents: Sequence[Document]
    words: int

    @cached_property
    def name(self) -> str:
        """The name's words with a space on each side, so that "call 1" is not found in "call 12"."""
        return f" {' '.join(_NAME_WORD.findall(self.source.stem.casefold()))} "


class PastSummary(NamedTuple):
    summary: SavedFile
    of: Sequence[SavedFile]

    @property
    def name(self) -> str:
        first = self.of[0].source
        return (
            first.with_suffix("") if len(self.of) == 1 or not first.parent.name else first.parent
        ).as_posix()

    @property
    def text(self) -> str:
        return "\n".join(prose for document in self.summary.documents for prose in prose_of(document))


def prose_of(document: Document) -> list[str]:
    return [document.text[start:end] for start, end, kind in document.blocks if kind in PROSE]


def find_past_summaries(root: Path, progress: Progress) -> tuple[list[PastSummary], list[Skipped]]:
    """The summaries with their documents, and the files that are in no example, each with the reason."""
    files, skipped = _read(root, progress)
    found = [pair for file in files if (pair := _with_namesake(file, files))]
    taken = {file for pair in found for file in (pair.summary, *pair.of)}
    by_folder = defaultdict[PurePosixPath, list[SavedFile]](list)
    for file in files:
        by_folder[file.source.parent] += [] if file in taken else [file]
    for neighbours in by_folder.values():
        named = [file for file in neighbours if _SUMMARY_NAME.search(file.name)]
        others = [file for file in neighbours if file not in named]
        if len(named) == 1 and _is_short(named[0], others):
            found.append(PastSummary(named[0], others))
            taken.update(neighbours)
    alone = (Skipped(str(file.source), "nothing was paired with it") for file in files if file not in taken)
    return found, [*skipped, *alone]


def _read(root: Path, progress: Progress) -> tuple[list[SavedFile], list[Skipped]]:
    collection = read_collection([root], progress)
    files = []
    for source, path, _ in find_files([root]):
        if own := [document for document in collection.documents if document.path == path]:
            words = sum(count_words(prose) for document in own for prose in prose_of(document))
            files.append(SavedFile(PurePosixPath(source), path, own, words))
    return files, list(collection.skipped)


def _is_short(summary: SavedFile, documents: Iterable[SavedFile]) -> bool:
    return 0 < summary.words <= _LARGEST_SHARE * sum(file.words for file in documents)


def _with_namesake(summary: SavedFile, files: Sequence[SavedFile]) -> PastSummary | None:
    """A short file is a summary if it has the name of a long one, alone or with a word such as "summary"."""
    name = _SUMMARY_NAME.sub("", summary.name).split()
    namesakes = [file for file in files if name and file.name.split() == name and _is_short(summary, [file])]
    beside = [file for file in namesakes if file.source.parent == summary.source.parent]
    # Across folders a name such as "1" or "notes" proves little, unless one folder is for summaries.
    is_filed_apart = _SUMMARY_NAME.search(f"{summary.source.parent.name.casefold()}{summary.name}")
    chosen = beside or (namesakes if is_filed_apart else [])
    return PastSummary(summary, chosen) if len(chosen) == 1 else None
