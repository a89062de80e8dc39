"""Two summaries side by side, with their differences marked, and ROUGE against a reference."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from mdsgui.features.mode import Mode
from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.builders import button, column, combo, fill, having, label, quiet, row
from mdsgui.gui.widgets.theme import colours
from mdsgui.project import edits
from mdsgui.project.state import Project, ShownSentence
from mdsgui.summary.models.library import load_model, model_names
from mdsgui.summary.result import Summary
from mdsgui.summary.run.section import Summarizer
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.training.corpus import read_text
from mdsgui.training.rouge import Scorer

COMPARE = "compare"
_CURRENT = "current::"
_OTHER_MODE = "other mode::"


def _lines(
    choice: str, project: Project, summarizer: Summarizer, progress: Progress
) -> Sequence[ShownSentence]:
    """A choice is "kind:mode:name"."""
    kind, mode, name = choice.split(":", 2)
    if kind == "snapshot":
        return project.snapshots[int(name)].lines
    if kind == "model":
        project = project.with_model(load_model(name)).with_settings(mode=Mode(mode))
    elif choice == _OTHER_MODE:
        project = edits.set_mode(project, project.settings.active_mode.other)
    return edits.shown_sentences(summarizer.summarize(project.settings, progress))


def _html(lines: Sequence[ShownSentence], others: Sequence[ShownSentence]) -> str:
    wordings = {line.sentence.text: line.text for line in others}
    scheme = colours()
    paragraphs = []
    for line in lines:
        theirs = wordings.get(line.sentence.text)
        wash = (
            scheme.good_wash if theirs is None else scheme.mark_wash if theirs != line.text else "transparent"
        )
        source = f"<small style='color:{scheme.muted}'>{escape(line.sentence.source)}</small>"
        paragraphs.append(f"<p><span style='background:{wash}'>{escape(line.text)}</span> {source}</p>")
    return "".join(paragraphs)


def _facts(lines: Sequence[ShownSentence], others: Sequence[ShownSentence], project: Project) -> str:
    text = " ".join(line.text for line in lines)
    own = {line.sentence.text for line in lines} - {line.sentence.text for line in others}
    facts = f"{len(text.split())} words · {len(own)} of {len(lines)} sentences only here"
    if not project.reference.strip():
        return facts
    scores = Scorer([project.reference], project.settings.words).score_all(text)
    return f"{facts}\nROUGE recall  " + "   ".join(
        f"{name[6:].upper()}: {s.recall:.3f}" for name, s in scores.items()
    )


class ComparePanel(QWidget):
    done = Signal(str)

    def __init__(self, session: Session, actions: ModelActions) -> None:
        super().__init__()
        self._session = session
        self._model_choices: list[tuple[str, str]] | None = None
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
            "Take snapshot", self.take_snapshot, "Keep the current summary, to compare with later"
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
        session.project_changed.connect(self.refresh)
        session.summary_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def take_snapshot(self) -> None:
        self._session.with_summary("snapshot", self._keep)

    def _keep(self, summary: Summary) -> None:
        """The new snapshot goes on the right, so that the next change shows against it."""
        project = edits.take_snapshot(self._session.project, summary)
        self._session.edit("Snapshot", project)
        self._list(project)
        self.choices[1].setCurrentText(project.snapshots[-1].name)
        self.done.emit(f"Kept {project.snapshots[-1].name}.")

    def refresh(self) -> None:
        session = self._session
        project = session.project
        summarizer = session.summarizer
        if not self.isVisible():
            return
        self._list(project)
        if self.reference.toPlainText() != project.reference:
            with quiet(self.reference):
                self.reference.setPlainText(project.reference)
        self.snapshot.setEnabled(bool(session.summary))
        if not (summarizer and session.summary):
            session.tasks.cancel(COMPARE, drop=True)
            self._fail(session.problem or "Open a folder to compare its summaries.")
            return
        choices = [choice.currentData() for choice in self.choices]

        def work(progress: Progress) -> list[tuple[Sequence[ShownSentence], Sequence[ShownSentence], str]]:
            left, right = (_lines(choice, project, summarizer, progress) for choice in choices)
            return [
                (own, other, _facts(own, other, project)) for own, other in ((left, right), (right, left))
            ]

        session.tasks.start(COMPARE, WorkQueue.SUMMARY, work, self._show, self._fail)

    def _show(self, sides: list[tuple[Sequence[ShownSentence], Sequence[ShownSentence], str]]) -> None:
        for view, caption, (own, other, facts) in zip(self.views, self.facts, sides, strict=True):
            place = view.verticalScrollBar().value()
            view.setHtml(_html(own, other))
            view.verticalScrollBar().setValue(place)
            caption.setText(facts)

    def _fail(self, problem: str) -> None:
        for view, caption in zip(self.views, self.facts, strict=True):
            view.setPlainText(problem)
            caption.clear()

    def _forget_models(self) -> None:
        self._model_choices = None
        self.refresh()

    def _list(self, project: Project) -> None:
        if self._model_choices is None:
            self._model_choices = []
            for name in model_names():
                with suppress(MdsguiError):  # picking a damaged model in the Weights panel gives the cause
                    self._model_choices += [
                        (f"{name}, {m.label}", f"model:{m}:{name}") for m in load_model(name).weights
                    ]
        other = project.settings.active_mode.other
        snapshots = [(shot.name, f"snapshot::{place}") for place, shot in enumerate(project.snapshots)]
        choices = [
            ("Current summary", _CURRENT),
            (f"The same with {other.label}", _OTHER_MODE),
            *snapshots,
            *self._model_choices,
        ]
        for box, default in zip(self.choices, (_CURRENT, _OTHER_MODE), strict=True):
            fill(box, choices, box.currentData() or default)

    def _set_reference(self, text: str) -> None:
        self._session.edit("Reference", self._session.project.changed(reference=text), merge=True)

    def _load_reference(self) -> None:
        with self._session.tasks.reporting():
            if path := dialogs.ask_file(self, "Load a reference summary", "Text (*.txt *.md)"):
                self._set_reference(read_text(path))
