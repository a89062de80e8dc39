"""What can be done to the grid's columns and to the cell in hand."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.plan import Mark
from mdsgui.briefs.questions import SUFFIX, QuestionSet, questions_from
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets import dialogs
from mdsgui.project import grid_edits, sections
from mdsgui.project.state import Project
from mdsgui.summary.settings import Section

Change = Callable[[Project, Mark, Cell], Project]


class GridActions(QObject):
    taken = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget, files: FileActions) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._files = files
        self.check = self._action(
            "Check", "Space", "Mark the cell as checked. It then never changes", self._check
        )
        self.check.setCheckable(True)
        self.next = self._action("Next candidate", "N", "Take the next likeliest sentence or row", self._next)
        self.take = self._action(
            "Take selected", "T", "Take what is selected in the reader", self.take_selected
        )
        self.clear = self._action("Not found", "Del", "Say that none of the candidates answers", self._clear)
        self.clear.setCheckable(True)
        self.on_cell = [self.check, self.next, self.take, self.clear]
        for changed in (session.grid_changed, session.cell_filled, session.inspected_changed):
            changed.connect(self._show)
        self._show()

    def _action(self, text: str, key: str, help: str, call: Callable[[], None]) -> QAction:
        action = QAction(text, self, shortcut=QKeySequence(key), toolTip=f"{help} ({key})")
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: call())
        return action

    def ask(self, questions: Sequence[str]) -> bool:
        """Add a column for each question. Returns whether the grid stays within its limits."""
        session = self._session
        project = grid_edits.ask(session.project, questions)
        with session.tasks.reporting():
            project.grid.check(len(session.cells.grid.rows) if session.cells.grid else 1)
            session.edit("Add columns", project)
            return True
        return False

    def open_questions(self) -> None:
        if path := dialogs.ask_file(self._window, "Ask saved questions", f"Questions (*{SUFFIX} *.txt)"):
            with self._session.tasks.reporting():
                self.ask(questions_from(path))

    def save_questions(self) -> None:
        questions = self._session.project.grid.questions
        self._files.save_questions(QuestionSet(sections=tuple(Section(query=each) for each in questions)))

    def reword(self, question: str) -> None:
        prompt = "Cells that you have checked or chosen stay as they are."
        new = (dialogs.ask_line(self._window, "Question", prompt, question) or question).strip()
        if new != question and new in self._session.project.grid.questions:
            self._session.tasks.refuse("The grid already has that question.")
        elif new:
            self._session.edit("Edit the question", grid_edits.reword(self._session.project, question, new))

    def remove(self, question: str) -> None:
        self._session.edit("Remove the column", grid_edits.remove(self._session.project, question))

    def move(self, column: int, step: int) -> None:
        self._session.edit("Move the column", grid_edits.move(self._session.project, column, step))

    def add_to_brief(self) -> None:
        self._session.edit("Add the grid to the brief", sections.add_grid(self._session.project))
        self.done.emit("The grid is now a section of the brief.")

    def _edit(self, label: str, change: Change, even_if_checked: bool = False) -> None:
        grid, place = self._session.cells.grid, self._session.cells.place
        if grid and place and (cell := grid.cell(place)) and (even_if_checked or not grid.is_checked(place)):
            self._session.edit(label, change(self._session.project, grid.mark(place), cell))

    def _check(self) -> None:
        """What is approved is what was on show, so a cell that is being updated must show first."""
        cells = self._session.cells
        check = partial(self._edit, "Check the cell", grid_edits.check, even_if_checked=True)
        if not (cells.grid and cells.place and cells.grid.is_due(cells.place)):
            check()
        elif cells.grid.task(cells.place).is_cleared:  # it will show "Not found"
            cells.with_summary(check)
        else:
            self.done.emit("The cell is being updated. Check it when you have seen it.")
        self._show()

    def _clear(self) -> None:
        self._edit("Not found", lambda project, mark, _: grid_edits.clear(project, mark))

    def _next(self) -> None:
        def take_next(project: Project, mark: Mark, cell: Cell) -> Project:
            summary = self._session.cells.summary
            candidates = [quote.key for quote in summary.likeliest()] if summary else []
            return grid_edits.take_next(project, mark, cell, candidates)

        self._session.cells.with_summary(lambda: self._edit("Next candidate", take_next))

    def take_selected(self) -> None:
        session = self._session
        location = session.location

        def take() -> None:
            summary = session.cells.summary
            if quote := summary.quote_at(location) if summary and location else None:
                self._edit("Take", lambda project, mark, _: grid_edits.take(project, mark, quote.key))
                self.taken.emit()
            else:
                self.done.emit("Select a sentence or a table's row in this row's documents first.")

        session.cells.with_summary(take)

    def _show(self) -> None:
        grid, place = self._session.cells.grid, self._session.cells.place
        has_cell = bool(self._session.is_in_grid and grid and place and grid.cell(place))
        mark = grid.found_mark(place) if grid and place else None
        self.check.setEnabled(has_cell)
        self.check.setChecked(bool(mark and mark.checked))
        self.clear.setChecked(bool(mark and mark.is_cleared))
        for action in (self.next, self.take, self.clear):
            action.setEnabled(has_cell and not self.check.isChecked())
