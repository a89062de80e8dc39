"""The bar that takes a grid's questions. It stands where the brief's own stands in the other tabs."""

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from mdsgui.briefs.questions import questions_in
from mdsgui.gui.actions.grid import GridActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import combo, having, labelled, quiet, row, tooltip
from mdsgui.gui.widgets.icons import tool
from mdsgui.project import grid_edits
from mdsgui.summary.options import MOST_CELL_WORDS
from mdsgui.support.grouping import Grouping

_LONGEST_PASTE = 1_000_000  # characters; Qt's own limit would cut a long list short without a word


class GridBar(QWidget):
    def __init__(self, session: Session, actions: GridActions) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self.question = having(
            QLineEdit(),
            accessibleName="New question of the grid",
            placeholderText="Type a question for a new column and press Enter, or paste a list of them",
            maxLength=_LONGEST_PASTE,
        )
        saved = tool(
            "open", "Add a column for each question of a saved set", actions.open_questions, "Saved set"
        )
        self.by = combo("Rows", [(f"{each.capitalize()}s", each.value) for each in Grouping])
        self.words = having(
            QSpinBox(),
            accessibleName="Most words in a cell",
            toolTip=tooltip("The most words in a cell."),
            minimum=1,
            maximum=MOST_CELL_WORDS,
            singleStep=10,
            keyboardTracking=False,
        )
        choices = labelled("  &Rows", self.by), self.by, labelled("  W&ords", self.words), self.words
        self.setLayout(
            row(labelled("&Ask", self.question), self.question, saved, *choices, grow=self.question)
        )

        self.question.returnPressed.connect(self._ask)
        self.by.currentIndexChanged.connect(
            lambda: session.edit("Rows", grid_edits.change(session.project, by=self.by.currentData()))
        )
        self.words.valueChanged.connect(
            lambda words: session.edit(
                "Cell length", grid_edits.change(session.project, words=words), merge=True
            )
        )
        self.words.editingFinished.connect(session.end_gesture)
        session.project_changed.connect(self._show)
        self._show()

    def _ask(self) -> None:
        if self._actions.ask(questions_in(self.question.text())):
            self.question.clear()

    def _show(self) -> None:
        plan = self._session.project.grid
        with quiet(self.by, self.words):
            self.by.setCurrentIndex(self.by.findData(plan.by.value))
            self.words.setValue(plan.words)
