"""Filling a grid. Each cell is the summary that its question gets of its row's documents alone."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.briefs.grid.rows import GridRow
from mdsgui.briefs.grid.wording import cell_of
from mdsgui.documents.document import Collection
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import DOWNLOADING, SILENT, Progress
from mdsgui.support.stages import RecentResults

FILLING = "Filling the grid"
_ROWS_KEPT = 12  # about a screenful, so that memory does not grow with the folder


class GridRun:
    """Fills a grid's cells. Call it from one thread at a time."""

    def __init__(self, analysis: AnalysedCollection) -> None:
        self._analysis = analysis
        self._runs = RecentResults[SectionRun](_ROWS_KEPT)

    def summary(self, grid: Grid, place: Place, progress: Progress = SILENT) -> Summary:
        row = grid.rows[place.row]
        run = self._runs.get(row.content, lambda: self._run_of(row, progress))
        summary = run.summarize(grid.settings(place), progress)
        summary.compare_sources(progress)
        return summary

    def _run_of(self, row: GridRow, progress: Progress) -> SectionRun:
        documents = Collection(tuple(map(self._analysis.finder.document, row.sources)))
        return SectionRun(AnalysedCollection(documents, progress, whole=self._analysis))

    def fill_one(self, grid: Grid, place: Place, progress: Progress) -> Summary | None:
        task = grid.task(place)
        try:
            summary = self.summary(grid, place, progress)
        except MdsguiError as error:
            grid.filled[grid.key(place)] = task, Cell(caveat=str(error))
            return None
        grid.filled[grid.key(place)] = task, cell_of(summary, task.is_cleared)
        return summary

    def fill(
        self,
        grid: Grid,
        progress: Progress = SILENT,
        first: Callable[[], Iterable[Place]] = tuple,
        on_filled: Callable[[], object] = tuple,
    ) -> Grid:
        """Fill the due cells row by row. Before each cell, `first` is asked for any that go ahead."""
        progress.check()
        due = [place for place in grid.places() if grid.is_due(place)]
        total = len(grid.questions) * sum(not row.problem for row in grid.rows)
        for done, place in enumerate(_in_turn(grid, due, first), total - len(due)):
            progress.report(FILLING, done, total)
            self.fill_one(grid, place, _within(progress, done, total))
            on_filled()
        return grid


def _in_turn(grid: Grid, due: list[Place], first: Callable[[], Iterable[Place]]) -> Iterator[Place]:
    rest = iter(due)
    while place := next(filter(grid.is_due, chain(first(), rest)), None):
        yield place


def _within(progress: Progress, done: int, total: int) -> Progress:
    """A progress that hides a cell's own steps, which would make the count flicker, but not downloads."""

    def report(label: str, step: int, steps: int) -> None:
        progress.report(*((label, step, steps) if label.startswith(DOWNLOADING) else (FILLING, done, total)))

    return Progress(report, progress.cancel)
