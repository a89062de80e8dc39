"""Keeps the grid filled: the cell in hand first, then those in view, and then the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.grid.filling import GridRun
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.briefs.grid.stored import StoredGrid
from mdsgui.project.grids import Grids
from mdsgui.project.results import Results
from mdsgui.project.scheduler import ProjectHolder, Update
from mdsgui.project.state import Project
from mdsgui.project.tasks import TaskRunner, WorkQueue
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.result import Summary
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.support.stages import Stages

FILL = "fill the grid"
CELL = "cell in hand"


class GridScheduler:
    def __init__(self, holder: ProjectHolder, tasks: TaskRunner, results: Results) -> None:
        self._holder = holder
        self._tasks = tasks
        self._results = results
        self._grids = Grids(holder.project)
        self._stored = StoredGrid()
        self.preview: Grid | None = None  # the stored grid, shown until the documents have been read
        self._stages = Stages()
        # The key of the cell in hand, which outlasts a change of its place.
        self._wanted: tuple[str, str] | None = None
        self._asked: object = None  # all that the summary of the cell in hand depends on
        self._waiting: list[Callable[[], None]] = []
        self._in_view: tuple[Grid | None, Sequence[Place]] = None, ()
        self.grid: Grid | None = None
        self.problem = ""  # why there is no grid
        self.place: Place | None = None
        self.summary: Summary | None = None  # of the cell in hand
        self.rows: CandidateRows | None = None
        self.is_paused = False

    @property
    def stored(self) -> StoredGrid:
        """The cells to save. Those that were opened hold until the grid has been made anew."""
        return StoredGrid.of(self.grid) if self.grid else self._stored

    def open(self, project: Project) -> None:
        self._grids = Grids(project)
        self._stored = project.cells
        self.preview = project.cells.preview(project.grid, project.method) if project.cells.rows else None
        self._wanted = None
        self.is_paused = False

    def follow(self, hold: bool = False) -> None:
        """Catch up with the project. With `hold`, as while a slider moves, only the cell in hand does."""
        project, analysis = self._holder.project, self._results.analysis
        before = self.grid, self.problem
        if self.preview and (
            analysis or (project.method, project.grid.words) != (self.preview.method, self.preview.plan.words)
        ):
            self.preview, self._stored = None, StoredGrid()
        self.grid, self.problem = None, ""
        try:
            self.grid = self._grids.of(project, analysis) if analysis and project.grid.questions else None
        except MdsguiError as error:
            self.problem = str(error)
        if before != (self.grid, self.problem):
            self._tasks.cancel(FILL, drop=True)
            self._forget_filling()
            self._find_cell()
            self._holder.announce(Update.GRID)
        if not hold:
            self._fill()

    def look_at(self, places: Sequence[Place]) -> None:
        self._in_view = self.grid, places

    def take_in_hand(self, place: Place | None) -> None:
        if place != self.place:
            self._wanted = self.grid.key(place) if self.grid and place else None
            self._waiting = []
            self.place = place
            self._summarize()
            self._fill()

    def with_summary(self, use: Callable[[], None]) -> None:
        """Call `use` once the cell in hand has its summary, unless the analyst has moved on by then."""
        if self._tasks.busy(CELL):
            self._waiting.append(use)
        elif self.summary:
            use()

    def note_cancelled(self, task: str) -> None:
        if task == FILL:
            self.is_paused = True
            self._holder.announce(Update.CELL)

    def resume(self) -> None:
        self.is_paused = False
        self._fill()
        self._holder.announce(Update.CELL)

    def with_grid(self, task: str, use: Callable[[Grid], None]) -> None:
        """Hand over the grid when it is full."""
        if grid := self.grid:
            self._complete(task, [grid], partial(use, grid))

    def with_grids_in(self, task: str, brief: Brief, use: Callable[[Brief], None]) -> None:
        """Hand over the brief, with a full grid in each section that shows one."""
        analysis = self._results.analysis
        try:
            whole = self._grids.placed_in(brief, self._holder.project, analysis) if analysis else brief
        except MdsguiError as error:
            self._tasks.refuse(str(error))
            return
        if grids := [each.grid for each in whole.sections if each.grid]:
            self._complete(task, grids, partial(use, whole))
        else:
            use(brief)

    def _run_for(self, grid: Grid) -> GridRun:
        return self._stages.get("run", (grid.analysis,), lambda: GridRun(grid.analysis))

    def _complete(self, task: str, grids: Sequence[Grid], then: Callable[[], None]) -> None:
        fills = list(map(self._filler, grids))
        self.is_paused = False
        self._tasks.start(
            task, WorkQueue.GRID, lambda progress: [each(progress) for each in fills], lambda _: then()
        )

    def _filler(self, grid: Grid) -> Callable[[Progress], Grid]:
        def in_view() -> Sequence[Place]:
            shown, places = self._in_view
            return places if shown is grid else ()

        on_filled = partial(self._tasks.post, partial(self._holder.announce, Update.CELL))
        return partial(self._run_for(grid).fill, grid, first=in_view, on_filled=on_filled)

    def _fill(self) -> None:
        """Start filling. It restarts for each new cell in hand, so that this cell need not wait."""
        grid = self.grid
        if grid and not self.is_paused:
            fill = partial(self._tasks.start, FILL, WorkQueue.GRID, self._filler(grid), self._on_full)
            self._stages.get("filling", (grid, self._asked), fill)
        else:
            self._forget_filling()

    def _forget_filling(self) -> None:
        """Make the next `_fill` start a task, even for the same grid and cell in hand."""
        self._stages.get("filling", (), tuple)

    def _on_full(self, _: Grid) -> None:
        self._holder.announce(Update.GRID)

    def _find_cell(self) -> None:
        grid, wanted = self.grid, self._wanted
        self.place = None
        if grid and wanted and wanted[1] in grid.questions:
            rows = (number for number, row in enumerate(grid.rows) if row.content == wanted[0])
            self.place = next((Place(row, grid.questions.index(wanted[1])) for row in rows), None)
        self._summarize()

    def _summarize(self) -> None:
        grid, place = self.grid, self.place
        is_asked = grid and place and not grid.rows[place.row].problem
        asked = (grid.analysis, grid.key(place), grid.task(place)) if grid and place and is_asked else None
        before, self._asked = self._asked, asked
        if asked == before:
            return
        if not (asked and isinstance(before, tuple) and before[:2] == asked[:2]):
            self._show((None, None))
        if not (grid and place and asked):
            self._tasks.cancel(CELL, drop=True)
            return
        run = self._run_for(grid)

        def work(progress: Progress) -> tuple[Summary | None, CandidateRows | None]:
            summary = run.fill_one(grid, place, progress)
            return summary, summary.rows() if summary else None

        self._tasks.cancel(FILL, drop=True)
        self._tasks.start(CELL, WorkQueue.GRID, work, self._on_summary)

    def _on_summary(self, result: tuple[Summary | None, CandidateRows | None]) -> None:
        self._show(result)
        self._holder.announce(Update.CELL)
        asked = self._asked
        while self.summary and self._waiting and self._asked is asked:
            self._waiting.pop(0)()

    def _show(self, result: tuple[Summary | None, CandidateRows | None]) -> None:
        self.summary, self.rows = result
        self._holder.announce(Update.CELL_IN_HAND)
