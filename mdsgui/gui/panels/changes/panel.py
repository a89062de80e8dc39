"""The Changes tab. Editions are found and compared only while it is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from mdsgui.briefs.changes import Changes, ChangesRun
from mdsgui.claims.changes.change import Change
from mdsgui.claims.changes.comparison import Comparison
from mdsgui.documents.document import Document
from mdsgui.gui.panels.changes.choice import Choice
from mdsgui.gui.panels.changes.list import ChangeList
from mdsgui.gui.panels.changes.side import EditionView
from mdsgui.gui.panels.reader.marks import Ink
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.builders import button, column, having, holding, label, row, splitter
from mdsgui.gui.widgets.icons import tool
from mdsgui.project import sections
from mdsgui.summary.settings import Compared, Section, Settings
from mdsgui.support.progress import Progress

CHANGES = "changes"
EDITIONS = "find editions"
_LISTS = ("Summary", "Every change", "Dates rolled forward")
_CHOOSE = "No editions of one document were found here. Choose any two documents above to compare them."
_NO_DOCUMENTS = "Open a folder that holds two editions of a document, or any two files."


class ChangesPanel(QWidget):
    shown = Signal()
    done = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._offered: tuple[object, ...] = ()
        self._asked: Settings | None = None
        self._run: ChangesRun | None = None
        self.result: Changes | None = None
        self.choice = Choice()
        self.lists = having(QTabBar(), accessibleName="What to list", drawBase=False, expanding=False)
        for name in _LISTS:
            self.lists.addTab(name)
        self.message = label(wrap=True, bold=True)
        self.list = ChangeList()
        self.previous = tool("up", "The change before (Ctrl+,)", partial(self.list.step, -1))
        self.next = tool("down", "The next change (Ctrl+.)", partial(self.list.step, 1))
        self.previous.setShortcut("Ctrl+,")
        self.next.setShortcut("Ctrl+.")
        self.add = button("Add this change to the brief", self.add_selected, "Ctrl+Return")
        self.add_summary = button(
            "Add the summary",
            self._add_summary,
            "Make it a section of the brief, with its candidates and reasons",
        )
        self.old = EditionView(session, "Earlier", Ink.CUT)
        self.new = EditionView(session, "Later", Ink.ANSWER)
        pages = holding(row(self.old, self.new))
        panes = splitter("changes", Qt.Orientation.Vertical, (self.list, 200), (pages, 340))
        bar = row(self.lists, None, self.previous, self.next, self.add, self.add_summary)
        self.setLayout(column(self.choice, self.message, bar, panes, grow=panes, margin=8))

        self.choice.changed.connect(self._compare)
        self.lists.currentChanged.connect(self._show_list)
        self.list.selectionModel().currentChanged.connect(self._show_change)
        session.documents_changed.connect(self._find_editions)
        session.project_changed.connect(self._find_editions)
        session.theme_changed.connect(self._show_change)
        session.tasks.cancelled.connect(self._on_cancelled)
        self._show(None, _NO_DOCUMENTS)

    def showEvent(self, event: QShowEvent) -> None:
        self._find_editions()
        self.list.setFocus()

    def _find_editions(self) -> None:
        analysis = self._session.analysis
        scope = self._session.project.settings.scope.widened()
        if self._offered == (analysis, scope):
            self._compare()
            return
        self._session.tasks.cancel(CHANGES, EDITIONS, drop=True)
        self._offered, self._asked, self._run = (), None, None
        self._show(None, "Looking for editions…" if analysis else _NO_DOCUMENTS)
        if analysis and self.isVisible():
            self._offered = analysis, scope
            self._session.tasks.start(
                EDITIONS,
                WorkQueue.SUMMARY,
                lambda _: (analysis.in_use(scope), analysis.editions(scope)),
                partial(self._offer, ChangesRun(analysis)),
            )

    def _offer(self, run: ChangesRun, found: tuple[list[Document], list[list[Document]]]) -> None:
        self._run = run
        self.choice.offer(*found)

    def _compare(self) -> None:
        run, pair = self._run, self.choice.pair
        if not (run and self.isVisible()):
            return
        if not pair:
            self._show(None, _CHOOSE)
            return
        old, new = map(run.analysis.finder.key, pair)
        compared = Compared(old=old, new=new, heading=self.choice.heading.currentData())
        in_hand = self._session.project.settings
        section = Section(
            query=self.choice.question.text().strip(), words=self.choice.words.value(), min_words=0
        )
        settings = in_hand.changed(scope=in_hand.scope.widened().changed(compared=compared), section=section)
        if settings == self._asked:
            return

        def work(progress: Progress) -> Changes:
            whole = run.analysis.comparison(*pair, progress)
            self._session.tasks.post(partial(self._offer_headings, settings, whole))
            return run.changes(settings, progress)

        self._asked = settings
        self._session.tasks.start(CHANGES, WorkQueue.SUMMARY, work, self._show, partial(self._show, None))

    def _offer_headings(self, settings: Settings, whole: Comparison) -> None:
        if settings is self._asked:
            self.choice.offer_headings(whole)

    def _on_cancelled(self, name: str) -> None:
        if name in (CHANGES, EDITIONS):
            self._offered = ()
            self._show(None, "Cancelled. Come back to this tab to start again.")

    def _show(self, result: Changes | None, message: str = "") -> None:
        self.result = result
        self.message.setText(result.verdict if result else message)
        self.message.setVisible(bool(self.message.text()))
        for place, (name, changes) in enumerate(zip(_LISTS, self._lists(), strict=True)):
            self.lists.setTabText(place, f"{name} ({len(changes):,})" if result else name)
        self.add_summary.setEnabled(bool(result and result.summary))
        self._show_list()
        self.shown.emit()

    def _lists(self) -> list[list[Change]]:
        result = self.result
        return [result.summarized, result.main, result.date_rolls] if result else [[], [], []]

    def _show_list(self) -> None:
        self.list.show_changes(self._lists()[self.lists.currentIndex()])
        self._show_change()

    def _show_change(self) -> None:
        change = self.list.selected
        self.add.setEnabled(change is not None)
        if not (change and self.result):
            self.old.clear()
            self.new.clear()
            return
        comparison = self.result.comparison
        sides = (self.old, change.old, comparison.old), (self.new, change.new, comparison.new)
        for (view, passage, document), differing in zip(
            sides, zip(*change.differing, strict=True), strict=True
        ):
            if passage:
                view.show_passage(passage, differing)
            else:
                view.show_place(document, comparison.place_across(change))

    def add_selected(self) -> None:
        if self.result and (change := self.list.selected):
            self._session.edit(
                "Add a change", sections.add_change(self._session.project, self.result, change)
            )
            self.done.emit("Added the change to the brief.")

    def _add_summary(self) -> None:
        if self.result:
            self._session.edit("Add changes", sections.add_changes(self._session.project, self.result))
            self.done.emit("Added the summary to the brief, where its candidates can be inspected.")

    def with_result(self, task: str, use: Callable[[Changes], None]) -> None:
        """Hand over the changes once the comparison under way is done. Both go through one queue."""

        def hand_over(_: None) -> None:
            if self.result:
                use(self.result)
            else:
                self._session.tasks.refuse(
                    "There are no changes to export. Choose two editions in the Changes tab."
                )

        self._session.tasks.start(task, WorkQueue.SUMMARY, lambda _: None, hand_over)
