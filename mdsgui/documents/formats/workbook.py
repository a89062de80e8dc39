"""Excel and OpenDocument workbooks: the sheets, rows and columns that are shown."""

import datetime
import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZipFile

from mdsgui.documents.content import RawFile, Sheet
from mdsgui.documents.formats.common.elements import Element, attribute
from mdsgui.documents.formats.common.office_zip import LOCKED, open_package, parse_part, related_parts
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

NAME = "a workbook"
EXTENSIONS = (".xlsx", ".xlsm", ".xls", ".ods")
LIBRARIES = ("python-calamine", "xlrd")

_LAST_COLUMN = 16_384


class _Hidden(NamedTuple):
    """Counted from 0."""

    rows: set[int]
    columns: set[int]


def read(file: RawFile) -> list[Sheet]:
    import python_calamine as calamine

    package = open_package(file) if file.data.startswith(b"PK") else None
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    except calamine.PasswordError as error:
        raise MdsguiError(LOCKED) from error
    hidden = dict(_hidden_in_package(package) if package else _hidden_in_xls(file.data))
    sheets = []
    for about in book.sheets_metadata:
        if (
            about.visible != calamine.SheetVisibleEnum.Visible
            or about.typ != calamine.SheetTypeEnum.WorkSheet
        ):
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        limits.check(sheet.height, limits.MAX_ROWS, "rows")
        unseen = hidden.get(about.name, _Hidden(set(), set()))
        rows = [
            ["" if column in unseen.columns else _text(cell) for column, cell in enumerate(row)]
            for number, row in enumerate(sheet.to_python(skip_empty_area=False))
            if number not in unseen.rows
        ]
        if filled := list(filter(any, rows)):
            sheets.append(Sheet(filled, about.name))
    if not sheets:
        raise MdsguiError("has no rows")
    return sheets


def _text(cell: object) -> str:
    """Projects know a row by its cells, so their spelling is fixed."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return f"{cell} 00:00:00" if type(cell) is datetime.date else str(cell)


def _hidden_in_package(package: ZipFile) -> Iterator[tuple[str, _Hidden]]:
    """The library gives the values of all cells, and does not say which are hidden."""
    parts = related_parts(package, "xl/workbook.xml")
    for sheet in parse_part(package, "xl/workbook.xml").iter("{*}sheet"):
        _, name = parts[attribute(sheet, "id")]
        if not re.search(rb"hidden=.(?:1|true)", package.read(name)):  # far quicker than parsing it
            continue
        tree = parse_part(package, name)
        rows = enumerate(tree.iter("{*}row"), 1)
        ranges = (
            range(int(each.get("min")) - 1, min(int(each.get("max")), _LAST_COLUMN))
            for each in filter(_is_hidden, tree.iter("{*}col"))
        )
        hidden_rows = {int(row.get("r", number)) - 1 for number, row in rows if _is_hidden(row)}
        yield sheet.get("name"), _Hidden(hidden_rows, set().union(*ranges))
    for table in parse_part(package, "content.xml").iter("{*}table"):
        yield attribute(table, "name"), _Hidden(_collapsed(table, "row"), _collapsed(table, "column"))


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _collapsed(table: Element, kind: str) -> set[int]:
    hidden = set[int]()
    start = 0
    for line in table.iter(f"{{*}}table-{kind}"):
        end = start + int(attribute(line, f"number-{kind}s-repeated") or 1)
        if attribute(line, "visibility") in ("collapse", "filter"):
            hidden.update(range(start, min(end, limits.MAX_ROWS)))
        start = end
    return hidden


def _hidden_in_xls(data: bytes) -> Iterator[tuple[str, _Hidden]]:
    import xlrd

    for sheet in xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO()).sheets():
        rows = {number for number, about in sheet.rowinfo_map.items() if about.hidden}
        yield (
            sheet.name,
            _Hidden(rows, {number for number, about in sheet.colinfo_map.items() if about.hidden}),
        )
