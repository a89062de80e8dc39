"""What a table's row knows: its heads, its label, its group, its caption and its unit."""

import random

import pytest
from documents import samples
from documents.samples import prose, read_one
from documents.tables_in_formats import FORMATS, MERGING_FORMATS, STORY, write

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Kind

pytestmark = pytest.mark.usefixtures("in_process")

WITH_PROSE = FORMATS[:-2]
SALES = [["", "2023", "2022"], ["Fares", "$1,420", "$1,390"], ["Grants", "75", "80"]]


def rows_of(document):
    rows = [document.row_at(block.start) for block in document.blocks if block.kind is Kind.TABLE]
    for row in filter(None, rows):
        assert all(document.text[cell.start : cell.end] == cell.value for cell in row.cells)
    return {row.label: row for row in rows if row}


def read(tmp_path, extension, rows, **options):
    return rows_of(read_one(write(tmp_path / f"a.{extension}", rows, **options)))


def pairs(row):
    return [(cell.head, cell.value) for cell in row.cells]


def printed(tmp_path, source):
    return read_one(samples.write_pdf(tmp_path / "a.pdf", source))


def random_table(chance):
    """The rows, how many are heads, and the words of each figure's head."""
    lower = chance.sample(["Cars", "Lorries", "Buses", "Vans", "Bikes"], chance.randint(2, 3))
    upper = chance.choice([[], ["2023", "2022"], ["North", "South"], ["Fiscal 2021", "Fiscal 2020"]])
    heads = [f"{above} {below}".strip() for above in upper or [""] for below in lower]
    rows = [["", *((text, len(lower)) for text in upper)]] if upper else []
    rows.append([chance.choice(["", "Route"]), *lower * max(1, len(upper))])
    count = len(rows)
    numbers = iter(chance.sample(range(1000, 99_999), 60))
    truth = {}
    for label in chance.sample(["Holm", "Skerry", "Tarn Head", "Outer isles", "Wick"], chance.randint(3, 5)):
        form = chance.choice(["{:,}", "${:,}", "({:,})", "{:,}%"])
        is_sparse = chance.random() < 0.4
        cells = ["" if is_sparse and chance.random() < 0.4 else form.format(next(numbers)) for _ in heads]
        truth |= {cell: (label, head) for cell, head in zip(cells, heads, strict=True) if cell}
        rows.append([label, *cells])
    return rows, count, truth


@pytest.mark.parametrize("extension", FORMATS)
def test_no_figure_gets_a_wrong_head(tmp_path, extension):
    chance = random.Random(extension)
    paired = figures = 0
    for _ in range(12):
        rows, heads, truth = random_table(chance)
        figures += len(truth)
        for row in read(tmp_path, extension, rows, heads=heads).values():
            for cell in row.cells:
                assert (row.label, cell.head or truth[cell.value][1]) == truth[cell.value], rows
                paired += bool(cell.head)
    assert paired > 0.9 * figures


@pytest.mark.parametrize("extension", FORMATS)
def test_a_group_ends_where_its_rows_do(tmp_path, extension):
    labels = ["Cash", "Stock", "Total current assets", "Vessels", "Total assets"]
    body = [[label, f"{10 + at}.5", f"{20 + at}.5"] for at, label in enumerate(labels)]
    rows = read(tmp_path, extension, [SALES[0], ["Current assets:", "", ""], *body])
    assert [rows[label].group for label in labels] == ["Current assets"] * 3 + [""] * 2


def test_a_wider_total_is_outside_a_group_that_has_no_total_of_its_own(tmp_path):
    body = [["Current assets", "", ""], ["Cash", "1.5", "2.5"], ["Total assets", "3.5", "4.5"]]
    assert read(tmp_path, "html", [SALES[0], *body])["Total assets"].group == ""


@pytest.mark.parametrize("extension", WITH_PROSE)
def test_the_lead_in_gives_the_caption_and_the_unit(tmp_path, extension):
    lead_in = "Income was as follows (in millions, except rates):"
    table = read(tmp_path, extension, SALES, above=[f"{STORY} {lead_in}"])["Fares"].table
    assert table == (lead_in, "in millions, except rates", ("2023 | 2022",))


@pytest.mark.parametrize("extension", FORMATS)
def test_a_unit_among_the_heads(tmp_path, extension):
    row = read(tmp_path, extension, [["(In thousands)", "2023", "2022"], *SALES[1:]])["Grants"]
    assert (row.table.unit, pairs(row)) == ("In thousands", [("2023", "75"), ("2022", "80")])


@pytest.mark.parametrize("extension", MERGING_FORMATS)
def test_the_unit_of_one_column_is_not_the_tables(tmp_path, extension):
    row = read(tmp_path, extension, [["", "Shares (in millions)", "Price"], *SALES[1:]])["Grants"]
    assert (row.table.unit, row.cells[0].head) == ("", "Shares (in millions)")


def test_a_unit_that_is_declared_once_holds_to_the_end_of_its_part(tmp_path):
    document = read_one(
        tmp_path / "a.md",
        "# Report\n\n## Results\n\n(amounts in millions, except per share)\n\nSales increased $30,678.\n\n"
        "### Fares\n\n| | 2023 |\n|-|-|\n| Fares | $5 |\n\nWe also count boats.\n\n| | 2023 |\n|-|-|\n"
        "| Boats | 7 |\n\n## Staff\n\nA meal costs $12.\n",
    )
    unit = "amounts in millions, except per share"
    assert [document.unit_at(document.text.index(figure)) for figure in ("$30", "$12")] == [unit, ""]
    assert [row.table.unit for row in rows_of(document).values()] == [unit, ""]


@pytest.mark.parametrize("name", ["a.md", "a.pdf"])
def test_a_unit_after_a_title_is_for_its_whole_part(tmp_path, name):
    text = (
        f"{STORY}\n\n**Item 7. Results** (amounts in millions)\n\n**Fares**\n\nFares increased $30,678.\n\n"
        "**Item 8. Staff**\n\nA meal costs $12.\n"
    )
    document = (
        printed(tmp_path, text.replace("**", "*").replace("$", "\\$"))
        if name == "a.pdf"
        else read_one(tmp_path / name, text)
    )
    rise, meal = (document.text.index(figure) for figure in ("$30", "$12"))
    assert (document.unit_at(rise), document.unit_at(meal)) == ("amounts in millions", "")
    assert document.outline.sections.at(rise) == ("Item 7. Results", "Fares")


def test_the_unit_of_a_table_is_not_that_of_the_prose_after_it(tmp_path):
    markup = (
        write(tmp_path / "a.html", SALES, above=["(in millions)"]).read_text() + "<p>A meal costs $12.</p>"
    )
    document = read_one(tmp_path / "a.html", markup)
    assert rows_of(document)["Fares"].table.unit == "in millions"
    assert document.unit_at(document.text.index("$12")) == ""


@pytest.mark.parametrize("extension", WITH_PROSE)
def test_signs_in_cells_of_their_own_stay_with_their_figures(tmp_path, extension):
    heads = ["", "", "2023", "", "", "2022", ""]
    body = [["Fares", "$", "1,420", "", "$", "(390", ")"], ["Margin", "", "7.5", "%", "", "8.0", "%"]]
    rows = read(tmp_path, extension, [heads, *body])
    assert pairs(rows["Fares"]) == [("2023", "$ 1,420"), ("2022", "$ (390)")]
    assert pairs(rows["Margin"]) == [("2023", "7.5%"), ("2022", "8.0%")]


@pytest.mark.parametrize(
    ("upper", "lower", "heads"),
    [
        (
            ["", "Year ended May 31,", ""],
            ["2023", "2022", "2021"],
            [f"Year ended May 31, {year}" for year in (2023, 2022, 2021)],
        ),
        (["", "", "Restated"], ["2023", "2022", "2021"], ["2023", "2022", "Restated 2021"]),
        (["Home", "", "", "Abroad", ""], ["2023", "2022", "Change", "2023", "2022"], [""] * 5),
    ],
)
def test_a_plain_cell_spans_only_where_the_heads_below_show_it(tmp_path, upper, lower, heads):
    row = read(tmp_path, "html", [["", *upper], ["", *lower], ["Fares", *["1.5"] * len(lower)]])["Fares"]
    assert [cell.head for cell in row.cells] == heads
    assert len(row.table.head_lines) == 2


@pytest.mark.parametrize(
    "rows",
    [
        [["2023", "2022"], ["Fares", "1.5", "2.5"]],
        [["Owner", "Ann Lee"], ["Berth", "North quay"], ["Fares", "12"]],
    ],
    ids=["heads without their corner", "names and values"],
)
def test_doubtful_heads_are_not_paired(tmp_path, rows):
    assert not any(cell.head for cell in read(tmp_path, "html", rows)["Fares"].cells)


@pytest.mark.parametrize("extension", WITH_PROSE)
def test_heads_further_down_replace_those_above(tmp_path, extension):
    rows = read(tmp_path, extension, [*SALES, ["", "2021", "2020"], ["Dues", "1.5", "2.5"]])
    assert pairs(rows["Dues"]) == [("2021", "1.5"), ("2020", "2.5")]


def test_a_label_that_reaches_down_is_in_each_of_its_rows(tmp_path):
    table = "<tr><th>Pier<th>Kind<th>Count<tr><td rowspan=2>North | East<td>Cars<td>5<tr><td>Vans<td>6"
    row = rows_of(read_one(tmp_path / "a.html", f"<table>{table}</table>"))["North | East"]
    assert (row.label_head, pairs(row)) == ("Pier", [("Kind", "Vans"), ("Count", "6")])


def test_a_printed_label_that_wraps_is_whole_and_each_cell_has_its_place(tmp_path):
    label = "Earnings before interest and taxes from the outer routes"
    cells = f"[], [2023], [Change in year], [Fares], [1,420], [3%], [{label}], [2,283], [4%]"
    layout = "columns: (130pt, 70pt, 60pt), align: (left, bottom + right, bottom + right)"
    document = printed(tmp_path, f"{STORY}\n\n= GREATER HOLM\n#table({layout}, {cells})")
    row = rows_of(document)[label]
    assert (row.table.caption, pairs(row)) == ("GREATER HOLM", [("2023", "2,283"), ("Change in year", "4%")])
    assert document.outline.sections.at(row.cells[0].start) == ("GREATER HOLM",)
    (box,) = document.pages.boxes(row.cells[0].start, row.cells[0].end)
    assert box.right - box.left < 30


@pytest.mark.parametrize("repeats", ["true", "false"])
def test_a_printed_table_goes_on_over_pages(tmp_path, repeats):
    cells = ", ".join(f"[Boat {chr(65 + at % 26)}{at}], [{at}.5], [{at}.25]" for at in range(70))
    heads = f"table.header(repeat: {repeats}, [Vessel], [Bought], [Sold])"
    lead_in = "The prices were as follows (in thousands):"
    document = printed(
        tmp_path, f"{STORY} {lead_in}\n#table(columns: 3, inset: (x: 20pt, y: 6pt), {heads}, {cells})"
    )
    row = rows_of(document)["Boat R69"]
    assert document.page_at(row.cells[0].start) > 1
    assert (row.table[:2], pairs(row)) == ((lead_in, "in thousands"), [("Bought", "69.5"), ("Sold", "69.25")])


@pytest.mark.parametrize(
    ("name", "label", "pair"),
    [
        ("table-row-a.docx", "North", "2,180"),
        ("table-merged-a.docx", "Holm", ("2023 Lorries", "466")),
        ("table-pages-a.pdf", "Brave Plover", ("Tonnage", "965")),
        ("sheet-figures-a.xlsx", "Security", ("Budget", "67000")),
        ("faq-sheet-a.csv", "Do children need a ticket?", "fifth birthday"),
    ],
)
def test_a_row_holds_its_answer(data, name, label, pair):
    rows = rows_of(read_one(data / "faults/tables" / name))
    (row,) = (row for own, row in rows.items() if own.startswith(label))
    assert pair in pairs(row) or any(cell.head and pair in cell.value for cell in row.cells)


def test_a_row_that_is_a_document_gives_its_other_cells(data):
    puffin = read_collection([data / "faults/tables/sheet-key-a.xlsx"]).documents[2]
    assert prose(puffin) == ["Oil is leaking from the stern gland."]
    assert (puffin.record.label, pairs(puffin.record)) == ("Little Puffin", [("Inspector", "Ilse Quarrie")])
    first, *_ = read_collection([data / "faults/tables/sheet-cell-a.xlsx"]).documents
    assert pairs(first.record)[:2] == [("Owner", "Oda Brenn"), ("Due", "2024-01-03")]


def test_a_list_in_two_halves_has_a_row_for_each_entry(tmp_path):
    halves = [["Pier", "Boats", "Pier", "Boats"], ["Holm", "5", "Tarn", "12"], ["Skerry", "9", "Wick", "17"]]
    counts = {label: pairs(row) for label, row in read(tmp_path, "pdf", halves).items()}
    assert list(counts) == ["Holm", "Skerry", "Tarn", "Wick"]
    assert (counts["Holm"], counts["Wick"]) == ([("Boats", "5")], [("Boats", "17")])


def test_small_figures_beside_an_indented_label_are_not_heads(tmp_path):
    other = "[#h(4em)Other#super[(1)]], [6], [1]"
    cells = f"[], [2023], [2022], [Fares], [1,420], [1,390], {other}, [Dues], [7.5], [8.5]"
    rows = rows_of(printed(tmp_path, f"{STORY}\n#table(columns: (200pt, 60pt, 60pt), {cells})"))
    assert pairs(rows["Dues"]) == [("2023", "7.5"), ("2022", "8.5")]


def test_a_sheet_of_names_and_figures_is_not_taken_for_another_language(tmp_path):
    rows = [["Berth", "Fee"], *([f"Unit {number}", str(7 * number)] for number in range(300))]
    assert read_one(write(tmp_path / "a.csv", rows)).language == "en"


def test_rows_are_the_same_from_the_cache(tmp_path, in_process):
    path = write(tmp_path / "a.docx", SALES)
    assert read_one(path) == read_one(path)
    assert in_process == ["a.docx"]


def test_an_annual_report(shared):
    document = read_one(shared / "filings/companies/NIKE_2023_10K.pdf")
    row = document.row_at(document.text.index("EARNINGS BEFORE INTEREST AND TAXES | $ 2,283"))
    assert (row.table[:2], row.group) == (("GREATER CHINA", "Dollars in millions"), "")
    assert pairs(row)[:2] == [("FISCAL 2023", "$ 2,283"), ("FISCAL 2022", "$ 2,365")]
    assert document.outline.sections.at(row.cells[0].start)[-1] == "GREATER CHINA"
