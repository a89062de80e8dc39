"""Rows as tables, and what else a quote needs to be read alone. The samples are model-written."""

import csv
import io
from dataclasses import replace

import docx
import lxml.html
import markdown_it
import pytest
from briefs.test_brief import words_of

from mdsgui.briefs.export import render
from mdsgui.briefs.shown.quoted_tables import quoted_table
from mdsgui.documents.collection import read_collection
from mdsgui.summary.options import Format
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.row_keys import key_of
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Edit

BRIEFS = [Format.TEXT, Format.MARKDOWN, Format.HTML, Format.DOCX, Format.PDF]
REPORT = """<h1>Harbour</h1><p>The north pier was rebuilt in stone during the summer.</p>
<table><caption>Income (in millions)</caption><tr><th>Source<th>2023<th>2022
<tr><td>Dues &lt;b&gt;*a*|#b<td>420<td>390<tr><td>Grants<td><td>12<tr><td>Rents<td>5<td>6</table>
<p>The board met twice in the year and approved the accounts.</p>
<table><tr><th>Source<th>Plan<th>Outturn<tr><td>Fines<td>7<td>8<tr><td>Fees<td>1<td>2</table>"""
RESULTS = """# Results

(amounts in millions, except per share data)

Net sales increased $30,678 during the year under review.
"""


@pytest.fixture
def pinning(settings):
    def summary(path, *words, query=""):
        analysis = AnalysedCollection(read_collection([path]))
        [(document, spans)] = analysis.split.values()
        keys = [key_of(document, span.start, span.end) for span in spans]
        pins = [next(key for key in keys if each in key.text) for each in words]
        edits = [Edit(sentence=key, pinned=True) for key in pins]
        return SectionRun(analysis).summarize(settings.with_fields(edits=edits, query=query))

    return summary


@pytest.fixture
def report(tmp_path):
    (tmp_path / "a.html").write_text(REPORT, "utf-8")
    return tmp_path / "a.html"


def tables_of(format, data):
    if format is Format.DOCX:
        tables = docx.Document(io.BytesIO(data)).tables
        return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]
    html = data.decode()
    if format is Format.MARKDOWN:
        html = markdown_it.MarkdownIt().enable("table").render(html)
    tables = lxml.html.fromstring(html).iter("table")
    return [[[cell.text_content() for cell in row] for row in table.iter("tr")] for table in tables]


@pytest.mark.parametrize("format", [Format.MARKDOWN, Format.HTML, Format.DOCX])
def test_rows_of_one_table_share_one_and_each_figure_keeps_its_head(pinning, report, format):
    assert tables_of(format, render(pinning(report, "Dues", "Grants", "Fines"), format)) == [
        [
            ["Source", "2023", "2022", ""],
            ["Dues <b>*a*|#b", "420", "390", "[1]"],
            ["Grants", "", "12", "[1]"],
        ],
        [["Source", "Plan", "Outturn", ""], ["Fines", "7", "8", "[1]"]],
    ]


@pytest.mark.parametrize("format", BRIEFS)
def test_a_row_has_its_unit_once_and_its_text_stays_text(pinning, report, format):
    words = words_of(format, render(pinning(report, "Dues"), format))
    assert words.count("in millions") == 1 and "Dues <b>*a*|#b" in words


def test_heads_that_are_not_certain_stand_as_printed(pinning, report):
    [quote] = [each for each in pinning(report, "Rents").sentences if each.row]
    row = quote.row._replace(cells=tuple(cell._replace(head="") for cell in quote.row.cells))
    table = quoted_table([replace(quote, row=row)])
    assert (table.printed_heads, table.heads) == (("Source | 2023 | 2022",), ())


def test_the_answering_cell_is_marked(pinning, data):
    query = "How many lorries used the Holm route in 2023?"
    summary = pinning(data / "faults/tables/table-merged-a.docx", "Holm |", query=query)
    assert b"<mark>466</mark>" in render(summary, Format.HTML)
    assert b"| **466** |" in render(summary, Format.MARKDOWN)
    word = docx.Document(io.BytesIO(render(summary, Format.DOCX)))
    assert "466" in word.element.xpath("//w:tc//w:r[w:rPr/w:rStyle/@w:val='Answer']/w:t/text()")


def test_a_sentence_shows_the_unit_from_above(pinning, tmp_path):
    (tmp_path / "a.md").write_text(RESULTS, "utf-8")
    summary = pinning(tmp_path / "a.md", "Net sales")
    unit = next(each.unit for each in summary.sentences if "Net sales" in each.text)
    assert "in millions" in unit
    for format in BRIEFS:
        assert f"review. ({unit})" in " ".join(words_of(format, render(summary, format)).split())
    assert unit in [row["unit"] for row in csv.DictReader(io.StringIO(render(summary, Format.CSV).decode()))]


def test_a_clause_shows_its_number_unless_its_words_do(pinning, data):
    automatic = pinning(data / "faults/questions/auto-number-a.docx")
    lines = render(automatic, Format.TEXT).decode().splitlines()
    clauses = {quote.document.clause_at(quote.start) for quote in automatic.sentences} - {""}
    assert clauses and all(
        any(each in line for line in lines if line.startswith("    —")) for each in clauses
    )
    typed = render(pinning(data / "reading/clause-table-a.pdf", "4.2 Late"), Format.TEXT).decode()
    assert typed.count("4.2") == 1
