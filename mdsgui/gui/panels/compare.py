"""Two summaries side by side, with their differences marked, and ROUGE against a reference."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.builders import button, column, combo, fill, having, label, quiet, row
from mdsgui.gui.widgets.theme import colours
from mdsgui.project.comparison import Comparison, Contrast, Option, Side, model_options, project_options
from mdsgui.training.corpus import read_text

COMPARE = "compare"


def _html(side: Side) -> str:
    scheme = colours()
    washes = {
        Contrast.NONE: "transparent",
        Contrast.TRIMMED_OTHERWISE: scheme.mark_wash,
        Contrast.ONLY_HERE: scheme.good_wash,
    }
    return "".join(
        f"<p><span style='background:{washes[difference]}'>{escape(shown.text)}</span> "
        f"<small style='color:{scheme.muted}'>{escape(shown.sentence.source)}</small></p>"
        for shown, difference in side.sentences
    )


def _facts(side: Side) -> str:
    own = sum(difference is Contrast.ONLY_HERE for _, difference in side.sentences)
    facts = f"{side.words} words · {own} of {len(side.sentences)} sentences only here"
    recalls = (
        f"{name.removeprefix('rouge-').upper()}: {recall:.3f}" for name, recall in side.recalls.items()
    )
    return f"{facts}\nROUGE recall  {'   '.join(recalls)}" if side.recalls else facts


class ComparePanel(QWidget):
    def __init__(self, session: Session, actions: ModelActions, sentence_actions: SentenceActions) -> None:
        super().__init__()
        self._session = session
        self._model_choices: list[Option] | None = None
        self._options: list[Option] = []
        self._comparison: Comparison | None = None
        sides = ("Left", "Right")
        self.choices = [combo(f"{side} summary", width=12) for side in sides]
        self.views = [
            having(QTextBrowser(), accessibleName=f"{side} summary's text", openLinks=False) for side in sides
        ]
        self.facts = [label(muted=True, wrap=True) for _ in sides]
        self.reference = having(QPlainTextEdit(), accessibleName="Reference summary", tabChangesFocus=True)
        self.reference.setPlaceholderText("Paste a summary that you trust, to score both sides against it.")
        self.reference.setMaximumHeight(5 * self.fontMetrics().height() + 12)
        self.snapshot = button(
            "Take snapshot", sentence_actions.take_snapshot, "Keep the current summary, to compare with later"
        )
        legend = label("Green: only on this side. Yellow: trimmed differently.", muted=True)
        both = row(
            *(
                column(*parts, grow=parts[1])
                for parts in zip(self.choices, self.views, self.facts, strict=True)
            )
        )
        for side in range(2):
            both.setStretch(side, 1)
        heading = row(label("Reference", bold=True), None, button("Load…", self._load_reference))
        self.setLayout(
            column(row(legend, None, self.snapshot), both, heading, self.reference, grow=both, margin=8)
        )

        for choice in self.choices:
            choice.currentIndexChanged.connect(self.refresh)
        self.reference.textChanged.connect(lambda: self._set_reference(self.reference.toPlainText()))
        actions.library_changed.connect(self._forget_models)
        sentence_actions.snapshot_taken.connect(self._show_snapshot)
        session.documents_changed.connect(self._on_documents)
        session.theme_changed.connect(self.refresh)
        session.project_changed.connect(self.refresh)
        session.summary_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        project = session.project
        summary = session.summary
        if not self.isVisible():
            return
        session.scheduler.explain()
        self._list()
        if self.reference.toPlainText() != project.reference:
            with quiet(self.reference):
                self.reference.setPlainText(project.reference)
        self.snapshot.setEnabled(bool(summary))
        if not (self._comparison and summary):
            session.tasks.cancel(COMPARE, drop=True)
            self._fail(session.problem or "Open a folder to compare its summaries.")
            return
        options = [self._options[choice.currentIndex()] for choice in self.choices]
        work = partial(self._comparison.sides, options, project, summary)
        session.tasks.start(COMPARE, WorkQueue.SUMMARY, work, self._show, self._fail)

    def _on_documents(self) -> None:
        analysis = self._session.analysis
        self._comparison = Comparison(analysis) if analysis else None

    def _show_snapshot(self) -> None:
        """The new snapshot goes on the right, so that the next change shows against it."""
        self._list()
        self.choices[1].setCurrentText(self._session.project.snapshots[-1].name)

    def _show(self, sides: Sequence[Side]) -> None:
        for view, caption, side in zip(self.views, self.facts, sides, strict=True):
            place = view.verticalScrollBar().value()
            view.setHtml(_html(side))
            view.verticalScrollBar().setValue(place)
            caption.setText(_facts(side))

    def _fail(self, problem: str) -> None:
        for view, caption in zip(self.views, self.facts, strict=True):
            view.setPlainText(problem)
            caption.clear()

    def _forget_models(self) -> None:
        self._model_choices = None
        self.refresh()

    def _list(self) -> None:
        if self._model_choices is None:
            self._model_choices = model_options()
        options = [*project_options(self._session.project), *self._model_choices]
        for side, box in enumerate(self.choices):
            chosen = self._options[box.currentIndex()] if self._options else options[side]
            place = options.index(chosen) if chosen in options else side
            fill(box, [(option.label, number) for number, option in enumerate(options)], place)
        self._options = options

    def _set_reference(self, text: str) -> None:
        self._session.edit("Reference", self._session.project.changed(reference=text), merge=True)

    def _load_reference(self) -> None:
        with self._session.tasks.reporting():
            if path := dialogs.ask_file(self, "Load a reference summary", "Text (*.txt *.md)"):
                self._set_reference(read_text(path))
