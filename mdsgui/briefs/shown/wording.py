"""What the window and every export say of a quote: its words with the cuts marked, and where it stands."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence

from mdsgui.briefs.shown.plain import one_line
from mdsgui.claims.sequels import Turn
from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.documents.document import Document
from mdsgui.documents.structure.furniture import CORRECTION
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import TOKEN
from mdsgui.summary.quote import CUT_MARK, SECTION_GAP, Quote
from mdsgui.summary.result import Summary

CLOSEST = "Closest passages, which may not answer the question:"
_TURNS = {
    Turn.AMENDMENT: "Amended by",
    Turn.AMENDED: "It amends",
    Turn.LATER: "A later figure is in",
    Turn.EARLIER: "An earlier figure is in",
}
_LONGEST_HEADING = 90  # characters
_NOTE = re.compile(r"(?:Editor|EDITOR).{4,600}")


def is_right_to_left(text: str) -> bool:
    """Most of the letters decide, since right-to-left text may open on a Latin name."""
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


def place_of(document: Document, start: int, end: int) -> str:
    by_ocr = "OCR" if document.is_recognised(start, end) else ""
    return ", ".join(filter(None, [one_line(document.place_at(start)), by_ocr]))


def about(document: Document) -> str:
    subject = "" if document.subject.casefold() in document.title.casefold() else document.subject
    period = "" if document.period in (document.written_date, document.stated_date) else document.period
    return ", ".join(filter(None, [subject, document.title, period, document.stated_date]))


def whereabouts(document: Document, start: int, clauses: Sequence[str] = ()) -> str:
    """A quote's subject, period, section, speaker and date, so that "Friday" and "we" can be placed."""
    is_known = document.subject and document.period  # a title such as "FORM 10-K" then adds nothing
    title = "" if is_known else _clipped(document.title)
    parts = [
        "" if document.subject.casefold() in title.casefold() else document.subject,
        title,
        "" if document.period in title else document.period,
        SECTION_GAP.join(map(_clipped, _main_headings(document, start))),
        _numbered(clauses),
        document.outline.speakers.at(start),
        "" if document.period else document.written_date,
        "" if document.language == ENGLISH else f"in {language(document.language).name}",
    ]
    return one_line(" · ".join(filter(None, parts)))


def _main_headings(document: Document, start: int) -> list[str]:
    """The nearest heading, after its segment or chapter. A report's page number replaces the chapter."""
    path = document.headings_at(start)
    outer = [] if document.period and document.pages else [*path[:1], *filter(is_division, path)][-1:]
    return list(dict.fromkeys([*(segment_headings(document, start) or outer), *path[-1:]]))


def unsaid_clause(quote: Quote) -> str:
    """The quote's clause number, unless its words or headings already open on every part of that."""
    clause = "" if quote.row else quote.document.clause_at(quote.start)  # "(1)" above a table is a note
    openings = [quote.wording, quote.lead_in, *_main_headings(quote.document, quote.start)]

    def is_said(part: str) -> bool:
        number = re.compile(rf"(?i)(?:(?:article|clause|section|§) ?)?\(?{re.escape(part)}(?!\.?\w)")
        return any(map(number.match, openings))

    return "" if is_said(clause) or all(map(is_said, re.findall(r"[^()]+", clause))) else clause


def _numbered(clauses: Sequence[str]) -> str:
    """The clause numbers in words. Bare numbers get "No.", since they may be a plain list's."""
    numbers = list(dict.fromkeys(filter(None, clauses)))
    plural = "s" * (len(numbers) > 1)
    name = f"No{plural}." if all(map(str.isdecimal, numbers)) else f"Clause{plural}"
    return f"{name} {', '.join(numbers)}" if numbers else ""


def _clipped(heading: str) -> str:
    return textwrap.shorten(heading, _LONGEST_HEADING, placeholder="…")


def remarks(summary: Summary, quote: Quote) -> list[str]:
    """What the reader must know of a quote, besides its disputes."""
    other = summary.other_version(quote)
    found = [f"Another version, {other.source}, has instead: “{other.original}”"] if other else []
    quoted = {each.sentence for each in summary.sentences}
    for turn, each in summary.sequels(quote):
        words = "." if each.sentence in quoted else f": “{each.text}”"
        found.append(f"{_TURNS[turn]} {each.attribution(each.document.written_date)}{words}")
    notes = (note for note in _NOTE.finditer(quote.document.text) if CORRECTION.match(note[0]))
    found += [
        f"Its source adds: “{note[0]}”" for note in notes if not note.start() <= quote.start < note.end()
    ]
    return list(map(one_line, found))


def disputed_by(other: Quote) -> str:
    about = other.attribution(other.document.written_date)
    return one_line(f"Disputed by {about}: “{other.text}”")
