"""A grid as it stands: its rows and questions, the analyst's marks, and the cells that are filled so far."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mdsgui.answering.focus.changes import CHANGES_UNDERSTOOD
from mdsgui.briefs.grid.cell import CHANGED, NOT_FOUND, Cell, Line
from mdsgui.briefs.grid.likeness import vectors_of, with_closest_promoted
from mdsgui.briefs.grid.placing import Placing, line_as_now
from mdsgui.briefs.grid.plan import GridPlan, Mark, RowKey
from mdsgui.briefs.grid.rows import GridRow, of_whole_documents, rows_of
from mdsgui.language.words import count_words
from mdsgui.summary.as_json import unmade_dict
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Edit, Method, Scope, Section, Settings

_ROOM_FOR_PINS = 4  # times the pins' words, since a row brings its heads and a sentence what it leans on


class Place(NamedTuple):
    row: int
    column: int


class Task(NamedTuple):
    """All that a cell depends on, besides its documents and its question."""

    method: Method
    words: int
    edits: tuple[Edit, ...]
    is_cleared: bool


Filled = dict[tuple[str, str], tuple[Task, Cell]]  # by the row's content and the question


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
        """Pass `rows` if they are already known for this scope and grouping."""
        self.analysis = analysis
        self.scope = of_whole_documents(scope)
        self.plan = plan
        self.method = method
        self.filled = filled
        self.questions = plan.questions
        rows = rows_of(analysis, scope, plan.by) if rows is None else rows
        plan.check(len(rows))
        placing = Placing(plan, rows, analysis.finder, analysis.exclusions(scope))
        self.rows = placing.rows
        self._marks = placing.marks

    def __str__(self) -> str:
        def written(place: Place) -> str:
            cell = self.cell(place)
            return f"  {self.questions[place.column]}\n    {cell.text or NOT_FOUND}" if cell else ""

        blocks = (
            [row.label, row.problem and f"  {row.problem}", *map(written, self.places_in(number))]
            for number, row in enumerate(self.rows)
        )
        return "\n\n".join("\n".join(filter(None, block)) for block in blocks)

    def places_in(self, row: int) -> list[Place]:
        return [Place(row, column) for column in range(len(self.questions))]

    def places(self) -> Iterator[Place]:
        return (place for row in range(len(self.rows)) for place in self.places_in(row))

    def found_mark(self, place: Place) -> Mark | None:
        return self._marks.get((place.row, self.questions[place.column]))

    def mark(self, place: Place) -> Mark:
        """The cell's mark, which is blank if the analyst has done nothing to it."""
        if mark := self.found_mark(place):
            return mark
        row, finder = self.rows[place.row], self.analysis.finder
        source = min(row.sources, key=lambda each: finder.document(each).is_private)
        key = RowKey(by=self.plan.by, label=row.label, document=finder.key(source))
        return Mark(row=key, question=self.questions[place.column])

    def is_checked(self, place: Place) -> bool:
        mark = self.found_mark(place)
        return bool(mark and mark.checked)

    @cached_property
    def checked_count(self) -> int:
        return sum(bool(each.checked) for each in self._marks.values())

    def key(self, place: Place) -> tuple[str, str]:
        return self.rows[place.row].content, self.questions[place.column]

    def task(self, place: Place) -> Task:
        mark = self.found_mark(place)
        return Task(self.method, self.plan.words, mark.edits if mark else (), bool(mark and mark.is_cleared))

    def settings(self, place: Place) -> Settings:
        """The settings of one cell. They have no scope, since its run holds only the row's documents."""
        edits = self.task(place).edits
        pinned = sum(count_words(each.sentence.text) for each in edits if each.pinned)
        words = self.plan.words + _ROOM_FOR_PINS * pinned
        # A cell has no way to show that words were removed, so its question is never one about changes.
        section = Section(
            query=self.questions[place.column], words=words, edits=edits, declined=(CHANGES_UNDERSTOOD,)
        )
        return Settings(method=self.method, section=section)

    def is_due(self, place: Place) -> bool:
        """Whether the cell has yet to be filled, or filled again."""
        if self.rows[place.row].problem or self.is_checked(place):
            return False
        known = self.filled.get(self.key(place))
        return not known or known[0] != self.task(place)

    def cell(self, place: Place) -> Cell | None:
        """What the cell shows. A cell that is due shows its last answer meanwhile."""
        if (mark := self.found_mark(place)) and mark.checked:
            row = self.rows[place.row]
            sources = () if row.problem else row.sources
            lines = [line_as_now(each, sources, self.analysis.finder) for each in mark.checked.lines]
            return mark.checked.changed(lines=lines)
        known = self.filled.get(self.key(place))
        if not known:
            return None
        task, cell = known
        return (
            cell
            if cell.lines or task.is_cleared
            else with_closest_promoted(cell, self._approved[place.column])
        )

    @cached_property
    def _approved(self) -> list[np.ndarray]:
        """For each column, the vectors of its checked answers."""
        lines: dict[str, list[Line]] = defaultdict(list)
        for mark in self._marks.values():
            lines[mark.question] += mark.checked.answering_lines if mark.checked else ()
        return [vectors_of([line for line in lines[each] if line.vector]) for each in self.questions]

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
        fields = json.loads(cell.summary_json) if cell.summary_json else unmade_dict(query, cell.caveat)
        as_now = {line.sentence.text: line for line in cell.lines} if self.is_checked(place) else {}
        for each in fields["sentences"]:
            if line := as_now.get(each["original"]):
                each.update(source=line.source, start=line.start, end=line.start + len(each["original"]))
        if any(line.is_outdated for line in cell.lines):
            fields["notices"].append(CHANGED)
        return {**fields, "filled": bool(cell.lines), "checked": self.is_checked(place)}
