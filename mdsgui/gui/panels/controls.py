"""The bar of query, length, method and trimming. There is no Run button: the summary follows it."""

import textwrap
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QMenu, QSpinBox, QWidget

from mdsgui.briefs.questions import questions_in
from mdsgui.features.mode import Mode
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import column, combo, having, label, labelled, menu_text, quiet, row, tooltip
from mdsgui.gui.widgets.chips import Chips
from mdsgui.gui.widgets.icons import tool
from mdsgui.project import edits, sections
from mdsgui.summary.options import LONGEST_QUERY, MOST_WORDS
from mdsgui.trimming.variant import Trim

_TYPING_PAUSE_MS = 200
_MOST_REMEMBERED = 20
_MENU_LETTERS = 90
_MODE_HELP = (
    "A* JRT finds the best whole summary, jumping over sentences that repeat it.\n"
    "MDT greedy takes the best sentence, rescores the rest, and repeats."
)
_MINIMUM_HELP = (
    "The fewest words. On auto (0), an answer stops when the relevant material does, "
    "and a summary without a query has at least 80% of the most."
)
_TRIM_HELP = (
    "None quotes whole sentences.\nSafe drops only words that leave the claim as it was.\n"
    "Full drops clauses too, and can change the meaning: check each cut."
)


class Controls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.query = having(
            QLineEdit(), accessibleName="Query", clearButtonEnabled=True, maxLength=LONGEST_QUERY + 1
        )
        self.query.setPlaceholderText(
            "Ask a question or paste a list of them; leave empty for a general summary"
        )
        self.min_words, self.max_words = (
            having(
                QSpinBox(),
                accessibleName=name,
                minimum=1,
                maximum=MOST_WORDS,
                singleStep=10,
                keyboardTracking=False,
            )
            for name in ("Fewest words", "Most words")
        )
        self.min_words.setMinimum(0)
        self.min_words.setSpecialValueText("auto")
        self.min_words.setToolTip(tooltip(_MINIMUM_HELP))
        self.max_words.setToolTip(
            tooltip("The most words that the search may choose. Quotes that you add can go beyond it.")
        )
        self.mode = combo("Method", [(mode.label, mode.value) for mode in Mode], _MODE_HELP)
        self.trim = combo("Trimming", [(trim.capitalize(), trim.value) for trim in Trim], _TRIM_HELP)
        self._asked: list[str] = []  # the latest first; never stored, since questions can be secrets
        self.history = QMenu(self)
        self.history.aboutToShow.connect(self._list_asked)
        history = tool("history", "Questions asked since mdsgui was started")
        history.setMenu(self.history)
        lengths = labelled("  W&ords", self.max_words), self.min_words, label("to"), self.max_words
        choices = labelled("  Metho&d", self.mode), self.mode, labelled("  &Trim", self.trim), self.trim
        self.understood = Chips("Understood", "Click to take these as ordinary words of the question")
        asking = row(labelled("&Ask", self.query), self.query, history, *lengths, *choices, grow=self.query)
        self.setLayout(column(asking, self.understood))

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.commit_query)
        self.query.textEdited.connect(lambda: self._typing.start())
        self.query.editingFinished.connect(self.commit_query)
        self.query.editingFinished.connect(self._remember)
        self.min_words.valueChanged.connect(
            lambda words: session.edit(
                "Minimum length", edits.set_fewest_words(session.project, words), merge=True
            )
        )
        self.max_words.valueChanged.connect(
            lambda words: session.edit(
                "Maximum length", edits.set_most_words(session.project, words), merge=True
            )
        )
        for box in (self.query, self.min_words, self.max_words):
            box.editingFinished.connect(session.end_gesture)
        self.mode.currentIndexChanged.connect(
            lambda: session.edit("Method", edits.set_mode(session.project, Mode(self.mode.currentData())))
        )
        self.trim.currentIndexChanged.connect(
            lambda: session.edit(
                "Trimming", session.project.with_settings(trim=Trim(self.trim.currentData()))
            )
        )
        self.understood.removed.connect(
            lambda line: session.edit("Remove what was understood", edits.decline(session.project, line))
        )
        session.project_changed.connect(self._show)
        session.summary_changed.connect(self._show_understood)
        session.theme_changed.connect(self._show_understood)
        self._show()

    def commit_query(self) -> None:
        self._typing.stop()
        if len(listed := questions_in(self.query.text())) > 1:
            self._session.edit("Add questions", sections.ask(self._session.project, listed))
            self._show()
        elif self.query.text() != self._session.project.settings.section.query:
            self._session.edit(
                "Query", self._session.project.with_settings(query=self.query.text()), merge=True
            )

    def _remember(self) -> None:
        if query := self.query.text().strip():
            self._asked = list(dict.fromkeys([query, *self._asked]))[:_MOST_REMEMBERED]

    def _list_asked(self) -> None:
        self._remember()
        self.history.clear()
        for query in self._asked:
            self.history.addAction(
                menu_text(textwrap.shorten(query, _MENU_LETTERS)), partial(self._ask, query)
            )
        if not self._asked:
            self.history.addAction("Nothing has been asked yet").setEnabled(False)

    def _ask(self, query: str) -> None:
        self._session.edit("Query", self._session.project.with_settings(query=query))

    def _show_understood(self) -> None:
        summary = self._session.summary
        self.understood.show_texts(summary.understood if summary else ())

    def _show(self) -> None:
        settings = self._session.project.settings
        with quiet(self.min_words, self.max_words, self.mode, self.trim):
            if not self._typing.isActive() and self.query.text() != settings.section.query:
                self.query.setText(settings.section.query)
                self.query.setCursorPosition(0)
            section = settings.section
            for box in (self.query, self.history):
                box.setEnabled(not (section.is_grid or section.is_timeline or section.is_locked))
            for length in (self.min_words, self.max_words):
                length.setEnabled(not section.is_locked)
            self.min_words.setValue(settings.section.min_words or 0)
            self.max_words.setValue(settings.section.words)
            self.mode.setCurrentIndex(self.mode.findData(settings.method.active_mode.value))
            self.trim.setCurrentIndex(self.trim.findData(settings.method.trim.value))
