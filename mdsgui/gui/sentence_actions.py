"""What can be done to the selected sentence, from menus, buttons and keys alike."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from mdsgui.gui.session import Session
from mdsgui.gui.tasks import Lane
from mdsgui.gui.widgets import menu_text
from mdsgui.project import edits
from mdsgui.summary.result import Summary
from mdsgui.summary.steering import shortened
from mdsgui.support.progress import Progress
from mdsgui.trimming.variant import Trim, Variant

LEVELS = "trim levels"


class SentenceActions(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self.pin = QAction("&Pin", self, checkable=True, shortcut=QKeySequence("Ctrl+P"))
        self.pin.setToolTip("Keep this sentence, and choose the rest around it")
        self.exclude = QAction("E&xclude", self, checkable=True, shortcut=QKeySequence("Ctrl+D"))
        self.exclude.setToolTip("Never use this sentence")
        self.levels = QMenu("&Trim level", window)
        self.pin.triggered.connect(self._pin)
        self.exclude.triggered.connect(self._exclude)
        self.levels.aboutToShow.connect(self.list_levels)
        for changed in (session.selection_changed, session.summary_changed, session.project_changed):
            changed.connect(self._show)
        self._show()

    @property
    def all(self) -> list[QAction]:
        return [self.pin, self.exclude, self.levels.menuAction()]

    def _pin(self, pinned: bool) -> None:
        session, candidate = self._session, self._session.candidate
        if session.summary and candidate is not None:
            session.edit(
                "Pin" if pinned else "Unpin", edits.pin(session.project, session.summary, candidate, pinned)
            )

    def _exclude(self, excluded: bool) -> None:
        session, candidate = self._session, self._session.candidate
        if session.summary and candidate is not None:
            changed = edits.exclude(session.project, session.summary, candidate, excluded)
            session.edit("Exclude" if excluded else "Allow", changed)

    def clear(self) -> None:
        cleared = self._session.project.with_settings(edits=(), excluded_documents=(), arrangement=())
        self._session.edit("Clear edits", cleared)

    def list_levels(self) -> None:
        """Only a shortlist is parsed beforehand, so any other sentence is parsed now."""
        session, candidate = self._session, self._session.candidate
        summary, summarizer = session.summary, session.summarizer
        if not (summary and summarizer) or candidate is None:
            return
        sentence = int(summary.pool.sentence[candidate])
        original = summary.pool.variant(sentence)

        def work(progress: Progress) -> list[list[Variant]]:
            trimmable = summary.pool.index.is_trimmable[sentence]
            return [
                summarizer.trimmed([original.text], level, progress)[0] if trimmable else []
                for level in (Trim.SAFE, Trim.FULL)
            ]

        self._fill(summary, sentence, [], [])
        self.levels.addAction("Looking for trims…").setEnabled(False)
        session.tasks.start(LEVELS, Lane.SUMMARY, work, lambda found: self._fill(summary, sentence, *found))

    def _fill(self, summary: Summary, sentence: int, safe: list[Variant], full: list[Variant]) -> None:
        session, current = self._session, edits.edit_of(self._session.project, summary, sentence).wording

        def offer(text: str, wording: Variant | None) -> None:
            action = self.levels.addAction(menu_text(text))
            action.setCheckable(True)
            action.setChecked(wording == current)
            action.triggered.connect(
                lambda: session.edit(
                    "Trim level",
                    edits.edit_sentence(session.project, summary, sentence, wording=wording, excluded=False),
                )
            )

        self.levels.clear()
        offer("Let the search choose", None)
        offer("Untrimmed", summary.pool.variant(sentence))
        risky = [variant for variant in full if all(variant.text != known.text for known in safe)]
        for title, variants in (("Safe", safe), ("Full: check that the meaning holds", risky)):
            if variants:
                self.levels.addSection(title)
            for variant in variants:
                offer(
                    f"{len(variant.text.split())} words, less {variant.rule}: {shortened(variant.text, 90)}",
                    variant,
                )

    def _show(self) -> None:
        summary, candidate = self._session.summary, self._session.candidate
        edit = None
        if summary and candidate is not None:
            edit = edits.edit_of(self._session.project, summary, int(summary.pool.sentence[candidate]))
        for action in self.all:
            action.setEnabled(edit is not None)
        self.pin.setChecked(bool(edit and edit.pinned))
        self.exclude.setChecked(bool(edit and edit.excluded))
