import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from documents.samples import read_one, write_xlsx, zipped

from mdsgui.documents.collection import read_collection
from mdsgui.documents.content import RawFile
from mdsgui.documents.formats import workbook
from mdsgui.documents.formats.workbook.shown_numbers import may_be_shown_as
from mdsgui.documents.sources.limits import Budget

SAVED = Path(__file__).parent / "workbooks"  # the cases below, as LibreOffice saved them

# Stored, format, read.
CHANGED = [
    (0.55, "0%", "55%"),
    (0.07126, "0.00%", "7.13%"),
    (-0.031, "0.0%;(0.0%)", "(3.1%)"),
    (-0.03, "0%;[Red]0%", "-3%"),
    (55, '0"%"', "55%"),
    (1234567, "#,##0,", "1,235"),
    (2500000, '0.0,,"m"', "2.5m"),
    (1200, '"$"#,##0.00', "$1,200.00"),
    (-1200, '"€"#,##0;("€"#,##0)', "(€1,200)"),
    (1200, "[$£-809]#,##0", "£1,200"),
    (12, '0" kg"', "12 kg"),
    (12, '0" days; net"', "12 days; net"),
    (12.5, 'General" km/h"', "12.5 km/h"),
    (2500000, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5M"),
    (2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5K"),
]
PLAIN = [
    (25, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "25"),
    (67000, "General", "67000"),
    (67000, "#,##0.00", "67000"),
    (-67000, "#,##0_);(#,##0)", "-67000"),
    (0.3, "0", "0.3"),
    (1500, "0.00E+00", "1500"),
    (0.5, "# ?/?", "0.5"),
    ("n/a", "0%", "n/a"),
]


def sheet_of(path):
    (sheet,) = workbook.read(RawFile(path.read_bytes(), Budget()))
    return sheet


def write_cases(path):
    return write_xlsx(path, Cases=[["Case", (stored, code)] for stored, code, _ in CHANGED + PLAIN])


@pytest.mark.parametrize("extension", ["xlsx", "xlsm", "xls", "ods"])
def test_a_number_is_read_as_shown_if_its_format_changes_its_meaning(tmp_path, extension):
    name = f"cell-formats.{extension}"
    sheet = sheet_of(SAVED / name if extension in ("xls", "ods") else write_cases(tmp_path / name))
    assert [row[1] for row in sheet.rows] == [read for _, _, read in CHANGED + PLAIN]
    assert [row[1] for row in sheet.stored_rows] == [str(stored) for stored, _, _ in CHANGED + PLAIN]


@pytest.mark.parametrize(
    ("stored", "code", "read"),
    [
        (42, '"INV-"0000', "42"),
        (True, "0%", "True"),
        (-0.5, "0%;;", "-50%"),
        (0.5, '# ?/?" in"', "0.5 in"),
        (1200, '_("€"* #,##0_);_("€"* \\(#,##0\\);_("€"* "-"_);_(@_)', "€1,200"),
    ],
)
def test_rarer_excel_formats(tmp_path, stored, code, read):
    assert sheet_of(write_xlsx(tmp_path / "a.xlsx", Cases=[[(stored, code)]])).rows == [[read]]


def test_formats_keep_to_their_cells_among_hidden_and_empty_ones(tmp_path):
    book = openpyxl.Workbook()
    for place, value in {"AA3": 0.1, "AB3": 0.2, "AB4": 0.3, "AB6": 0.4, "AD9": None}.items():
        book.active[place] = value
        book.active[place].number_format = "0%"
    book.active["AC6"] = 0.5
    book.active.row_dimensions[4].hidden = True
    book.active.column_dimensions["AA"].hidden = True
    book.save(tmp_path / "a.xlsx")
    assert [list(filter(None, row)) for row in sheet_of(tmp_path / "a.xlsx").rows] == [
        ["20%"],
        ["40%", "0.5"],
    ]


def rewritten(path, part, pattern, replacement):
    with zipfile.ZipFile(path) as package:
        members = {name: package.read(name) for name in package.namelist()}
    return zipped({**members, part: re.sub(pattern, replacement, members[part].decode())})


def test_cells_need_not_say_where_they_are(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", Cases=[[1, 2], [3, (0.5, "0%")]])
    path.write_bytes(rewritten(path, "xl/worksheets/sheet1.xml", r' r="\w+"', ""))
    assert sheet_of(path).rows == [["1", "2"], ["3", "50%"]]


def test_repeated_and_unwritten_cells_of_an_open_document(tmp_path):
    rows = """<table:table-row table:number-rows-repeated="2">
        <table:table-cell table:number-columns-repeated="2"
            office:value-type="percentage" office:value="0.555"><text:p>55,5 %</text:p></table:table-cell>
        <table:table-cell office:value-type="percentage" office:value="0.07"/>
        <table:table-cell office:value-type="currency" office:currency="EUR" office:value="12"/>
    </table:table-row>"""
    path = tmp_path / "a.ods"
    every_row = "(?s)<table:table-row.*</table:table-row>"
    path.write_bytes(rewritten(SAVED / "cell-formats.ods", "content.xml", every_row, rows))
    assert sheet_of(path).rows == [["55,5 %", "55,5 %", "7%", "12 EUR"]] * 2


def test_a_row_that_is_a_document_shows_its_formats_also_from_the_cache(tmp_path):
    rows = [["text", "Share"], ["The north pier was repaired in March.", (0.55, "0%")]]
    path = write_xlsx(tmp_path / "a.xlsx", Works=rows)
    (fresh,) = read_collection([path]).documents
    (cached,) = read_collection([path]).documents
    assert fresh.other_cells == cached.other_cells == "55%"
    assert fresh.cells_digest == cached.cells_digest


def test_a_unit_makes_neither_a_head_nor_prose(tmp_path):
    load = '0" tonnes for each working day"'
    rows = [["", "North", "South"], ["Load", (12, load), (14, load)], ["Staff", 30, 40]]
    document = read_one(write_xlsx(tmp_path / "a.xlsx", Piers=rows))
    first, _ = document.row_at(document.text.index("Load")).cells
    assert (first.head, first.value) == ("North", "12 tonnes for each working day")


@pytest.mark.parametrize(
    ("stored", "shown", "may_be"),
    [
        *((str(stored), read, True) for stored, _, read in CHANGED),
        ("1234.5", "1.234,50 €", True),
        ("8.1", "Rs.8", True),
        ("0.56", "55%", False),
        ("-0.55", "55%", False),
        ("0.55", "(55%)", False),
        ("0.55", "55", False),
        ("67.4", "67", False),
        ("Margin", "55%", False),
    ],
)
def test_a_shown_number_is_matched_with_a_stored_one(stored, shown, may_be):
    assert may_be_shown_as(stored, shown) == may_be
