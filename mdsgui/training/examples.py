"""The analyst's own corpus, grown one approved summary at a time."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mdsgui.documents.document import Document
from mdsgui.language.words import tokens_of
from mdsgui.summary.models.library import checked_name
from mdsgui.support.drafts import draft_in
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import data_folder, private_folder
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.corpus import DOCS, QUERY, REFERENCES, read_text, visible_files
from mdsgui.training.past_summaries import prose_of

_NAME_LETTERS = 60


@dataclass(frozen=True)
class Example:
    query: str = ""
    summaries: Sequence[str] = ()
    documents: Sequence[str] = ()


def examples_folder() -> Path:
    return data_folder() / "examples"


def example_names() -> list[str]:
    """The names include damaged examples, so that those can be deleted."""
    root = examples_folder()
    try:
        folders = [path for path in root.iterdir() if path.is_dir()] if root.is_dir() else []
    except OSError as error:
        raise MdsguiError(f"Cannot list the examples in {root}: {error.strerror or error}.") from error
    return sorted((folder.name for folder in folders if not folder.name.startswith(".")), key=str.casefold)


def read_example(name: str, progress: Progress = SILENT) -> Example:
    folder = _folder_of(name)

    def texts(part: str) -> list[str]:
        found = []
        for path in visible_files(folder / part):
            progress.check()
            found.append(_text_or_reason(path))
        return found

    query = _text_or_reason(folder / QUERY) if (folder / QUERY).is_file() else ""
    return Example(query, texts(REFERENCES), texts(DOCS))


def delete_example(name: str) -> None:
    folder = _folder_of(name)
    try:
        if folder.is_symlink():  # what it points to is not ours to delete
            folder.unlink()
        else:
            shutil.rmtree(folder)
    except OSError as error:
        raise MdsguiError(f"Cannot delete the example “{name}”: {error.strerror or error}.") from error


def name_from(*texts: str) -> str:
    """An example's name, out of the first of these that has any letters."""
    names = (" ".join(tokens_of(text))[:_NAME_LETTERS].strip() for text in texts)
    return next(filter(None, names), "example")


def save_example(name: str, documents: Sequence[Document], query: str, reference: str) -> Path:
    """Copies the documents' text, so that the example outlives them. A name in use gets a number.

    The very same example is not saved twice, since it would then count twice.
    """
    if not reference.strip():
        raise MdsguiError("A training example needs a summary.")
    if locked := [document.source for document in documents if document.is_private]:
        raise MdsguiError(
            f"An example keeps a copy of its documents' text, and {locked[0]} is locked. Untick it first."
        )
    example = Example(query.strip(), [reference.strip()], [_as_plain(document) for document in documents])
    folder = examples_folder() / checked_name(name)
    number = 1
    while folder.exists():
        if folder.name in example_names() and read_example(folder.name) == example:
            return folder
        number += 1
        folder = folder.with_name(f"{name} {number}")
    texts = {f"{DOCS}/{place:05}.txt": text for place, text in enumerate(example.documents, 1)}
    texts |= {f"{REFERENCES}/1.txt": reference, **({QUERY: query} if query.strip() else {})}
    try:
        with draft_in(private_folder(examples_folder())) as draft:
            for relative, text in texts.items():
                path = draft / relative
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text + "\n", "utf-8")
            draft.rename(folder)
    except OSError as error:
        raise MdsguiError(
            f"Cannot save the example in {folder.parent}: {error.strerror or error}."
        ) from error
    return folder


def _folder_of(name: str) -> Path:
    if name not in example_names():
        raise MdsguiError(f"No example is called “{name}”.")
    return examples_folder() / name


def _text_or_reason(path: Path) -> str:
    try:
        return read_text(path).strip()
    except MdsguiError as error:
        return f"({error})"


def _as_plain(document: Document) -> str:
    return "\n\n".join([document.title, *prose_of(document)]).strip()
