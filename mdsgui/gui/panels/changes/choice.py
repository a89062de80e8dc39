"""Which two documents are compared, and what the changes are narrowed to."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSpinBox, QToolButton, QWidget

from mdsgui.claims.changes.comparison import Comparison
from mdsgui.claims.changes.numbering import without_number
from mdsgui.documents.document import Document
from mdsgui.gui.widgets.builders import (
    column,
    combo,
    fill,
    having,
    labelled,
    menu_text,
    row,
    search_box,
)
from mdsgui.summary.options import MOST_WORDS

_WORDS = 150
_LEVELS = 2  # of headings that are offered; a deeper one can be typed as a question
_MOST_OFFERED = 50  # pairs of editions
_WHOLE = "The whole document"


class Choice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.old = combo("Earlier edition", width=10)
        self.new = combo("Later edition", width=10)
        self.found = QMenu(self)
        self.editions = having(
            QToolButton(), text="Editions", popupMode=QToolButton.ToolButtonPopupMode.InstantPopup
        )
        self.editions.setMenu(self.found)
        self.heading = combo("Heading", [(_WHOLE, "")], width=14)
        self.heading.setMaxVisibleItems(24)
        self.question = search_box("Narrow the changes", "Only changes about…")
        self.words = having(QSpinBox(), minimum=1, maximum=MOST_WORDS, value=_WORDS, keyboardTracking=False)
        self.words.setAccessibleName("Words in the summary")
        pair = row(
            labelled("From", self.old),
            self.old,
            labelled("to", self.new),
            self.new,
            self.editions,
            grow=self.old,
        )
        pair.setStretchFactor(self.new, 1)
        narrowing = row(
            labelled("Under", self.heading),
            self.heading,
            self.question,
            labelled("Words", self.words),
            self.words,
            grow=self.heading,
        )
        narrowing.setStretchFactor(self.question, 1)
        self.setLayout(column(pair, narrowing))
        for signal in (
            self.old.activated,
            self.new.activated,
            self.heading.activated,
            self.words.valueChanged,
        ):
            signal.connect(lambda _: self.changed.emit())
        self.question.returnPressed.connect(self.changed)
        self.question.textChanged.connect(lambda text: None if text else self.changed.emit())

    @property
    def pair(self) -> tuple[str, str] | None:
        old, new = self.old.currentText(), self.new.currentText()
        return (old, new) if old and new else None

    def offer(self, documents: Sequence[Document], series: Sequence[Sequence[Document]]) -> None:
        """List the documents. The chosen pair stays if it can, or else the latest editions are chosen."""
        sources = [document.source for document in documents]
        pairs = [pair for editions in series for pair in pairwise(each.source for each in editions)]
        latest = (series[0][-2].source, series[0][-1].source) if series else None
        chosen = self.pair if self.pair and set(self.pair) <= set(sources) else latest
        for box in (self.old, self.new):
            box.clear()
            box.addItems(sources)
        self.found.clear()
        for pair in pairs[:_MOST_OFFERED]:
            self.found.addAction(menu_text(" to ".join(pair)), partial(self._take, pair))
        self.editions.setEnabled(bool(pairs))
        self._take(chosen or (sources if len(sources) == 2 else ("", "")))

    def _take(self, pair: Sequence[str]) -> None:
        for box, source in zip((self.old, self.new), pair, strict=True):
            box.setCurrentIndex(box.findText(source))
        self.changed.emit()

    def offer_headings(self, comparison: Comparison) -> None:
        """List the headings that have changes under them."""
        paths = (
            tuple(map(without_number, change.passage.headings[:_LEVELS])) for change in comparison.changes
        )
        counts = Counter(path[: depth + 1] for path in paths for depth in range(len(path)))
        places = {path: place for place, path in enumerate(counts)}
        in_order = sorted(counts, key=lambda path: (places[path[:1]], places[path]))
        choices = [(f"{'    ' * len(path[1:])}{path[-1]} ({counts[path]:,})", path[-1]) for path in in_order]
        wanted = self.heading.currentData()
        if wanted and wanted not in (path[-1] for path in counts):
            choices.append((f"{wanted} (0)", wanted))
        fill(self.heading, [(_WHOLE, ""), *choices], wanted)
