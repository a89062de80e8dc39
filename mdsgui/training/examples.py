"""The analyst's own corpus, grown one approved summary at a time."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from mdsgui.documents.document import PROSE, Document
from mdsgui.summary.library import checked_name
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import data_folder, private_folder
from mdsgui.training.corpus import DOCS, QUERY, REFERENCES


def examples_folder() -> Path:
    return data_folder() / "examples"


def save_example(name: str, documents: Sequence[Document], query: str, reference: str) -> Path:
    """Copies the documents' text, so that the example outlives them. A name in use gets a number."""
    if not reference.strip():
        raise MdsguiError("A training example needs a summary.")
    folder, number = examples_folder() / checked_name(name), 1
    while folder.exists():
        number += 1
        folder = folder.with_name(f"{name} {number}")
    texts = {f"{DOCS}/{place:05}.txt": _as_plain(document) for place, document in enumerate(documents, 1)}
    texts |= {f"{REFERENCES}/1.txt": reference, **({QUERY: query} if query.strip() else {})}
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=private_folder(examples_folder())) as stage:
            for relative, text in texts.items():
                path = Path(stage, "topic", relative)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text + "\n", "utf-8")
            Path(stage, "topic").rename(folder)
    except OSError as error:
        raise MdsguiError(
            f"Cannot save the example in {folder.parent}: {error.strerror or error}."
        ) from error
    return folder


def _as_plain(document: Document) -> str:
    prose = [document.text[start:end] for start, end, kind in document.blocks if kind in PROSE]
    return "\n\n".join([document.title, *prose]).strip()
