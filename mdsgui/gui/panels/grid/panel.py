"""The Grid tab: the table, its filters, and the cell in hand in full."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QMenu, QStackedLayout, QTabWidget, QTextBrowser, QToolButton, QWidget

from mdsgui.briefs.grid.cell import Cell
from mdsgui.gui.actions.grid import GridActions
from mdsgui.gui.panels.grid.cells import in_full, muted
from mdsgui.gui.panels.grid.model import GridModel, RowFilter, RowOrder, Sorting, State
from mdsgui.gui.panels.grid.view import GridView
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import (
    Caption,
    button,
    column,
    combo,
    fill,
    having,
    holding,
    label,
    row,
    search_box,
    splitter,
)
from mdsgui.project.grid_scheduler import FILL
from mdsgui.summary.explain.location import Location

_EMPTY = (
    "A grid puts the same questions to every document.\n\n"
    "Type a question above and press Enter. Each one becomes a column."
)
_HINT = "Click a cell, or move through them with the arrow keys. The reader follows."
_ANY_QUESTION = "Any question", ""
_SORTINGS = {
    "Sort by &answer, rising": (Sorting.ANSWER, False),
    "Sort by answer, &falling": (Sorting.ANSWER, True),
    "&Not found first": (Sorting.FOUND, False),
    "Not &checked first": (Sorting.CHECKED, False),
}


class GridPanel(QWidget):
    def __init__(self, session: Session, actions: GridActions) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self._cells = session.cells
        self._shown: tuple[object, ...] = ()
        self._is_following = False
        self.model = GridModel(self)
        self.view = GridView(self.model)
        self.message = label(muted=True, wrap=True, scale=1.17)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.state = combo("Filter the rows", [(each.value, each.value) for each in State])
        self.column = combo("The column that is filtered", [_ANY_QUESTION], width=10)
        self.column.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * 50)
        self.text = search_box("Filter the rows by text", "Filter…")
        self.compact = having(
            QToolButton(), text="Compact", checkable=True, toolTip="Show only the words that answer"
        )
        self.count = Caption()
        self.resume = button("Resume", self._cells.resume, "Go on filling the grid")
        self.whole = having(QTextBrowser(), accessibleName="The cell in hand", openLinks=False)
        self.candidates_slot = holding(column(margin=4))
        self._lay_out()

        self.compact.toggled.connect(self.view.set_compact)
        for changed in (
            self.state.currentIndexChanged,
            self.column.currentIndexChanged,
            self.text.textChanged,
        ):
            changed.connect(self._filter)
        heads = self.view.horizontalHeader()
        heads.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        heads.customContextMenuRequested.connect(self._offer_column)
        heads.sectionClicked.connect(self._sort_in_turn)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.addActions(actions.on_cell)
        self.view.selectionModel().currentChanged.connect(self._take_in_hand)
        self.view.clicked.connect(self._take_in_hand)
        self.view.view_moved.connect(lambda: self._cells.look_at(self.view.places_in_view()))
        self.whole.anchorClicked.connect(lambda url: self._go_to(int(url.toString())))
        session.grid_changed.connect(self.refresh)
        session.documents_changed.connect(self.refresh)
        session.cell_filled.connect(self._show_cells)
        session.theme_changed.connect(self.refresh)
        session.theme_changed.connect(self.view.show_theme)
        session.tasks.ended.connect(lambda task: self._show_count() if task == FILL else None)
        self.refresh()

    def _lay_out(self) -> None:
        self.below = having(
            QTabWidget(), accessibleName="The cell in hand and its candidates", documentMode=True
        )
        self.below.addTab(self.whole, "Cell")
        self.below.addTab(self.candidates_slot, "Candidates")
        buttons = [having(QToolButton(), autoRaise=True) for _ in self._actions.on_cell]
        for tool, action in zip(buttons, self._actions.on_cell, strict=True):
            tool.setDefaultAction(action)
        self.below.setCornerWidget(holding(row(*buttons)))
        tools = row(
            self.state, self.column, self.text, self.compact, self.count, self.resume, grow=self.count
        )
        work = splitter("grid", Qt.Orientation.Vertical, (self.view, 440), (self.below, 150))
        self._pages = QStackedLayout()
        self._pages.addWidget(self.message)
        self._pages.addWidget(holding(column(tools, work, grow=work)))
        self.setLayout(column(self._pages, margin=8))

    def refresh(self) -> None:
        grid = self._cells.grid or self._cells.preview
        is_waiting = self._session.project.grid.questions and not self._session.analysis
        waiting = self._session.problem or "Reading the documents…"
        self.message.setText(self._cells.problem or (waiting if is_waiting else _EMPTY))
        self._pages.setCurrentIndex(bool(grid))
        fill(self.column, [_ANY_QUESTION, *((each, each) for each in (grid.questions if grid else ()))])
        self._arrange(keeps_cell=True)

    def _filter(self) -> None:
        self._arrange(keeps_cell=False)

    def _arrange(self, keeps_cell: bool) -> None:
        grid, place, model = self._cells.grid or self._cells.preview, self._cells.place, self.model
        model.filter = RowFilter(State(self.state.currentData()), self.text.text(), self.column.currentData())
        self._is_following = True
        model.show_grid(grid, place if keeps_cell else None)
        if (index := model.index_of(place)) != self.view.currentIndex():
            self.view.setCurrentIndex(index)
        self._is_following = False
        if not index.isValid():
            self._cells.take_in_hand(None)
        self._show_order()
        self._cells.look_at(self.view.places_in_view())
        self._show_cell_in_hand()
        self._show_count()

    def _show_cells(self) -> None:
        self.model.show_cells()
        self._show_cell_in_hand()
        self._show_count()

    def _show_count(self) -> None:
        grid = self._cells.grid
        self.resume.setVisible(self._cells.is_paused)
        if grid:
            rows = f"{self.model.rowCount():,} of {len(grid.rows):,} rows"
            checked = f"{grid.checked_count:,} of {len(grid.rows) * len(grid.questions):,} cells checked"
            self.count.setText(f"{rows} · {checked}" if self.model.rowCount() < len(grid.rows) else checked)

    @property
    def _cell(self) -> Cell | None:
        grid, place = self._cells.grid, self._cells.place
        return grid.cell(place) if grid and place else None

    def _take_in_hand(self, index: QModelIndex) -> None:
        if index.isValid() and self._cells.grid and not self._is_following:
            self._cells.take_in_hand(self.model.place(index))
            self._shown = ()
            self._show_cell_in_hand()

    def _show_cell_in_hand(self) -> None:
        """The reader moves only when the cell does, so that the analyst can read on while the grid fills."""
        grid, place, cell = self._cells.grid, self._cells.place, self._cell
        problem = grid.rows[place.row].problem if grid and place else ""
        html = in_full(cell) if cell else muted(problem or ("Reading…" if place else _HINT))
        if self._shown[:1] != (html,):
            self.whole.setHtml(html)
        shown = html, [line.location for line in cell.lines or cell.closest] if cell else place
        has_moved = shown[1:] != self._shown[1:]
        self._shown = shown
        if has_moved and self._session.is_in_grid and place:
            self._go_to(cell.lines.index(cell.answering_lines[0]) if cell and cell.lines else 0)

    def _go_to(self, number: int) -> None:
        grid, place, cell = self._cells.grid, self._cells.place, self._cell
        lines = cell.lines or cell.closest if cell else ()
        if grid and place:
            whole = Location(grid.rows[place.row].sources[0])
            is_there = lines and not lines[number].is_outdated
            self._session.select(lines[number].location if is_there else whole)

    def sort(self, order: RowOrder | None) -> None:
        self.model.order = order
        self._arrange(keeps_cell=True)

    def _sort_in_turn(self, place: int) -> None:
        """Each click sorts the next way: rising, falling, and then in the documents' order."""
        rising = RowOrder(self._session.project.grid.questions[place], Sorting.ANSWER)
        falling = rising._replace(is_reversed=True)
        self.sort(
            {rising: falling, falling: None}.get(self.model.order, rising) if self.model.order else rising
        )

    def _show_order(self) -> None:
        order, questions = self.model.order, self._session.project.grid.questions
        heads = self.view.horizontalHeader()
        heads.setSortIndicatorShown(bool(order and order.question in questions))
        if order and order.question in questions:
            heads.setSortIndicator(questions.index(order.question), Qt.SortOrder(int(order.is_reversed)))

    def _offer_column(self, point: QPoint) -> None:
        heads = self.view.horizontalHeader()
        if (place := heads.logicalIndexAt(point)) >= 0:
            self.column_menu(place).popup(heads.mapToGlobal(point))

    def column_menu(self, place: int) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        question = self._session.project.grid.questions[place]
        for text, sorting in _SORTINGS.items():
            menu.addAction(text, partial(self.sort, RowOrder(question, *sorting)))
        menu.addSeparator()
        menu.addAction("&Edit the question…", partial(self._actions.reword, question))
        menu.addAction("Move &left", partial(self._actions.move, place, -1))
        menu.addAction("Move &right", partial(self._actions.move, place, 1))
        menu.addAction("Re&move the column", partial(self._actions.remove, question))
        return menu
