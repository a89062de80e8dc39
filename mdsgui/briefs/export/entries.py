"""What the window and every export say of a quote: its words with the cuts marked, and where it stands."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from mdsgui.briefs.brief import BriefSection
from mdsgui.briefs.export.plain import one_line, with_answer_marked
from mdsgui.briefs.export.quoted_tables import QuotedTable, can_share_table, quoted_table
from mdsgui.claims.changes.change import Change, Form
from mdsgui.claims.sequels import Turn
from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.documents.document import Document
from mdsgui.documents.structure.furniture import CORRECTION
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import TOKEN
from mdsgui.summary.quote import CUT_MARK, SECTION_GAP, Dispute, Quote, omission_mark, quote_of
from mdsgui.summary.result import Summary
from mdsgui.summary.settings import Note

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


def place_of(document: Document, start: int, end: int) -> str:
    by_ocr = "OCR" if document.is_recognised(start, end) else ""
    return ", ".join(filter(None, [one_line(document.place_at(start)), by_ocr]))


def citation(sources: Mapping[str, int], document: Document, start: int, end: int) -> str:
    return f"[{', '.join(filter(None, [str(sources[document.source]), place_of(document, start, end)]))}]"


def describe(document: Document) -> str:
    subject = "" if document.subject.casefold() in document.title.casefold() else document.subject
    period = "" if document.period in (document.written_date, document.stated_date) else document.period
    about = ", ".join(filter(None, [subject, document.title, period, document.stated_date]))
    return one_line(f"{document.source} ({about})" if about else document.source)


def whereabouts(document: Document, start: int, clauses: Sequence[str] = ()) -> str:
    """Whose it is and for when, its section, speaker and date, so that "Friday" and "we" can be placed."""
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
    """The nearest, after its segment. Without one, a report's page says more than its chapter would."""
    path = document.outline.sections.at(start) or ()
    outer = [] if document.period and document.pages else [*path[:1], *filter(is_division, path)][-1:]
    return list(dict.fromkeys([*(segment_headings(document, start) or outer), *path[-1:]]))


def _unsaid_clause(quote: Quote) -> str:
    """The number of its clause, unless its words or its headings open on every part of that."""
    clause = "" if quote.row else quote.document.clause_at(quote.start)  # "(1)" above a table is a note
    openings = [quote.wording, quote.lead_in, *_main_headings(quote.document, quote.start)]

    def is_said(part: str) -> bool:
        number = re.compile(rf"(?i)(?:(?:article|clause|section|§) ?)?\(?{re.escape(part)}(?!\.?\w)")
        return any(map(number.match, openings))

    return "" if is_said(clause) or all(map(is_said, re.findall(r"[^()]+", clause))) else clause


def _numbered(clauses: Sequence[str]) -> str:
    """A bare number may be a plain list's."""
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
    return disputed_by(other)


def disputed_by(other: Quote) -> str:
    about = other.attribution(other.document.written_date)
    return one_line(f"Disputed by {about}: “{other.text}”")


class Entry(NamedTuple):
    text: str
    citation: str = ""  # the analyst's note has none
    lead_in: str = ""  # to stand above it, if it is the first of some list items
    is_item: bool = False
    whereabouts: str = ""  # left out where the next quote goes on from it
    remarks: tuple[str, ...] = ()  # not quotes: the brief's own words about it
    is_right_to_left: bool = False
    omitted_before: str = ""  # the mark for the items of its list that are left out there
    omitted_after: str = ""
    pieces: tuple[str, str, str] = ("", "", "")  # `text` before, of and after the words that answer
    is_only_closest: bool = False
    label: str = ""  # to stand above it
    unit: str = ""  # of a sentence's figures, in brackets
    table: QuotedTable | None = None  # a row's, with its own line alone
    continues_table: bool = False  # that of the entry before
    name: str = ""  # to stand above it, where a question was put to each in turn
    change: Change | None = None  # if so, its words are those of the change

    def written(
        self, plain: Callable[[str], str], answering: Callable[[str], str], redline: Sequence[Form] = ()
    ) -> str:
        """`redline` has the format's marks for removed words and for added ones."""
        if self.change:
            words = self.change.written(lambda text: plain(one_line(text)), *redline)
            return f"{self.change.kind.capitalize()}: {words}"
        return with_answer_marked(self.pieces, plain, answering)

    def among_omissions(self, quote: str, omission: Callable[[str], str]) -> list[str]:
        """Its line, with a line for the items that are left out on either side."""
        before, after = (
            [omission(mark)] if mark else [] for mark in (self.omitted_before, self.omitted_after)
        )
        return [*before, quote, *after]


def change_entry(change: Change, sources: Mapping[str, int], whereabouts: str = "") -> Entry:
    """Both editions' pages are cited."""
    citations = [citation(sources, *side[:3]) for side in (change.old, change.new) if side]
    passage = change.passage
    return Entry(
        text=one_line(passage.wording),
        citation=" → ".join(citations),
        whereabouts=whereabouts,
        is_right_to_left=is_right_to_left(passage.text),
        unit=f"({one_line(unit)})"
        if (unit := quote_of(passage).unit) and unit not in passage.wording
        else "",
        change=change,
    )


def _stand_together(summary: Summary, quote: Quote, following: object) -> bool:
    if not isinstance(following, Quote):
        return False
    shares_lead_in = bool(quote.lead_in and following.lead_in) and not summary.list_place(following).opens
    return shares_lead_in or following.runs_on_from(quote)


def entries_of(section: BriefSection, sources: Mapping[str, int], disputes: bool) -> Iterator[Entry]:
    """One for each of its items."""
    rows: list[tuple[Quote, Entry]] = []
    for item, entry in zip(section.items, _lone_entries(section, sources, disputes), strict=True):
        row = item if isinstance(item, Quote) and item.row and not (item.cuts or entry.change) else None
        if rows and not (row and _joins(rows, row, entry)):
            yield from _as_table(rows)
            rows = []
        if row:
            rows.append((row, entry))
        else:
            yield entry
    if rows:
        yield from _as_table(rows)


def with_tables_whole(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each table, with all its lines."""
    whole: list[Entry] = []
    for entry in entries:
        if entry.continues_table and entry.table and (begun := whole[-1].table):
            table = begun._replace(lines=begun.lines + entry.table.lines)
            whole[-1] = whole[-1]._replace(table=table, whereabouts=entry.whereabouts)
        else:
            whole.append(entry)
    return whole


def _joins(rows: list[tuple[Quote, Entry]], row: Quote, entry: Entry) -> bool:
    """A row with a remark stands alone, so that it is plain which row is meant."""
    last = rows[-1][1]
    is_alike = last.is_only_closest == entry.is_only_closest and not (last.remarks or entry.remarks)
    return is_alike and can_share_table([*(quote for quote, _ in rows), row])


def _as_table(rows: list[tuple[Quote, Entry]]) -> Iterator[Entry]:
    table = quoted_table([quote for quote, _ in rows], [entry.citation for _, entry in rows])
    for place, ((_, entry), line) in enumerate(zip(rows, table.lines, strict=True)):
        yield entry._replace(
            table=table._replace(lines=(line,)),
            continues_table=place > 0,
            whereabouts=entry.whereabouts if place == len(rows) - 1 else "",
        )


def _lone_entries(section: BriefSection, sources: Mapping[str, int], disputes: bool) -> Iterator[Entry]:
    summary = section.summary
    was_closest = False
    name = ""
    clauses: list[str] = []  # of the quotes that will share a line
    for item, following in zip_longest(section.items, section.items[1:]):
        if isinstance(item, Note):
            yield Entry(one_line(item.text))
        elif summary and item and (change := summary.change_of(item)):
            entry = change_entry(
                change, sources, whereabouts(item.document, item.start, [_unsaid_clause(item)])
            )
            shown = "" if summary.group_of(item) == name else one_line(summary.group_of(item))
            yield entry._replace(name=shown, lead_in=one_line(item.lead_in), is_item=bool(item.lead_in))
            name = summary.group_of(item)
        elif summary and item:
            disputed = (
                [_dispute(summary, each, sources) for each in summary.disputes(item)] if disputes else []
            )
            place = summary.list_place(item)
            text = one_line(marked(item))
            start, end = item.answer_span(text) or (len(text), len(text))
            is_closest = summary.is_only_closest(item)
            clauses.append(_unsaid_clause(item))
            goes_on = _stand_together(summary, item, following)
            yield Entry(
                text=text,
                pieces=(text[:start], text[start:end], text[end:]),
                is_only_closest=is_closest,
                name="" if summary.group_of(item) == name else one_line(summary.group_of(item)),
                label=CLOSEST if is_closest and not was_closest else "",
                citation=citation(sources, item.document, item.start, item.end),
                lead_in=one_line(item.lead_in) if place.opens else "",
                is_item=bool(item.lead_in),
                whereabouts="" if goes_on else whereabouts(item.document, item.start, clauses),
                remarks=(*remarks(summary, item), *disputed),
                is_right_to_left=is_right_to_left(item.text),
                omitted_before=omission_mark(place.omits_before),
                omitted_after=omission_mark(place.omits_after),
                unit=f"({one_line(item.unit)})" if item.unit and not item.row else "",
            )
            was_closest = is_closest
            name = summary.group_of(item)
            clauses = clauses if goes_on else []
