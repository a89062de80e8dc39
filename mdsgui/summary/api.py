"""The one call that takes paths to a summary."""

import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from mdsgui.documents.collection import EVERY_TABLE, read_collection
from mdsgui.summary.models.library import load_model, load_object_type
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_MODEL, DEFAULT_WORDS
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stored import explain

PathLike = str | os.PathLike[str]


def summarize(
    paths: PathLike | Iterable[PathLike],
    *,
    query: str = "",
    words: int = DEFAULT_WORDS,
    mode: str = "astar",
    trim: str = "safe",
    model: PathLike | Model = DEFAULT_MODEL,
    min_words: int | None = None,
    order: str = "story",
    cut_last: bool = False,
    object_type: str | None = None,
    text_column: str | None = None,
    progress: Progress = SILENT,
) -> Summary:
    """Summarize folders and files. Raises MdsguiError, with the cause, if there can be no summary."""
    chosen = model if isinstance(model, Model) else load_model(model)
    if object_type:
        chosen = chosen.changed(object_type=load_object_type(object_type))
    try:
        settings = Settings.of(
            model=chosen,
            mode=mode,
            trim=trim,
            cut_last=cut_last,
            query=query,
            words=words,
            min_words=min_words,
            order=order,
        )
    except ValidationError as error:
        raise MdsguiError(explain(error)) from error
    settings.section.check()
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not listed or not all(map(os.fspath, listed)):
        raise MdsguiError("No folder or file was given.")
    columns = {EVERY_TABLE: text_column} if text_column else None
    collection = read_collection([Path(path) for path in listed], progress, columns)
    return SectionRun(AnalysedCollection(collection, progress)).summarize(settings, progress)
