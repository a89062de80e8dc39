"""Why the selected sentence is in the summary or out of it."""

from collections.abc import Container
from html import escape

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSlider, QToolButton, QWidget

from mdsgui.documents.document import PROSE
from mdsgui.features.matrix import weighted
from mdsgui.features.mode import Mode
from mdsgui.gui.actions.sentences import SentenceActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.builders import column, having, label, quiet, row, scrolling
from mdsgui.gui.widgets.score_chart import ScoreChart
from mdsgui.gui.widgets.theme import colours
from mdsgui.language.words import TOKEN, terms_of
from mdsgui.summary.explain.agreement import agreeing_with
from mdsgui.summary.explain.location import location_of, span_at
from mdsgui.summary.explain.reasons import Status
from mdsgui.summary.result import Summary

EXPLAIN = "explain"
_HINT = "Click any sentence, in the summary, the candidates or a document, to see why it is in or out."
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


def _link(candidate: int, text: str) -> str:
    return f"<a href='{candidate}' style='color:{colours().accent}'>{escape(text)}</a>"


def _rich() -> QLabel:
    flags = Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
    return having(
        QLabel(), textFormat=Qt.TextFormat.RichText, wordWrap=True, textInteractionFlags=flags, minimumWidth=1
    )


class WhyPanel(QWidget):
    def __init__(self, session: Session, actions: SentenceActions) -> None:
        super().__init__()
        self._session = session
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
        self.setLayout(column(row(label("Why", bold=True), None, *buttons), area))

        for text in (self.reason, self.details):
            text.linkActivated.connect(self._follow)
        self.step.valueChanged.connect(self._show_step)
        session.selection_changed.connect(self.refresh)
        session.summary_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        summary = self._session.summary
        candidate = self._session.candidate
        explained = summary is not None and candidate is not None
        stepped = summary is not None and explained and summary.matrix.mode is Mode.MDT
        for widget, shown in (
            (self.chart, explained),
            (self.details, explained),
            (self.step, stepped),
            (self.step_caption, stepped),
        ):
            widget.setVisible(shown)
        self._session.tasks.cancel(EXPLAIN, drop=True)
        if summary is None or candidate is None:
            self.reason.setText(self._without_candidate())
            return
        self.reason.setText(self._reason(summary, candidate))
        self.details.setText(self._details(summary, candidate))
        chosen = summary.choice.chosen
        with quiet(self.step):
            self.step.setRange(0, len(chosen))
            self.step.setValue(chosen.index(candidate) if candidate in chosen else len(chosen))
        self._caption_step(summary)
        values, scores = summary.table
        self._chart(summary, values[candidate].tolist(), scores[candidate])

    def _follow(self, candidate: str) -> None:
        if summary := self._session.summary:
            self._session.select(location_of(summary, int(candidate)))

    def _without_candidate(self) -> str:
        location = self._session.location
        summarizer = self._session.summarizer
        if not (self._session.summary and summarizer and location and location.offset is not None):
            return f"<span style='color:{colours().muted}'>{_HINT}</span>"
        kind = span_at(summarizer.split[location.source][1], location.offset).kind
        if original := self._session.summary.pool.index.duplicates.copies.get(location.source):
            return f"<b>A copy.</b> This document counts once, as {escape(original)}."
        if kind in PROSE:
            return "<b>Excluded by you.</b> Tick its document to use it."
        return f"<b>Not body text.</b> It was read as: {kind}. Only body text and list items are quoted."

    def _reason(self, summary: Summary, candidate: int) -> str:
        reason = summary.reasons.explain(candidate)
        texts = summary.pool.passages.texts
        html = f"<p><b>{reason.status.capitalize()}.</b> {escape(reason.detail)}</p>"
        if reason.status is Status.JUMPED and reason.repeats is not None:
            number = [quote.candidate for quote in summary.sentences].index(reason.repeats) + 1
            own = texts[candidate]
            repeated = texts[reason.repeats]
            html += f"<p>{_with_marks(own, set(terms_of(repeated)))}</p>"
            html += f"<p>It is most like {_link(reason.repeats, f'summary sentence {number}')}:<br>"
            html += f"{_with_marks(repeated, set(terms_of(own)))}</p>"
        return html

    def _details(self, summary: Summary, candidate: int) -> str:
        quote = summary.quote(candidate)
        html = ""
        if quote.cuts:
            cuts = (
                f"<s>{escape(quote.original[cut.start : cut.end].strip(' ,'))}</s> ({escape(cut.rule)})"
                for cut in quote.cuts
            )
            html += f"<p><b>Trimmed:</b> {'; '.join(cuts)}</p>"
        if agreeing := agreeing_with(summary.pool.index, quote.sentence):
            links = [
                _link(sentence, location_of(summary, sentence).source)
                for sentence in agreeing[:_MOST_AGREEING]
            ]
            more = f" and {len(agreeing) - _MOST_AGREEING:,} more" * (len(agreeing) > _MOST_AGREEING)
            html += f"<p><b>The same in:</b> {', '.join(links)}{more}</p>"
        return html

    def _caption_step(self, summary: Summary) -> None:
        step = self.step.value()
        picks = len(summary.choice.chosen)
        self.step_caption.setText(
            f"Its score at pick {step + 1} of {picks}" if step < picks else "Its score after the last pick"
        )

    def _show_step(self, step: int) -> None:
        summary = self._session.summary
        candidate = self._session.candidate
        if summary and candidate is not None:
            self._caption_step(summary)
            self._session.tasks.start(
                EXPLAIN,
                WorkQueue.SUMMARY,
                lambda _: summary.at_step(step),
                lambda found: self._chart(summary, found[0][candidate].tolist(), found[1][candidate]),
            )

    def _chart(self, summary: Summary, values: list[float], score: float) -> None:
        weights = summary.settings.weights
        parts = [
            (feature.label, float(weighted(np.array(value), weights[feature.name])))
            for feature, value in zip(summary.matrix.features, values, strict=True)
            if value and weights.get(feature.name)
        ]
        self.chart.show_parts(parts, float(score))
