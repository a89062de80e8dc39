"""The grid as a table model, in the order and with the filter that the analyst chose."""

from enum import StrEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from mdsgui.briefs.grid.cell import NOT_FOUND, by_answer
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.gui.widgets.builders import TOP, AnyIndex, tooltip

Role = Qt.ItemDataRole
_WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop) | Qt.TextFlag.TextWordWrap.value


class State(StrEnum):
    ANY = "All rows"
    UNCHECKED = "Not checked"
    CHECKED = "Checked"
    FOUND = "Found"
    NOT_FOUND = "Not found"


class Sorting(StrEnum):
    ANSWER = "answer"
    CHECKED = "checked"
    FOUND = "found"


class RowOrder(NamedTuple):
    question: str
    by: Sorting
    is_reversed: bool = False


class RowFilter(NamedTuple):
    """A row is shown if one of its cells meets all of this."""

    state: State = State.ANY
    text: str = ""
    question: str = ""  # empty for any column


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid: Grid | None = None
        self.order: RowOrder | None = None
        self.filter = RowFilter()
        self._shown: list[int] = []  # the grid's rows

    def rowCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self._shown)

    def columnCount(self, parent: AnyIndex = TOP) -> int:
        return len(self.grid.questions) if self.grid and not parent.isValid() else 0

    def place(self, index: AnyIndex) -> Place:
        return Place(self._shown[index.row()], index.column())

    def index_of(self, place: Place | None) -> QModelIndex:
        is_shown = place and place.row in self._shown
        return self.index(self._shown.index(place.row), place.column) if place and is_shown else QModelIndex()

    def data(self, index: AnyIndex, role: int = Role.DisplayRole) -> Any:
        if not (self.grid and index.isValid() and role == Role.DisplayRole):
            return None
        place = self.place(index)
        cell = self.grid.cell(place)
        return cell.text or NOT_FOUND if cell else self.grid.rows[place.row].problem

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_question = orientation == Qt.Orientation.Horizontal
        if not (self.grid and section < (self.columnCount() if is_question else self.rowCount())):
            return None
        if role == Role.TextAlignmentRole:
            return _WRAPPED
        if is_question:
            lines = [self.grid.questions[section]]
        else:
            row = self.grid.rows[self._shown[section]]
            lines = list(dict.fromkeys([row.label, *row.sources[:10]]))
        return {Role.DisplayRole: lines[0], Role.ToolTipRole: tooltip("\n".join(lines))}.get(Role(role))

    def show_grid(self, grid: Grid | None, kept: Place | None) -> None:
        """The row of `kept` stays, so that it does not vanish under the analyst's hands."""
        shown = self._arranged(grid, kept) if grid else []
        if grid and self.grid and (shown, grid.questions) == (self._shown, self.grid.questions):
            self.grid = grid
            self.show_cells()
            return
        self.beginResetModel()
        self.grid, self._shown = grid, shown
        self.endResetModel()

    def show_cells(self) -> None:
        if self._shown:
            last = self.rowCount() - 1
            self.dataChanged.emit(self.index(0, 0), self.index(last, self.columnCount() - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, last)

    def _arranged(self, grid: Grid, kept: Place | None) -> list[int]:
        rows = list(range(len(grid.rows)))
        if self.filter[:2] != RowFilter()[:2]:
            rows = [
                row
                for row in rows
                if (kept and kept.row == row) or any(self._admits(grid, each) for each in grid.places_in(row))
            ]
        return (
            _sorted(grid, rows, self.order) if self.order and self.order.question in grid.questions else rows
        )

    def _admits(self, grid: Grid, place: Place) -> bool:
        state, text, question = self.filter
        if question not in ("", grid.questions[place.column]):
            return False
        cell = grid.cell(place)
        is_in_state = {
            State.ANY: True,
            State.UNCHECKED: not grid.is_checked(place),
            State.CHECKED: grid.is_checked(place),
            State.FOUND: bool(cell and cell.lines),
            State.NOT_FOUND: bool(cell and not cell.lines),
        }
        words = f"{grid.rows[place.row].label} {cell.text if cell else ''}"
        return is_in_state[state] and text.casefold() in words.casefold()


def _sorted(grid: Grid, rows: list[int], order: RowOrder) -> list[int]:
    column = grid.questions.index(order.question)
    if order.by is Sorting.CHECKED:
        return sorted(rows, key=lambda row: grid.is_checked(Place(row, column)), reverse=order.is_reversed)
    found = {row: cell for row in rows if (cell := grid.cell(Place(row, column))) and cell.lines}
    if order.by is Sorting.FOUND:
        return sorted(rows, key=found.__contains__, reverse=order.is_reversed)
    return by_answer(found, order.is_reversed) + [row for row in rows if row not in found]
