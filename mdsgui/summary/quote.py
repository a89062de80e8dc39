"""One candidate, with all that is needed to show, cite and edit it."""

import math
import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from mdsgui.claims.changes.change import EditionPassage
from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.corpus.units import UnitKind, paired, row_in_words
from mdsgui.documents.document import Document, Kind, Span
from mdsgui.documents.table import Cell, Row
from mdsgui.language.quantities import has_bare_amount
from mdsgui.language.words import count_words
from mdsgui.summary.explain.location import Location
from mdsgui.summary.run.row_keys import key_of
from mdsgui.summary.settings import SentenceKey
from mdsgui.support.wording import counted
from mdsgui.trimming.variant import Cut, Variant

SECTION_GAP = " › "
CUT_MARK = "[…]"


def omission_mark(items: int) -> str:
    """The mark for the items of a list that are left out, or nothing if none are."""
    return f"[… {counted(items, 'item')}]" if items else ""


@dataclass(frozen=True)
class Quote:
    """A candidate: `wording` is `original` less `cuts`, and `original` is `document.text[start:end]`."""

    candidate: int
    sentence: int
    wording: str
    lead_in: str  # the words that introduce it, if it opens a list item
    original: str
    cuts: tuple[Cut, ...]
    trims: int
    document: Document
    start: int
    end: int
    score: float
    features: dict[str, float]
    variant: Variant  # as the search saw it, before any cut at the word limit
    is_trimmable: bool
    kind: UnitKind = UnitKind.SENTENCE
    row: Row | None = None  # with the cells that are shown; `wording` is then this in one line
    # Other cells, if its document is a sheet's row; `wording` ends on them.
    record_cells: tuple[Cell, ...] = ()
    chance: float | None = None  # the chance that it answers the question
    answering: tuple[int, int] | None = None  # the span of `original` that answers

    @property
    def text(self) -> str:
        return f"{self.lead_in} {self.wording}".lstrip()

    def answer_span(self, text: str) -> tuple[int, int] | None:
        """Where the answering words stand in a text that ends on its wording, with cuts marked or not."""
        if cell := self.answering_cell:
            place = text.rfind(pair := paired([cell]))
            return (place + len(pair) - len(cell.value), place + len(pair)) if place >= 0 else None
        if not self.answering:
            return None
        start, end = self.answering
        words = self.original[start:end]
        later = len(re.findall(re.escape(words), self.original[end:]))
        places = [
            each.span() for each in re.finditer(f"(?i:{re.escape(words[:1])}){re.escape(words[1:])}", text)
        ]
        return places[max(0, len(places) - 1 - later)] if places and words else None

    @property
    def answering_cell(self) -> Cell | None:
        start = self.start + self.answering[0] if self.answering else None
        return next((cell for cell in self.row.cells if cell.start == start), None) if self.row else None

    @property
    def unit(self) -> str:
        """The unit of its figures: its table's, or the one declared above for a sentence's bare amounts."""
        if self.row:
            return self.row.table.unit
        return self.document.unit_at(self.start) if has_bare_amount(self.original) else ""

    @property
    def headings(self) -> tuple[str, ...]:
        return self.document.headings_at(self.start)

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def page(self) -> int | None:
        """The page's number as it is printed or, where that is not in digits, by its place in the file."""
        printed = self.place.removeprefix("p. ")
        return int(printed) if self.document.pages and printed.isdecimal() else self.page_in_file

    @property
    def page_in_file(self) -> int | None:
        return self.document.page_at(self.start)

    @property
    def place(self) -> str:
        return self.document.place_at(self.start)

    @property
    def is_recognised(self) -> bool:
        return self.document.is_recognised(self.start, self.end)

    @property
    def section(self) -> str:
        return SECTION_GAP.join(self.headings)

    @property
    def speaker(self) -> str:
        return self.document.outline.speakers.at(self.start) or ""

    @property
    def key(self) -> SentenceKey:
        return key_of(self.document, self.start, self.end)

    @property
    def location(self) -> Location:
        return Location(self.source, self.start)

    def attribution(self, date: str) -> str:
        """Its source in one line, for a quote that has no number in a list of sources."""
        document = self.document
        whose = [document.subject, document.period, *segment_headings(document, self.start)]
        parts = [*whose, self.source, self.place, "OCR" if self.is_recognised else "", self.speaker, date]
        return ", ".join(dict.fromkeys(filter(None, parts)))

    def runs_on_from(self, before: "Quote") -> bool:
        """Whether it directly follows `before` in one paragraph."""
        is_later = not (self.row or before.row) and before.source == self.source and before.end <= self.start
        return is_later and self.document.text[before.end : self.start] in ("", " ")

    def to_dict(self) -> dict[str, Any]:
        cells = self.row.cells if self.row else self.record_cells
        return {
            "text": self.text,
            "kind": self.kind.value,
            "cells": [{"head": cell.head or None, "value": cell.value} for cell in cells] if cells else None,
            "unit": self.unit or None,
            "headings": list(self.headings),
            "lead_in": self.lead_in or None,
            "original": self.original,
            "source": self.source,
            "title": self.document.title or None,
            "subject": self.document.subject or None,
            "period": self.document.period or None,
            "date": self.document.stated_date or None,
            "language": self.document.language,
            "section": self.section or None,
            "speaker": self.speaker or None,
            "page": self.page,
            "page_in_file": self.page_in_file,
            "place": self.place or None,
            "ocr": self.is_recognised,
            "start": self.start,
            "end": self.end,
            "chance": self.chance,
            "answer_span": list(span) if (span := self.answer_span(self.text)) else None,
            "trims": self.trims,
            "cuts": [cut._asdict() for cut in self.cuts],
            "score": self.score if math.isfinite(self.score) else None,
            "features": self.features,
        }


def cut_short(quote: Quote, excess: int) -> Quote:
    """The paper's cut at the limit, marked with an ellipsis."""
    most = count_words(quote.wording) - excess
    length = (
        bisect_right(range(len(quote.wording)), most, key=lambda end: count_words(quote.wording[:end])) - 1
    )
    kept = quote.wording[: max(0, length)].split()
    letters = sum(character.isalnum() for character in "".join(kept))
    surviving = [
        place
        for place, character in enumerate(quote.original)
        if character.isalnum() and not any(cut.start <= place < cut.end for cut in quote.cuts)
    ]
    end = surviving[min(letters, len(surviving)) - 1] + 1 if letters else 0
    cuts = (
        *(cut for cut in quote.cuts if cut.end <= end),
        Cut(end, len(quote.original), "cut at the word limit"),
    )
    return replace(quote, wording=" ".join(kept).rstrip(",;:") + "…", cuts=cuts, trims=quote.trims + 1)


def quote_of(passage: EditionPassage) -> Quote:
    """One side of a change, which no search has scored."""
    span = Span(passage.start, passage.end, passage.kind)
    is_table_text = passage.kind is Kind.TABLE and not passage.row  # such as a line of heads
    return Quote(
        candidate=-1,
        sentence=-1,
        wording=row_in_words(passage.row) if passage.row else passage.text,
        lead_in="",
        original=passage.text,
        cuts=(),
        trims=0,
        document=passage.document,
        start=passage.start,
        end=passage.end,
        score=math.nan,
        features={},
        variant=Variant(passage.text, (), 0, ""),
        is_trimmable=False,
        kind=UnitKind.SENTENCE if is_table_text else UnitKind.of(span),
        row=passage.row,
    )


class Dispute(NamedTuple):
    """Another source's sentence that conflicts with a quote."""

    other: Quote
    kind: str  # "figure", "date", "direction", "outcome", "role" or "denial"
    own_words: tuple[tuple[int, int], ...]  # the words that differ, within each `original`
    other_words: tuple[tuple[int, int], ...]
