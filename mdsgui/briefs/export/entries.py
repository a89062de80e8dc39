"""What the window and every export say of a quote: its words with the cuts marked, and where it stands."""

import datetime
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from mdsgui.briefs.brief import BriefSection, QuotedRow
from mdsgui.documents.document import Document
from mdsgui.documents.structure.dates import MONTH_NAMES
from mdsgui.documents.structure.furniture import CORRECTION
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import TOKEN
from mdsgui.summary.quote import CUT_MARK, SECTION_GAP, Dispute, Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.settings import Note

CLOSEST = "Closest passages, which may not answer the question:"
_LONGEST_HEADING = 90  # characters
_NOTE = re.compile(r"(?:Editor|EDITOR).{4,600}")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def is_right_to_left(text: str) -> bool:
    """By most of its letters, since it may open on a Latin name."""
    directions = Counter(map(unicodedata.bidirectional, "" if text.isascii() else text))
    return directions["R"] + directions["AL"] > directions["L"]


def marked(quote: Quote) -> str:
    """The quote's text with a mark wherever words were cut. Trims add no word, so tokens line up."""
    removed = [
        any(cut.start <= token.start() < cut.end for cut in quote.cuts)
        for token in TOKEN.finditer(quote.original)
    ]
    gaps = {removed[:place].count(False) for place, gone in enumerate(removed) if gone}
    text = quote.wording
    tokens = list(TOKEN.finditer(text))
    for gap in sorted(gaps, reverse=True):
        if gap < len(tokens):
            at = text.rfind(" ", 0, tokens[gap].start()) + 1
            text = f"{text[:at]}{CUT_MARK} {text[at:]}"
        elif not text.endswith("…"):
            last_word = text.rsplit(" ", 1)[-1]
            ends_on_stop = last_word[-1] in ".!?" and "." not in last_word[:-1]  # not the stop of "U.S."
            at = len(text) - 1 if ends_on_stop else len(text)
            text = f"{text[:at]} {CUT_MARK}{text[at:]}"
    return text


def citation(sources: Mapping[str, int], document: Document, start: int, end: int) -> str:
    place = one_line(document.place_at(start))
    parts = [str(sources[document.source]), place, "OCR" if document.is_recognised(start, end) else ""]
    return f"[{', '.join(filter(None, parts))}]"


def describe(document: Document) -> str:
    about = ", ".join(filter(None, [document.title, document.stated_date]))
    return one_line(f"{document.source} ({about})" if about else document.source)


def whereabouts(document: Document, start: int) -> str:
    """Its title, section, speaker and date, so that "Friday", "here" and "we" can be placed."""
    path = document.outline.sections.at(start) or ()
    outer = [*path[:1], *filter(is_division, path)][-1:]
    section = SECTION_GAP.join(map(_clipped, dict.fromkeys([*outer, *path[-1:]])))
    parts = [
        _clipped(document.title),
        section,
        document.outline.speakers.at(start),
        written_date(document),
        "" if document.language == ENGLISH else f"in {language(document.language).name}",
    ]
    return one_line(" · ".join(filter(None, parts)))


def _clipped(heading: str) -> str:
    return textwrap.shorten(heading, _LONGEST_HEADING, placeholder="…")


def written_day(day: datetime.date, parts: int = 3) -> str:
    """In English whatever the locale. With fewer `parts`, only its month or its year."""
    return " ".join([str(day.day), MONTH_NAMES[day.month - 1], str(day.year)][-parts:])


def written_date(document: Document) -> str:
    return written_day(document.date, document.stated_date.count("-") + 1) if document.date else ""


def remarks(summary: Summary, quote: Quote) -> list[str]:
    """What the reader must know of a quote, besides its disputes."""
    other = summary.other_version(quote)
    found = [f"Another version, {other.source}, has instead: “{other.original}”"] if other else []
    if resembled := summary.resembled(quote):
        found.append(f"It resembles what was said before: “{resembled}”")
    notes = (note for note in _NOTE.finditer(quote.document.text) if CORRECTION.match(note[0]))
    found += [
        f"Its source adds: “{note[0]}”" for note in notes if not note.start() <= quote.start < note.end()
    ]
    return list(map(one_line, found))


def _dispute(summary: Summary, dispute: Dispute, sources: Mapping[str, int]) -> str:
    other = dispute.other
    if any(each.sentence == other.sentence for each in summary.sentences):
        return f"Disputed by the quote from {citation(sources, other.document, other.start, other.end)}."
    about = other.attribution(written_date(other.document))
    return one_line(f"Disputed by {about}: “{other.text}”")


class Entry(NamedTuple):
    text: str
    citation: str = ""  # the analyst's note has none
    lead_in: str = ""  # to stand above it, if it is the first of some list items
    is_item: bool = False
    whereabouts: str = ""  # left out where the next quote goes on from it
    remarks: tuple[str, ...] = ()  # not quotes: the brief's own words about it
    is_right_to_left: bool = False
    omits_before: bool = False  # items of its list are left out there
    omits_after: bool = False
    pieces: tuple[str, str, str] = ("", "", "")  # `text` before, of and after the words that answer
    is_only_closest: bool = False
    label: str = ""  # to stand above it

    def written(self, plain: Callable[[str], str], answering: Callable[[str], str]) -> str:
        """Its text in some format, with the words that answer marked."""
        before, words, after = self.pieces
        return plain(before) + answering(plain(words)) + plain(after) if words else plain(self.text)

    def among_omissions(self, quote: str, omission: str) -> list[str]:
        """Its line, with a line for the items that are left out on either side."""
        return [omission] * self.omits_before + [quote] + [omission] * self.omits_after


def _stand_together(summary: Summary, quote: Quote, following: object) -> bool:
    if not isinstance(following, Quote):
        return False
    shares_lead_in = bool(quote.lead_in and following.lead_in) and not summary.list_place(following).opens
    return shares_lead_in or following.runs_on_from(quote)


def entries_of(section: BriefSection, sources: Mapping[str, int], disputes: bool) -> Iterator[Entry]:
    """One for each of its items."""
    summary = section.summary
    was_closest = False
    for item, following in zip_longest(section.items, section.items[1:]):
        if isinstance(item, Note):
            yield Entry(one_line(item.text))
        elif isinstance(item, QuotedRow):
            start, end, _ = item.span
            where = " · ".join(filter(None, ["Table row", whereabouts(item.document, start)]))
            yield Entry(one_line(item.text), citation(sources, item.document, start, end), whereabouts=where)
        elif summary and item:
            disputed = (
                [_dispute(summary, each, sources) for each in summary.disputes(item)] if disputes else []
            )
            place = summary.list_place(item)
            text = one_line(marked(item))
            start, end = item.answer_span(text) or (len(text), len(text))
            is_closest = summary.is_only_closest(item)
            yield Entry(
                text=text,
                pieces=(text[:start], text[start:end], text[end:]),
                is_only_closest=is_closest,
                label=CLOSEST if is_closest and not was_closest else "",
                citation=citation(sources, item.document, item.start, item.end),
                lead_in=one_line(item.lead_in) if place.opens else "",
                is_item=bool(item.lead_in),
                whereabouts=""
                if _stand_together(summary, item, following)
                else whereabouts(item.document, item.start),
                remarks=(*remarks(summary, item), *disputed),
                is_right_to_left=is_right_to_left(item.text),
                omits_before=place.omits_before,
                omits_after=place.omits_after,
            )
            was_closest = is_closest
