"""All the words of a brief, for each format to set in its own way."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from mdsgui.briefs.brief import UNTITLED, Brief, BriefSection
from mdsgui.briefs.changes import Changes
from mdsgui.briefs.export.entries import Entry, change_entry, describe, entries_of
from mdsgui.briefs.export.grids import GridTable, grid_table
from mdsgui.briefs.export.plain import one_line
from mdsgui.briefs.grid.cell import NOT_FOUND_MEANS
from mdsgui.claims.changes.change import Change
from mdsgui.documents.document import Skipped
from mdsgui.documents.structure.dates import written_day
from mdsgui.language.words import count_words
from mdsgui.summary.quote import CUT_MARK, SECTION_GAP
from mdsgui.summary.result import COMPARED_BY_WORDS
from mdsgui.support.wording import counted

UNREAD = "Not read"
NOTE_LABEL = "Analyst’s note"
_NOT_CHANGES = "Text that only moved, or has other numbering, capitals or punctuation, is not listed."
_QUESTIONS_ACROSS = {False: 3, True: 4}  # an upright page, and one on its side


@dataclass(frozen=True)
class Chapter:
    heading: str  # none if it is the title
    question: str  # none if it is the heading
    caveat: str  # what the reader must know before the quotes
    entries: list[Entry]
    grid: GridTable | None = None
    is_folded: bool = False  # where the format can fold


@dataclass(frozen=True)
class Manuscript:
    title: str
    date: str
    chapters: list[Chapter]
    sources: list[str]  # the first is number 1
    unread: list[str]
    note: str

    @property
    def is_landscape(self) -> bool:
        return all(chapter.grid for chapter in self.chapters)

    def paged(self, table: GridTable | None) -> list[GridTable]:
        return list(table.in_bands(_QUESTIONS_ACROSS[self.is_landscape])) if table else []

    @classmethod
    def of(cls, brief: Brief) -> "Manuscript":
        brief.compare_sources()
        first = brief.sections[0]
        is_headed = bool(brief.title) or len(brief.sections) > 1
        return cls(
            title=one_line(brief.title or UNTITLED if is_headed else first.heading),
            date=written_day(datetime.date.today()),
            chapters=[_chapter(section, brief, is_headed) for section in brief.sections],
            sources=list(_sources(brief)),
            unread=_unread(brief.unread),
            note=_note(brief),
        )

    @classmethod
    def of_changes(cls, result: Changes) -> "Manuscript":
        editions = [result.comparison.old, result.comparison.new]
        sources = {each.source: number for number, each in enumerate(editions, 1)}
        brief = Brief.of(result)
        [section] = brief.sections
        summary = list(entries_of(section, sources, disputes=False))
        query = one_line(result.settings.section.query)
        chapters = [Chapter("Summary" if summary else "", query, one_line(result.verdict), summary)]
        if result.main:
            chapters.append(Chapter("Every change", result.tally, "", _under_headings(result.main, sources)))
        if rolls := result.date_rolls:
            heading = f"Dates rolled forward ({len(rolls):,})"
            chapters.append(Chapter(heading, "", "", _under_headings(rolls, sources), is_folded=True))
        return cls(
            title=one_line(result.title),
            date=written_day(datetime.date.today()),
            chapters=chapters,
            sources=list(map(describe, editions)),
            unread=_unread(skip for skip in brief.unread if skip.source.startswith(tuple(sources))),
            note=_NOT_CHANGES,
        )


def _under_headings(changes: Sequence[Change], sources: Mapping[str, int]) -> list[Entry]:
    entries = []
    for heading, run in groupby(changes, lambda change: SECTION_GAP.join(change.passage.headings[-2:])):
        first, *others = (change_entry(change, sources) for change in run)
        entries += [first._replace(name=one_line(heading)), *others]
    return entries


def _chapter(section: BriefSection, brief: Brief, is_headed: bool) -> Chapter:
    summary = section.summary
    query = section.section.query
    return Chapter(
        heading=one_line(section.heading) if is_headed else "",
        question=one_line(" ".join([query if query.strip() != section.heading else "", section.scope_note])),
        caveat=one_line(summary.caveat if summary else section.problem),
        entries=list(entries_of(section, brief.sources, disputes=True)),
        grid=grid_table(section.grid, brief.sources) if section.grid else None,
    )


def _sources(brief: Brief) -> Iterator[str]:
    """With the pages that are cited."""
    starts = defaultdict(list)
    for source, start in sorted(each for section in brief.sections for each in section.citations):
        starts[source].append(start)
    for source, document in brief.cited.items():
        places = map(document.place_at, starts[source]) if document and document.pages else ()
        pages = list(dict.fromkeys(each.removeprefix("p. ") for each in places))
        cited = f", {'pp.' if len(pages) > 1 else 'p.'} {', '.join(pages)}" if pages else ""
        yield one_line((describe(document) if document else source) + cited)


def _unread(skipped: Iterable[Skipped]) -> list[str]:
    """A line for each cause, so that a hundred photographs make one line."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for file in skipped:
        by_reason[file.reason].append(file.source)
    return [one_line(f"{', '.join(sources)}: {reason}") for reason, sources in by_reason.items()]


def _note(brief: Brief) -> str:
    summaries = brief.summaries
    grids = [each.grid for each in brief.sections if each.grid]
    in_scope = {document.source for summary in summaries for document in summary.documents} | set(brief.cited)
    in_scope |= {source for grid in grids for row in grid.rows if not row.problem for source in row.sources}
    in_cells = [line.text for grid in grids for line in grid.lines()]
    words = sum(summary.words for summary in summaries) + sum(map(count_words, in_cells))
    note = f"{words} words quoted from {len(brief.sources)} of {counted(len(in_scope), 'document')}."
    is_cut = any(quote.cuts for summary in summaries for quote in summary.sentences)
    if is_cut or any(CUT_MARK in each for each in in_cells):
        note += f" {CUT_MARK} marks words left out."
    if grids:
        note += f" {NOT_FOUND_MEANS}"
    if any(summary.comparison_caveat for summary in summaries):
        note += f" {COMPARED_BY_WORDS}"
    return note
