"""Inputs that once went wrong, with the right values in data/reading.tsv."""

import csv
from pathlib import Path

import pytest
from documents.samples import prose, read_all, read_one

import mdsgui
from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export.manuscript import Manuscript
from mdsgui.documents.collection import read_collection

pytestmark = pytest.mark.usefixtures("in_process")

FOLDER = Path(__file__).parents[1] / "data" / "reading"
with FOLDER.with_suffix(".tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

# For the rows that name no sentence which must be there.
ALSO = {
    "date-a.docx": "The harbour board met",
    "docx-dir.docx": "The ship named Noor arrived",
    "docx-math.docx": "was p<0.05 in every",
    "docx-placeholder.docx": "The harbour board met",
    "eml-bad-html-alt.eml": "Repairs to the north pier",
    "eml-delsp.eml": "ferry timetable for the winter, which the operators had asked for last spring.",
    "eml-forward-rfc822.eml": "Repairs to the north pier",
    "eml-hidden-preheader.eml": "The fee is 250 pounds",
    "eml-two-parts.eml": "Repairs to the north pier",
    "eml-unknown-8bit.eml": "The harbour board met",
    "eml-windows-874.eml": "The harbour board met",
    "equation-a.docx": "at least 1/3 of its deck clear, and the margin was −2 per cent.",
    "fraction-a.html": "to 2 1/2 per cent, and about 3/4 of owners",
    "fraction-c.html": "$12⁵⁰ and a return costs $9⁹⁹ at",
    "html-gb2312.html": "王堃宣布",
    "lead-in-a.txt": "Store fuel on the pier overnight.",
    "notes-heading.txt": "The plant will close",
    "odt-ruby.odt": "The port of Kobe sent",
    "panels-a.pdf": "12 apprentices joined the workshops of the harbour company under the new scheme",
    "panels-b.pdf": "9 lifeboats were launched from the station on the south shore in the storms of January",
    "pdf-cropped.pdf": "The harbour board met",
    "pdf-labels.pdf": "Repairs to the north pier",
    "pdf-layer-off.pdf": "The harbour board met",
    "pdf-scanned-page.pdf": "The harbour board met",
    "pdf-upside-down.pdf": "Repairs to the north pier",
    "retraction.txt": "this story has been retracted",
    "rtf-textbox.rtf": "The pier will be closed to the public for all of March.",
    "rtf-toggle-super.rtf": "about 10⁶ pounds",
    "struck-b.pdf": "shall pay 45 pounds",
    "symbol-a.docx": "75 μg of mercury",
    "symbol-c.docx": "40 μg of lead",
    "title-a.html": "The harbour board met",
    "transcript-c.txt": "the ferry company will not pay more than half of the cost.",
    "txt-cp1252-refused.txt": "It’s £5–£10, ½ price!",
    "unticked.md": "[ ] The fire alarm was tested.",
    "xlsx-formula-hidden.xlsx": "The new fees were published",
}


@pytest.mark.parametrize("row", ROWS, ids=[row["file"] for row in ROWS])
def test_the_words_are_those_on_the_page(row):
    sentences = [text for each in read_collection([FOLDER / row["file"]]).documents for text in prose(each)]
    wanted = row["must"] or ALSO[row["file"]]
    assert any(wanted in text for text in sentences)
    assert not (row["must_not"] and any(row["must_not"] in text for text in sentences))


@pytest.mark.parametrize("name", ["bundle-a.docx", "bundle-c.txt"])
def test_an_archives_export_is_a_document_an_article(name):
    assert [
        (each.source, each.title, each.stated_date) for each in read_collection([FOLDER / name]).documents
    ] == [
        (f"{name}#1", "Pier to close for repairs", "2021-03-03"),
        (f"{name}#2", "Ferry fares to double", "2024-07-09"),
    ]


def test_titles_dates_and_order():
    assert read_one(FOLDER / "date-a.docx").stated_date == "2019-03"
    assert read_one(FOLDER / "title-a.html").title == "Pier to close for six weeks"
    assert prose(read_one(FOLDER / "pdf-upside-down.pdf"))[0].startswith("The harbour board")


def test_a_page_is_cited_by_its_label():
    summary = mdsgui.summarize(FOLDER / "pdf-labels.pdf", trim="none")
    assert [(each["page"], each["page_in_file"]) for each in summary.to_dict()["sentences"]] == [
        (213, 1),
        (214, 2),
    ]
    assert Manuscript.of(Brief.of(summary)).chapters[0].entries[0].citation == "[1, p. 213]"


def test_a_page_that_cannot_be_read_is_named():
    assert "no legible text" in read_all(FOLDER / "pdf-scanned-page.pdf")["pdf-scanned-page.pdf, p. 2"]


def test_no_trim_takes_the_box_from_an_open_task():
    candidates = mdsgui.summarize(FOLDER / "unticked.md").candidates()
    assert {quote.text for quote in candidates if "alarm" in quote.text} == {"[ ] The fire alarm was tested."}


@pytest.mark.parametrize("name", ["struck-c", "hidden-a", "power-lost-a"])
def test_an_old_word_file_reads_like_the_new_one(data, name):
    assert prose(read_one(data / "legacy" / f"{name}.doc")) == prose(read_one(FOLDER / f"{name}.docx"))


@pytest.mark.parametrize("extension", ["xls", "ods"])
def test_hidden_rows_in_other_workbooks(data, extension):
    documents = read_collection([data / "legacy" / f"xlsx-formula-hidden.{extension}"]).documents
    assert [each.text.split()[2] for each in documents] == ["board", "the", "fees"]
