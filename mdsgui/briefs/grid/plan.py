"""What the analyst has asked of a grid, and done to its cells."""

import json
from collections.abc import Container

from mdsgui.briefs.grid.cell import Cell
from mdsgui.summary.options import DEFAULT_CELL_WORDS, MOST_CELL_WORDS, MOST_CELLS
from mdsgui.summary.settings import DocumentKey, Edit, Section, SentenceKey
from mdsgui.support.errors import MdsguiError
from mdsgui.support.grouping import Grouping
from mdsgui.support.stored import Value


class RowKey(Value):
    by: Grouping
    label: str
    sources: tuple[str, ...]
    document: DocumentKey | None = None  # by which a document's row is known under another name


class Mark(Value):
    """What the analyst did to one cell."""

    row: RowKey
    question: str
    edits: tuple[Edit, ...] = ()  # with a pin, the cell shows only what is pinned
    is_cleared: bool = False  # none of the candidates answers
    checked: Cell | None = None  # as it was approved

    @property
    def checked_sentences(self) -> list[SentenceKey]:
        lines = (*self.checked.lines, *self.checked.closest) if self.checked else ()
        return [each.sentence for each in lines]

    def names_any_of(self, sources: Container[str]) -> bool:
        """Whether what was checked cites one, be it only as the other side of a dispute."""
        written = self.checked.summary_json if self.checked else ""
        return any(each in sources and json.dumps(each) in written for each in self.row.sources)

    @property
    def is_blank(self) -> bool:
        return not (self.edits or self.is_cleared or self.checked)


class GridPlan(Value):
    questions: tuple[str, ...] = ()
    by: Grouping = Grouping.DOCUMENT
    words: int = DEFAULT_CELL_WORDS
    marks: tuple[Mark, ...] = ()

    def check(self, rows: int = 1) -> None:
        if not 1 <= self.words <= MOST_CELL_WORDS:
            raise MdsguiError(
                f"A cell's word limit must be from 1 to {MOST_CELL_WORDS:,}, not {self.words:,}."
            )
        if (cells := rows * len(self.questions)) > MOST_CELLS:
            raise MdsguiError(
                f"The grid would have {cells:,} cells, and the limit is {MOST_CELLS:,}. "
                "Ask fewer questions, use fewer documents, or group the rows."
            )
        for question in self.questions:
            Section(query=question).check()


def distinct_questions(questions: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, questions))))
