"""Choosing what to learn from, watching it learn, and deciding what to do with the result."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QStackedLayout, QTextBrowser, QWidget

from mdsgui.features.mode import Mode
from mdsgui.gui.actions.examples import ExampleActions
from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.panels.training.examples import ExamplesDialog
from mdsgui.gui.panels.training.plots import TrainingPlots
from mdsgui.gui.panels.training.report import report_html
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.builders import Caption, button, column, combo, fill, having, labelled, row, tooltip
from mdsgui.gui.widgets.dialogs import Button
from mdsgui.gui.widgets.tick_box import TickBox
from mdsgui.summary.models.library import load_model, model_names
from mdsgui.summary.settings import Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress, progress_line
from mdsgui.training.corpus import FEWEST_TRAINING_WORDS, read_corpus
from mdsgui.training.examples import example_names, examples_folder
from mdsgui.training.outcome import Round, Trained, weight_paths
from mdsgui.training.past_summaries import HOW_TO_NAME
from mdsgui.training.trainer import Plan, train
from mdsgui.training.watch import Line

TRAIN = "train"
_BROWSE = "/browse"
_CURRENT = "/current"
_HINT = (
    "Training adjusts the weights until summaries come close to ones that you approve.\n\n"
    "Press Train to try it on the sample corpus. Its summaries favour the last sentences of a story, so "
    "that there is something to learn, and the result is only for show.\n\n"
    "To teach it your own taste, give it six or more examples: press “Use as example” under a section that "
    "you approve, or “Add past summaries…” below."
)


class TrainingPanel(QWidget):
    def __init__(self, session: Session, actions: ModelActions, examples: ExampleActions) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self._tasks = session.tasks
        self.rounds: list[Round] = []
        self.result: Trained | None = None
        self.plots = TrainingPlots()
        self._mode = Mode.ASTAR
        self._unkept = False
        corpora = [
            ("Sample corpus", str(resource("corpus"))),
            ("My examples", str(examples_folder())),
            ("Another folder…", _BROWSE),
        ]
        self.corpus = combo(
            "Corpus", corpora, "Your examples, or a folder of documents with their summaries.", 12
        )
        self.start_model = combo("Starting model", width=12)
        self.mode = combo("Method to train", [(mode.label, mode.value) for mode in Mode])
        self.measure = combo(
            "Measure",
            [("ROUGE-2", "rouge-2"), ("ROUGE-SU4", "rouge-su4")],
            "How closeness to the examples is scored.",
        )
        self.refit = having(
            TickBox("Refit salience too"),
            toolTip=tooltip("Also learn which word pairs matter. It needs many examples."),
        )
        self.start = button("Train", self._start)
        self.stop = button("Stop", lambda: self._tasks.cancel(TRAIN))
        self.apply = button("Apply", self._apply, "Use the trained model now, without saving it")
        self.save = button("Save…", self._save)
        self.discard = button("Discard", lambda: self._show_result(None))
        self.examples = button(
            "My examples…", self._show_examples, "Read or delete the examples that you saved"
        )
        self.add_past = button("Add past summaries…", examples.add_past_summaries, f"{HOW_TO_NAME}.")
        self.log = having(
            QPlainTextEdit(), readOnly=True, accessibleName="Training log", placeholderText=_HINT
        )
        self.report = having(QTextBrowser(), accessibleName="Before and after", openLinks=False)
        self.status = Caption()

        form = QGridLayout()
        fields = {
            "Corpus": self.corpus,
            "Method": self.mode,
            "Start from": self.start_model,
            "Measure": self.measure,
        }
        for place, (caption, field) in enumerate(fields.items()):
            form.addWidget(labelled(caption, field), place // 2, place % 2 * 2)
            form.addWidget(field, place // 2, place % 2 * 2 + 1)
        form.addWidget(self.refit, 0, 4)
        form.addLayout(row(self.start, self.stop), 1, 4)
        form.setColumnStretch(1, 1)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.log)
        self._pages.addWidget(self.report)
        self.flip = button("Log", lambda: self._pages.setCurrentIndex(0 if self.flip.isChecked() else 1))
        self.flip.setCheckable(True)
        decisions = row(self.examples, self.add_past, None, self.flip, self.apply, self.save, self.discard)
        layout = column(form, self.plots, self.status, self._pages, decisions, margin=8)
        layout.setStretch(1, 4)
        layout.setStretch(3, 3)
        self.setLayout(layout)

        self.corpus.activated.connect(self._browse)
        actions.library_changed.connect(self._list_models)
        self._tasks.progressed.connect(self._on_progress)
        self._tasks.ended.connect(self._show_state)
        examples.added.connect(self._open_on_examples)
        self._list_models()
        self._open_on_examples()
        self._show_state()

    def _open_on_examples(self) -> None:
        with suppress(MdsguiError):  # training on them gives the cause
            if example_names():
                self.corpus.setCurrentIndex(self.corpus.findData(str(examples_folder())))

    @cached_property
    def examples_dialog(self) -> ExamplesDialog:
        return ExamplesDialog(self._tasks, self)

    def may_leave(self) -> bool:
        """A running training, or a model neither applied nor saved, would be lost with the window."""
        if self._tasks.busy(TRAIN):
            question = "Training is still running. Discard it and quit?\n\n"
            advice = "To keep the best model so far, cancel, and press Stop in the Training tab."
            return dialogs.ask(self, question + advice, Button.Discard | Button.Cancel) == Button.Discard
        if not self._unkept:
            return True
        answer = dialogs.ask(
            self, "Save the model that you trained?", Button.Save | Button.Discard | Button.Cancel
        )
        if answer == Button.Save:
            self._save()
        return answer == Button.Discard or not self._unkept

    def _show_examples(self) -> None:
        self.examples_dialog.list_examples()
        self.examples_dialog.open()

    def _list_models(self) -> None:
        fill(self.start_model, [("Current weights", _CURRENT), *((name, name) for name in model_names())])

    def _browse(self) -> None:
        if self.corpus.currentData() == _BROWSE:
            if folder := dialogs.ask_folder(self, "Choose a corpus"):
                self.corpus.insertItem(0, folder.name, str(folder))
            self.corpus.setCurrentIndex(0)

    def _start(self) -> None:
        folder = Path(self.corpus.currentData())
        name = self.start_model.currentData()
        current = self._session.project.settings.method
        plan = Plan(self.measure.currentData(), refit_salience=self.refit.isChecked())
        mode = Mode(self.mode.currentData())

        def work(progress: Progress) -> Trained:
            model = current.model if name == _CURRENT else load_model(name)
            if mode not in model.weights:
                raise MdsguiError(
                    f"The model {model.name} has no weights for {mode.label}. Change the method or the model."
                )
            if folder == examples_folder() and not example_names():
                raise MdsguiError("You have no examples yet. Press “Use as example” under a section.")
            settings = Settings.of(model=model, mode=mode, trim=current.trim)
            return train(
                read_corpus(folder, None, FEWEST_TRAINING_WORDS, progress),
                settings,
                plan,
                progress,
                lambda done: self._tasks.post(lambda: self._on_round(done)),
                lambda line: self._tasks.post(lambda: self._on_line(line)),
            )

        self.rounds = []
        self._mode = mode
        self.log.clear()
        self.plots.show_rounds([], mode)
        self._tasks.start(TRAIN, WorkQueue.TRAINING, work, self._show_result, self.log.appendPlainText)
        self._show_result(None)

    def _on_round(self, done: Round) -> None:
        self.rounds.append(done)
        paths = weight_paths(self.rounds[-2:], self._mode)
        moves = (f"    {label}: {path[0]:g} to {path[1]:g}" for label, path in paths.items())
        self.log.appendPlainText("\n".join([done.describe(self._mode), *moves]))
        self.plots.show_rounds(self.rounds, self._mode)

    def _on_line(self, line: Line) -> None:
        self.plots.show_line(line)
        self.status.setText(f"Round {len(self.rounds)}, on {line.run}: {line.tried:,} summaries tried")

    def _on_progress(self, name: str, text: str, done: int, total: int) -> None:
        if name == TRAIN:
            self.status.setText(progress_line(text, done, total))

    def _show_result(self, result: Trained | None) -> None:
        self.result = result
        self._unkept = result is not None and result.best.number > 0
        self.report.setHtml(report_html(result) if result else "")
        self._pages.setCurrentWidget(self.report if result else self.log)
        self.flip.setChecked(False)
        if result:
            self.plots.show_threshold(result.best.model.threshold, "kept")
        self._show_state()

    def _show_state(self) -> None:
        running = self._tasks.busy(TRAIN)
        for widget in (self.corpus, self.start_model, self.mode, self.measure, self.refit, self.start):
            widget.setEnabled(not running)
        self.examples.setEnabled(not running)  # training may be reading what would be deleted
        self.stop.setEnabled(running)
        for widget in (self.flip, self.apply, self.save, self.discard):
            widget.setEnabled(self.result is not None)
        if not running:
            self.status.clear()

    def _apply(self) -> None:
        if self.result:
            project = self._session.project.with_model(self.result.model("trained"))
            self._session.edit("Apply trained model", project.with_settings(mode=self.result.mode))
            self._unkept = False
            self.status.setText("Applied. Edit > Undo takes it back.")

    def _save(self) -> None:
        if self.result and self._actions.save(self.result.model("trained")):
            self._unkept = False
