"""A grid's cells as a project stores them, so that reopening it runs no model."""

from collections.abc import Iterator
from typing import Self

from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.plan import GridPlan
from mdsgui.briefs.grid.result import Filled, Grid, Place, Task
from mdsgui.briefs.grid.rows import GridRow
from mdsgui.documents.document import Collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Edit, Method, Scope
from mdsgui.support.stored import Value


class StoredCell(Value):
    question: str
    cell: Cell
    edits: tuple[Edit, ...] = ()
    is_cleared: bool = False
    is_checked: bool = False  # if so, the cell comes from its mark and not from the search

    @classmethod
    def all_in(cls, grid: Grid, row: int) -> Iterator[Self]:
        """A row's cells, except those that are unfinished or were made while a model was missing."""
        for place in grid.places_in(row):
            task, cell = grid.task(place), _own_cell(grid, place)
            if cell and not cell.remedies:
                yield cls(
                    question=grid.questions[place.column],
                    cell=cell,
                    edits=task.edits,
                    is_cleared=task.is_cleared,
                    is_checked=grid.is_checked(place),
                )


def _own_cell(grid: Grid, place: Place) -> Cell | None:
    """The cell as it was checked or filled, with no answer promoted by the column's checked cells."""
    if grid.is_checked(place):
        return grid.cell(place)
    known = None if grid.is_due(place) else grid.filled.get(grid.key(place))
    return known[1] if known else None


class StoredRow(Value):
    label: str
    sources: tuple[str, ...]
    content: str
    problem: str = ""
    cells: tuple[StoredCell, ...] = ()


class StoredGrid(Value):
    """A grid's cells, which hold only for the method and the plan that are saved beside them."""

    rows: tuple[StoredRow, ...] = ()

    @classmethod
    def of(cls, grid: Grid) -> Self:
        """A locked file's row is left out, since its words are kept only where the analyst asks."""
        private = {each.source for each in grid.analysis.collection.documents if each.is_private}
        rows = (
            StoredRow(**row._asdict(), cells=tuple(StoredCell.all_in(grid, number)))
            for number, row in enumerate(grid.rows)
            if private.isdisjoint(row.sources)
        )
        return cls(rows=tuple(rows))

    def filled(self, plan: GridPlan, method: Method, with_checked: bool = False) -> Filled:
        """The cells by row content and question, so each holds while its documents have the same text."""
        return {
            (row.content, each.question): (Task(method, plan.words, each.edits, each.is_cleared), each.cell)
            for row in self.rows
            for each in row.cells
            if with_checked or not each.is_checked
        }

    def preview(self, plan: GridPlan, method: Method) -> Grid:
        """A grid to show until the documents have been read."""
        rows = [GridRow(each.label, each.sources, each.content, each.problem) for each in self.rows]
        filled = self.filled(plan, method, with_checked=True)
        return Grid(AnalysedCollection(Collection(())), Scope(), plan.changed(marks=()), method, filled, rows)
