"""What the analyst has asked of a grid, and done to its cells."""

from mdsgui.briefs.grid.cell import Cell
from mdsgui.summary.options import DEFAULT_CELL_WORDS, MOST_CELL_WORDS, MOST_CELLS
from mdsgui.summary.settings import DocumentKey, Edit, Section, SentenceKey
from mdsgui.support.errors import MdsguiError
from mdsgui.support.grouping import Grouping
from mdsgui.support.stored import Value


class RowKey(Value):
    by: Grouping
    label: str
    document: DocumentKey  # one of the row's documents, by which the row is found again under another label


class Mark(Value):
    """What the analyst did to one cell."""

    row: RowKey
    question: str
    edits: tuple[Edit, ...] = ()  # with a pin, the cell shows only what is pinned
    is_cleared: bool = False  # none of the candidates answers
    checked: Cell | None = None  # the cell as the analyst approved it

    @property
    def sentences(self) -> list[SentenceKey]:
        lines = (*self.checked.lines, *self.checked.closest) if self.checked else ()
        return [*(each.sentence for each in self.edits), *(each.sentence for each in lines)]

    @property
    def sources(self) -> set[str]:
        """Every source that the mark holds any words of."""
        named = self.checked.sources if self.checked else ()
        return {self.row.document.source, *named, *(each.source for each in self.sentences)}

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
