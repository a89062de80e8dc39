"""Finding the analyst's marks again, after documents were renamed, regrouped, edited or removed."""

from collections.abc import Sequence

from mdsgui.briefs.grid.cell import CHANGED, Line
from mdsgui.briefs.grid.plan import GridPlan, Mark, RowKey
from mdsgui.briefs.grid.rows import GridRow
from mdsgui.summary.exclusions import Exclusions
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.run.row_keys import start_in
from mdsgui.support.grouping import Grouping

_GONE = "It is no longer among the documents."


class Placing:
    """Matches marks to rows. A document or group that has gone keeps a row for its checked cells."""

    def __init__(
        self, plan: GridPlan, rows: Sequence[GridRow], finder: DocumentFinder, exclusions: Exclusions
    ) -> None:
        self._finder = finder
        self._exclusions = exclusions
        self._is_grouped = plan.by is not Grouping.DOCUMENT
        self.rows = list(rows)
        self._by_label = {row.label: number for number, row in enumerate(rows) if self._is_grouped}
        self._by_source = {source: number for number, row in enumerate(rows) for source in row.sources}
        self._gone: dict[str, int] = {}
        marks = [each for each in plan.marks if each.row.by is plan.by and each.question in plan.questions]
        self._found = finder.find({each.row.document for each in marks})
        self.marks: dict[tuple[int, str], Mark] = {}
        # A group's own mark comes before one that has followed a document into it.
        for mark in sorted(marks, key=lambda each: each.row.label not in self._by_label):
            number = self._row_of(mark.row)
            if self._holds_unticked(mark, () if number is None else rows[number].sources):
                continue
            if (number := self._row_for_gone(mark) if number is None else number) is not None:
                self.marks.setdefault((number, mark.question), mark)

    def _row_of(self, key: RowKey) -> int | None:
        holders = (
            self._by_source[each] for each in self._found.get(key.document, ()) if each in self._by_source
        )
        return self._by_label.get(key.label, next(holders, None))

    def _row_for_gone(self, mark: Mark) -> int | None:
        document = mark.row.document
        is_unticked = document.source in self._exclusions and not document.cells_digest
        if document in self._found or is_unticked or not (mark.checked and mark.checked.lines):
            return None
        name = mark.row.label if self._is_grouped else repr(document)
        if name not in self._gone:
            self._gone[name] = len(self.rows)
            self.rows.append(GridRow(mark.row.label, (document.source,), content=name, problem=_GONE))
        return self._gone[name]

    def _holds_unticked(self, mark: Mark, sources: Sequence[str]) -> bool:
        """Whether the checked cell quotes or names an unticked document."""
        if not mark.checked:
            return False
        lines = (
            line_as_now(each, sources, self._finder) for each in (*mark.checked.lines, *mark.checked.closest)
        )
        is_quoted = any(each.is_outdated and self._exclusions.holder(each.sentence) for each in lines)
        return is_quoted or (
            self._is_grouped and any(each in self._exclusions for each in mark.checked.sources)
        )


def line_as_now(line: Line, sources: Sequence[str], finder: DocumentFinder) -> Line:
    """The line at its present place among `sources`, or with a remark if its words are no longer there."""
    wanted = line.sentence
    for source in sorted(sources, key=line.source.__ne__):
        if (start := start_in(finder.document(source), wanted, line.start)) is not None:
            return line.changed(sentence=wanted.changed(source=source), start=start)
    return line.changed(remarks=tuple(dict.fromkeys([CHANGED, *line.remarks])))
