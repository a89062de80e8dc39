"""A brief or a grid from folders and questions, or from a saved project."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mdsgui.briefs import api
from mdsgui.briefs.brief import Brief
from mdsgui.briefs.grid.filling import GridRun
from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.run import BriefRun
from mdsgui.documents.collection import read_collection
from mdsgui.project import keeping
from mdsgui.project.grids import Grids
from mdsgui.project.news import since_last_save
from mdsgui.project.state import Project, is_project, load_project
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress


def brief(
    paths: api.PathLike | Iterable[api.PathLike],
    *,
    title: str = "",
    choose_again: bool = False,
    with_candidates: bool = False,
    progress: Progress = SILENT,
    **options: Any,
) -> Brief:
    """Takes `queries` or `questions`, and the options of `summarize`.

    A project takes none of those. It gives the quotes that it stores, unless told to `choose_again`.
    """
    given = api.as_paths(paths)
    if not (project := _project_among(given, options)):
        return api.brief(given, title=title, progress=progress, **options)
    if choose_again:
        project = keeping.choose_all_again(project)
    check = keeping.source_check(project)
    if keeping.is_wholly_stored(project) and not with_candidates:
        return Brief(title or project.title, keeping.unmade_sections(project, check))
    analysis = _analysed(project, progress)
    project = since_last_save(project, analysis)
    stored = () if with_candidates else keeping.stored_in(project, check)
    made = BriefRun(analysis).brief(title or project.title, project.all_settings, progress, stored=stored)
    with_grids = Grids(project).placed_in(made, project, analysis)
    run = GridRun(analysis)
    for each in filter(None, (section.grid for section in with_grids.sections)):
        run.fill(each, progress)
    return with_grids


def grid(
    paths: api.PathLike | Iterable[api.PathLike], *, progress: Progress = SILENT, **options: Any
) -> Grid:
    """Takes `queries` or `questions`, `by`, `words`, and the scope of `summarize`. A project takes none."""
    given = api.as_paths(paths)
    if not (project := _project_among(given, options)):
        return api.grid(given, progress=progress, **options)
    if not project.grid.questions:
        raise MdsguiError(f"The project {given[0].name} has no grid.")
    analysis = _analysed(project, progress)
    settings = since_last_save(project, analysis).all_settings
    own = next((each for each in settings if each.section.is_grid), settings[0])
    return api.filled_grid(analysis, own, project.grid, progress, project.cells)


def _project_among(paths: list[Path], options: dict[str, Any]) -> Project | None:
    if "query" in options:  # as the command and `summarize` spell it
        options["queries"] = options.pop("query")
    first, *others = paths
    if not is_project(first):
        return None
    if others or options:
        extra = others[0] if others else next(iter(options))
        raise MdsguiError(
            f"A project has its own documents, questions and settings, so “{extra}” cannot be given too."
        )
    return load_project(first)


def _analysed(project: Project, progress: Progress) -> AnalysedCollection:
    collection = read_collection(
        project.paths, progress, project.text_columns, missing_ok=True, as_text=project.as_text
    )
    return AnalysedCollection(collection, progress, project.corrections)
