"""The rows and columns that a sheet hides. The library gives their values like any others."""

import re
from typing import Any, NamedTuple
from zipfile import ZipFile

from mdsgui.documents.formats.common.elements import Element, attribute
from mdsgui.documents.formats.common.office_zip import parse_part
from mdsgui.documents.sources import limits

LAST_COLUMN = 16_384


class Hidden(NamedTuple):
    """The numbers of a sheet's hidden rows and columns, counted from 0."""

    rows: set[int]
    columns: set[int]


def hidden_in_xlsx(package: ZipFile, part: str) -> Hidden:
    if not re.search(rb"hidden=.(?:1|true)", package.read(part)):  # far quicker than parsing it
        return Hidden(set(), set())
    tree = parse_part(package, part)
    rows = enumerate(tree.iter("{*}row"), 1)
    ranges = (
        range(int(each.get("min")) - 1, min(int(each.get("max")), LAST_COLUMN))
        for each in filter(_is_hidden, tree.iter("{*}col"))
    )
    hidden_rows = {int(row.get("r", number)) - 1 for number, row in rows if _is_hidden(row)}
    return Hidden(hidden_rows, set().union(*ranges))


def hidden_in_ods(table: Element) -> Hidden:
    return Hidden(_collapsed(table, "row"), _collapsed(table, "column"))


def hidden_in_xls(sheet: Any) -> Hidden:
    rows = {number for number, about in sheet.rowinfo_map.items() if about.hidden}
    columns = {number for number, about in sheet.colinfo_map.items() if about.hidden}
    return Hidden(rows, columns)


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
