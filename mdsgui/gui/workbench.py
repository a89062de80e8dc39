"""The session, its actions and the panels, composed and connected. Menus and the window stand on this."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QSplitter, QStackedLayout, QTabWidget, QWidget

from mdsgui.gui.actions.exports import ExportActions
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.actions.notices import Notices
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.panels.candidates.panel import CandidatesPanel
from mdsgui.gui.panels.compare import ComparePanel
from mdsgui.gui.panels.controls import Controls
from mdsgui.gui.panels.documents import DocumentsPanel
from mdsgui.gui.panels.source import SourcePanel
from mdsgui.gui.panels.status import StatusBar
from mdsgui.gui.panels.summary.panel import SummaryPanel
from mdsgui.gui.panels.training.panel import TrainingPanel
from mdsgui.gui.panels.weights import WeightsPanel
from mdsgui.gui.panels.welcome import Welcome
from mdsgui.gui.panels.why import WhyPanel
from mdsgui.gui.state.preferences import RecentList
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.banner import Banner
from mdsgui.gui.widgets.builders import column, having, holding, splitter
from mdsgui.gui.widgets.text_boxes import ShortcutsFirst
from mdsgui.gui.widgets.theme import apply_theme

_ACROSS = Qt.Orientation.Horizontal
_DOWN = Qt.Orientation.Vertical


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
        self.sentence_actions = SentenceActions(session, self)
        self.notices = Notices(session, self, self.banner)

        self.welcome = Welcome(self.files)
        self.controls = Controls(session)
        self.documents = DocumentsPanel(session)
        self.source = SourcePanel(session)
        self.summary = SummaryPanel(session, self.sentence_actions)
        self.candidates = CandidatesPanel(session, self._preferences)
        self.compare = ComparePanel(session, self.models, self.sentence_actions)
        self.training = TrainingPanel(session, self.models)
        self.weights = WeightsPanel(session, self.models)
        self.why = WhyPanel(session, self.sentence_actions)
        self._lay_out()
        ShortcutsFirst(self, with_own_undo=self.candidates.text)

        self.files.opened.connect(self._on_opened)
        for part in (self.files, self.exports, self.models, self.sentence_actions):
            part.done.connect(self.status.say)
        QApplication.styleHints().colorSchemeChanged.connect(self._repaint_theme)

    def _lay_out(self) -> None:
        self.tabs = having(QTabWidget(), accessibleName="Views")
        work = splitter("centre", _DOWN, (self.summary, 420), (self.candidates, 210))
        self.tabs.addTab(holding(column(work, margin=8)), "Summary")
        self.tabs.addTab(self.compare, "Compare")
        self.tabs.addTab(self.training, "Training")
        left = splitter("left", _DOWN, (self.documents, 270), (self.source, 400))
        right = splitter("right", _DOWN, (self.weights, 290), (self.why, 380))
        panes = splitter("panes", _ACROSS, (left, 290), (self.tabs, 720), (right, 330))
        self._pages = QStackedLayout()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(holding(column(self.controls, panes, grow=panes)))
        page = column(self._pages, self.banner, grow=self._pages)
        page.setContentsMargins(10, 8, 10, 0)
        self.setLayout(page)

    def show_tab(self, place: int) -> None:
        self._pages.setCurrentIndex(1)
        self.tabs.setCurrentIndex(place)

    def find_candidates(self) -> None:
        self.show_tab(0)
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

    def _on_opened(self) -> None:
        self.show_tab(0)
        self.controls.query.setFocus()
        self.repaint()  # now, while no reading competes for the interpreter

    def _repaint_theme(self) -> None:
        apply_theme(self.theme)
        self.session.theme_changed.emit()
