"""One section of a brief: what the search made of it, or what was stored, or both."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.shown.checking import seal_of
from mdsgui.briefs.shown.named_sources import sources_in_summary
from mdsgui.briefs.shown.record import Cited, Line, Shown, Source, Unread
from mdsgui.briefs.shown.writing import lines_of
from mdsgui.briefs.title import AskedAbout
from mdsgui.documents.document import Collection
from mdsgui.language.words import count_words
from mdsgui.summary.as_json import sentence_dict, summary_dict, unmade_dict
from mdsgui.summary.exclusions import Exclusions
from mdsgui.summary.result import Summary
from mdsgui.summary.run.narrowing import described
from mdsgui.summary.settings import Scope, Section, SentenceKey
from mdsgui.support.stages import Stages


@dataclass(frozen=True, eq=False)
class BriefSection:
    """A section that has no summary says why in `problem`, and does not affect the others."""

    section: Section
    collection: Collection
    summary: Summary | None
    problem: str = ""
    unmade_exclusions: Exclusions | None = None  # used only if there is no summary
    grid: Grid | None = None  # in place of a summary
    stored: Shown | None = None
    _stages: Stages = field(default_factory=Stages, init=False)

    @classmethod
    def of_grid(cls, grid: Grid, section: Section | None = None) -> "BriefSection":
        exclusions = grid.analysis.exclusions(grid.scope)
        return cls(section or Section(is_grid=True), grid.analysis.collection, None, "", exclusions, grid)

    @classmethod
    def unmade(
        cls, scope: Scope, section: Section, stored: Shown | None, problem: str = ""
    ) -> "BriefSection":
        """A section before the documents are read. It shows what was stored, if anything."""
        return cls(section, Collection(()), None, problem, Exclusions.by_name(scope), stored=stored)

    @property
    def exclusions(self) -> Exclusions:
        return (
            self.summary.exclusions if self.summary else self.unmade_exclusions or Exclusions.by_name(Scope())
        )

    @property
    def is_as_stored(self) -> bool:
        return bool(self.stored and not self.stored.is_edited)

    @property
    def shown(self) -> Shown:
        is_compared = bool(self.summary and self.summary.is_compared) and not self.is_as_stored
        return self._stages.get("shown", (is_compared,), self._show)

    @property
    def keys(self) -> list[SentenceKey]:
        if self.summary and not self.stored:
            return [quote.key for quote in self.summary.sentences]
        return [quote.sentence for quote in self.shown.quotes]

    @property
    def sent(self) -> list[Line]:
        """The lines that a reader is sent: all but the closest passages that probably do not answer."""
        return [
            line
            for line in self.shown.lines
            if not line.quote or line.quote.is_likely or not line.quote.is_closest
        ]

    @cached_property
    def citations(self) -> list[Cited]:
        """The citations of what a reader is sent. A checked cell may quote a document that has gone."""
        if not self.grid:
            return [each for line in self.sent for each in line.cited]
        finder = self.grid.analysis.finder
        return [
            Cited.at(finder.document(each.source), each.start, each.start + 1)
            if each.source in finder and not each.is_outdated
            else Cited(source=Source(name=each.source), start=each.start)
            for each in self.grid.lines()
        ]

    @cached_property
    def asked_about(self) -> AskedAbout:
        if self.grid:
            finder = self.grid.analysis.finder
            asked = (source for row in self.grid.rows if not row.problem for source in row.sources)
            return AskedAbout([subject for each in asked if (subject := finder.document(each).subject)])
        if self.summary and not self.is_as_stored:
            understood, unanswered = self.summary.understood, self.summary.unanswered
        else:
            fields = json.loads(self.stored.as_json) if self.stored else {}
            understood, unanswered = fields.get("understood", ()), fields.get("unanswered", [])
        return AskedAbout.by_question(self.section.query, understood, unanswered, bool(self.citations))

    def to_store(self) -> Shown:
        shown = self.shown
        if self.is_as_stored:
            return shown
        fields = self._fields()
        lines = [self._sealed(line) for line in shown.lines]
        named = sources_in_summary(fields).union(*(line.named_sources for line in lines))
        return shown.changed(lines=lines, as_json=json.dumps(fields), named=sorted(named))

    def sentence_dict(self, line: Line) -> dict[str, Any]:
        if line.as_json:
            return {
                **json.loads(line.as_json),
                "source": line.cited[-1].source.name,
                "warning": line.warning or None,
            }
        assert self.summary and line.quote  # what is not stored comes from a summary
        own = line.quote.sentence, line.quote.start
        quote = next(each for each in self.summary.sentences if (each.key, each.start) == own)
        return {**sentence_dict(self.summary, quote), "warning": None}

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        fields = self._fields(candidates)
        sentences: list[dict[str, Any]] = []
        notes = []
        for line in self.shown.lines:
            if line.note:
                notes.append({"text": line.note.text, "after": len(sentences)})
            else:
                sentences.append(self.sentence_dict(line))
        return {"heading": self.shown.heading, **fields, "sentences": sentences, "notes": notes}

    def _fields(self, candidates: bool = False) -> dict[str, Any]:
        """The section's JSON, with an empty list of sentences."""
        if self.stored and self.is_as_stored:
            return dict(json.loads(self.stored.as_json))
        summary = self.summary
        fields = (
            summary_dict(summary, candidates) if summary else unmade_dict(self.section.query, self.problem)
        )
        if self.grid:
            fields |= {"notices": [], "grid": self.grid.to_dict()}
        if any(line.as_json for line in self.shown.lines):
            text = "\n".join(line.text for line in self.shown.lines if line.quote)
            fields |= {"text": text, "words": count_words(text)}
        return {**fields, "sentences": []}

    def _sealed(self, line: Line) -> Line:
        if line.as_json or not line.quote:
            return line
        cited = [each.changed(seal=seal_of(each.source.name, self.collection)) for each in line.cited]
        return line.changed(cited=cited, as_json=json.dumps(self.sentence_dict(line)))

    def _show(self) -> Shown:
        section, summary, stored = self.section, self.summary, self.stored
        if stored and self.is_as_stored:
            return stored if section.is_heading_quoted else stored.changed(heading=section.title)
        scope = summary.settings.scope if summary else self.grid and self.grid.scope
        lines = list(
            lines_of(summary, section.insertions) if summary else map(Line.of_note, section.insertions)
        )
        unread = self.exclusions.unread(self.collection.skipped)
        return Shown(
            heading=section.changed(heading=self.exclusions.heading(section)).title,
            # Without it, a reader would take the section for the whole folder's.
            scope_note=described(scope, self.exclusions) if scope else "",
            caveat=summary.caveat if summary else self.problem,
            preface=summary.preface if summary else _cause_in(self.problem),
            is_unanswered=bool(summary and summary.is_unanswered),
            lines=tuple(self._with_lost(lines, stored.lines) if stored else lines),
            unread=tuple(Unread(source=each.source, reason=each.reason) for each in unread),
        )

    def _with_lost(self, lines: Sequence[Line], stored: Sequence[Line]) -> list[Line]:
        """A kept quote that the documents no longer have stays where it stood, as it was stored."""
        wanted = set(self.section.wanted)
        whole = list(lines)
        place = 0
        for line in stored:
            key = line.quote and line.quote.sentence
            alike = (
                number
                for number, each in enumerate(whole)
                if (
                    each.quote.sentence.text == key.text
                    if key and each.quote
                    else each.note and each.note == line.note
                )
            )
            if (found := next(alike, None)) is not None:
                place = found + 1
            elif key in wanted and not self._is_unticked(line):
                whole.insert(place, line.standalone)
                place += 1
                whole[place : place + 1] = [each.standalone for each in whole[place : place + 1]]
        return whole

    def _is_unticked(self, line: Line) -> bool:
        """Whether the line cites an unticked document, or a remark on it quotes one."""
        return any(each in self.exclusions for each in line.named_sources)


def _cause_in(problem: str) -> str:
    """A problem's first sentence, which is its cause. The rest is advice for the analyst."""
    cause, stop, _ = problem.partition(". ")
    return cause + stop.strip()
