"""The session, its actions and the panels, composed and connected. Menus and the window stand on this."""

from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QSplitter, QStackedLayout, QTabWidget, QWidget

from mdsgui.gui.actions.documents import DocumentActions
from mdsgui.gui.actions.examples import ExampleActions
from mdsgui.gui.actions.exports import ExportActions
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.actions.grid import GridActions
from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.actions.notices import Notices
from mdsgui.gui.actions.sections import SectionActions
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.panels.candidates.panel import CandidatesPanel
from mdsgui.gui.panels.changes.panel import ChangesPanel
from mdsgui.gui.panels.compare import ComparePanel
from mdsgui.gui.panels.controls import Controls
from mdsgui.gui.panels.documents.panel import DocumentsPanel
from mdsgui.gui.panels.grid.bar import GridBar
from mdsgui.gui.panels.grid.panel import GridPanel
from mdsgui.gui.panels.overview.panel import OverviewPanel
from mdsgui.gui.panels.reader.panel import Reader
from mdsgui.gui.panels.status import StatusBar
from mdsgui.gui.panels.summary.panel import SummaryPanel
from mdsgui.gui.panels.training.panel import TrainingPanel
from mdsgui.gui.panels.weights import WeightsPanel
from mdsgui.gui.panels.welcome import Welcome
from mdsgui.gui.panels.why import WhyPanel
from mdsgui.gui.state.preferences import RecentList
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.banner import Banner
from mdsgui.gui.widgets.builders import column, having, holding, splitter, tooltip
from mdsgui.gui.widgets.icons import tool
from mdsgui.gui.widgets.text_boxes import ShortcutsFirst
from mdsgui.gui.widgets.theme import apply_theme
from mdsgui.summary.options import Format, GridFormat

_ACROSS = Qt.Orientation.Horizontal
_DOWN = Qt.Orientation.Vertical
_BESIDE_GRID = "folded/Documents beside the grid"
_PURPOSES = (
    "Start here: ask your questions, check the quotes, and export",
    "Put the same questions to every document",
    "See what changed between two editions",
    "See the themes, the timeline and the disagreements",
    "Set two ways of summarizing side by side",
    "Teach it your taste from examples",
)
_ZOOM_FACTOR = 1.1
_ZOOM_STEPS = range(-3, 10)


class Workbench(QWidget):
    def __init__(self, preferences: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.theme = str(self._preferences.value("theme", "system"))
        apply_theme(self.theme)
        self.session = session = Session(self)
        self.banner = Banner()
        self.status = StatusBar(session.tasks)
        self.files = FileActions(session, self, self.banner, RecentList(self._preferences))
        self.exports = ExportActions(session, self, self.files)
        self.models = ModelActions(session, self)
        self.examples = ExampleActions(session, self)
        self.sentence_actions = SentenceActions(session, self)
        self.sections = SectionActions(session, self, self.files)
        self.grid_actions = GridActions(session, self, self.files)
        self.notices = Notices(session, self, self.banner)

        self.welcome = Welcome(self.files)
        self.controls = Controls(session)
        self.documents = DocumentsPanel(session, DocumentActions(session, self, self.files))
        self.reader = Reader(session, self.sections, self.add_selected)
        self.summary = SummaryPanel(session, self.sentence_actions, self.sections, self.examples)
        self.candidates = CandidatesPanel(session, self._preferences)
        self.grid_bar = GridBar(session, self.grid_actions)
        self.grid = GridPanel(session, self.grid_actions)
        self.changes = ChangesPanel(session)
        self.overview = OverviewPanel(session, self.sections)
        self.compare = ComparePanel(session, self.models, self.sentence_actions)
        self.training = TrainingPanel(session, self.models, self.examples)
        self.weights = WeightsPanel(session, self.models)
        self.why = WhyPanel(session, self.sentence_actions)
        self._lay_out()
        ShortcutsFirst(
            self,
            with_own_undo=[
                self.candidates.text,
                self.documents.search,
                self.reader.find_box,
                self.grid.text,
                self.grid_bar.question,
                self.changes.choice.question,
            ],
        )

        for panel in (self.reader, self.candidates):
            panel.addAction(self.grid_actions.take)
        self.grid_actions.taken.connect(self.grid.view.setFocus)
        self.files.opened.connect(self._on_opened)
        self.overview.drafted.connect(partial(self.show_tab, 0))
        self.sections.adding.connect(self._begin_asking)
        self._zoom = 0
        self.zoom(int(str(preferences.value("zoom", 0))))
        for part in (
            self.files,
            self.exports,
            self.models,
            self.examples,
            self.sentence_actions,
            self.sections,
            self.grid_actions,
            self.changes,
            self.overview,
        ):
            part.done.connect(self.status.say)
        QApplication.styleHints().colorSchemeChanged.connect(self._repaint_theme)

    def _lay_out(self) -> None:
        self.tabs = having(QTabWidget(), accessibleName="Views")
        self._candidates_slot = holding(column(self.candidates))
        work = splitter("centre", _DOWN, (self.summary, 440), (self._candidates_slot, 170))
        self.tabs.addTab(holding(column(work, margin=8)), "Brief")
        self.tabs.addTab(self.grid, "Grid")
        self.tabs.addTab(self.changes, "Changes")
        self.tabs.addTab(self.overview, "Overview")
        self.tabs.addTab(self.compare, "Compare")
        self.tabs.addTab(self.training, "Training")
        for place, purpose in enumerate(_PURPOSES):
            self.tabs.setTabToolTip(place, tooltip(f"{purpose} (Ctrl+{place + 1})"))
        self.export = tool(
            "export", "Export what is on show, for Word or Excel (Ctrl+E)", self.export_shown, "Export"
        )
        self.tabs.setCornerWidget(self.export)
        self.inspector = having(QTabWidget(), accessibleName="Why and weights")
        self.inspector.addTab(self.why, "Why")
        self.inspector.addTab(self.weights, "Weights")
        self._side = splitter("side", _DOWN, (self.reader, 430), (self.inspector, 230))
        self._was_wide = False
        self._before_roomy: list[int] = []  # the columns' widths, while the candidates have the window
        self._columns = panes = splitter(
            "columns", _ACROSS, (self.documents, 200), (self.tabs, 580), (self._side, 560)
        )
        self.folding: dict[str, QWidget] = {
            "Documents": self.documents,
            "Candidates": self._candidates_slot,
            "Reader": self.reader,
            "Why and weights": self.inspector,
        }
        self._on_tab()
        self.tabs.currentChanged.connect(self._on_tab)
        self.candidates.room_changed.connect(self._show_folds)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(holding(column(self.controls, self.grid_bar, panes, grow=panes)))
        page = column(self._pages, self.banner, grow=self._pages)
        page.setContentsMargins(10, 8, 10, 0)
        self.setLayout(page)

    def show_tab(self, place: int) -> None:
        self._pages.setCurrentIndex(1)
        self.tabs.setCurrentIndex(place)

    def _on_tab(self) -> None:
        if self.candidates.roomy.isChecked():
            self.candidates.roomy.click()
        is_in_grid = self.tabs.currentWidget() is self.grid
        self.controls.setHidden(is_in_grid or self._is_in_changes)
        self.grid_bar.setVisible(is_in_grid)
        slot = (self.grid.candidates_slot if is_in_grid else self._candidates_slot).layout()
        if slot and slot.indexOf(self.candidates) < 0:
            slot.addWidget(self.candidates)
            self.candidates.show()
        self.session.turn_to_grid(is_in_grid)
        self._show_folds()
        if is_in_grid:
            (self.grid.view if self.session.cells.grid else self.grid_bar.question).setFocus()

    @property
    def _is_in_changes(self) -> bool:
        return self.tabs.currentWidget() is self.changes

    def add_selected(self) -> None:
        if self._is_in_changes:
            self.changes.add_selected()
        elif self.session.is_in_grid:
            self.grid_actions.take_selected()
        else:
            self.sections.add_selected()

    def open_sample_editions(self) -> None:
        self.files.open_sample_editions()
        self.tabs.setCurrentWidget(self.changes)

    def export_changes(self, format: Format) -> None:
        self.exports.export_changes(format, self.changes.with_result)

    def export_shown(self) -> None:
        if self.session.is_in_grid:
            self.exports.export_grid(GridFormat.XLSX)
        elif self._is_in_changes:
            self.export_changes(Format.DOCX)
        else:
            self.exports.export(Format.DOCX)

    def go_to_query(self) -> None:
        box = self.grid_bar.question if self.session.is_in_grid else self.controls.query
        (self.changes.choice.question if self._is_in_changes else box).setFocus()

    def _fold_key(self, name: str) -> str:
        """A grid's rows are the documents, and it needs their list's room, so it has a setting of its own."""
        return _BESIDE_GRID if self.session.is_in_grid and name == "Documents" else f"folded/{name}"

    def is_folded(self, name: str) -> bool:
        key = self._fold_key(name)
        return str(self._preferences.value(key, "yes" if key == _BESIDE_GRID else "no")) == "yes"

    def fold(self, name: str, folded: bool) -> None:
        self._preferences.setValue(self._fold_key(name), "yes" if folded else "no")
        self._show_folds()

    def _show_folds(self) -> None:
        is_roomy = self.candidates.roomy.isChecked()
        if is_roomy and not self._before_roomy:
            self._before_roomy = self._columns.sizes()
        for name, panel in self.folding.items():
            panel.setHidden(self.is_folded(name))
        self.summary.setHidden(is_roomy)
        self.grid.view.setHidden(is_roomy)
        if is_roomy:
            self._give_candidates_room()
            return
        if self._before_roomy:
            self._columns.setSizes(self._before_roomy)
            self._before_roomy = []
        is_training = self.tabs.currentWidget() is self.training
        is_wide = is_training or self.session.is_in_grid  # plots and columns need some of the reader's room
        if is_wide != self._was_wide:
            self._was_wide = is_wide
            documents, centre, side = self._columns.sizes()
            moved = side // 3 if is_wide else -side // 2
            self._columns.setSizes([documents, centre + moved, side - moved])
        if is_training:
            self.reader.hide()
            self.inspector.setCurrentWidget(self.weights)
        # The Changes tab has two readers of its own.
        self._side.setHidden(self._is_in_changes or (self.reader.isHidden() and self.inspector.isHidden()))

    def _give_candidates_room(self) -> None:
        self.documents.hide()
        self.reader.hide()
        self._candidates_slot.show()
        beside = self.inspector.minimumSizeHint().width()
        left = self._columns.width() - beside
        self._side.setHidden(self.inspector.isHidden() or left < self.candidates.wanted_width)
        self._columns.setSizes([0, left, beside])
        self.candidates.view.setFocus()

    def _turn_to_candidates(self) -> None:
        if self.session.is_in_grid:
            self.grid.below.setCurrentWidget(self.grid.candidates_slot)
        else:
            self.show_tab(0)

    def toggle_candidates_room(self) -> None:
        self._turn_to_candidates()
        self.candidates.roomy.click()

    def inspect(self, panel: QWidget) -> None:
        self.fold("Why and weights", False)
        self.inspector.setCurrentWidget(panel)
        self.inspector.setFocus()

    def zoom(self, step: int) -> None:
        """Resize the text of the summary and the reader. A step of 0 goes back to the usual size."""
        self._zoom = min(max(self._zoom + step, _ZOOM_STEPS.start), _ZOOM_STEPS.stop) if step else 0
        self._preferences.setValue("zoom", self._zoom)
        self.summary.list.set_zoom(_ZOOM_FACTOR**self._zoom)
        self.reader.set_text_zoom(_ZOOM_FACTOR**self._zoom)

    def find_in_document(self) -> None:
        self.fold("Reader", False)
        self.reader.find_box.setFocus()
        self.reader.find_box.selectAll()

    def find_candidates(self) -> None:
        self._turn_to_candidates()
        if not self.session.is_in_grid:
            self.fold("Candidates", False)
        self.candidates.text.setFocus()

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self._preferences.setValue("theme", theme)
        self._repaint_theme()

    def may_leave(self) -> bool:
        self.controls.commit_query()
        return self.exports.finish() and self.training.may_leave() and self.files.may_leave()

    def dividers(self) -> list[QSplitter]:
        return self.findChildren(QSplitter)

    @property
    def is_welcoming(self) -> bool:
        return self._pages.currentWidget() is self.welcome

    def _begin_asking(self) -> None:
        self.show_tab(0)
        self.controls.query.setFocus()

    def _on_opened(self, has_only_grid: bool) -> None:
        self._begin_asking()
        if has_only_grid:
            self.tabs.setCurrentWidget(self.grid)
        self.repaint()  # now, while no reading competes for the interpreter

    def _repaint_theme(self) -> None:
        apply_theme(self.theme)
        self.session.theme_changed.emit()
