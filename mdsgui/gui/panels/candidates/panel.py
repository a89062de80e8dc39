"""The table of every candidate, with its filters and choice of columns."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QSettings, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QTableView, QToolButton, QWidget

from mdsgui.gui.panels.candidates.model import CandidatesModel, column_title
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import column, combo, having, label, plain_table, quiet, row, search_box
from mdsgui.gui.widgets.icons import tool
from mdsgui.gui.widgets.upright_header import UprightHeader
from mdsgui.summary.explain.rows import FIXED_COLUMNS, Filter
from mdsgui.summary.explain.status import Status

_STATUS_FILTERS = {
    "Any status": (),
    "In the summary": (Status.PINNED, Status.CHOSEN, Status.CONTEXT),
    **{
        status.label.capitalize(): (status,)
        for status in Status
        if status not in (Status.CHOSEN, Status.OTHER_VARIANT)
    },
}
_WIDTHS = {"status": 17, "document": 14}  # in characters
_ANY_DOCUMENT = "Any file"
_HIDDEN_KEY = "hidden_columns"
_NARROWEST_SENTENCES = 30  # characters
_EASY_SENTENCES = 55
_CELL_MARGIN = 8
_BRIEF_COLUMNS = ("sentence", "status", "score")  # shown while "Features" is off


class CandidatesPanel(QWidget):
    room_changed = Signal()

    def __init__(self, session: Session, preferences: QSettings) -> None:
        super().__init__()
        self._session = session
        self._preferences = preferences
        self._hidden = set(str(preferences.value(_HIDDEN_KEY, "")).split())
        self._laid_out: tuple[str, ...] = ()
        self._idle = set[str]()
        self._widths: dict[str, int] = {}  # by name, since the columns change with the method
        self._following = False
        self._fitted = set[int]()  # the rows that were given the height of their wrapped text
        self.model = CandidatesModel(self)
        self.view = QTableView()
        self._header = UprightHeader(self.view)
        self.view.setHorizontalHeader(self._header)
        plain_table(self.view, "Candidates")
        self.view.setModel(self.model)
        self.view.horizontalHeader().setSortIndicator(self.model.sort_column, Qt.SortOrder.AscendingOrder)
        self.view.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom
        )
        self.view.setSortingEnabled(True)
        self.view.installEventFilter(self)
        self.view.viewport().installEventFilter(self)
        self.view.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.text = search_box("Filter candidates by text", "Filter…")
        self.source = combo("Filter candidates by document", [(_ANY_DOCUMENT, None)], width=7)
        self.status = combo(
            "Filter candidates by status", [(name, name) for name in _STATUS_FILTERS], width=7
        )
        self.count = label(muted=True)
        self.columns_menu = QMenu(self)
        self.features = having(
            QToolButton(), text="Features", checkable=True, toolTip="Show every feature's value"
        )
        self.features.toggled.connect(self._show_features)
        self.roomy = tool("wide", "Give the candidates the window, or give it back (F4)", self._give_room)
        self.roomy.setCheckable(True)
        chooser = tool("more", "Choose the columns")
        chooser.setMenu(self.columns_menu)
        tools = row(
            label("Candidates", bold=True),
            self.count,
            self.text,
            self.source,
            self.status,
            self.features,
            chooser,
            self.roomy,
            grow=self.text,
        )
        self.setLayout(column(tools, self.view))

        for changed in (
            self.text.textChanged,
            self.source.currentIndexChanged,
            self.status.currentIndexChanged,
        ):
            changed.connect(self._filter)
        self.view.selectionModel().currentRowChanged.connect(self._select)
        self.view.clicked.connect(self._clicked)
        self.model.modelAboutToBeReset.connect(self._note_widths)
        self.model.modelReset.connect(self._after_reset)
        self.view.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.view.horizontalHeader().sectionResized.connect(self._on_column_resized)
        session.inspected_changed.connect(
            lambda: self.model.show_rows(session.inspected_rows, session.inspected)
        )
        session.documents_changed.connect(self._list_sources)
        session.selection_changed.connect(lambda: self._show_selection(scroll=True))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            current = self.view.currentIndex()
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space) and current.isValid():
                self.model.toggle(current.row())
                return True
        if event.type() == QEvent.Type.Resize and watched is self.view.viewport():
            self._fit_sentences()
        return False

    @property
    def _other_columns(self) -> int:
        return sum(map(self.view.columnWidth, range(1, len(self.model.columns))))

    @property
    def wanted_width(self) -> int:
        return self._other_columns + _EASY_SENTENCES * self.fontMetrics().averageCharWidth()

    def _fit_sentences(self) -> None:
        narrowest = _NARROWEST_SENTENCES * self.fontMetrics().averageCharWidth()
        self.view.setColumnWidth(0, max(self.view.viewport().width() - self._other_columns, narrowest))
        self._fit_rows()

    def _on_column_resized(self, place: int) -> None:
        if place == 0:
            self._fit_rows()

    def _fit_rows(self) -> None:
        """Fit the heights of the rows in view only, since there may be half a million."""
        view = self.view
        if not view.wordWrap():
            return
        within = QRect(0, 0, view.columnWidth(0) - _CELL_MARGIN, 1)
        place = max(0, view.rowAt(0))
        room = view.viewport().height()
        while room > 0 and place < self.model.rowCount():
            text = self.model.index(place, 0).data()
            height = view.fontMetrics().boundingRect(within, Qt.TextFlag.TextWordWrap, text).height()
            view.setRowHeight(place, height + _CELL_MARGIN)
            self._fitted.add(place)
            room -= height
            place += 1

    def _give_room(self) -> None:
        is_roomy = self.roomy.isChecked()
        self.view.setWordWrap(is_roomy)
        while self._fitted:
            self.view.setRowHeight(self._fitted.pop(), self.view.verticalHeader().defaultSectionSize())
        self.features.setChecked(self.features.isChecked() and is_roomy)
        self.room_changed.emit()
        if is_roomy and not self._session.is_in_grid:
            self._session.scheduler.explain()
        self._fit_sentences()

    def _show_features(self, shown: bool) -> None:
        if shown and not self.roomy.isChecked():  # their columns need the room
            self.roomy.click()
        self._widths.clear()
        self._lay_out_columns()
        self.room_changed.emit()
        self._fit_sentences()

    def _filter(self) -> None:
        statuses = _STATUS_FILTERS[self.status.currentData()]
        source = self.source.currentText() if self.source.currentIndex() > 0 else None
        self.model.set_filter(Filter(self.text.text(), source, statuses))

    def _list_sources(self) -> None:
        sources = self._session.analysis.split if self._session.analysis else ()
        with quiet(self.source):
            self.source.clear()
            self.source.addItems([_ANY_DOCUMENT, *sources])
        self._filter()

    def _select(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._session.select(self.model.location(index.row()))

    def _clicked(self, index: QModelIndex) -> None:
        self._select(index)
        if index.column() == 0 and str(index.data()).startswith(("▸", "▾")):
            self.model.toggle(index.row())

    def _show_selection(self, scroll: bool) -> None:
        quote = self._session.quote
        location = self._session.location
        current = self.view.currentIndex()
        if not self.model.rows or (current.isValid() and self.model.location(current.row()) == location):
            return
        found = self.model.row_of(quote, location.wording is not None) if quote and location else None
        self._following = True
        self.view.setAutoScroll(scroll)
        self.view.setCurrentIndex(QModelIndex() if found is None else self.model.index(found, 0))
        self.view.setAutoScroll(True)
        self._following = False

    def _note_widths(self) -> None:
        for place, name in enumerate(self._laid_out):
            if width := self.view.columnWidth(place):
                self._widths[name] = width

    def _after_reset(self) -> None:
        self.count.setText(f"{self.model.line_count:,}" if self.model.rows else "")
        idle = self.model.rows.idle_columns if self.model.rows else self._idle
        if (self._laid_out, self._idle) != (self.model.columns, idle):
            self._laid_out, self._idle = self.model.columns, idle
            self._lay_out_columns()
        self._fit_sentences()
        self._show_selection(scroll=False)

    def _lay_out_columns(self) -> None:
        header = self.view.horizontalHeader()
        metrics = self.fontMetrics()
        with quiet(header):
            header.setSortIndicator(self.model.sort_column, header.sortIndicatorOrder())
        self.columns_menu.clear()
        self._header.upright = range(
            FIXED_COLUMNS.index("words"), len(self.model.columns) * self.features.isChecked()
        )
        for place, name in enumerate(self.model.columns):
            title = column_title(name)
            self.view.setColumnHidden(place, False)
            width = max(
                metrics.horizontalAdvance(title) + 24, _WIDTHS.get(name, 0) * metrics.averageCharWidth()
            )
            width = self._header.narrow_width if place in self._header.upright and name != "score" else width
            self.view.setColumnWidth(place, self._widths.get(name, width))
            is_offered = name in _BRIEF_COLUMNS or (self.features.isChecked() and name not in self._idle)
            self.view.setColumnHidden(place, name in self._hidden or not is_offered)
            if place and is_offered:
                action = self.columns_menu.addAction(title)
                action.setCheckable(True)
                action.setChecked(name not in self._hidden)
                action.toggled.connect(lambda shown, name=name: self._show_column(name, shown))
        self._header.headerDataChanged(Qt.Orientation.Horizontal, 0, len(self.model.columns) - 1)
        self.view.updateGeometries()

    def _show_column(self, name: str, shown: bool) -> None:
        self._hidden = self._hidden - {name} if shown else self._hidden | {name}
        self._preferences.setValue(_HIDDEN_KEY, " ".join(sorted(self._hidden)))
        self.view.setColumnHidden(self.model.columns.index(name), not shown)
        self._fit_sentences()
