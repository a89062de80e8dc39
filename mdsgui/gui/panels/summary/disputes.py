"""A quote beside each source that conflicts with it."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QGridLayout, QLabel, QWidget

from mdsgui.briefs.shown.wording import whereabouts
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import button, column, having, label, row, scrolling
from mdsgui.gui.widgets.differences import with_differences
from mdsgui.gui.widgets.theme import colours
from mdsgui.project import edits
from mdsgui.summary.quote import Dispute, Quote
from mdsgui.summary.result import Summary

_HEADINGS = {
    "figure": "The figures differ",
    "date": "The dates differ",
    "direction": "The directions differ",
    "outcome": "The outcomes differ",
    "role": "They differ on who did it",
    "denial": "One denies what the other says",
}


def _version(quote: Quote, differing: Sequence[tuple[int, int]]) -> QLabel:
    scheme = colours()
    html = with_differences(quote, differing)
    where = (
        escape(" · ".join(filter(None, [quote.source, quote.place]))),
        escape(whereabouts(quote.document, quote.start)),
    )
    html += f"<p style='color:{scheme.muted}'>{'<br>'.join(filter(None, where))}</p>"
    return having(
        QLabel(html),
        textFormat=Qt.TextFormat.RichText,
        wordWrap=True,
        alignment=Qt.AlignmentFlag.AlignTop,
        frameShape=QFrame.Shape.StyledPanel,
        margin=10,
    )


class DisputesDialog(QDialog):
    def __init__(self, session: Session, summary: Summary, quote: Quote, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The sources disagree")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self._summary = summary
        self._quote = quote
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        for dispute in summary.disputes(quote):
            self._add(grid, dispute)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        self.setLayout(column(scrolling(column(grid, None), QFrame.Shape.NoFrame), close, margin=12))
        self.resize(760, min(620, 70 + 210 * len(summary.disputes(quote))))

    def _add(self, grid: QGridLayout, dispute: Dispute) -> None:
        top = grid.rowCount()
        other = dispute.other
        add = button(
            "Add this version", partial(self._add_version, other), "Pin both, so that the summary has both"
        )
        add.setEnabled(all(each.sentence != other.sentence for each in self._summary.sentences))
        dismiss = button(
            "Not a conflict", partial(self._dismiss, other), "Remove this flag, here and in exports"
        )
        grid.addWidget(label(_HEADINGS[dispute.kind], bold=True), top, 0, 1, 2)
        grid.addWidget(_version(self._quote, dispute.own_words), top + 1, 0)
        grid.addWidget(_version(other, dispute.other_words), top + 1, 1)
        grid.addLayout(row(add, dismiss, button("Show source", partial(self._show, other)), None), top + 2, 1)

    def _add_version(self, other: Quote) -> None:
        project = edits.set_companion(
            self._session.kept_project, self._summary, self._quote, other, wanted=True
        )
        self._session.edit("Add the other version", project)
        self.accept()

    def _dismiss(self, other: Quote) -> None:
        self._session.edit("Dismiss a dispute", edits.dismiss(self._session.project, self._quote, other))
        self.accept()

    def _show(self, other: Quote) -> None:
        self._session.select(other.location)
        self.accept()
