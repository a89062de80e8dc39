"""A brief from folders and questions, or from a saved project."""

from collections.abc import Iterable
from typing import Any

from mdsgui.briefs import api
from mdsgui.briefs.brief import Brief
from mdsgui.briefs.run import BriefRun
from mdsgui.documents.collection import read_collection
from mdsgui.project.news import since_last_save
from mdsgui.project.state import is_project, load_project
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress


def brief(
    paths: api.PathLike | Iterable[api.PathLike],
    *,
    title: str = "",
    progress: Progress = SILENT,
    **options: Any,
) -> Brief:
    """Takes `queries` or `questions`, and the options of `summarize`. A project takes only a title."""
    if "query" in options:  # as the command and `summarize` spell it
        options["queries"] = options.pop("query")
    first, *others = given = api.as_paths(paths)
    if not is_project(first):
        return api.brief(given, title=title, progress=progress, **options)
    if others or options:
        extra = others[0] if others else next(iter(options))
        raise MdsguiError(
            f"A project has its own documents, questions and settings, so “{extra}” cannot be given too."
        )
    project = load_project(first)
    collection = read_collection(project.paths, progress, project.text_columns, missing_ok=True)
    analysis = AnalysedCollection(collection, progress, project.corrections)
    sections = since_last_save(project, analysis).all_settings
    return BriefRun(analysis).brief(title or project.title, sections, progress)
