"""The main dated events, in order."""

import datetime
from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mdsgui.briefs.overview.quoting import Quoter
from mdsgui.briefs.overview.themes import Theme, typicality
from mdsgui.documents.document import Document
from mdsgui.documents.structure.dates import written_day
from mdsgui.language.english.event_dates import event_date
from mdsgui.language.parser import parse
from mdsgui.language.words import count_words
from mdsgui.models.parser_model import ParserUnavailable
from mdsgui.summary.quote import Quote
from mdsgui.support.arrays import top_ranked
from mdsgui.support.progress import SILENT, Progress

if TYPE_CHECKING:
    from spacy.tokens import Doc

_MOST_EVENTS = 30
_MOST_EXAMINED = 3000  # sentences, over all themes
_LATENESS = 0.1  # an article's news stands at its start
_LATEST = 10  # sentences; past them, later is no worse
_SAME_EVENT = 0.3  # the share of a sentence's content words that another of its date has


class Event(NamedTuple):
    date: str  # as 2019-02-04, 2019-02 or 2019
    quote: Quote
    rank: int = 0  # 0 is the main event

    @property
    def written_date(self) -> str:
        parts = self.date.split("-")
        year, month, day = map(int, [*parts, "1", "1"][:3])
        return written_day(datetime.date(year, month, day), len(parts))

    def to_dict(self) -> dict[str, Any]:
        fields = self.quote.to_dict()
        return {**fields, "date": self.date, "document_date": fields["date"]}


class _OptionalParser:
    """Loads the parser for the first sentence with a date, and does not try again if it is missing."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._is_missing = False

    def __call__(self, text: str) -> "Doc | None":
        try:
            return None if self._is_missing else parse([text], self._progress)[0]
        except ParserUnavailable:
            self._is_missing = True
            return None


def timeline_of(quoter: Quoter, themes: Sequence[Theme], progress: Progress = SILENT) -> list[Event]:
    """Each theme's best event, then each one's next best, and so on."""
    parser = _OptionalParser(progress)
    by_theme = [_events(quoter, theme, parser) for theme in themes]
    events: list[Event] = []
    for event in filter(None, chain.from_iterable(zip_longest(*by_theme))):
        if len(events) < _MOST_EVENTS and not any(
            _is_same(quoter, event.quote.sentence, event.date, each) for each in events
        ):
            events.append(event._replace(rank=len(events)))
    return sorted(events, key=lambda event: (event.date, event.quote.sentence))


def main_events(timeline: Sequence[Event], words: int, excluded: Container[str]) -> list[Event]:
    """The best-ranked events that fit in so many words, in order of date."""
    ranks = set()
    for event in sorted(timeline, key=lambda event: event.rank):
        length = count_words(event.quote.text)
        if length <= words and event.quote.original not in excluded:
            ranks.add(event.rank)
            words -= length
    return [event for event in timeline if event.rank in ranks]


def _events(quoter: Quoter, theme: Theme, parser: _OptionalParser) -> list[Event]:
    index = quoter.index
    sentences = theme.sentences[quoter.is_usable[theme.sentences] & index.is_english[theme.sentences]]
    scores = typicality(quoter, sentences) / (1 + _LATENESS * np.minimum(index.position[sentences], _LATEST))
    count = _MOST_EXAMINED * len(theme.sentences) // len(index) + _MOST_EVENTS
    events: list[Event] = []
    for sentence in sentences[top_ranked(scores, count)].tolist():
        document = index.document_at(sentence)
        has_day = document.stated_date.count("-") == 2 and not index.starts_inside_quote[sentence]
        setting = _setting(document, index.spans[sentence].start)
        date = event_date(
            index.sentences.texts[sentence], document.date if has_day else None, parser, setting
        )
        if (
            date
            and not any(_is_same(quoter, sentence, date, each) for each in events)
            and quoter.stands_alone(sentence)
        ):
            events.append(Event(date, quoter.quote(sentence)))
            if len(events) == _MOST_EVENTS:
                break
    return events


def _setting(document: Document, start: int) -> str:
    """The headings above a sentence, and its paragraph up to it."""
    paragraph = document.blocks[bisect_right(document.blocks, start, key=lambda block: block.start) - 1]
    return " ".join([*document.headings_at(start), document.text[paragraph.start : start]])


def _is_same(quoter: Quoter, sentence: int, date: str, other: Event) -> bool:
    if not (date.startswith(other.date) or other.date.startswith(date)):
        return False
    index = quoter.index
    own, others = (index.sentences.terms[each] for each in (sentence, other.quote.sentence))
    own = own[~index.lexicon.is_stop[own]]
    return bool(np.isin(own, others).sum() >= _SAME_EVENT * len(own))
