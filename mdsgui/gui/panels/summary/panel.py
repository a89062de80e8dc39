"""The summary, what came and went, and the way to A*'s next-best ones."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QStackedLayout, QToolButton, QWidget

from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.panels.summary.disputes import DisputesDialog
from mdsgui.gui.panels.summary.quotes import DISPUTE, READING_SCALE, SummaryList
from mdsgui.gui.state.session import READ, SUMMARIZE, Session
from mdsgui.gui.widgets.banner import Statement
from mdsgui.gui.widgets.builders import Caption, column, combo, having, label, menu_text, quiet, row, tooltip
from mdsgui.project import edits
from mdsgui.summary.options import Order
from mdsgui.support.wording import shortened

_OWN_ORDER = "own"
_ORDERS = [
    ("Story order", Order.STORY.value),
    ("By document", Order.DOCUMENT.value),
    ("By score", Order.SCORE.value),
]
_MOST_AGREEING = 25
_MENU_LETTERS = 80


class SummaryPanel(QWidget):
    def __init__(self, session: Session, actions: SentenceActions) -> None:
        super().__init__()
        self._session = session
        self._before: list[str] = []  # the sentences that the last change started from
        self._now: list[str] = []
        self._step = -1
        self.list = SummaryList()
        self.message = label(muted=True, wrap=True, scale=READING_SCALE)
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
        self.verdict = Statement("Resume", session.embed)
        self.ending = label(muted=True, wrap=True)
        self.setLayout(column(self.verdict, self._pages, self.ending, self.went, footer, grow=self._pages))

        self.list.currentRowChanged.connect(self._select)
        self.list.clicked.connect(lambda index: self._select(index.row()))
        self.list.moved.connect(actions.move)
        self.list.link_clicked.connect(self._follow)
        self.order.activated.connect(self._set_order)
        self.previous.clicked.connect(lambda: actions.turn(-1))
        self.next.clicked.connect(lambda: actions.turn(1))
        session.summary_changed.connect(self.refresh)
        session.sources_compared.connect(self.refresh)
        session.selection_changed.connect(self._show_selection)
        session.paused_changed.connect(self._show_verdict)
        session.theme_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        summary = self._session.summary
        self._pages.setCurrentWidget(self.list if summary else self.message)
        self._show_verdict()
        self.order.setEnabled(bool(summary))
        self.previous.setEnabled(bool(summary and summary.alternative))
        self.next.setEnabled(bool(summary and summary.has_next_best))
        if not summary:
            self._before = self._now = []
            waiting = "Reading the documents…" if session.tasks.busy(READ, SUMMARIZE) else ""
            self.message.setText(session.problem or waiting)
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
        documents = f"{len(summary.sources)} of {len(summary.documents):,} documents"
        length = f"{summary.words} of {summary.settings.section.words} words"
        self.facts.setText(f"{length} · {documents} · {summary.search_result}")
        order = _OWN_ORDER if summary.settings.section.arrangement else summary.settings.section.order.value
        self.order.setCurrentIndex(self.order.findData(order))
        self._show_selection()

    def _follow(self, link: str) -> None:
        if link == DISPUTE:
            self.show_disputes()
        else:
            self.show_agreement()

    def show_disputes(self) -> None:
        """Those of the selected quote, or else of the first that has any."""
        if summary := self._session.summary:
            quotes = filter(None, [self._session.quote, *summary.sentences])
            if quote := next(filter(summary.disputes, quotes), None):
                DisputesDialog(self._session, summary, quote, self).open()

    def show_agreement(self) -> None:
        summary = self._session.summary
        if not (summary and (quote := self._session.quote)):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSection("Other documents that say the same")
        for other in filter(None, map(summary.quote_at, summary.agreeing(quote)[:_MOST_AGREEING])):
            text = f"{other.source}: {shortened(other.original, _MENU_LETTERS)}"
            menu.addAction(menu_text(text), partial(self._session.select, other.location))
        menu.popup(QCursor.pos())

    def _show_verdict(self) -> None:
        summary = self._session.summary
        is_stopped = summary and summary.is_provisional and self._session.is_paused
        caveat = summary.caveat if summary else ""
        self.verdict.state(caveat, offer_remedy=bool(is_stopped))
        self.ending.setText(summary.ending if summary else "")
        self.ending.setVisible(bool(self.ending.text()))

    def _set_order(self) -> None:
        if (order := self.order.currentData()) != _OWN_ORDER:
            self._session.edit("Order", edits.set_order(self._session.project, Order(order)))

    def _select(self, place: int) -> None:
        if (summary := self._session.summary) and 0 <= place < len(summary.sentences):
            self._session.select(summary.sentences[place].location)

    def _show_selection(self) -> None:
        place = self._session.selected_place
        with quiet(self.list):
            self.list.setCurrentRow(-1 if place is None else place)
