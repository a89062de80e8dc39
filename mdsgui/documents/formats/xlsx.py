"""Excel workbooks."""

import io
from itertools import islice

from mdsgui.documents.content import Sheet
from mdsgui.documents.formats.common.office_zip import open_package
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

NAME = "an Excel workbook"
EXTENSIONS = (".xlsx", ".xlsm")
LIBRARIES = ("openpyxl",)


def read(data: bytes) -> list[Sheet]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    open_package(data)
    sheets = []
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs declare a size that is not the sheet's
        values = sheet.iter_rows(values_only=True)
        rows = [
            ["" if cell is None else unescape(str(cell)) for cell in row]
            for row in islice(values, limits.MAX_ROWS)
        ]
        if any(any(row) for row in values):  # formatting alone can stretch a sheet to a million rows
            limits.check(len(rows) + 1, limits.MAX_ROWS, "rows")
        if sheet.sheet_state == "visible" and any(map(any, rows)):
            sheets.append(Sheet(list(filter(any, rows)), sheet.title))
    if not sheets:
        raise MdsguiError("has no rows")
    return sheets
