"""A brief: several sections under one title, with one list of sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdsgui.briefs.changes import Changes
from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.record import Cited, Source, Unread
from mdsgui.briefs.title import title_for
from mdsgui.summary.result import Summary
from mdsgui.support.progress import SILENT, Progress


@dataclass(frozen=True, eq=False)
class Brief:
    title: str  # empty unless the analyst gave one
    sections: Sequence[BriefSection]

    @classmethod
    def of(cls, result: Summary | Grid | Changes) -> "Brief":
        if isinstance(result, Changes):
            analysis, settings = result.analysis, result.settings
            exclusions = analysis.exclusions(settings.scope)
            section = BriefSection(
                settings.section, analysis.collection, result.summary, result.verdict, exclusions
            )
            return cls("", [section])
        if isinstance(result, Grid):
            return cls("", [BriefSection.of_grid(result)])
        return cls("", [BriefSection(result.settings.section, result.collection, result)])

    @property
    def summaries(self) -> list[Summary]:
        return [section.summary for section in self.sections if section.summary]

    @property
    def unstored(self) -> list[Summary]:
        """The summaries that decide what is shown. The others only explain what was stored."""
        return [each.summary for each in self.sections if each.summary and not each.is_as_stored]

    @property
    def in_short(self) -> "Summary | Brief":
        """The bare summary, if the brief has one section and no title, heading, note or stored quote."""
        first, *others = self.sections
        has_more = others or self.title or first.section.heading or first.section.insertions or first.stored
        return self if has_more else first.summary or self

    def citations(self, with_closest: bool = False) -> list[Cited]:
        """The citations of what a reader is sent, followed with `with_closest` by those of every line."""
        sent = [each for section in self.sections for each in section.citations]
        lines = (line for section in self.sections for line in section.shown.lines)
        return sent + [each for line in lines for each in line.cited] if with_closest else sent

    @cached_property
    def cited(self) -> dict[str, Source]:
        """The sources in order of first citation. A source that only a closest passage cites comes last."""
        return {each.source.name: each.source for each in self.citations(with_closest=True)}

    @cached_property
    def sources(self) -> dict[str, int]:
        return {source: number for number, source in enumerate(self.cited, 1)}

    @property
    def full_title(self) -> str:
        sent = {each.source.name: each.source for each in self.citations()}
        return self.title or title_for(list(sent.values()), [each.asked_about for each in self.sections])

    @property
    def unread(self) -> list[Unread]:
        """The files that could not be read, except those that every section excludes."""
        return list(dict.fromkeys(file for section in self.sections for file in section.shown.unread))

    def compare_sources(self, progress: Progress = SILENT) -> None:
        for summary in self.unstored:
            summary.compare_sources(progress)

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        self.compare_sources()
        return {
            "title": self.full_title,
            "sections": [section.to_dict(candidates) for section in self.sections],
            "sources": [
                {
                    "number": number,
                    "source": each.name,
                    "title": each.title or None,
                    "date": each.date or None,
                }
                for number, each in enumerate(self.cited.values(), 1)
            ],
        }
