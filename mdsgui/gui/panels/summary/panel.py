"""The summary, what came and went, and the way to A*'s next-best ones."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QStackedLayout, QToolButton, QWidget

from mdsgui.features.mode import Mode
from mdsgui.gui.panels.summary.quotes import SummaryList
from mdsgui.gui.state.session import READ, SUMMARIZE, Session
from mdsgui.gui.widgets.builders import Caption, column, combo, having, label, menu_text, quiet, row, tooltip
from mdsgui.project import edits
from mdsgui.summary.explain.location import location_of
from mdsgui.summary.options import Order
from mdsgui.summary.result import Summary
from mdsgui.summary.run.edits import sentence_key, shortened
from mdsgui.summary.run.selection import MOST_ALTERNATIVES

_OWN_ORDER = "own"
_ORDERS = [
    ("Story order", Order.STORY.value),
    ("By document", Order.DOCUMENT.value),
    ("By score", Order.SCORE.value),
]
_MOST_AGREEING = 25


def _verdict(summary: Summary) -> str:
    outcome = summary.choice.outcome
    alternative = summary.choice.alternative
    if outcome.gap is None:
        return "greedy choice"
    if alternative:
        return f"number {alternative + 1} by score"
    return "top score for these weights" if outcome.optimal else f"within {outcome.gap:.1%} of the top score"


class SummaryPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._before: list[str] = []  # the sentences that the last change started from
        self._now: list[str] = []
        self._step = -1
        self.list = SummaryList()
        self.message = label(muted=True, wrap=True, scale=1.17)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(30)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.message)
        self._pages.addWidget(self.list)
        self.facts = Caption()
        self.went = Caption()
        self.order = combo(
            "Order of sentences", [*_ORDERS, ("Your order", _OWN_ORDER)], "Drag sentences to set your own."
        )
        self.previous = having(
            QToolButton(), text="‹", accessibleName="Better summary", toolTip="Back towards the best summary"
        )
        self.next = having(
            QToolButton(), text="›", accessibleName="Next-best summary", toolTip="The next-best summary"
        )
        footer = row(self.facts, self.previous, self.next, self.order, grow=self.facts)
        self.setLayout(column(self._pages, self.went, footer, grow=self._pages))

        self.list.currentRowChanged.connect(self._select)
        self.list.clicked.connect(lambda index: self._select(index.row()))
        self.list.moved.connect(self.move_sentence)
        self.list.agreement_wanted.connect(self.show_agreement)
        self.order.activated.connect(self._set_order)
        self.previous.clicked.connect(lambda: self._turn(-1))
        self.next.clicked.connect(lambda: self._turn(1))
        session.summary_changed.connect(self.refresh)
        session.selection_changed.connect(self._show_selection)
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        summary = self._session.summary
        self._pages.setCurrentWidget(self.list if summary else self.message)
        self.order.setEnabled(bool(summary))
        self._show_paging(summary)
        if not summary:
            self._before = self._now = []
            self.message.setText(
                session.problem or "Reading the documents…" * session.tasks.busy(READ, SUMMARIZE)
            )
            self.facts.clear()
            self.went.hide()
            return
        # One drag is one step of the history, so its marks are against where the drag began.
        if self._step != session.history.index() or not self._now:
            self._before = self._now
            self._step = session.history.index()
        self._now = [quote.original for quote in summary.sentences]
        self._before = self._before or self._now
        with quiet(self.list):
            self.list.show_summary(summary, set(self._now) - set(self._before))
        went = [text for text in self._before if text not in self._now]
        self.went.setVisible(bool(went))
        self.went.setText(f"{len(went)} went out: " + "  ".join(shortened(text, 45) for text in went[:4]))
        self.went.setToolTip(tooltip("\n\n".join(went[:10])))
        documents = f"{len(summary.sources)} of {len(summary.pool.index.documents):,} documents"
        self.facts.setText(
            f"{summary.words} of {summary.settings.words} words · {documents} · {_verdict(summary)}"
        )
        order = _OWN_ORDER if summary.settings.arrangement else summary.settings.order.value
        self.order.setCurrentIndex(self.order.findData(order))
        self._show_selection()

    def move_sentence(self, origin: int, target: int) -> None:
        summary = self._session.summary
        if not summary or origin < 0 or origin == target:
            return
        shown = [sentence_key(summary.pool.index, quote.sentence) for quote in summary.sentences]
        # A move that is not on screen yet still counts, so that quick key presses add up.
        latest = list(self._session.project.settings.arrangement)
        keys = latest if set(latest) == set(shown) else shown
        place = keys.index(shown[origin])
        if 0 <= (target := place + target - origin) < len(keys):
            keys.insert(target, keys.pop(place))
            self._session.edit("Reorder", edits.arrange(self._session.project, keys))

    def show_agreement(self) -> None:
        summary = self._session.summary
        candidate = self._session.candidate
        if not summary or candidate not in summary.agreeing:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSection("Other documents that say the same")
        for sentence in summary.agreeing[candidate][:_MOST_AGREEING]:
            location = location_of(summary, sentence)
            text = f"{location.source}: {shortened(summary.pool.passages.texts[sentence], 80)}"
            menu.addAction(menu_text(text), partial(self._session.select, location))
        menu.popup(QCursor.pos())

    def _show_paging(self, summary: Summary | None) -> None:
        paged = summary is not None and summary.matrix.mode is Mode.ASTAR
        shown = summary.choice.alternative if summary else 0
        more = summary is not None and shown == summary.settings.alternative and shown + 1 < MOST_ALTERNATIVES
        self.previous.setEnabled(paged and shown > 0)
        self.next.setEnabled(paged and more)

    def _turn(self, step: int) -> None:
        if summary := self._session.summary:
            project = self._session.project
            latest = summary.choice if summary.settings == project.settings else project.settings
            turned = project.with_settings(
                alternative=min(max(0, latest.alternative + step), MOST_ALTERNATIVES - 1)
            )
            self._session.edit("Next-best summary", turned)

    def _set_order(self) -> None:
        project = self._session.project
        order = self.order.currentData()
        if order != _OWN_ORDER:
            ordered = project.with_settings(
                order=Order(order), arrangement=(), alternative=project.settings.alternative
            )
            self._session.edit("Order", ordered)

    def _select(self, place: int) -> None:
        if (summary := self._session.summary) and 0 <= place < len(summary.sentences):
            self._session.select(location_of(summary, summary.sentences[place].candidate))

    def _show_selection(self) -> None:
        candidates = (
            [quote.candidate for quote in self._session.summary.sentences] if self._session.summary else []
        )
        selected = self._session.candidate
        with quiet(self.list):
            self.list.setCurrentRow(candidates.index(selected) if selected in candidates else -1)
