"""Themes, timeline and disagreements of the documents in scope. They are found only while on show."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QTextBrowser, QWidget

from mdsgui.briefs.overview.disagreements import Disagreement
from mdsgui.briefs.overview.result import Overview
from mdsgui.briefs.overview.themes import main_themes
from mdsgui.gui.actions.sections import SectionActions
from mdsgui.gui.panels.overview.pages import Page
from mdsgui.gui.panels.overview.scope import ScopeBar
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.builders import button, column, having, label, row
from mdsgui.project import sections as section_edits
from mdsgui.support.progress import Progress

OVERVIEW = "overview"
_LISTS = ("Themes", "Timeline", "Disagreements")


class OverviewPanel(QWidget):
    drafted = Signal()
    done = Signal(str)

    def __init__(self, session: Session, sections: SectionActions) -> None:
        super().__init__()
        self._session = session
        self._asked: tuple[object, ...] = ()
        self.overview: Overview | None = None
        self._found: Sequence[Disagreement] = ()
        self._message = ""
        self._page = Page(session, self.done.emit)
        self.scope = ScopeBar(session, sections)
        self.lists = having(QTabBar(), accessibleName="What to list", drawBase=False, expanding=False)
        for name in _LISTS:
            self.lists.addTab(name)
        self.draft = button("Draft a brief", self._draft, "Make a section for each main theme")
        self.add_timeline = button(
            "Add the timeline", sections.add_timeline, "Make it a section of the brief"
        )
        self.view = having(QTextBrowser(), accessibleName="Overview", openLinks=False)
        self.view.document().setDocumentMargin(10)
        self.notices = label(muted=True, wrap=True)
        self.setLayout(
            column(
                self.scope,
                row(self.lists, None, self.add_timeline, self.draft),
                self.view,
                self.notices,
                grow=self.view,
                margin=8,
            )
        )
        self.lists.currentChanged.connect(self._turn)
        self.view.anchorClicked.connect(self._follow)
        session.documents_changed.connect(self._find)
        session.project_changed.connect(self._find)
        session.summary_changed.connect(self._say_why_unread)
        session.theme_changed.connect(self._show)
        session.tasks.cancelled.connect(self._on_cancelled)

    def showEvent(self, event: QShowEvent) -> None:
        self._find()

    def _find(self) -> None:
        session = self._session
        analysis = session.analysis
        # The other themes stay listed beside the chosen one.
        scope = session.project.settings.scope.changed(theme=None, part=None)
        if self._asked != (analysis, scope):
            session.tasks.cancel(OVERVIEW, drop=True)
            self._asked = ()
            self.overview = None
            self._found = ()
            self._message = (not analysis and session.problem) or "Looking at the documents…"
            if analysis and self.isVisible():
                self._asked = analysis, scope
                session.tasks.start(
                    OVERVIEW,
                    WorkQueue.SUMMARY,
                    partial(Overview, analysis, scope, ""),
                    self._adopt,
                    self._fail,
                )
        self._show()

    def _say_why_unread(self) -> None:
        if not self._session.analysis:
            self._find()

    def _adopt(self, overview: Overview) -> None:
        def show(found: Sequence[Disagreement]) -> None:
            if self.overview is overview:
                self._found = found
                self._show()

        def look(progress: Progress) -> None:
            for found in overview.find_disagreements(progress):
                self._session.tasks.post(partial(show, found))

        self.overview = overview
        self._message = "Still looking…"
        self._session.tasks.start(OVERVIEW, WorkQueue.OVERVIEW, look, lambda _: self._show())
        self._show()

    def _fail(self, cause: str) -> None:
        self._message = cause
        self._show()

    def _on_cancelled(self, name: str) -> None:
        if name == OVERVIEW:
            self._fail("Cancelled before the end. Choose File > Refresh to start again.")

    def _turn(self) -> None:
        self._show()
        self.view.verticalScrollBar().setValue(0)

    def _show(self) -> None:
        if not self.isVisible():
            return
        overview = self.overview
        self.draft.setEnabled(overview is not None)
        self.add_timeline.setEnabled(bool(overview and overview.timeline))
        self.notices.setText(" ".join(overview.notices) if overview else "")
        self.notices.setVisible(bool(self.notices.text()))
        self.lists.setTabText(2, f"{_LISTS[2]} ({len(self._found):,})" if self._found else _LISTS[2])
        self._page = Page(self._session, self.done.emit)
        scrolled = self.view.verticalScrollBar().value()
        self.view.setHtml(self._html(overview) if overview else f"<p>{escape(self._message)}</p>")
        self.view.verticalScrollBar().setValue(scrolled)

    def _html(self, overview: Overview) -> str:
        if self.lists.currentIndex() == 0:
            return self._page.themes(overview.themes)
        if self.lists.currentIndex() == 1:
            return self._page.timeline(overview.timeline)
        if overview.disagreements is None:
            return f"{self._page.disagreements(self._found)}<p>{escape(self._message)}</p>"
        return self._page.disagreements(self._found) or f"<p>{overview.no_disagreements}</p>"

    def _follow(self, link: QUrl) -> None:
        self._page.calls[int(link.toString())]()

    def _draft(self) -> None:
        if self.overview:
            themes = main_themes(self.overview.themes)
            self._session.edit("Draft a brief", section_edits.add_themes(self._session.project, themes))
            self.drafted.emit()
