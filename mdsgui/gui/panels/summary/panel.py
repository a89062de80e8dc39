"""The brief, what came and went, and the way to A*'s next-best ones."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from mdsgui.gui.actions.examples import ExampleActions
from mdsgui.gui.actions.sections import SectionActions
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.panels.summary.disputes import DisputesDialog
from mdsgui.gui.panels.summary.lines import DISPUTE, BriefLine, BriefLines, has_headings
from mdsgui.gui.panels.summary.quotes import READING_SCALE, SummaryList
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.banner import Statement
from mdsgui.gui.widgets.builders import Caption, column, combo, label, menu_text, quiet, row, tooltip
from mdsgui.gui.widgets.icons import tool
from mdsgui.project import edits
from mdsgui.project.scheduler import READ, SUMMARIZE
from mdsgui.summary.explain.location import Location
from mdsgui.summary.options import Order
from mdsgui.summary.settings import Note
from mdsgui.support.wording import shortened

_OWN_ORDER = "own"
_ORDERS = [
    ("Story order", Order.STORY.value),
    ("By document", Order.DOCUMENT.value),
    ("By score", Order.SCORE.value),
]
_NO_DOCUMENTS = "Choose File > Open folder, or drop documents here."
_START = "Start by typing a question in the Ask box above. Until then, this is a general summary."
_MOST_AGREEING = 25
_TITLE_SCALE = 1.5
_MENU_LETTERS = 80


class SummaryPanel(QWidget):
    def __init__(
        self, session: Session, actions: SentenceActions, sections: SectionActions, examples: ExampleActions
    ) -> None:
        super().__init__()
        self._session = session
        self._before: list[str] = []  # the sentences that the last change started from
        self._now: list[str] = []
        self._revealed = set[str]()
        self._step = -1
        self._in_hand = 0
        self._answered: str | None = None
        self._was_provisional = False
        self._actions = actions
        self._sections = sections
        self._lines = BriefLines()
        self.title = label(bold=True, wrap=True, scale=_TITLE_SCALE)
        self.start = label(_START, muted=True, wrap=True)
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
        self.previous = tool("back", "Back towards the best summary", partial(actions.turn, -1))
        self.next = tool("on", "The next-best summary", partial(actions.turn, 1))
        self.add = tool(
            "add", "Ask another question in the same brief (Ctrl+N)", sections.add, "Add a question"
        )
        help = "Keep this section and its documents' text on this machine, for training to learn from"
        self.use_as_example = tool("tick", help, examples.keep_section, "Use as example")
        self.again = tool(
            "again",
            "Let the search choose this section's quotes anew (Ctrl+R)",
            sections.choose_again,
            "Choose again",
        )
        self.lock = tool(
            "lock", "Keep this section's quotes, whatever else is changed", self.toggle_lock, "Lock"
        )
        self.lock.setCheckable(True)
        tools = row(self.add, self.again, self.lock, self.use_as_example, None)
        footer = row(self.facts, self.previous, self.next, self.order, grow=self.facts)
        self.verdict = Statement("Resume", session.scheduler.embed)
        self.setLayout(
            column(
                self.title, self.start, self.verdict, self._pages, self.went, footer, tools, grow=self._pages
            )
        )

        self.list.currentRowChanged.connect(self._select)
        self.list.activated.connect(self.edit_selected)
        self.list.clicked.connect(lambda index: self._select(index.row()))
        self.list.moved.connect(self._move)
        self.list.link_clicked.connect(self._follow)
        self.order.activated.connect(self._set_order)
        session.project_changed.connect(self._show_title)
        session.project_changed.connect(self._show_keeping)
        session.others_changed.connect(self.refresh)
        session.summary_changed.connect(self.refresh)
        session.sources_compared.connect(self.refresh)
        session.selection_changed.connect(self._show_selection)
        session.paused_changed.connect(self._show_verdict)
        session.theme_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        brief = session.brief
        lines = self._lines.of(brief) if brief else []
        self._pages.setCurrentWidget(self.list if lines else self.message)
        waiting = "Reading the documents…" if session.tasks.busy(READ, SUMMARIZE) else ""
        self.message.setText((session.problem or waiting) if session.project.sources else _NO_DOCUMENTS)
        self._show_title()
        self._show_verdict()
        self._show_facts()
        self._show_keeping()
        self._show_changes()
        in_hand = session.project.current if len(session.project.sections) > 1 else None
        answered = session.summary.settings.section.query if session.summary else None
        # A new answer needs the room below its heading, which an empty section did not have.
        is_new_answer = in_hand == self.list.in_hand and answered != self._answered
        has_turned = in_hand != self.list.in_hand or is_new_answer
        self._answered = answered
        with quiet(self.list):
            self.list.show_lines(lines, in_hand, set(self._now) - set(self._before))
        line = self._selected_line
        is_in_hand = line and line.section == session.project.current
        if self._selected_row is not None:
            self._show_selection()
        elif is_new_answer or not (line and is_in_hand) or self._is_in_reader(line):
            self._show_heading(scroll=has_turned)
        self._reveal_added()

    def _reveal_added(self) -> None:
        """Scroll to a quote that was just pinned, since it may stand far down a long section."""
        pins = {edit.sentence for edit in self._session.project.settings.section.edits if edit.pinned}
        for place in self._rows_in_hand():
            quote = self.list.lines[place].quote
            if quote and quote.sentence in pins and quote.sentence.text in self.list.new - self._revealed:
                self.list.scrollToItem(self.list.item(place))
        self._revealed = self.list.new

    def _show_keeping(self) -> None:
        section = self._session.project.settings.section
        self.again.setEnabled(bool(section.kept) and not section.is_locked)
        self.lock.setEnabled(bool(section.kept or self._session.summary))
        self.lock.setChecked(section.is_locked)

    def toggle_lock(self) -> None:
        self._sections.set_locked(not self._session.project.settings.section.is_locked)
        self._show_keeping()

    def _show_title(self) -> None:
        brief = self._session.brief
        is_titled = brief and len(brief.sections) > 1 and brief.cited
        self.title.setText(self._session.project.title or (brief.full_title if brief and is_titled else ""))
        self.title.setVisible(bool(self.title.text()))
        project = self._session.project
        self.start.setVisible(bool(project.sources) and project.is_untouched)

    def _show_facts(self) -> None:
        summary, made = self._session.summary, self._session.section
        self.use_as_example.setEnabled(bool(made and made.shown.quotes))
        self.order.setEnabled(bool(summary))
        self.previous.setEnabled(bool(summary and summary.alternative))
        self.next.setEnabled(bool(summary and summary.has_next_best))
        self.facts.setText("As it was saved. Click a quote to look into it." if made and made.stored else "")
        if summary:
            section = summary.settings.section
            documents = f"{len(summary.sources)} of {len(summary.documents):,} documents"
            self.facts.setText(
                f"{summary.words} of {section.words} words · {documents} · {summary.search_result}"
            )
            self.facts.setToolTip(tooltip(self.facts.text()))
            self.order.setCurrentIndex(
                self.order.findData(_OWN_ORDER if section.arrangement else section.order.value)
            )

    def _show_changes(self) -> None:
        """Note which quotes came and went since the last step of the history. A whole drag is one step."""
        session = self._session
        if not session.summary or self._in_hand != session.project.current or self._was_provisional:
            self._in_hand = session.project.current
            self._now = []
        self._was_provisional = bool(session.summary and session.summary.is_provisional)
        if self._step != session.history.index() or not self._now:
            self._before = self._now
            self._step = session.history.index()
        self._now = [quote.original for quote in session.summary.sentences] if session.summary else []
        self._before = self._before or self._now
        went = [text for text in self._before if text not in self._now]
        self.went.setVisible(bool(went))
        self.went.setText(f"{len(went)} went out: " + "  ".join(shortened(text, 45) for text in went[:4]))
        self.went.setToolTip(tooltip("\n\n".join(went[:10])))

    def _follow(self, link: str) -> None:
        if link == DISPUTE:
            self.show_disputes()
        else:
            self.show_agreement()

    def show_disputes(self) -> None:
        """Show the disputes of the selected quote, or else of the first quote that has any."""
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
        is_stopped = summary and summary.is_provisional and self._session.scheduler.is_paused
        brief = self._session.brief
        is_under_heading = brief and has_headings(brief) and not is_stopped
        section = self._session.section
        is_shown = section and (summary or section.stored) and not is_under_heading
        caveat = section.shown.caveat if section and is_shown else ""
        self.verdict.state(
            summary.caveat if summary and is_stopped else caveat, offer_remedy=bool(is_stopped)
        )

    def _set_order(self) -> None:
        if (order := self.order.currentData()) != _OWN_ORDER:
            self._session.edit("Order", edits.set_order(self._session.project, Order(order)))

    @property
    def _selected_line(self) -> BriefLine | None:
        place = self.list.currentRow()
        return self.list.lines[place] if 0 <= place < len(self.list.lines) else None

    @property
    def _selected_note(self) -> Note | None:
        line = self._selected_line
        return line.note if line else None

    def edit_selected(self) -> None:
        if note := self._selected_note:
            self._sections.edit_note(note)
        elif (line := self._selected_line) and line.item is None:
            self._sections.rename()

    def remove_selected(self) -> None:
        if note := self._selected_note:
            self._sections.remove(note)
        elif (line := self._selected_line) and line.quote:
            self._sections.remove_quote(line.quote.sentence)

    def move_selected(self, step: int) -> None:
        line = self._selected_line
        if line and line.item is None:
            self._sections.step(step, moving=True)
        elif self._selected_note:
            self._move(self.list.currentRow(), max(0, self.list.currentRow() + step))
        else:
            self._actions.move_selected(step)

    def _move(self, origin: int, target: int) -> None:
        """Move a line. A heading takes its section with it, and other lines stay within their section."""
        lines = self.list.lines
        if not 0 <= origin < len(lines):
            return
        self.list.setCurrentRow(origin)
        line = lines[origin]
        above = [*lines[:origin], *lines[origin + 1 :]][:target]
        quotes = [each.quote for each in above if each.section == line.section and self._is_movable(each)]
        if line.item is None:
            self._sections.move(sum(each.item is None for each in above))
        elif note := self._selected_note:
            self._sections.place(note, quotes[-1].sentence if quotes and quotes[-1] else None)
            with quiet(self.list):
                self.list.setCurrentRow(min(target, len(lines) - 1))
        elif self._is_movable(line):
            place = sum(each.section == line.section and self._is_movable(each) for each in lines[:origin])
            self._actions.move(place, len(quotes))

    def _is_movable(self, line: BriefLine) -> bool:
        """A quote that its source no longer has stays where it is."""
        summary = self._session.summary
        return bool(line.quote and summary and summary.place_of(line.quote.sentence) is not None)

    def _is_in_reader(self, line: BriefLine) -> bool:
        location = line.item and self._session.locate(line.item)
        return bool(location and location.offset is not None)

    def _select(self, place: int) -> None:
        if not 0 <= place < len(self.list.lines):
            return
        line = self.list.lines[place]
        location = self._session.location
        if line.item and line.quote:
            location = self._session.locate(line.item)
        elif location:
            location = Location(location.source)
        scrolled = self.list.verticalScrollBar().value()
        self._session.go_to(line.section)
        self.list.verticalScrollBar().setValue(scrolled)  # what was clicked must stay under the pointer
        self._session.select(location)
        with quiet(self.list):
            self.list.setCurrentRow(place)

    def _rows_in_hand(self) -> list[int]:
        return [
            row for row, line in enumerate(self.list.lines) if line.section == self._session.project.current
        ]

    @property
    def _selected_row(self) -> int | None:
        """The row of the selected sentence, if the section in hand quotes it."""
        session = self._session
        if session.is_in_grid or not session.location or session.location.offset is None:
            return None
        quote = session.quote
        if quote and session.location.wording is not None and session.selected_place is None:
            return None  # another wording of it is selected
        wanted = quote.location if quote else session.location
        items = ((row, self.list.lines[row].item) for row in self._rows_in_hand())
        return next((row for row, item in items if item and session.locate(item) == wanted), None)

    def _show_selection(self) -> None:
        row = self._selected_row
        with quiet(self.list):
            self.list.setCurrentRow(-1 if row is None else row)

    def _show_heading(self, scroll: bool) -> None:
        headings = [row for row in self._rows_in_hand() if self.list.lines[row].item is None and scroll]
        with quiet(self.list):
            self.list.setCurrentRow(headings[0] if headings else -1)
        if headings:
            self.list.scrollToItem(self.list.item(headings[0]), self.list.ScrollHint.PositionAtTop)
