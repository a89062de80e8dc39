"""The cells whose number format changes what they mean, in each kind of workbook."""

import io
import re
import string
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import product
from typing import Any
from zipfile import ZipFile

from mdsgui.documents.formats.common.elements import Element, attribute
from mdsgui.documents.formats.common.number_formats import formatted
from mdsgui.documents.formats.common.office_zip import parse_part
from mdsgui.documents.formats.workbook.codes import ALL_DIGITS, Show, show_under
from mdsgui.documents.formats.workbook.hidden import LAST_COLUMN
from mdsgui.documents.formats.workbook.shown_numbers import UNIT_MARK, is_only_rounded, may_be_shown_as

FormattedCell = tuple[int, int, Show]  # a row and a column, counted from 0, and how that cell is shown

# The built-in currency formats are left out, since they show each reader's own sign.
_BUILT_IN_CODES = {9: "0%", 10: "0.00%"}
_DEFAULT_STYLE = 0  # the style of a cell that names none

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
_VALUE = f"{_OFFICE}value"
_VALUE_TYPE = f"{_OFFICE}value-type"
_CURRENCY = f"{_OFFICE}currency"
_COLUMNS_REPEATED = f"{_TABLE}number-columns-repeated"
_MARKED_FIGURE = re.compile(rf"(?=.*\d).*{UNIT_MARK.pattern}")


def xlsx_styles(package: ZipFile) -> dict[int, Show]:
    styles = parse_part(package, "xl/styles.xml")
    formats = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in formats}
    return _styles(codes, (int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/{*}xf")))


def xls_styles(book: Any) -> dict[int, Show]:
    codes = {each.format_key: each.format_str for each in book.format_list}
    return _styles(codes, (each.format_key for each in book.xf_list))


def _styles(own_codes: Mapping[int, str], format_of_each_style: Iterable[int]) -> dict[int, Show]:
    """The styles that change a number's meaning, by their number."""
    shows = {key: show_under(code) for key, code in {**_BUILT_IN_CODES, **own_codes}.items()}
    return {style: show for style, key in enumerate(format_of_each_style) if (show := shows.get(key))}


def in_xlsx(package: ZipFile, part: str, styles: Mapping[int, Show]) -> Iterator[FormattedCell]:
    """A sheet's formatted cells. Parsing is slow, so the usual markup is first sought with a pattern."""
    if not styles:
        return
    markup = package.read(part)
    numbers = "|".join(map(str, styles))
    usual = re.findall(rf'<c r="([A-Z]+)(\d+)" s="({numbers})"'.encode(), markup)
    mentions = re.findall(rf"""s=["'](?<=\ss=.)(?:{numbers})["']""".encode(), markup)
    if len(usual) < len(mentions) or _DEFAULT_STYLE in styles:
        yield from _parsed_cells(markup, styles)
    else:
        yield from ((int(row) - 1, _column(letters), styles[int(style)]) for letters, row, style in usual)


def _parsed_cells(markup: bytes, styles: Mapping[int, Show]) -> Iterator[FormattedCell]:
    from lxml import etree

    number = 0
    for _, row in etree.iterparse(io.BytesIO(markup), tag="{*}row", resolve_entities=False, huge_tree=True):
        number = int(row.get("r", number + 1))
        column = -1
        for cell in row.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip(string.digits)
            column = _column(letters.encode()) if letters else column + 1
            if show := styles.get(int(cell.get("s") or _DEFAULT_STYLE)):
                yield number - 1, column, show
        row.clear()  # so that a long sheet's tree is never whole in memory


@cache
def _column(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number - 1


def in_xls(sheet: Any, styles: Mapping[int, Show]) -> Iterator[FormattedCell]:
    if not styles:
        return
    for number, column in product(range(sheet.nrows), range(sheet.ncols)):
        if show := styles.get(sheet.cell_xf_index(number, column)):
            yield number, column, show


def ods_has_formats(package: ZipFile, content: Element) -> bool:
    """Whether any format may matter. The styles decide, since looking at each cell is slow."""
    groups = [*content.iterfind("{*}automatic-styles"), *parse_part(package, "styles.xml")]
    styles = [style for group in groups for style in group]
    in_use = {attribute(style, "data-style-name") for style in styles}
    in_use |= {
        attribute(each, "apply-style-name")
        for style in styles
        if attribute(style, "name") in in_use
        for each in style
    }
    if any(_has_unit_or_scale(style) for style in styles if attribute(style, "name") in in_use):
        return True
    return "content.xml" in package.NameToInfo and bool(
        re.search(rb"value-type=.(?:percentage|currency)", package.read("content.xml"))
    )


def _has_unit_or_scale(style: Element) -> bool:
    numbers = style.findall("{*}number")
    is_scaled = any(attribute(number, "display-factor") for number in numbers)
    return is_scaled or bool(numbers and UNIT_MARK.search("".join(style.itertext())))


def in_ods(table: Element) -> Iterator[FormattedCell]:
    """A table's formatted cells. An OpenDocument cell holds the text that it shows, beside its value."""
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        bottom = top + int(row.get(f"{_TABLE}number-rows-repeated", 1))
        left = 0
        for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            right = left + int(cell.get(_COLUMNS_REPEATED, 1))
            if show := _ods_show(cell):
                for number, column in product(range(top, bottom), range(left, min(right, LAST_COLUMN))):
                    yield number, column, show
            left = right
        top = bottom


def _ods_show(cell: Element) -> Show | None:
    value = cell.get(_VALUE)
    if value is None:
        return None
    kind = cell.get(_VALUE_TYPE)
    text = _ods_text(cell)
    if kind == "float" and text == value:
        return None
    return partial(_as_in_ods, text, kind, cell)


def _ods_text(cell: Element) -> str:
    """The text that a cell shows. That is its last paragraph, since a comment stands first."""
    if len(cell) == 0 or (paragraph := cell[-1]).tag != _PARAGRAPH:
        return ""
    text = "".join(paragraph.itertext()) if len(paragraph) else paragraph.text or ""
    return text.strip()


def _as_in_ods(text: str, kind: str, cell: Element, stored: str) -> str:
    if kind != "float" and not stored.startswith("-") and _MARKED_FIGURE.match(text):
        return text  # the usual case, which needs no arithmetic
    if may_be_shown_as(stored, text) and not is_only_rounded(stored, text):
        return text
    # Scripts leave the text out, and a format may mark a loss by colour alone.
    if kind == "percentage":
        return formatted(stored, f"{ALL_DIGITS}%")
    return f"{stored} {cell.get(_CURRENCY, '')}".strip()
