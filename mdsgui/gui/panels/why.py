"""Why the selected sentence is in the summary or out of it."""

from collections.abc import Container
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSlider, QToolButton, QWidget

from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import PROSE, Kind
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.builders import column, having, label, quiet, row, scrolling
from mdsgui.gui.widgets.rich_text import coloured
from mdsgui.gui.widgets.score_chart import ScoreChart
from mdsgui.gui.widgets.theme import colours
from mdsgui.language.words import TOKEN, terms_of
from mdsgui.summary.explain.location import Location, span_at
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary

EXPLAIN = "explain"
_HINT = "Click any sentence, in the brief, the candidates or a document, to see why it is in or out."
_MOST_AGREEING = 8


def _with_marks(text: str, terms: Container[str]) -> str:
    pieces = list[str]()
    end = 0
    for token, term in zip(TOKEN.finditer(text), terms_of(text), strict=True):
        if term in terms:
            pieces += (
                escape(text[end : token.start()]),
                f"<span style='background:{colours().mark_wash}'>{token[0]}</span>",
            )
            end = token.end()
    return "".join(pieces) + escape(text[end:])


def _rich() -> QLabel:
    flags = Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
    return having(
        QLabel(), textFormat=Qt.TextFormat.RichText, wordWrap=True, textInteractionFlags=flags, minimumWidth=1
    )


class WhyPanel(QWidget):
    def __init__(self, session: Session, actions: SentenceActions) -> None:
        super().__init__()
        self._session = session
        self._linked: list[Location] = []  # where the links on show lead
        self.reason = _rich()
        self.details = _rich()
        self.chart = ScoreChart()
        self.step_caption = label(muted=True)
        self.step = having(
            QSlider(Qt.Orientation.Horizontal), accessibleName="Step through the picks", pageStep=1
        )
        self.step.setTickPosition(QSlider.TickPosition.TicksBelow)
        buttons = [QToolButton() for _ in actions.all]
        for tool, action in zip(buttons, actions.all, strict=True):
            tool.setDefaultAction(action)
            tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        content = column(self.reason, self.step_caption, self.step, self.chart, self.details, None, margin=8)
        area = scrolling(content, QFrame.Shape.StyledPanel)
        area.setBackgroundRole(self.palette().ColorRole.Base)
        self.setLayout(column(row(*buttons, None), area, margin=6))

        for text in (self.reason, self.details):
            text.linkActivated.connect(self._follow)
        self.step.valueChanged.connect(self._show_step)
        session.selection_changed.connect(self.refresh)
        session.inspected_changed.connect(self.refresh)
        session.theme_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        summary = self._session.inspected
        quote = self._session.quote
        self.chart.setVisible(quote is not None)
        self.details.setVisible(quote is not None)
        for widget in (self.step, self.step_caption):
            widget.setVisible(bool(quote and summary and summary.is_stepwise))
        self._session.tasks.cancel(EXPLAIN, drop=True)
        self._linked = []
        if summary is None or quote is None:
            self.reason.setText(self._without_candidate())
            return
        self.reason.setText(self._reason(summary, quote))
        self.details.setText(self._details(summary, quote))
        picks = [pick.candidate for pick in summary.picks]
        with quiet(self.step):
            self.step.setRange(0, len(picks))
            self.step.setValue(picks.index(quote.candidate) if quote.candidate in picks else len(picks))
        self._caption_step()
        self.chart.show_parts(summary.score_parts(quote), quote.score)

    def _link(self, location: Location, text: str) -> str:
        self._linked.append(location)
        return f"<a href='{len(self._linked) - 1}' style='color:{colours().accent}'>{escape(text)}</a>"

    def _follow(self, link: str) -> None:
        self._session.select(self._linked[int(link)])

    def _without_candidate(self) -> str:
        location = self._session.location
        analysis = self._session.analysis
        summary = self._session.inspected
        if not (summary and analysis and location and location.offset is not None):
            return coloured(colours().muted, _HINT)
        document, spans = analysis.split[location.source]
        start, _, kind = span_at(spans, location.offset)
        table_row = document.row_at(start) if kind is Kind.TABLE else None
        if table_row and summary.has_in_scope(location.source):
            return (
                "<p><b>A table's row.</b> It is quoted if it answers a question, or if you add it.</p>"
                f"<p>{escape(row_in_words(table_row))}</p>"
            )
        if kind not in PROSE and not table_row:
            return f"<b>Not body text.</b> It was read as: {kind}. It is not among this section's candidates."
        if self._session.is_in_grid:
            return "<b>Not in this row.</b> A cell is answered from its own row's documents."
        scope = summary.settings.scope
        if scope != scope.widened():
            return "<b>Outside this section's scope.</b> Choose Brief > Use all documents to widen it."
        if original := summary.duplicates.copies.get(location.source):
            return f"<b>A copy.</b> This document counts once, as {escape(original)}."
        return "<b>Excluded by you.</b> Tick its document to use it."

    def _reason(self, summary: Summary, quote: Quote) -> str:
        reason = summary.explain(quote)
        status = summary.status_label(quote.candidate).capitalize()
        html = f"<p><b>{status}.</b> {escape(reason.detail)} {escape(reason.company)}</p>"
        if phrases := summary.liked_phrases(quote):
            quoted = ", ".join(f"“{each}”" for each in phrases)
            html += f"<p><b>Like your examples in:</b> {escape(quoted)}</p>"
        for number, repeated in enumerate(summary.sentences, 1):
            if repeated.candidate == reason.repeats:
                link = self._link(repeated.location, f"quote {number}")
                html += f"<p>{_with_marks(quote.text, set(terms_of(repeated.text)))}</p>"
                html += f"<p>It is most like {link}:<br>"
                html += f"{_with_marks(repeated.text, set(terms_of(quote.text)))}</p>"
        return html

    def _details(self, summary: Summary, quote: Quote) -> str:
        html = f"<p><b>The row:</b> {escape(quote.wording)}</p>" if quote.row else ""
        if quote.chance:
            words = (
                f" Its answer is “{escape(quote.original[slice(*quote.answering)])}”."
                if quote.answering
                else ""
            )
            html += f"<p><b>Chance that it answers:</b> {quote.chance:.0%}.{words}</p>"
        if quote.cuts:
            cuts = (
                f"<s>{escape(quote.original[cut.start : cut.end].strip(' ,'))}</s> ({escape(cut.rule)})"
                for cut in quote.cuts
            )
            html += f"<p><b>Trimmed:</b> {'; '.join(cuts)}</p>"
        if agreeing := summary.agreeing(quote):
            links = ", ".join(self._link(location, location.source) for location in agreeing[:_MOST_AGREEING])
            more = f" and {len(agreeing) - _MOST_AGREEING:,} more" if len(agreeing) > _MOST_AGREEING else ""
            html += f"<p><b>The same in:</b> {links}{more}</p>"
        if disputes := summary.disputes(quote):
            links = ", ".join(
                self._link(dispute.other.location, dispute.other.source) for dispute in disputes
            )
            html += f"<p><b>Disputed by:</b> {links}</p>"
        return html

    def _caption_step(self) -> None:
        step = self.step.value()
        picks = self.step.maximum()
        self.step_caption.setText(
            f"Its score at pick {step + 1} of {picks}" if step < picks else "Its score after the last pick"
        )

    def _show_step(self, step: int) -> None:
        summary = self._session.inspected
        if summary and (quote := self._session.quote):
            self._caption_step()
            self._session.tasks.start(
                EXPLAIN,
                WorkQueue.SUMMARY,
                lambda _: summary.score_parts(quote, step),
                lambda parts: self.chart.show_parts(parts, sum(amount for _, amount in parts)),
            )
