"""A table's rows to blocks, each with the form that pairs its cells with their heads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.tabular.figures import years_in
from mdsgui.documents.structure.tabular.groups import Entry, groups_of
from mdsgui.documents.structure.tabular.heads import Heads
from mdsgui.documents.structure.tabular.units import is_unit, unit_in
from mdsgui.documents.table import CELL_GAP, RowForm, Table


class BodyRow(NamedTuple):
    entry: Entry
    texts: Sequence[str]  # clean, and not empty
    columns: tuple[int, ...]  # for each text; 0 is that of the labels
    lines: Sequence[int] = ()  # as `Block.lines`


def row_blocks(rows: Sequence[BodyRow], heads: Heads, head_lines: Sequence[str]) -> Iterator[Block]:
    """A block for each row, with its heads, group and unit if it holds data."""
    table = Table("", heads.unit, tuple(head_lines))
    dated = [years for head in heads.by_column[1:] if (years := years_in(head))]
    shared_years = frozenset.intersection(*dated) if dated else frozenset()
    forms: dict[tuple[str, str, tuple[int, ...]], RowForm] = {}
    groups = groups_of([row.entry for row in rows if not _is_unit_line(row)])
    for row in rows:
        text = CELL_GAP.join(row.texts)
        group = ""
        if _is_unit_line(row):
            table = table._replace(unit=unit_in(row.texts[0]))
        else:
            group = next(groups)
        if _is_unit_line(row) or not row.entry.has_values or row.columns == (0,):
            yield Block(text, Kind.TABLE, lines=row.lines)
            continue
        key = table.unit, group, row.columns
        if key not in forms:
            # The heads date the first part of the table, and this row is in a part for another year.
            is_superseded = bool(shared_years and years_in(group) and not shared_years & years_in(group))
            names = () if is_superseded and len(dated) > 1 else heads.by_column
            own = tuple(names[column] if 0 <= column < len(names) else "" for column in row.columns)
            own_table = table._replace(unit=unit_in(group) or table.unit)
            forms[key] = RowForm(own_table, group, own, row.columns[0] == 0)
        yield Block(text, Kind.TABLE, row=fitted(forms[key], row.texts, text), lines=row.lines)


def fitted(form: RowForm, cells: Sequence[str], text: str) -> RowForm:
    """The form for one row. If a cell holds a bar of its own, the form gets the cells' lengths."""
    has_own_bars = text.count(CELL_GAP.strip()) >= len(cells)
    return form._replace(lengths=tuple(map(len, cells))) if has_own_bars else form


def _is_unit_line(row: BodyRow) -> bool:
    return not row.entry.has_values and is_unit(row.texts[0])
