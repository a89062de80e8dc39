"""A grid from Python and the command line, and its exports. The texts are model-written."""

import csv
import io
import json
import shutil
import subprocess
import sys

import docx
import openpyxl
import pytest
from pdfminer.high_level import extract_text

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.briefs.grid.cell import Cell, Line, by_answer
from mdsgui.briefs.grid.filling import FILLING, GridRun
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.briefs.questions import QuestionSet
from mdsgui.summary.options import GridFormat
from mdsgui.summary.settings import Section, SentenceKey
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress

STAFF, REVENUE, BACKLOG = (
    "How many people work there?",
    "What was revenue?",
    "How many aircraft are on order?",
)


@pytest.fixture
def reports(tmp_path):
    return shutil.copytree(resource("sample-reports"), tmp_path / "reports", copy_function=shutil.copyfile)


def column(grid, number):
    return [grid.cell(Place(row, number)) for row in range(len(grid.rows))]


def compact(cell):
    return " ".join(line.text for line in cell.compact_lines)


def test_a_cell_is_what_its_document_alone_answers(reports):
    grid = mdsgui.grid(reports, queries=[STAFF, REVENUE])
    fields = grid.to_dict()
    assert fields["questions"] == [STAFF, REVENUE]
    assert [row["label"] for row in fields["rows"]][:2] == ["Harbour Foods · 2023", "Kelder Ferries · 2023"]
    for row in fields["rows"]:
        for question, cell in zip(fields["questions"], row["cells"], strict=True):
            alone = mdsgui.summarize(reports / row["sources"][0], query=question, words=100).to_dict()
            assert cell == {**json.loads(json.dumps(alone)), "filled": True, "checked": False}
    assert list(map(compact, column(grid, 0)))[:3] == ["4,120", "860", "11,800"]
    assert compact(grid.cell(Place(1, 1))) == "94,310 (2023, in thousands of pounds)"
    by_size = by_answer({row: grid.cell(Place(row, 1)) for row in range(4)})
    assert by_size == [3, 1, 0, 2]  # £42.6 million, 94,310 thousand, 612.4 million, 1,904 million


@pytest.mark.parametrize(
    "rising",
    [
        ["$5 million", "7 | in millions", "$9 million", "Leeds"],
        [
            *("$5 million", "7 | in millions of U.S. dollars", "$9 million"),
            *("£6 million", "8 | in millions of pounds", "€1 million", "Leeds"),
        ],
    ],
)
def test_amounts_sort_by_size_only_within_one_currency(rising):
    def cell(answer):
        words, _, unit = answer.partition(" | ")
        sentence = SentenceKey(source="a.txt", text=words)
        return Cell(lines=[Line(sentence=sentence, start=0, pieces=("", words, ""), head_and_unit=unit)])

    cells = dict(reversed(list(enumerate(map(cell, rising)))))
    assert by_answer(cells) == list(range(len(rising)))


def test_not_found_has_the_closest_and_an_unread_file_has_a_row(reports):
    (reports / "broken.docx").write_bytes(b"PK\x03\x04 not a document")
    grid = mdsgui.grid([reports / "broken.docx", reports / "orrin-software-2023.md"], query=BACKLOG)
    cell = grid.cell(Place(0, 0))
    assert not cell.lines and len(cell.closest) == 2
    text = render(grid, GridFormat.TEXT).decode()
    assert "Not found" in text and cell.closest[0].text not in text and "Not read: " in text
    broken = grid.to_dict()["rows"][1]
    assert broken["label"] == "broken.docx" and broken["problem"] and not broken["cells"][0]["filled"]
    assert b"not that the document is silent" in render(grid, GridFormat.HTML)


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("We never give your address to advertisers.", "Who is given my address?"),
        ("We may sell your address to advertisers.", "Do they sell my address?"),
    ],
)
def test_words_that_would_mislead_alone_keep_their_sentence(folder_of, text, query):
    grid = mdsgui.grid(folder_of(f"The shop opens at nine on weekdays. {text}"), query=query)
    cell = grid.cell(Place(0, 0))
    assert (cell.lines or cell.closest)[0].compact.text == text


@pytest.mark.parametrize(
    ("by", "labels"),
    [
        ("subject", ["Kelder Ferries", "Orrin Software"]),
        ("period", ["2023"]),
        ("folder", ["sea", "(top folder)"]),
    ],
)
def test_rows_can_be_groups(reports, by, labels):
    for name in ("harbour-foods", "norvik-stores"):
        (reports / f"{name}-2023.md").unlink()
    (reports / "sea").mkdir()
    (reports / "kelder-ferries-2023.md").rename(reports / "sea/k.md")
    grid = mdsgui.grid(reports, query=STAFF, by=by)
    assert sorted(row.label for row in grid.rows) == sorted(labels)
    assert all(
        line.source in row.sources
        for row, cell in zip(grid.rows, column(grid, 0), strict=True)
        for line in cell.lines
    )


def test_wanted_cells_go_first_and_a_new_column_computes_only_itself(reports):
    before = mdsgui.grid(reports, query=STAFF)
    plan = before.plan.changed(questions=(STAFF, REVENUE))
    grid = Grid(before.analysis, before.scope, plan, before.method, before.filled)
    known, reports_made = dict(grid.filled), []
    progress = Progress(lambda *report: reports_made.append(report))
    GridRun(grid.analysis).fill(grid, progress, first=lambda: [Place(2, 0), Place(2, 1)])
    assert list(grid.filled)[4:] == [grid.key(Place(row, 1)) for row in (2, 0, 1, 3)]
    assert all(grid.filled[key] is cell for key, cell in known.items())
    assert sorted(set(reports_made)) == [(FILLING, done, 8) for done in range(4, 8)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "at least one query"),
        ({"query": " "}, "at least one query"),
        ({"query": STAFF, "by": "colour"}, "by: "),
        ({"query": STAFF, "words": 0}, "from 1 to 1,000"),
        ({"query": STAFF, "since": "2090"}, "within the dates"),
        ({"questions": "nowhere.txt"}, "Cannot open the questions"),
        ({"queries": [f"Who is number {each}?" for each in range(12_501)]}, "50,004 cells"),
    ],
)
def test_refusals_name_their_cause(reports, options, cause):
    with pytest.raises(mdsgui.MdsguiError, match=cause):
        mdsgui.grid(reports, **options)


def test_known_documents_get_no_row(reports):
    known = [reports / f"{name}-2023.md" for name in ("harbour-foods", "norvik-stores", "kelder-ferries")]
    assert [row.sources for row in mdsgui.grid(reports, query=STAFF, known=known).rows] == [
        ("orrin-software-2023.md",)
    ]


def test_the_command_takes_saved_and_typed_questions_and_writes_a_workbook(reports, tmp_path):
    QuestionSet(sections=(Section(query=STAFF),)).save(saved := tmp_path / "set.mdsquestions")
    report, output = reports / "harbour-foods-2023.md", tmp_path / "grid.xlsx"
    command = ["grid", report, "--questions", saved, "--query", REVENUE, "--output", output]
    subprocess.run([sys.executable, "-m", "mdsgui", *command], check=True)
    book = openpyxl.load_workbook(output)
    sheet = book["Grid"]
    assert book.sheetnames == ["Grid", "Answers", "Sources"] and sheet.freeze_panes == "B2"
    assert [cell.value for cell in sheet[1]] == ["Document", STAFF, REVENUE]
    assert "we employed 4,120 people" in sheet["B2"].value and report.name in sheet["B2"].value
    assert sheet["B2"].alignment.wrap_text and book["Answers"]["B2"].value == "4,120"
    assert book["Sources"]["A2"].value.startswith(report.name)


def test_a_text_file_of_questions(reports, tmp_path):
    (listed := tmp_path / "asked.txt").write_text(f"1. {STAFF}\r\n2. {REVENUE}\r\n", "utf-16")
    assert mdsgui.grid(reports, questions=listed).questions == (STAFF, REVENUE)


def test_a_checked_answer_fills_the_cell_whose_closest_passage_reads_like_it(folder_of):
    folder = folder_of(
        "The yard builds small ferries. Our principal offices are in an old house on the quay.",
        "The mill spins wool for carpets. Our principal offices are in a new house near the quay.",
        "The farm grows barley on two hills. Our main customer is a brewer.",
    )
    grid = mdsgui.grid(folder, query="Where was the founder born?")
    assert not any(cell.lines for cell in column(grid, 0))
    [offices] = [line for line in grid.cell(Place(0, 0)).closest if "offices" in line.text]
    mark = grid.mark(Place(0, 0)).changed(checked=Cell(lines=(offices,)))
    grid = Grid(grid.analysis, grid.scope, grid.plan.changed(marks=[mark]), grid.method, grid.filled)
    _, alike, unlike = (row["cells"][0] for row in grid.to_dict()["rows"])
    assert alike["filled"] and "new house" in alike["text"] and "reads like" in alike["notices"][0]
    assert len(alike["sentences"]) == 1 and not unlike["filled"]


HOSTILE = "=SUM(1) <b>#x</b> *y* | http://a.example _x0041_"


@pytest.fixture
def hostile(folder_of):
    """Every part of it that comes from a user."""
    folder = folder_of("The ferry carries 40 cars on each crossing.")
    (folder / "1.txt").rename(folder / "=1+1 <b>.txt")
    grid = mdsgui.grid(folder, query="How many cars does the ferry carry?")
    source = grid.rows[0].sources[0]
    line = Line(
        sentence=SentenceKey(source=source, text=""), start=0, pieces=("", HOSTILE, ""), stands_alone=True
    )
    plan = grid.plan.changed(questions=[f"{HOSTILE}{number}" for number in range(5)])
    grid = Grid(grid.analysis, grid.scope, plan, grid.method, {})
    grid.filled.update({grid.key(each): (grid.task(each), Cell(lines=(line,))) for each in grid.places()})
    return grid


def test_text_stays_text_in_spreadsheets(hostile):
    book = openpyxl.load_workbook(io.BytesIO(render(hostile, GridFormat.XLSX)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"} and not any(cell.hyperlink for cell in cells)
    assert book["Answers"]["B2"].value == HOSTILE and book["Grid"]["B2"].value.startswith(HOSTILE)
    rows = list(csv.reader(io.StringIO(render(hostile, GridFormat.CSV).decode())))
    assert all(value.startswith("'=") for value in [*rows[0][1:], *rows[1]])


def test_text_stays_text_in_documents(hostile):
    assert b"<b>" not in render(hostile, GridFormat.HTML)
    table = [
        line for line in render(hostile, GridFormat.MARKDOWN).decode().splitlines() if line.startswith("|")
    ]
    assert [line.count("|") - line.count("\\|") for line in table] == [7, 7, 7] and "<b>" not in "".join(
        table
    )
    bands = docx.Document(io.BytesIO(render(hostile, GridFormat.DOCX))).tables
    assert [len(each.columns) for each in bands] == [3, 4] and bands[1].cell(1, 3).text == f"{HOSTILE} [1]"
    printed = extract_text(io.BytesIO(render(hostile, GridFormat.PDF)))
    assert printed.count("<b>#x</b>") == 10
