"""All the words of a brief, for each format to set in its own way."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from mdsgui.briefs.brief import UNTITLED, Brief, BriefSection
from mdsgui.briefs.export.entries import Entry, describe, entries_of
from mdsgui.briefs.export.plain import one_line
from mdsgui.documents.document import Document, Skipped
from mdsgui.documents.structure.dates import written_day
from mdsgui.summary.quote import CUT_MARK
from mdsgui.summary.result import COMPARED_BY_WORDS
from mdsgui.support.wording import counted

UNREAD = "Not read"
NOTE_LABEL = "Analyst’s note"


@dataclass(frozen=True)
class Chapter:
    heading: str  # none if it is the title
    question: str  # none if it is the heading
    caveat: str  # what the reader must know before the quotes
    entries: list[Entry]


@dataclass(frozen=True)
class Manuscript:
    title: str
    date: str
    chapters: list[Chapter]
    sources: list[str]  # the first is number 1
    unread: list[str]
    note: str

    @classmethod
    def of(cls, brief: Brief) -> "Manuscript":
        brief.compare_sources()
        first = brief.sections[0]
        is_headed = bool(brief.title) or len(brief.sections) > 1
        return cls(
            title=one_line(brief.title or UNTITLED if is_headed else first.heading),
            date=written_day(datetime.date.today()),
            chapters=[_chapter(section, brief, is_headed) for section in brief.sections],
            sources=[_source(document, brief) for document in brief.cited.values()],
            unread=_unread(brief.unread),
            note=_note(brief),
        )


def _chapter(section: BriefSection, brief: Brief, is_headed: bool) -> Chapter:
    summary = section.summary
    query = section.section.query
    return Chapter(
        heading=one_line(section.heading) if is_headed else "",
        question=one_line(" ".join([query if query.strip() != section.heading else "", section.scope_note])),
        caveat=one_line(summary.caveat if summary else section.problem),
        entries=list(entries_of(section, brief.sources, disputes=True)),
    )


def _source(document: Document, brief: Brief) -> str:
    """With the pages that are cited."""
    starts = sorted(
        item.start
        for section in brief.sections
        for item in section.quotes
        if item.document.source == document.source and document.pages
    )
    pages = list(dict.fromkeys(document.place_at(start).removeprefix("p. ") for start in starts))
    cited = f", {'pp.' if len(pages) > 1 else 'p.'} {', '.join(pages)}" if pages else ""
    return one_line(describe(document) + cited)


def _unread(skipped: Iterable[Skipped]) -> list[str]:
    """A line for each cause, so that a hundred photographs make one line."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for file in skipped:
        by_reason[file.reason].append(file.source)
    return [one_line(f"{', '.join(sources)}: {reason}") for reason, sources in by_reason.items()]


def _note(brief: Brief) -> str:
    summaries = brief.summaries
    in_scope = {document.source for summary in summaries for document in summary.documents} | set(brief.cited)
    words = sum(summary.words for summary in summaries)
    note = f"{words} words quoted from {len(brief.sources)} of {counted(len(in_scope), 'document')}."
    if any(quote.cuts for summary in summaries for quote in summary.sentences):
        note += f" {CUT_MARK} marks words left out."
    if any(summary.comparison_caveat for summary in summaries):
        note += f" {COMPARED_BY_WORDS}"
    return note
