import datetime
from pathlib import Path

import pptx
import pytest
from documents.samples import read_one, zipped
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt

from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.number_formats import formatted

FAULTS = Path(__file__).parents[1] / "data" / "faults" / "questions"
BULLETS, COMPARISON, TITLE_ONLY, BLANK = 1, 4, 5, 6


@pytest.fixture
def deck(in_process):
    deck = pptx.Presentation()
    add_slide(deck, 0, "Annual meeting")
    return deck


def add_slide(deck, layout=TITLE_ONLY, title="Choices"):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    if slide.shapes.title is not None:
        slide.shapes.title.text = title
    return slide


def add_box(holder, text, left, top, width=280, height=40):
    box = holder.shapes.add_textbox(*map(Pt, (left, top, width, height)))
    box.text_frame.text = text
    return box.text_frame.paragraphs


def read(deck, tmp_path):
    deck.save(tmp_path / "a.pptx")
    return read_one(tmp_path / "a.pptx")


def kind(document, words):
    return next(each for start, end, each in document.blocks if words in document.text[start:end])


def section(document, words):
    return document.outline.sections.at(document.text.index(words))


def lead_in(document, words):
    span = document.outline.lead_ins.at(document.text.index(words))
    return span and document.text[span.start : span.end]


def rows(document):
    return [row_in_words(row) for block in document.blocks if (row := document.row_at(block.start))]


def test_the_decks_that_went_wrong(in_process):
    titled = read_one(FAULTS / "slide-title-a.pptx")
    assert (kind(titled, "18%"), titled.place_at(titled.text.index("18%"))) == (Kind.HEADING, "slide 6")
    assert kind(read_one(FAULTS / "slide-terse-a.pptx"), "Punctuality: 94%") is Kind.LIST_ITEM
    assert lead_in(read_one(FAULTS / "sub-bullet-a.pptx"), "£95,000") == "South landing"
    columns = read_one(FAULTS / "slide-columns-a.pptx")
    assert section(columns, "£6.1") == ("Two choices", "Diesel ferry")
    assert section(columns, "£9.4") == ("Two choices", "Electric ferry")
    assert any("Holm" in row and "647" in row for row in rows(read_one(FAULTS / "chart-a.pptx")))


@pytest.mark.parametrize("title", ["Freight fell by a fifth after the quarry closed.", "Figure 2: Freight"])
def test_a_title_is_a_heading_whatever_its_words(deck, tmp_path, title):
    add_slide(deck, BULLETS, title).placeholders[1].text = "Stone ended"
    document = read(deck, tmp_path)
    assert kind(document, title) is Kind.HEADING
    assert section(document, "Stone") == (title.rstrip("."),)


def test_a_title_reaches_no_other_slide(deck, tmp_path):
    add_slide(deck, title="Part one")
    add_slide(deck, BULLETS, "We will:").placeholders[1].text = "Dredge"
    add_box(add_slide(deck, BLANK), "Questions are welcome", 40, 200)
    typed = add_slide(deck, BLANK)
    add_box(typed, "Fares rose", 40, 20)[0].font.size = Pt(32)
    add_box(typed, "Adults pay more", 40, 200)
    document = read(deck, tmp_path)
    assert (section(document, "Dredge"), lead_in(document, "Dredge")) == (("We will",), "We will:")
    assert (section(document, "Questions"), lead_in(document, "Questions")) == ((), None)
    assert section(document, "Adults") == ("Fares rose",)


def test_labels_that_recur_are_not_speakers_and_thanks_end_nothing(deck, tmp_path):
    for year in ("2023", "2024"):
        add_slide(deck, BULLETS, year).placeholders[1].text = "Punctuality: 94%\nThanks,\nNotes\nStaff: 47"
    document = read(deck, tmp_path)
    assert not document.is_transcript
    assert {block.kind for block in document.blocks} == {Kind.HEADING, Kind.LIST_ITEM}
    assert kind(document, "Notes") is Kind.LIST_ITEM


def test_a_sub_bullet_has_its_own_parent(deck, tmp_path):
    slide = add_slide(deck)
    points = add_box(slide, "Piers\nNorth\nTimber\nSouth\nRoads\n- Gravel", 40, 120, 600)
    for point, level in zip(points, (0, 2, 3, 2, 0, 0), strict=True):
        point.level = level
    add_box(slide, "Elsewhere", 40, 400, 600)[0].level = 1
    document = read(deck, tmp_path)
    parents = {"North": "Piers", "Timber": "North", "South": "Piers", "Roads": None, "Gravel": "Roads"}
    assert {words: lead_in(document, words) for words in parents} == parents
    assert lead_in(document, "Elsewhere") is None


def test_the_heads_of_the_comparison_layout(deck, tmp_path):
    slide = add_slide(deck, COMPARISON)
    for number, text in enumerate(["Electric", "Quiet", "Diesel", "Cheap"], 1):
        slide.placeholders[number].text = text
    document = read(deck, tmp_path)
    assert [section(document, words)[-1] for words in ("Quiet", "Cheap")] == ["Electric", "Diesel"]


def test_a_grid_of_groups_with_a_line_across_it(deck, tmp_path):
    slide = add_slide(deck)
    corners = {"Threats": (370, 300), "Strengths": (40, 122), "Weaknesses": (370, 118), "Chances": (40, 300)}
    for head, (left, top) in corners.items():
        group = slide.shapes.add_group_shape()
        add_box(group, f"One of the {head.lower()}.", 0, 40, height=100)
        add_box(group, head, 0, 0)
        group.left, group.top = Pt(left), Pt(top)
    add_box(slide, "Both need a new ramp.", 40, 470, 610)
    document = read(deck, tmp_path)
    assert all(section(document, head.lower()) == ("Choices", head) for head in corners)
    assert sorted(corners, key=document.text.index) == ["Strengths", "Weaknesses", "Chances", "Threats"]
    assert section(document, "Both") == ("Choices",)


def test_a_head_within_its_box_and_a_label_under_its_figure(deck, tmp_path):
    boxes = add_slide(deck)
    tiles = add_slide(deck, title="Results")
    for left, head, point, figure, label in [
        (40, "Electric", "Quiet", "94%", "Punctuality"),
        (370, "Diesel", "Cheap", "£2.1m", "Fares"),
    ]:
        add_box(boxes, f"{head}\n{point}", left, 120)[0].runs[0].font.bold = True
        add_box(tiles, figure, left, 120)
        add_box(tiles, label, left, 170)
    document = read(deck, tmp_path)
    heads = {"Quiet": "Electric", "Cheap": "Diesel", "94%": "Punctuality", "£2.1m": "Fares"}
    assert {words: section(document, words)[-1] for words in heads} == heads


def test_boxes_that_are_all_alike_have_no_heads(deck, tmp_path):
    slide = add_slide(deck)
    for number, text in enumerate(["New ramp", "New crane", "More staff", "Less fuel"]):
        add_box(slide, text, 40 + 330 * (number % 2), 120 + 60 * (number // 2))
    document = read(deck, tmp_path)
    assert section(document, "More staff") == section(document, "Less fuel") == ("Choices",)


def add_chart(deck, data, shape=XL_CHART_TYPE.COLUMN_CLUSTERED):
    return add_slide(deck).shapes.add_chart(shape, *map(Pt, (40, 120, 600, 300)), data).chart


def shares():
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["Holm", "Tarn"]
    data.add_series("2023", [0.941, None])
    data.add_series("2024", [0.9, 0.875])
    return data


def test_a_chart_is_a_table_even_in_a_deck_without_prose(deck, tmp_path):
    add_chart(deck, shares()).chart_title.text_frame.text = "Sailings on time"
    document = read(deck, tmp_path)
    assert kind(document, "Sailings on time") is Kind.CAPTION
    assert rows(document)[-2:] == ["Holm — 2023: 94.1%; 2024: 90.0%", "Tarn — 2024: 87.5%"]
    assert document.place_at(document.text.index("Tarn")) == "slide 2"


def test_categories_that_are_nested_or_dates_or_numbers(deck, tmp_path):
    nested, dated, scattered = CategoryChartData(), CategoryChartData(), XyChartData()
    year = nested.add_category("Last year")
    for quarter in ("Q1", "Q2"):
        year.add_sub_category(quarter)
    dated.categories = [datetime.date(2024, 3, 1), datetime.date(2024, 4, 1)]
    for data in (nested, dated):
        data.add_series("Cars", [5, 6])
        add_chart(deck, data)
    scattered.add_series("Fuel").add_data_point(12, 340)
    add_chart(deck, scattered, XL_CHART_TYPE.XY_SCATTER)
    text = read(deck, tmp_path).text
    assert all(row in text for row in ("Last year Q2 | 6", "2024-04-01 | 6", "12 | 340"))


def test_a_chart_in_word(deck, tmp_path):
    parts = {
        "word/document.xml": '<document><body><p><r><t>Boats ran well.</t><drawing><chart id="c"/></drawing>'
        "</r></p></body></document>",
        "word/_rels/document.xml.rels": '<all><one Id="c" Type="a/chart" Target="chart.xml"/></all>',
        "word/chart.xml": add_chart(deck, shares()).part.blob,
    }
    assert "Tarn — 2024: 87.5%" in rows(read_one(tmp_path / "a.docx", zipped(parts)))


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("4.4000000000000004", "General", "4.4"),
        ("1234567", "#,##0", "1,234,567"),
        ("0.125", "0%", "13%"),
        ("2500000", '"£"0.0,,"m"', "£2.5m"),
        ("-1200", r"[$€-407]#,##0_);\([$€-407]#,##0\)", "(€1,200)"),
        ("-3", "0.0;[Red]0.0", "-3.0"),
        ("2.5", "0.##", "2.5"),
        ("45352", "mmm-yy", "March 2024"),
        ("0.5", "# ?/?", "0.5"),
        ("1500", "0.00E+00", "1500"),
        ("1500", "Standard", "1500"),
    ],
)
def test_a_value_is_shown_as_its_chart_shows_it(stored, code, shown):
    assert formatted(stored, code) == shown


def test_a_label_that_is_merged_downwards_names_each_of_its_rows(deck, tmp_path):
    texts = [["Port", "Cargo", "Tonnes"], ["Holm", "Timber", "466"], ["", "Grain", "312"]]
    table = add_slide(deck).shapes.add_table(3, 3, *map(Pt, (50, 150, 500, 200))).table
    table.cell(1, 0).merge(table.cell(2, 0))
    for row, cells in zip(table.rows, texts, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    assert "Holm | Grain | 312" in read(deck, tmp_path).text
