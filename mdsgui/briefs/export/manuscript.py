"""All the words of a brief, for each format to set in its own way."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.changes import Changes
from mdsgui.briefs.export.grids import GridTable, grid_table
from mdsgui.briefs.grid.cell import NOT_FOUND_MEANS
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.entry import Entry
from mdsgui.briefs.shown.plain import one_line
from mdsgui.briefs.shown.record import Cited, Source, Unread
from mdsgui.briefs.shown.writing import change_line
from mdsgui.claims.changes.change import Change
from mdsgui.documents.structure.dates import written_day
from mdsgui.summary.quote import CUT_MARK, SECTION_GAP

NO_ANSWER = "No answer was found in the documents."
UNREAD = "Not read"
NOTE_LABEL = "Analyst’s note"
_NOT_CHANGES = "Text that only moved, or has other numbering, capitals or punctuation, is not listed."
_QUESTIONS_ACROSS = {False: 3, True: 4}  # by whether the page is landscape


@dataclass(frozen=True)
class Chapter:
    heading: str  # empty if it serves as the title
    question: str  # empty if it serves as the heading
    caveat: str  # what the reader must know before the quotes
    entries: list[Entry]
    grid: GridTable | None = None
    is_folded: bool = False  # it starts collapsed, in formats that can do that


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
    def of(cls, brief: Brief, for_analyst: bool = False) -> "Manuscript":
        """With `for_analyst`, it keeps the closest passages and the advice on a missing answer."""
        brief.compare_sources()
        first = brief.sections[0]
        is_headed = bool(brief.title) or len(brief.sections) > 1 or first.section.is_timeline
        is_named = first.section.heading.strip() or first.section.query.strip()
        return cls(
            title=one_line(first.shown.heading if is_named and not is_headed else brief.full_title),
            date=written_day(datetime.date.today()),
            chapters=[_chapter(section, brief, is_headed, for_analyst) for section in brief.sections],
            sources=list(_sources(brief, brief.citations(with_closest=for_analyst))),
            unread=_unread(brief.unread),
            note=_note(brief),
        )

    @classmethod
    def of_changes(cls, result: Changes) -> "Manuscript":
        editions = [result.comparison.old, result.comparison.new]
        sources = {each.source: number for number, each in enumerate(editions, 1)}
        brief = Brief.of(result)
        [section] = brief.sections
        summary = [line.for_reader(sources) for line in section.sent]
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
            sources=[Source.of(each).description for each in editions],
            unread=_unread(skip for skip in brief.unread if skip.source.startswith(tuple(sources))),
            note=_NOT_CHANGES,
        )


def _under_headings(changes: Sequence[Change], sources: Mapping[str, int]) -> list[Entry]:
    entries = []
    for heading, run in groupby(changes, lambda change: SECTION_GAP.join(change.passage.headings[-2:])):
        first, *others = (change_line(change).for_reader(sources) for change in run)
        entries += [first.changed(name=one_line(heading)), *others]
    return entries


def _chapter(section: BriefSection, brief: Brief, is_headed: bool, for_analyst: bool) -> Chapter:
    shown = section.shown
    query = section.section.query
    lines = shown.lines if for_analyst else section.sent
    is_unexplained = shown.is_unanswered or bool(query.strip() and not shown.preface)
    is_empty = is_unexplained and not any(line.quote for line in lines)
    return Chapter(
        heading=one_line(shown.heading) if is_headed else "",
        question=one_line(" ".join([query if query.strip() != shown.heading else "", shown.scope_note])),
        caveat=one_line(shown.caveat if for_analyst else f"{NO_ANSWER * is_empty} {shown.preface}"),
        entries=[(line.for_analyst if for_analyst else line.for_reader)(brief.sources) for line in lines],
        grid=grid_table(section.grid, brief.sources) if section.grid else None,
    )


def _sources(brief: Brief, citations: Iterable[Cited]) -> Iterator[str]:
    """A line for each cited source, with the pages that are cited."""
    pages_of = defaultdict(list)
    for each in sorted(citations, key=lambda each: each.start):
        pages_of[each.source.name].append(each.page)
    for name, source in brief.cited.items():
        if name in pages_of:
            pages = list(dict.fromkeys(filter(None, pages_of[name])))
            cited = f", {'pp.' if len(pages) > 1 else 'p.'} {', '.join(pages)}" if pages else ""
            yield one_line(source.description + cited)


def _unread(skipped: Iterable[Unread]) -> list[str]:
    """A line for each cause, so that a hundred photographs make one line."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for file in skipped:
        by_reason[file.reason].append(file.source)
    return [one_line(f"{', '.join(sources)}: {reason}") for reason, sources in by_reason.items()]


def _note(brief: Brief) -> str:
    """The closing note, which explains the marks that the brief uses."""
    grids = [each.grid for each in brief.sections if each.grid]
    texts = [line.entry.text for each in brief.sections for line in each.sent if line.quote]
    texts += [line.text for grid in grids for line in grid.lines()]
    notes = {
        "Each cited passage is in its source’s own words.": bool(texts),
        f"{CUT_MARK} marks words left out.": any(CUT_MARK in each for each in texts),
        NOT_FOUND_MEANS: bool(grids),
    }
    return " ".join(note for note, applies in notes.items() if applies)
