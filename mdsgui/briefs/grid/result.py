"""A grid as it stands: its rows and questions, the analyst's marks, and the cells that are filled so far."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mdsgui.briefs.grid.cell import CHANGED, NOT_FOUND, Cell, Line
from mdsgui.briefs.grid.likeness import vectors_of, with_help
from mdsgui.briefs.grid.plan import GridPlan, Mark, RowKey
from mdsgui.briefs.grid.rows import GridRow, rows_of
from mdsgui.language.words import count_words
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Edit, Method, Scope, Section, Settings
from mdsgui.support.grouping import Grouping

_GONE = "It is no longer among the documents."
_ROOM_FOR_PINS = 4  # times their words, since a row brings its heads and a sentence what it leans on


class Place(NamedTuple):
    row: int
    column: int


class Task(NamedTuple):
    """All that a cell depends on, besides its documents and its question."""

    method: Method
    words: int
    edits: tuple[Edit, ...]
    is_cleared: bool


Filled = dict[tuple[Hashable, str], tuple[Task, Cell]]  # by the row's content and the question


class Grid:
    """`filled` is shared with the grids before and after it, and grows while this one is on show."""

    def __init__(
        self,
        analysis: AnalysedCollection,
        scope: Scope,
        plan: GridPlan,
        method: Method,
        filled: Filled,
        rows: Sequence[GridRow] | None = None,
    ) -> None:
        """`rows` are those of the same scope and grouping, if they are at hand."""
        self.analysis = analysis
        self.scope = scope
        self.plan = plan
        self.method = method
        self.filled = filled
        self.questions = plan.questions
        self.rows = list(rows_of(analysis, scope, plan.by) if rows is None else rows)
        plan.check(len(self.rows))
        self._marks = self._placed_marks()

    def __str__(self) -> str:
        def written(place: Place) -> str:
            cell = self.cell(place)
            return f"  {self.questions[place.column]}\n    {cell.text or NOT_FOUND}" if cell else ""

        blocks = (
            [row.label, row.problem and f"  {row.problem}", *map(written, self.places_in(number))]
            for number, row in enumerate(self.rows)
        )
        return "\n\n".join("\n".join(filter(None, block)) for block in blocks)

    def _placed_marks(self) -> dict[tuple[int, str], Mark]:
        """A checked cell whose documents have gone keeps a row. One that quotes an unticked one is put by."""
        marks = [each for each in self.plan.marks if each.row.by is self.plan.by]
        if not marks:
            return {}
        finder = self.analysis.finder
        found = finder.find({each.row.document for each in marks if each.row.document})
        exclusions = self.analysis.exclusions(self.scope)
        by_source = self.plan.by is Grouping.DOCUMENT
        numbers = {row.sources[0] if by_source else row.label: number for number, row in enumerate(self.rows)}
        placed = {}
        for mark in marks:
            document = mark.row.document
            name = found.get(document, [document.source])[0] if document else mark.row.label
            quoted = mark.checked_sentences
            if name in exclusions or any(map(exclusions.holder, quoted)) or mark.names_any_of(exclusions):
                continue
            is_gone = name not in finder and not any(each.source in finder for each in quoted)
            if name not in numbers and is_gone and quoted and mark.question in self.questions:
                numbers[name] = len(self.rows)
                self.rows.append(GridRow(mark.row.label, (quoted[0].source,), problem=_GONE))
            if name in numbers:
                placed[numbers[name], mark.question] = mark
        return placed

    def places_in(self, row: int) -> list[Place]:
        return [Place(row, column) for column in range(len(self.questions))]

    def places(self) -> Iterator[Place]:
        return (place for row in range(len(self.rows)) for place in self.places_in(row))

    def found_mark(self, place: Place) -> Mark | None:
        return self._marks.get((place.row, self.questions[place.column]))

    def mark(self, place: Place) -> Mark:
        """A blank one, if the analyst has done nothing to the cell."""
        row = self.rows[place.row]
        is_document = self.plan.by is Grouping.DOCUMENT and not row.problem
        document = self.analysis.finder.key(row.sources[0]) if is_document else None
        key = RowKey(by=self.plan.by, label=row.label, sources=row.sources, document=document)
        return self.found_mark(place) or Mark(row=key, question=self.questions[place.column])

    def is_checked(self, place: Place) -> bool:
        mark = self.found_mark(place)
        return bool(mark and mark.checked)

    @cached_property
    def checked_count(self) -> int:
        return sum(bool(each.checked) for each in self._marks.values() if each.question in self.questions)

    def key(self, place: Place) -> tuple[Hashable, str]:
        row = self.rows[place.row]
        return row.content or row.sources, self.questions[place.column]

    def task(self, place: Place) -> Task:
        mark = self.found_mark(place)
        return Task(self.method, self.plan.words, mark.edits if mark else (), bool(mark and mark.is_cleared))

    def settings(self, place: Place) -> Settings:
        """For the row's documents alone."""
        edits = self.task(place).edits
        pinned = sum(count_words(each.sentence.text) for each in edits if each.pinned)
        words = self.plan.words + _ROOM_FOR_PINS * pinned
        return Settings(
            method=self.method, section=Section(query=self.questions[place.column], words=words, edits=edits)
        )

    def is_due(self, place: Place) -> bool:
        """Whether it has yet to be filled, or filled again."""
        if self.rows[place.row].problem or self.is_checked(place):
            return False
        known = self.filled.get(self.key(place))
        return not known or known[0] != self.task(place)

    def cell(self, place: Place) -> Cell | None:
        """One that is due keeps its last answer meanwhile."""
        if (mark := self.found_mark(place)) and mark.checked:
            return mark.checked.changed(lines=tuple(map(self._as_now, mark.checked.lines)))
        known = self.filled.get(self.key(place))
        if not known:
            return None
        task, cell = known
        return cell if cell.lines or task.is_cleared else with_help(cell, self._approved[place.column])

    @cached_property
    def _approved(self) -> list[np.ndarray]:
        """For each column, the vectors of its checked answers."""
        lines: dict[str, list[Line]] = defaultdict(list)
        for mark in self._marks.values():
            lines[mark.question] += mark.checked.answering_lines if mark.checked else ()
        return [vectors_of([line for line in lines[each] if line.vector]) for each in self.questions]

    def _as_now(self, line: Line) -> Line:
        """Its words stay, and it is looked for where it now stands."""
        finder = self.analysis.finder
        wanted = line.sentence.text
        sources = [line.source] if line.source in finder else self._now_named.get(line.source, [])
        for source in sources:
            text = finder.document(source).text
            start = line.start if text.startswith(wanted, line.start) else text.find(wanted)
            if start >= 0:
                return line.changed(sentence=line.sentence.changed(source=source), start=start)
        return line.changed(remarks=tuple(dict.fromkeys([CHANGED, *line.remarks])))

    @cached_property
    def _now_named(self) -> dict[str, tuple[str, ...]]:
        return {
            line.source: self.rows[row].sources
            for (row, _), mark in self._marks.items()
            for line in (mark.checked.lines if mark.checked and not self.rows[row].problem else ())
        }

    def lines(self) -> Iterator[Line]:
        return (line for cell in map(self.cell, self.places()) if cell for line in cell.lines)

    def notices(self) -> list[str]:
        remedies = (remedy for cell in map(self.cell, self.places()) if cell for remedy in cell.remedies)
        return list(dict.fromkeys(filter(None, [self.analysis.undated_notice(self.scope), *remedies])))

    def to_dict(self) -> dict[str, Any]:
        return {
            "questions": list(self.questions),
            "by": self.plan.by.value,
            "rows": [
                {
                    "label": row.label,
                    "sources": list(row.sources),
                    "problem": row.problem or None,
                    "cells": list(map(self._cell_dict, self.places_in(number))),
                }
                for number, row in enumerate(self.rows)
            ],
        }

    def _cell_dict(self, place: Place) -> dict[str, Any]:
        cell = self.cell(place) or Cell(caveat=self.rows[place.row].problem)
        query = self.questions[place.column]
        empty = {"text": "", "words": 0, "query": query, "answer": None, "sentences": []}
        fields = json.loads(cell.summary_json or "{}") or {**empty, "notices": [cell.caveat]}
        if any(line.is_outdated for line in cell.lines):
            fields["notices"].append(CHANGED)
        return {**fields, "filled": bool(cell.lines), "checked": self.is_checked(place)}
