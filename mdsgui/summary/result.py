"""A finished summary, as quotes, reasons and rows. Front ends see nothing of the engine behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from mdsgui.answering.answer import Answer, Verdict
from mdsgui.answering.caveats import gaps_for_reader
from mdsgui.claims.changes.change import Change
from mdsgui.claims.claim import mends_a_typo
from mdsgui.claims.differences import differences
from mdsgui.claims.sequels import Turn
from mdsgui.claims.sources import SourceComparer
from mdsgui.corpus.list_layout import ListPlace, Quoted, lay_out
from mdsgui.corpus.units import UnitKind, paired, row_in_words
from mdsgui.features.matrix import weighted
from mdsgui.language.words import count_words, terms_for
from mdsgui.summary.as_json import summary_dict
from mdsgui.summary.explain.location import Location, span_at
from mdsgui.summary.explain.notices import Notices
from mdsgui.summary.explain.reasons import Reason, Reasons
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.explain.status import STATUSES, Status
from mdsgui.summary.options import MOST_ALTERNATIVES
from mdsgui.summary.quote import Dispute, Quote, cut_short, omission_mark
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.edits import find_sentence
from mdsgui.summary.run.ordering import arrange, with_rows_placed
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.settings import Edit, SentenceKey
from mdsgui.support.progress import SILENT, Progress

COMPARED_BY_WORDS = "Sources were compared by their words alone, so a conflict may have been missed."
_PASSED_OVER = (Status.JUMPED, Status.OUTSCORED, Status.OFF_TOPIC, Status.TOO_LONG)


class Summary:
    def __init__(
        self,
        analysis: AnalysedCollection,
        selection: Selection,
        reasons: Reasons,
        comparer: SourceComparer,
        already_said: Sequence[SentenceKey],
    ) -> None:
        self._analysis = analysis
        self._selection = selection
        self._reasons = reasons
        self._pool = selection.matrix.pool
        self._index = self._pool.index
        relevance = self._pool.relevance
        self._comparer = comparer
        self._revisions = self._pool.revisions
        self.settings = selection.settings
        self.collection = analysis.collection
        self.documents = self._index.documents  # the documents in scope
        self.duplicates = self._index.duplicates
        self.exclusions = analysis.exclusions(self.settings.scope)
        self.query_terms = frozenset(terms_for(list(relevance.question.words.values())))
        self.answer = selection.reply.verdict
        self.understood = (*selection.focus.understood, *relevance.question.understood)
        self._groups = {source: each.label for each in selection.focus.groups for source in each.sources}
        self._answer = selection.reply.answer if self.settings.method.answers_questions else Answer()
        self._findings = {each.sentence: each for each in self._answer.findings}
        self.unanswered = [source for each in self._answer.unanswered for source in each.sources]
        self.is_provisional = bool(selection.basis.awaited) or selection.basis.is_hurried
        self.lacked_a_model = selection.basis.lacks_a_model  # the summary may differ once that model is added
        self.already_said = already_said
        self.awaited = selection.basis.awaited
        self._kept = selection.edits.kept
        self.lost_edits = selection.edits.lost
        self.unsendable = selection.edits.unsendable  # notices that name or quote an excluded document
        self.feature_names = selection.matrix.names
        self.is_stepwise = selection.matrix.is_dynamic  # whether scores change from pick to pick
        self.alternative = selection.alternative
        self.is_cut_short = selection.is_cut_short  # a search with a larger budget might differ
        self.search_result = reasons.search_result
        self.search_outcome = selection.outcome
        self.picks = self._picks()  # in the order taken
        by_candidate = {quote.candidate: quote for quote in self.picks}
        scores = {quote.candidate: quote.score for quote in self.picks}
        section = self.settings.section
        of_prose = section.changed(arrangement=[key for key in section.arrangement if not key.row])
        groups = selection.focus.groups
        order = arrange(
            self._pool, scores, selection.links, of_prose, list(self._findings), groups, self._kept
        )
        order = with_rows_placed(self._pool, order, section.arrangement)
        self.sentences = [by_candidate[candidate] for candidate in order]
        places = lay_out([Quoted(each.document, each.end, bool(each.lead_in)) for each in self.sentences])
        self._list_places = dict(zip(order, places, strict=True))
        self.text = self._as_text(marks=True)
        self.quoted_text = self._as_text(marks=False)  # only the sources' own words
        self.words = count_words(self.quoted_text)
        notices = Notices(selection, reasons, self.words)
        left_out = notices.best_left_out()
        reply, basis = selection.reply, selection.basis
        self.is_unanswered = self._answer.is_unclear or reply.is_general
        # What the analyst must know before the quotes, and then the same for a reader.
        self.caveat = _joined(reply.caveat, basis.caveat, left_out.for_analyst)
        self.preface = _joined(self._gaps(), basis.caveat, "" if self.is_unanswered else left_out.for_reader)
        # What the analyst may want to act on, and a reader need not know.
        self.advice = [*filter(None, [selection.basis.remedy, *selection.notices, notices.too_short()])]
        self.notices = [*filter(None, [self.caveat, *self.advice])]

    def _gaps(self) -> str:
        """The caveat for a reader. The export has a line of its own for a question with no answer."""
        if self._answer.is_of_each:
            return gaps_for_reader(self._answer)
        return "" if self.is_unanswered else self._selection.reply.caveat

    def __str__(self) -> str:
        return self.text

    @cached_property
    def sources(self) -> dict[str, int]:
        """The cited documents, numbered in order of first citation."""
        cited = dict.fromkeys(quote.source for quote in self.sentences)
        return {source: number for number, source in enumerate(cited, 1)}

    @property
    def has_next_best(self) -> bool:
        as_asked = self.alternative == self.settings.section.alternative
        is_searched = not (self.is_stepwise or self.settings.section.kept)
        return is_searched and as_asked and self.alternative + 1 < MOST_ALTERNATIVES

    def has_in_scope(self, source: str) -> bool:
        return source in self._index.document_numbers

    def quote(self, candidate: int) -> Quote:
        values, scores = self._table
        return self._quote(candidate, values[candidate], float(scores[candidate]))

    def candidates(self) -> Iterator[Quote]:
        """In document order, each sentence followed by its variants."""
        return map(self.quote, np.argsort(self._pool.sentence, kind="stable").tolist())

    def quote_at(self, location: Location) -> Quote | None:
        """The quote at a location. None for a whole document, one left out, or text that is no candidate."""
        number = self._index.document_numbers.get(location.source)
        if number is None or location.offset is None:
            return None
        span = span_at(self._analysis.split[location.source][1], location.offset)
        is_outside = self._analysis.is_excerpt and not span.start <= location.offset <= span.end
        first, last = np.searchsorted(self._index.document_of, [number, number + 1]).tolist()
        if is_outside or span not in (own := self._index.spans[first:last]):
            return None
        sentence = first + own.index(span)
        if (worded := self._pool.worded(sentence, location.wording)) is not None:
            return self.quote(worded)
        return self.quote(
            next((quote.candidate for quote in self.picks if quote.sentence == sentence), sentence)
        )

    def status(self, quote: Quote) -> Status:
        status = self._reasons.status(quote.candidate)
        is_overruled = status in _PASSED_OVER and quote.sentence in self._disputed()
        return Status.DISPUTES if is_overruled else status

    def explain(self, quote: Quote) -> Reason:
        reason = self._reasons.explain(quote.candidate)
        disputed = self._disputed().get(quote.sentence) if reason.status in _PASSED_OVER else None
        if disputed is not None:
            return Reason(
                Status.DISPUTES, "It conflicts with a quote, and is shown beside that one.", disputed
            )
        if reason.repeats is not None and differences(quote.original, self.quote(reason.repeats).original):
            detail = (
                "It has most of a summary sentence's words, but differs in what it says. Pin it to have both."
            )
            return reason._replace(detail=detail)
        return reason

    def status_label(self, candidate: int) -> str:
        """The candidate's status in words, with the number of the quote that it repeats, if it does."""
        reason = self.explain(self.quote(candidate))
        numbers = (
            number for number, quote in enumerate(self.sentences, 1) if quote.candidate == reason.repeats
        )
        number = next(numbers, None) if reason.status is Status.JUMPED else None
        return f"repeats quote {number}" if number else reason.status.label

    def score_parts(self, quote: Quote, step: int | None = None) -> list[tuple[str, float]]:
        """Each feature's label with its weight × value: as the quote has them, or at a step of the picks."""
        values = (
            quote.features.values() if step is None else self._selection.at_step(step)[0][quote.candidate]
        )
        weights = self.settings.method.weights
        return [
            (feature.label, float(weighted(np.array(value), weights[feature.name])))
            for feature, value in zip(self._selection.matrix.features, values, strict=True)
            if value and weights.get(feature.name)
        ]

    def liked_phrases(self, quote: Quote) -> list[str]:
        """The words that earned it “Like your examples”."""
        pool = self._pool
        if not (pool.liking and pool.liked[quote.candidate]):
            return []
        return pool.liking.phrases(
            pool.wordings.texts[quote.candidate], self._index.languages[quote.sentence]
        )

    def edit_of(self, quote: Quote) -> Edit | None:
        return self._selection.edits.by_sentence.get(quote.sentence)

    def place_of(self, key: SentenceKey) -> int | None:
        """Where that sentence stands among the quotes, whatever its file is now called."""
        alike = [place for place, quote in enumerate(self.sentences) if quote.original == key.text]
        if alike and not key.row:
            return min(alike, key=lambda place: self.sentences[place].source != key.source)
        sentence = find_sentence(self._index, key)
        return next((place for place, quote in enumerate(self.sentences) if quote.sentence == sentence), None)

    def list_place(self, quote: Quote) -> ListPlace:
        """Whether its lead-in is shown, which is once for items in a row, and where items are left out."""
        return self._list_places.get(quote.candidate, ListPlace(opens=bool(quote.lead_in)))

    def with_omissions(self, quote: Quote, lead_in: bool) -> str:
        """Its words, with a mark for each run of list items that is left out beside it."""
        place = self.list_place(quote)
        before, after = omission_mark(place.omits_before), omission_mark(place.omits_after)
        return " ".join(filter(None, [quote.lead_in * lead_in, before, quote.wording, after]))

    def neighbour(self, quote: Quote, step: int) -> Quote | None:
        """The sentence before it in its document, or after it."""
        other = quote.sentence + step
        documents = self._index.document_of
        is_there = 0 <= other < len(documents) and documents[other] == documents[quote.sentence]
        is_there = is_there and self._index.is_prose[[other, quote.sentence]].all()
        shown = (each for each in self.sentences if each.sentence == other)
        return next(shown, self.quote(other)) if is_there else None

    def compare_sources(self, progress: Progress = SILENT) -> None:
        """Find what agrees and conflicts with each quote. It takes a second, on any thread."""
        if not self._revisions:  # editions differ, and that is no dispute
            self._comparer.compare([quote.sentence for quote in self.sentences], progress)

    @property
    def is_compared(self) -> bool:
        return bool(self._revisions) or all(
            quote.sentence in self._comparer.known for quote in self.sentences
        )

    @property
    def comparison_caveat(self) -> str:
        cause = self._comparer.why_by_words
        return cause and f"{COMPARED_BY_WORDS} {cause}"

    def agreeing(self, quote: Quote) -> list[Location]:
        """Sentences of other documents that say the same. Paraphrases count once the sources are compared."""
        index = self._index
        return [
            Location(index.document_at(sentence).source, index.spans[sentence].start)
            for sentence in self._comparer.of(quote.sentence).agreeing
        ]

    def disputes(self, quote: Quote) -> list[Dispute]:
        """The conflicts with a quote that the analyst has not dismissed, once the sources are compared."""
        dismissed = {frozenset(key.text for key in pair) for pair in self.settings.section.dismissed}
        found = (
            Dispute(self.quote(sentence), difference.kind, difference.first, difference.second)
            for sentence, difference in self._comparer.conflicts_of(quote.sentence)
        )
        return [each for each in found if {quote.original, each.other.original} not in dismissed]

    def _disputed(self) -> dict[int, int]:
        """Each sentence that conflicts with a quote, and that quote's candidate."""
        return {
            conflict.sentence: quote.candidate
            for quote in self.sentences
            for conflict in self._comparer.conflicts_of(quote.sentence)
        }

    def other_version(self, quote: Quote) -> Quote | None:
        """What the nearest other version of its document has in its place."""
        other = self._index.versions.counterparts.get(quote.sentence)
        if other is None:
            return None
        texts = self._index.sentences.texts
        is_mended = other in self._index.versions.reworded_as and mends_a_typo(texts[other], quote.original)
        return None if is_mended else self.quote(other)

    def sequels(self, quote: Quote) -> list[tuple[Turn, Quote]]:
        """What amends the quote or is amended by it, and what other days' documents give for its counts."""
        found = () if self._revisions else self._comparer.sequels.of(quote.sentence)
        return [(turn, self.quote(sentence)) for sentence, turn in found]

    def group_of(self, quote: Quote) -> str:
        """The name that it stands under, if the question was put to each in turn."""
        if kept := self._kept.get(quote.sentence):
            return kept.label
        return (
            self._revisions.label(quote.sentence) if self._revisions else self._groups.get(quote.source, "")
        )

    def change_of(self, quote: Quote) -> Change | None:
        """The change that the quote stands for, in a summary of changes."""
        return self._revisions.change(quote.sentence) if self._revisions else None

    def is_only_closest(self, quote: Quote) -> bool:
        """Whether it is shown for want of an answer. What the analyst pinned is part of the brief."""
        kept = self._kept.get(quote.sentence)
        is_closest = kept.is_closest if kept else self._answer.is_unclear or self.is_likely(quote)
        return is_closest and quote.candidate not in self._for_pins

    def is_likely(self, quote: Quote) -> bool:
        """Whether it is, or comes with, a closest passage that probably answers."""
        kept = self._kept.get(quote.sentence)
        is_likely = kept.is_likely if kept else quote.candidate in self._for_likely
        return is_likely and quote.candidate not in self._for_pins

    def is_for_want_of_an_answer(self, quote: Quote) -> bool:
        """Whether it stands in for an answer, as a closest passage or as part of a general summary."""
        is_beside = self._selection.reply.is_general and quote.sentence not in self._kept
        return self.is_only_closest(quote) or (is_beside and quote.candidate not in self._for_pins)

    @property
    def answering(self) -> list[Quote]:
        """Its quotes, unless they are only the closest passages or a summary for want of an answer."""
        is_answered = self.answer is Verdict.FOUND or (self._answer.parts and not self._answer.is_unclear)
        return self.sentences if is_answered else []

    @property
    def pinned(self) -> list[Quote]:
        """What the analyst pinned, with what that leans on."""
        return [self._as_answer(quote) for quote in self.sentences if quote.candidate in self._for_pins]

    def likeliest(self) -> list[Quote]:
        """The sentences and rows that were looked at closely, by their chance of answering."""
        ranked = sorted(self._pool.looked_at.values(), key=lambda each: -each.chance)
        return [self.quote(each.sentence) for each in ranked]

    def _as_answer(self, quote: Quote) -> Quote:
        found = self._pool.looked_at.get(quote.sentence)
        return replace(quote, answering=found.span) if found else quote

    @cached_property
    def _for_pins(self) -> set[int]:
        pinned = (
            each for each in self._selection.problem.pinned if each not in self._selection.posed.required
        )
        return self._with_supports(pinned)

    @cached_property
    def _for_likely(self) -> set[int]:
        likely = self._answer.likely
        return self._with_supports(
            each for each in self._selection.chosen if self._pool.sentence[each] in likely
        )

    def _with_supports(self, candidates: Iterable[int]) -> set[int]:
        leaning = set(candidates)
        for link in sorted(self._selection.links, key=lambda link: -self._pool.sentence[link.leaning]):
            leaning.update([link.support] if link.leaning in leaning else [])
        return leaning

    def resembled(self, quote: Quote) -> str | None:
        """The sentence of an earlier section or a known document that it seems to reword."""
        is_reworded = quote.sentence in self._selection.problem.reworded
        return self._selection.posed.met.anywhere[quote.sentence].text if is_reworded else None

    def rows(self) -> CandidateRows:
        """The table of candidates. It is slow for a large collection, and makes every later call quick."""
        codes = self._reasons.codes.copy()
        is_passed_over = np.isin(codes, [STATUSES.index(status) for status in _PASSED_OVER])
        codes[is_passed_over & np.isin(self._pool.sentence, list(self._disputed()))] = STATUSES.index(
            Status.DISPUTES
        )
        return CandidateRows(self._selection, self._analysis.lines, codes, *self._table)

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        self.compare_sources()
        return summary_dict(self, candidates)

    def _as_text(self, marks: bool) -> str:
        """The quotes a line each. Sentences that ran together in their source stay on one line."""
        text = ""
        for before, quote in zip([None, *self.sentences], self.sentences, strict=False):
            # Unmarked, removed text would read as a statement.
            if marks and (change := self.change_of(quote)):
                is_reworded = change.old and change.new
                text += f"\n{change.redline}" if is_reworded else f"\n{change.kind.label} {quote.text}"
                continue
            is_joined = before and quote.runs_on_from(before)
            text += quote.document.text[before.end : quote.start] if before and is_joined else "\n"
            opens = self.list_place(quote).opens
            text += self.with_omissions(quote, opens) if marks else quote.text if opens else quote.wording
        return text.lstrip()

    def _picks(self) -> list[Quote]:
        chosen = self._selection.chosen
        picks = [self._quote(each, *self._selection.as_picked(step)) for step, each in enumerate(chosen)]
        excess = int(self._pool.words[list(chosen)].sum()) - self.settings.section.words
        is_cut = excess > 0 and not self.settings.section.kept
        return [*picks[:-1], cut_short(picks[-1], excess)] if is_cut else picks

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """Every candidate's values and score: the chosen as they were picked, the rest at the end."""
        values, scores = self._selection.at_step(len(self.picks))
        for quote in self.picks if self.is_stepwise else ():
            values[quote.candidate] = list(quote.features.values())
            scores[quote.candidate] = quote.score
        return values, scores

    def _quote(self, candidate: int, values: np.ndarray, score: float) -> Quote:
        index = self._index
        sentence = int(self._pool.sentence[candidate])
        variant = self._pool.variant(candidate)
        row = self._pool.row(sentence)
        cells = self._pool.record_cells(sentence)
        is_answer = sentence in self._findings and not self._answer.is_unclear
        prose = f"{variant.text} ({paired(cells)})" if cells else variant.text
        return Quote(
            candidate=candidate,
            sentence=sentence,
            wording=row_in_words(row) if row else prose,
            kind=UnitKind.of(index.spans[sentence]),
            row=row,
            record_cells=cells,
            lead_in=index.lead_in(sentence),
            original=index.sentences.texts[sentence],
            cuts=variant.cuts,
            trims=variant.trims,
            document=index.document_at(sentence),
            start=index.spans[sentence].start,
            end=index.spans[sentence].end,
            score=score,
            features=dict(zip(self.feature_names, values.tolist(), strict=True)),
            variant=variant,
            is_trimmable=bool(index.is_trimmable[sentence]),
            chance=float(self._pool.chance[sentence]) if self._pool.relevance.active else None,
            answering=self._findings[sentence].span if is_answer else None,
        )


def _joined(*statements: str) -> str:
    return " ".join(filter(None, statements))
