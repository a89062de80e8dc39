"""The calls that take paths to a summary, a brief, a grid, a list of changes or an overview."""

import datetime
import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.changes import Changes, ChangesRun
from mdsgui.briefs.grid.filling import GridRun
from mdsgui.briefs.grid.plan import GridPlan, distinct_questions
from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.grid.stored import StoredGrid
from mdsgui.briefs.overview.result import Overview
from mdsgui.briefs.questions import QuestionSet, questions_from
from mdsgui.briefs.run import BriefRun
from mdsgui.corpus.index import Index
from mdsgui.documents.collection import EVERY_TABLE, read_collection
from mdsgui.documents.sources.finding import find_files
from mdsgui.summary.models.library import load_model, load_object_type
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_CELL_WORDS, DEFAULT_MODEL, DEFAULT_WORDS
from mdsgui.summary.periods import typed_range
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Compared, Scope, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stored import explain

Day = str | datetime.date | None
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
    as_text: bool = False,
    since: Day = None,
    until: Day = None,
    undated: bool = False,
    known: PathLike | Iterable[PathLike] = (),
    threshold: float | None = None,
    language: str = "",
    progress: Progress = SILENT,
) -> Summary:
    """Summarize folders and files. Raises MdsguiError, with the cause, if there can be no summary."""
    settings = _settings(
        model,
        object_type,
        threshold,
        **typed_range(since, until),
        with_undated=undated,
        language=language.lower(),
        mode=mode,
        trim=trim,
        cut_last=cut_last,
        query=query,
        words=words,
        min_words=min_words,
        order=order,
    )
    analysis = _analysed(paths, text_column, progress, as_text)
    return SectionRun(analysis, _known(known, text_column, progress, as_text)).summarize(settings, progress)


def brief(
    paths: PathLike | Iterable[PathLike],
    *,
    queries: str | Iterable[str] = (),
    title: str = "",
    words: int = DEFAULT_WORDS,
    mode: str = "astar",
    trim: str = "safe",
    model: PathLike | Model = DEFAULT_MODEL,
    min_words: int | None = None,
    order: str = "story",
    cut_last: bool = False,
    object_type: str | None = None,
    text_column: str | None = None,
    as_text: bool = False,
    since: Day = None,
    until: Day = None,
    undated: bool = False,
    known: PathLike | Iterable[PathLike] = (),
    threshold: float | None = None,
    language: str = "",
    questions: PathLike | None = None,
    progress: Progress = SILENT,
) -> Brief:
    """A section for each query, after those of a saved set of `questions`. `words` is each one's limit."""
    shared = _settings(
        model,
        object_type,
        threshold,
        **typed_range(since, until),
        with_undated=undated,
        language=language.lower(),
        mode=mode,
        trim=trim,
        cut_last=cut_last,
        words=words,
        min_words=min_words,
        order=order,
    )
    saved = QuestionSet.load(Path(questions)) if questions else QuestionSet(sections=())
    asked = [
        shared.section.changed(query=query) for query in ([queries] if isinstance(queries, str) else queries)
    ]
    sections = [shared.changed(section=section) for section in (*saved.sections, *asked)]
    if not sections:
        raise MdsguiError("A brief needs at least one query, or a saved project.")
    for each in sections:
        each.section.check()
    run = BriefRun(
        _analysed(paths, text_column, progress, as_text), _known(known, text_column, progress, as_text)
    )
    return run.brief(title or saved.title, sections, progress)


def grid(
    paths: PathLike | Iterable[PathLike],
    *,
    queries: str | Iterable[str] = (),
    questions: PathLike | None = None,
    by: str = "document",
    words: int = DEFAULT_CELL_WORDS,
    mode: str = "astar",
    trim: str = "safe",
    model: PathLike | Model = DEFAULT_MODEL,
    text_column: str | None = None,
    as_text: bool = False,
    since: Day = None,
    until: Day = None,
    undated: bool = False,
    known: PathLike | Iterable[PathLike] = (),
    language: str = "",
    progress: Progress = SILENT,
) -> Grid:
    """A column for each query, after those in the file `questions`. `words` is each cell's limit."""
    scope = {**typed_range(since, until), "with_undated": undated, "language": language.lower()}
    settings = _settings(model, None, None, **scope, mode=mode, trim=trim)
    saved = questions_from(Path(questions)) if questions else []
    asked = distinct_questions([*saved, *([queries] if isinstance(queries, str) else queries)])
    try:
        plan = GridPlan().changed(questions=asked, by=by, words=words)
    except ValidationError as error:
        raise MdsguiError(explain(error)) from error
    if not asked:
        raise MdsguiError("A grid needs at least one query, or a saved project.")
    plan.check()
    analysis = _analysed(paths, text_column, progress, as_text)
    if _listed(known):
        settings = settings.with_fields(
            known=_analysed(known, text_column, progress, as_text).recogniser.seen
        )
    return filled_grid(analysis, settings, plan, progress)


def filled_grid(
    analysis: AnalysedCollection,
    settings: Settings,
    plan: GridPlan,
    progress: Progress,
    stored: StoredGrid | None = None,
) -> Grid:
    empty = Grid(
        analysis,
        settings.scope,
        plan,
        settings.method,
        stored.filled(plan, settings.method) if stored else {},
    )
    if all(row.problem for row in empty.rows):
        analysis.index(settings.scope)  # raises an error that says why no document can be used
    return GridRun(analysis).fill(empty, progress)


def changes(
    old: PathLike,
    new: PathLike,
    *,
    section: str = "",
    query: str = "",
    words: int = DEFAULT_WORDS,
    mode: str = "astar",
    model: PathLike | Model = DEFAULT_MODEL,
    progress: Progress = SILENT,
) -> Changes:
    """What changed from one file to another: under the heading `section`, and about `query`, if given."""
    settings = _settings(model, None, None, mode=mode, query=query, words=words, min_words=0)
    paths = as_paths([old, new])
    if folders := [path for path in paths if path.is_dir()]:
        raise MdsguiError(f"{folders[0]} is a folder. Give two files, or ask the folder “What changed?”")
    # A file that was named is read, whatever its type.
    analysis = _analysed(paths, None, progress, as_text=True)
    first, second = (analysis.finder.key(_source_at(path, analysis, paths)) for path in paths)
    compared = Compared(old=first, new=second, heading=section)
    return ChangesRun(analysis).changes(settings.with_fields(compared=compared), progress)


def _source_at(path: Path, analysis: AnalysedCollection, paths: list[Path]) -> str:
    """The document that a file stands for. A mail stands for its own text, not its attachments."""
    name = next(file.source for file in find_files(paths) if file.path.samefile(path))
    own = [each.source for each in analysis.collection.documents if each.file_source == name]
    if name in own or len(own) == 1:
        return name if name in own else own[0]
    if own:
        raise MdsguiError(
            f"{name} holds {len(own):,} documents. Open it in the window, and choose one to compare."
        )
    causes = (each.reason for each in analysis.collection.skipped if each.source.startswith(name))
    raise MdsguiError(f"Cannot read {name}: {next(causes, 'it has no text').rstrip('.')}.")


def overview(
    paths: PathLike | Iterable[PathLike],
    *,
    query: str = "",
    since: Day = None,
    until: Day = None,
    undated: bool = False,
    text_column: str | None = None,
    as_text: bool = False,
    progress: Progress = SILENT,
) -> Overview:
    """Themes, timeline and disagreements. With a query, of the documents that have its words."""
    scope = Scope().changed(**typed_range(since, until), with_undated=undated)
    return Overview(_analysed(paths, text_column, progress, as_text), scope, query, progress)


def _known(
    paths: PathLike | Iterable[PathLike], text_column: str | None, progress: Progress, as_text: bool
) -> Index | None:
    if not (names := _listed(paths)):
        return None
    analysis = _analysed(names, text_column, progress, as_text)
    if not analysis.split:
        raise MdsguiError("None of the known documents could be read.")
    return analysis.with_units(progress).known(analysis.recogniser.seen)


def _settings(
    model: PathLike | Model, object_type: str | None, threshold: float | None, **fields: object
) -> Settings:
    chosen = model if isinstance(model, Model) else load_model(model)
    if object_type:
        chosen = chosen.changed(object_type=load_object_type(object_type))
    try:
        chosen = chosen if threshold is None else chosen.changed(threshold=threshold)
        settings = Settings.of(model=chosen, **fields)
    except ValidationError as error:
        raise MdsguiError(explain(error)) from error
    settings.section.check()
    return settings


def _listed(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def as_paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    names = _listed(paths)
    if not names or not all(map(os.fspath, names)):
        raise MdsguiError("No folder or file was given.")
    return [Path(name) for name in names]


def _analysed(
    paths: PathLike | Iterable[PathLike], text_column: str | None, progress: Progress, as_text: bool
) -> AnalysedCollection:
    columns = {EVERY_TABLE: text_column} if text_column else None
    return AnalysedCollection(read_collection(as_paths(paths), progress, columns, as_text=as_text), progress)
