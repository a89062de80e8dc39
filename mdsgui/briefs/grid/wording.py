"""A summary as a cell."""

import json
from collections.abc import Sequence
from typing import Any

from mdsgui.answering.question import is_yes_or_no
from mdsgui.briefs.grid.cell import Cell, Line
from mdsgui.briefs.grid.likeness import packed
from mdsgui.briefs.shown.named_sources import sources_in_summary
from mdsgui.briefs.shown.plain import one_line
from mdsgui.briefs.shown.wording import disputed_by, marked, place_of, remarks, whereabouts
from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.language.english.vocabulary import NEGATION
from mdsgui.language.languages import ENGLISH
from mdsgui.language.periods import years_in
from mdsgui.language.words import count_words
from mdsgui.models.catalogue import EMBEDDER
from mdsgui.models.encoders import is_loaded, load_embedder
from mdsgui.summary.quote import SECTION_GAP, Quote, omission_mark
from mdsgui.summary.result import Summary


def cell_of(summary: Summary, is_cleared: bool) -> Cell:
    """The cell for a summary. What the analyst pinned takes the place of the answer."""
    shown = [] if is_cleared else summary.pinned or summary.answering
    is_overruled = is_cleared or bool(summary.pinned)
    fields = _with_only(summary, shown) if is_overruled else summary.to_dict()
    return Cell(
        lines=tuple(_line(summary, quote) for quote in shown),
        closest=() if shown else tuple(_line(summary, quote) for quote in summary.likeliest()[:2]),
        caveat="" if is_overruled else summary.caveat,
        remedies=tuple(summary.advice) if summary.lacked_a_model else (),
        sources=tuple(sorted(sources_in_summary(fields))),
        summary_json=json.dumps(fields),
    )


def _with_only(summary: Summary, shown: Sequence[Quote]) -> dict[str, Any]:
    fields = summary.to_dict()
    kept = {quote.candidate for quote in shown}
    pairs = zip(summary.sentences, fields["sentences"], strict=True)
    text = "\n".join(quote.text for quote in shown)
    return fields | {
        "text": text,
        "words": count_words(text),
        "answer": "found" if shown else "none",
        "sentences": [each for quote, each in pairs if quote.candidate in kept],
        "notices": [],
    }


def _line(summary: Summary, quote: Quote) -> Line:
    in_list = summary.list_place(quote)
    opening = filter(None, [quote.lead_in * in_list.opens, omission_mark(in_list.omits_before)])
    text = one_line(" ".join([*opening, "•" * bool(quote.lead_in), marked(quote)]))
    start, end = quote.answer_span(text) or (len(text), len(text))
    unit = f"({quote.unit})" if quote.unit and not quote.row else ""
    ending = one_line(f"{unit} {omission_mark(in_list.omits_after)}")
    before, words, after = text[:start], text[start:end], f"{text[end:]} {ending}".rstrip()
    # Alone, "sell your data" would turn "We do not sell your data" into its opposite.
    is_denied = NEGATION.search(f"{before} {after}")
    has_other_years = not quote.row and len(years_in(quote.wording)) > 1
    can_stand_alone = words and not (
        is_yes_or_no(summary.settings.section.query) or is_denied or has_other_years
    )
    return Line(
        sentence=quote.key,
        start=quote.start,
        pieces=(before, words, after),
        stands_alone=bool(can_stand_alone),
        head_and_unit=_head_and_unit(quote),
        place=place_of(quote.document, quote.start, quote.end),
        segment=one_line(SECTION_GAP.join(segment_headings(quote.document, quote.start))),
        whereabouts=whereabouts(quote.document, quote.start),
        vector=_vector(summary, quote),
        remarks=(*remarks(summary, quote), *(disputed_by(each.other) for each in summary.disputes(quote))),
    )


def _head_and_unit(quote: Quote) -> str:
    cell = quote.answering_cell
    beside = ", ".join(filter(None, [cell and cell.head, quote.unit]))
    return beside and one_line(f"({beside})")


def _vector(summary: Summary, quote: Quote) -> str:
    is_quoted = any(each.sentence == quote.sentence for each in summary.sentences)
    if is_quoted and quote.document.language == ENGLISH and is_loaded(EMBEDDER):
        return packed(load_embedder().embed([quote.original])[0])
    return ""
