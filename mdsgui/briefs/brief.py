"""A brief: several summaries under one title, with one list of sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdsgui.briefs.changes import Changes
from mdsgui.briefs.grid.result import Grid
from mdsgui.claims.changes.change import Passage
from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.summary.exclusions import Exclusions
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary, unmade_dict
from mdsgui.summary.run.narrowing import described
from mdsgui.summary.settings import Note, Section, SentenceKey
from mdsgui.support.progress import SILENT, Progress

UNTITLED = "Brief"


Item = Quote | Note


@dataclass(frozen=True, eq=False)
class BriefSection:
    """One without a summary says why, and the others are none the worse."""

    section: Section
    collection: Collection
    summary: Summary | None
    problem: str = ""
    unmade_exclusions: Exclusions | None = None  # a summary has its own
    grid: Grid | None = None  # in place of a summary

    @property
    def exclusions(self) -> Exclusions:
        return self.summary.exclusions if self.summary else self.unmade_exclusions or Exclusions.none()

    @cached_property
    def heading(self) -> str:
        return self.section.changed(heading=self.exclusions.heading(self.section)).title

    @cached_property
    def scope_note(self) -> str:
        """Without it, a reader would take the section for the whole folder's."""
        scope = self.summary.settings.scope if self.summary else self.grid and self.grid.scope
        return described(scope, self.exclusions) if scope else ""

    @classmethod
    def of_grid(cls, grid: Grid, section: Section | None = None) -> "BriefSection":
        exclusions = grid.analysis.exclusions(grid.scope)
        return cls(section or Section(is_grid=True), grid.analysis.collection, None, "", exclusions, grid)

    @cached_property
    def citations(self) -> list[tuple[str, int]]:
        """The source and the offset of each quote."""
        if self.grid:
            return [(each.source, each.start) for each in self.grid.lines()]
        return [(each.document.source, each.start) for each in self.passages]

    @cached_property
    def passages(self) -> list[Quote | Passage]:
        """What it cites. A change cites both its sides."""
        cited: list[Quote | Passage] = []
        for quote in self.quotes:
            change = self.summary.change_of(quote) if self.summary else None
            cited += filter(None, [change.old, change.new]) if change else [quote]
        return cited

    @property
    def quotes(self) -> list[Quote]:
        return self.summary.sentences if self.summary else []

    @cached_property
    def items(self) -> list[Item]:
        """A note whose quote has left the summary stands at the end."""
        notes = ((self._place_after(note.after), note) for note in self.section.insertions)
        placed: list[tuple[int, Item]] = [*enumerate(self.quotes), *notes]
        return [item for _, item in sorted(placed, key=lambda pair: pair[0])]

    def _place_after(self, key: SentenceKey | None) -> int:
        if not key:
            return -1
        place = self.summary.place_of(key) if self.summary else None
        return len(self.quotes) if place is None else place

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        summary = self.summary
        fields = summary.to_dict(candidates) if summary else unmade_dict(self.section.query, self.problem)
        if self.grid:
            fields |= {"notices": [], "grid": self.grid.to_dict()}
        notes = []
        quotes_before = 0
        for item in self.items:
            if isinstance(item, Quote):
                quotes_before += 1
            else:
                notes.append({"text": item.text, "after": quotes_before})
        return {"heading": self.heading, **fields, "notes": notes}


@dataclass(frozen=True, eq=False)
class Brief:
    title: str
    sections: Sequence[BriefSection]

    @classmethod
    def of(cls, result: Summary | Grid | Changes) -> "Brief":
        if isinstance(result, Changes):
            analysis, settings = result.analysis, result.settings
            exclusions = analysis.exclusions(settings.scope)
            return cls(
                "",
                [
                    BriefSection(
                        settings.section, analysis.collection, result.summary, result.verdict, exclusions
                    )
                ],
            )
        if isinstance(result, Grid):
            return cls("", [BriefSection.of_grid(result)])
        return cls("", [BriefSection(result.settings.section, result.collection, result)])

    @property
    def summaries(self) -> list[Summary]:
        return [section.summary for section in self.sections if section.summary]

    @property
    def lone_summary(self) -> Summary | None:
        """If there is nothing to the brief but that."""
        first, *others = self.sections
        return (
            None
            if others or self.title or first.section.heading or first.section.insertions
            else first.summary
        )

    @cached_property
    def cited(self) -> dict[str, Document | None]:
        """In order of first citation. A checked cell may quote a document that has gone."""
        quoted = {
            each.document.source: each.document for section in self.sections for each in section.passages
        }
        if grid := next((each.grid for each in self.sections if each.grid), None):
            quoted |= {each.source: each for each in grid.analysis.collection.documents}
        return {source: quoted.get(source) for section in self.sections for source, _ in section.citations}

    @cached_property
    def sources(self) -> dict[str, int]:
        return {source: number for number, source in enumerate(self.cited, 1)}

    @property
    def unread(self) -> list[Skipped]:
        """Apart from what every section excludes."""
        skipped = self.sections[0].collection.skipped
        missed = {file for section in self.sections for file in section.exclusions.unread(skipped)}
        return [file for file in skipped if file in missed]

    def compare_sources(self, progress: Progress = SILENT) -> None:
        for summary in self.summaries:
            summary.compare_sources(progress)

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        return {
            "title": self.title or UNTITLED,
            "sections": [section.to_dict(candidates) for section in self.sections],
            "sources": [
                {
                    "number": number,
                    "source": source,
                    "title": (each and each.title) or None,
                    "date": (each and each.stated_date) or None,
                }
                for number, (source, each) in enumerate(self.cited.items(), 1)
            ],
        }
