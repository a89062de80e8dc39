"""What every form of brief says: quoted sentences with marked cuts, and numbered sources."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from mdsgui.documents.document import Document, Skipped
from mdsgui.documents.structure.furniture import CORRECTION
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.words import TOKEN
from mdsgui.summary.quote import SECTION_GAP, Dispute, Quote
from mdsgui.summary.result import COMPARED_BY_WORDS, Summary
from mdsgui.support.wording import counted

CUT_MARK = "[…]"
UNREAD = "Not read"
_LONGEST_HEADING = 60  # characters
_MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_NOTE = re.compile(r"(?:Editor|EDITOR).{4,600}")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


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


def citation(summary: Summary, quote: Quote) -> str:
    parts = [str(summary.sources[quote.source]), one_line(quote.place), "OCR" if quote.is_recognised else ""]
    return f"[{', '.join(filter(None, parts))}]"


def describe(document: Document) -> str:
    about = ", ".join(filter(None, [document.title, document.stated_date]))
    return one_line(f"{document.source} ({about})" if about else document.source)


def whereabouts(quote: Quote) -> str:
    """Its title, section, speaker and date, so that "Friday", "here" and "we" can be placed."""
    path = quote.document.outline.sections.at(quote.start) or ()
    outer = [*path[:1], *filter(is_division, path)][-1:]
    section = SECTION_GAP.join(map(_clipped, dict.fromkeys([*outer, *path[-1:]])))
    return one_line(
        " · ".join(
            filter(
                None, [_clipped(quote.document.title), section, quote.speaker, written_date(quote.document)]
            )
        )
    )


def _clipped(heading: str) -> str:
    return textwrap.shorten(heading, _LONGEST_HEADING, placeholder="…")


def written_date(document: Document) -> str:
    if not document.date:
        return ""
    parts = [str(document.date.year), _MONTHS[document.date.month - 1], str(document.date.day)]
    return " ".join(reversed(parts[: document.stated_date.count("-") + 1]))


def remarks(summary: Summary, quote: Quote) -> list[str]:
    """What the reader must know of a quote, besides its disputes."""
    other = summary.other_version(quote)
    found = [f"Another version, {other.source}, has instead: “{other.original}”"] if other else []
    notes = (note for note in _NOTE.finditer(quote.document.text) if CORRECTION.match(note[0]))
    found += [
        f"Its source adds: “{note[0]}”" for note in notes if not note.start() <= quote.start < note.end()
    ]
    return list(map(one_line, found))


def _dispute(summary: Summary, dispute: Dispute) -> str:
    other = dispute.other
    if any(each.sentence == other.sentence for each in summary.sentences):
        return f"Disputed by the quote from {citation(summary, other)}."
    about = ", ".join(
        filter(
            None,
            [
                other.source,
                other.place,
                "OCR" if other.is_recognised else "",
                other.speaker,
                written_date(other.document),
            ],
        )
    )
    return one_line(f"Disputed by {about}: “{other.text}”")


class Entry(NamedTuple):
    text: str
    citation: str
    lead_in: str  # to stand above it, if it is the first of some list items
    is_item: bool
    whereabouts: str  # left out where the next quote goes on from it
    remarks: list[str]  # not quotes: the brief's own words about it


def _stand_together(quote: Quote, following: Quote) -> bool:
    return following.runs_on_from(quote) or (
        bool(quote.lead_in) and (quote.source, quote.lead_in) == (following.source, following.lead_in)
    )


def entries_of(summary: Summary) -> list[Entry]:
    quotes = summary.sentences
    return [
        Entry(
            text=one_line(marked(quote)),
            citation=citation(summary, quote),
            lead_in=one_line(quote.lead_in) if summary.opens_list(quote) else "",
            is_item=bool(quote.lead_in),
            whereabouts="" if following and _stand_together(quote, following) else whereabouts(quote),
            remarks=remarks(summary, quote),
        )
        for quote, following in zip_longest(quotes, quotes[1:])
    ]


@dataclass(frozen=True)
class Brief:
    title: str
    caveat: str  # what the reader must know before the quotes
    entries: list[Entry]
    sources: list[str]  # the first is number 1
    unread: list[str]
    ending: str  # why the answer is short; the note holds it too
    note: str

    @classmethod
    def of(cls, summary: Summary) -> "Brief":
        summary.compare_sources()
        documents = {quote.source: quote.document for quote in summary.sentences}
        return cls(
            title=one_line(summary.settings.section.query) or "Summary",
            caveat=one_line(summary.caveat),
            entries=[
                entry._replace(
                    remarks=[*entry.remarks, *(_dispute(summary, each) for each in summary.disputes(quote))]
                )
                for entry, quote in zip(entries_of(summary), summary.sentences, strict=True)
            ],
            sources=[describe(documents[source]) for source in summary.sources],
            unread=_unread(summary.collection.skipped),
            ending=summary.ending,
            note=_note(summary),
        )


def _unread(skipped: Iterable[Skipped]) -> list[str]:
    """A line for each cause, so that a hundred photographs make one line."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for file in skipped:
        by_reason[file.reason].append(file.source)
    return [one_line(f"{', '.join(sources)}: {reason}") for reason, sources in by_reason.items()]


def _note(summary: Summary) -> str:
    read = counted(len(summary.documents), "document")
    note = f"{summary.words} words quoted from {len(summary.sources)} of {read}."
    if summary.ending:
        note = f"{summary.ending} {note}"
    if any(quote.cuts for quote in summary.sentences):
        note += f" {CUT_MARK} marks words left out."
    if summary.comparison_caveat:
        note += f" {COMPARED_BY_WORDS}"
    return note
