"""Excel and OpenDocument workbooks: the sheets, rows and columns that are shown."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zipfile import ZipFile

from mdsgui.documents.content import RawFile, Sheet
from mdsgui.documents.formats.common.elements import attribute
from mdsgui.documents.formats.common.office_zip import LOCKED, open_package, parse_part, related_parts
from mdsgui.documents.formats.workbook import cell_formats
from mdsgui.documents.formats.workbook.cell_formats import FormattedCell
from mdsgui.documents.formats.workbook.hidden import Hidden, hidden_in_ods, hidden_in_xls, hidden_in_xlsx
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

NAME = "a workbook"
EXTENSIONS = (".xlsx", ".xlsm", ".xls", ".ods")
LIBRARIES = ("python-calamine", "xlrd", "lxml")


class _Look(NamedTuple):
    """What the library does not tell of a sheet."""

    hidden: Hidden
    formatted_cells: Iterable[FormattedCell]  # looked up only if the sheet is read


def read(file: RawFile) -> list[Sheet]:
    import python_calamine as calamine

    package = open_package(file) if file.data.startswith(b"PK") else None
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    except calamine.PasswordError as error:
        raise MdsguiError(LOCKED) from error
    looks = dict(_looks_in_package(package) if package else _looks_in_xls(file.data))
    sheets = []
    for about in book.sheets_metadata:
        if (
            about.visible != calamine.SheetVisibleEnum.Visible
            or about.typ != calamine.SheetTypeEnum.WorkSheet
        ):
            continue
        cells = book.get_sheet_by_name(about.name, load_merged_cells=False)
        limits.check(cells.height, limits.MAX_ROWS, "rows")
        look = looks.get(about.name, _Look(Hidden(set(), set()), ()))
        sheet = _sheet(about.name, cells.to_python(skip_empty_area=False), look)
        if sheet.rows:
            sheets.append(sheet)
    if not sheets:
        raise MdsguiError("has no rows")
    return sheets


def _sheet(name: str, values: Sequence[Sequence[object]], look: _Look) -> Sheet:
    hidden = look.hidden
    stored = {
        number: ["" if column in hidden.columns else _text(cell) for column, cell in enumerate(row)]
        for number, row in enumerate(values)
        if number not in hidden.rows
    }
    shown: dict[int, list[str]] = {}
    for number, column, show in look.formatted_cells:
        row = stored.get(number, [])
        if column < len(row) and row[column] and type(values[number][column]) in (int, float):
            if number not in shown:
                shown[number] = row.copy()
            shown[number][column] = show(row[column])
    stored_rows = list(filter(any, stored.values()))
    if not shown:
        return Sheet(stored_rows, name)
    shown_rows = [shown.get(number, row) for number, row in stored.items() if any(row)]
    return Sheet(shown_rows, name, stored_rows=stored_rows)


def _text(cell: object) -> str:
    """A cell's value as text. Projects know a row by its cells, so this spelling must not change."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return f"{cell} 00:00:00" if type(cell) is datetime.date else str(cell)


def _looks_in_package(package: ZipFile) -> Iterator[tuple[str, _Look]]:
    parts = related_parts(package, "xl/workbook.xml")
    styles = cell_formats.xlsx_styles(package)
    for sheet in parse_part(package, "xl/workbook.xml").iter("{*}sheet"):
        _, part = parts[attribute(sheet, "id")]
        yield (
            sheet.get("name"),
            _Look(hidden_in_xlsx(package, part), cell_formats.in_xlsx(package, part, styles)),
        )
    content = parse_part(package, "content.xml")
    has_formats = cell_formats.ods_has_formats(package, content)
    for table in content.iter("{*}table"):
        cells = cell_formats.in_ods(table) if has_formats else ()
        yield attribute(table, "name"), _Look(hidden_in_ods(table), cells)


def _looks_in_xls(data: bytes) -> Iterator[tuple[str, _Look]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    styles = cell_formats.xls_styles(book)
    for sheet in book.sheets():
        yield sheet.name, _Look(hidden_in_xls(sheet), cell_formats.in_xls(sheet, styles))
