"""The analyst's training examples: listing, reading and deleting them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from mdsgui.gui.state.tasks import Tasks, WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.builders import (
    button,
    column,
    combo,
    fill,
    having,
    holding,
    label,
    labelled,
    row,
    splitter,
)
from mdsgui.training.examples import Example, delete_example, example_names, read_example

_OPEN = "open example"
_NONE_YET = "You have no examples. Press “Use as example” under a section."
_TITLE_LETTERS = 80  # a document without a title opens on a whole paragraph


def _text_box(name: str) -> QPlainTextEdit:
    return having(QPlainTextEdit(), readOnly=True, tabChangesFocus=True, accessibleName=name)


def _titles(documents: Sequence[str]) -> list[tuple[str, object]]:
    first_lines = (text.strip().partition("\n")[0][:_TITLE_LETTERS] for text in documents)
    return [(f"{place + 1} of {len(documents)}: {line}", place) for place, line in enumerate(first_lines)]


class ExamplesDialog(QDialog):
    def __init__(self, tasks: Tasks, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("My examples")
        self._tasks = tasks
        self._texts: Sequence[str] = ()
        self.names = having(QListWidget(), accessibleName="Examples")
        self.query = _text_box("Query")
        self.query.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.summary = _text_box("Summary")
        self.documents = combo("Documents", width=20)
        self.document = _text_box("The document's text")
        self.notice = label(wrap=True)
        self.delete = button("De&lete…", self._delete, "Remove this example and its copy of the documents")

        contents = column(
            labelled("&Query", self.query),
            self.query,
            labelled("&Summary", self.summary),
            self.summary,
            row(labelled("&Documents", self.documents), self.documents, grow=self.documents),
            self.document,
        )
        contents.setStretchFactor(self.summary, 1)
        contents.setStretchFactor(self.document, 2)
        panes = splitter("examples", Qt.Orientation.Horizontal, (self.names, 240), (holding(contents), 600))
        foot = row(self.delete, self.notice, button("Close", self.reject), grow=self.notice)
        self.setLayout(column(panes, foot, grow=panes, margin=12))
        self.resize(860, 560)

        self.names.currentTextChanged.connect(self._open)
        self.documents.currentIndexChanged.connect(self._show_document)

    def list_examples(self) -> None:
        """List the examples. The same place stays selected, so that deleting one opens the next."""
        place = max(0, self.names.currentRow())
        self.names.clear()
        with self._tasks.reporting():
            self.names.addItems(example_names())
        self.names.setCurrentRow(min(place, self.names.count() - 1))
        self.delete.setEnabled(self.names.count() > 0)
        self.notice.setText("" if self.names.count() else _NONE_YET)

    def _open(self, name: str) -> None:
        self._tasks.cancel(_OPEN, drop=True)
        self._show(Example())
        self.notice.clear()
        if name:
            self._tasks.start(
                _OPEN,
                WorkQueue.FILES,
                lambda progress: read_example(name, progress),
                self._show,
                self.notice.setText,
            )

    def _show(self, example: Example) -> None:
        self._texts = example.documents
        self.query.setPlainText(example.query)
        self.summary.setPlainText("\n\n".join(example.summaries))
        fill(self.documents, _titles(example.documents), 0)
        self._show_document()

    def _show_document(self) -> None:
        self.document.setPlainText(self._texts[self.documents.currentIndex()] if self._texts else "")

    def _delete(self) -> None:
        name = self.names.currentItem().text()
        question = f"Delete the example “{name}”, with its copy of the documents? This cannot be undone."
        if dialogs.confirm(self, question):
            self._tasks.start(
                f"delete example {name}",
                WorkQueue.FILES,
                lambda _: delete_example(name),
                lambda _: self.list_examples(),
                self.notice.setText,
            )
