import csv
import datetime
import io
import json

import pytest
from documents.samples import write_xlsx

from mdsgui.documents.collection import read_collection

pytestmark = pytest.mark.usefixtures("in_process")

TEXTS = [
    "It boils fast, and it stays quiet.",
    'The seal was "loose"; Zoë sent it back.',
    "Does the job, no more.",
]
ROWS = [
    ["id", "Created at", "Title", "Remarks"],
    *([n, f"2024-03-0{n}", "A kettle", t] for n, t in enumerate(TEXTS, 1)),
]
TWO_TEXTS = "id,question,answer\n1,How to reset the kettle at home,Hold the red button down for a while.\n"


def as_csv(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def read(tmp_path, text, name="r.csv", columns=None):
    (tmp_path / name).write_bytes(text.encode())
    return read_collection([tmp_path / name], text_columns=columns)


def texts(collection):
    assert collection.skipped == ()
    return [document.text for document in collection.documents]


@pytest.mark.parametrize(
    "text",
    [
        as_csv(ROWS),
        as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
        "sep=;\n" + as_csv(ROWS, delimiter=";"),
        as_csv([["Reviews"], ["Exported", "March"], [], *ROWS]),
        as_csv([*ROWS[:2], [], ["", " ", "", ""], ROWS[0], *ROWS[2:]]),
        as_csv([["", *row, ""] for row in ROWS]),
    ],
    ids=range(7),
)
def test_csv_as_it_is_saved(tmp_path, text):
    assert [(each.source, each.text, each.title, each.date) for each in read(tmp_path, text).documents] == [
        (f"r.csv#{n}", text, "A kettle", datetime.date(2024, 3, n)) for n, text in enumerate(TEXTS, 1)
    ]


@pytest.mark.parametrize(
    "text",
    [
        as_csv(ROWS[1:]),
        as_csv([[text] for text in TEXTS]),
        as_csv([[text] for text in ["review", *TEXTS]]),
        "\n".join(["review", *TEXTS]),
        "\n".join(TEXTS),
        as_csv([["id", "What did you think of the kettle we sent?"], *enumerate(TEXTS)]),
    ],
    ids=range(6),
)
def test_unusual_headers_and_single_columns(tmp_path, text):
    assert texts(read(tmp_path, text)) == TEXTS


def test_a_file_that_does_not_quote_keeps_its_quote_marks(tmp_path):
    assert (
        texts(read(tmp_path, 'id\ttext\n1\t"Quiet" it is not.\n2\tIt is fine.', "r.tsv"))[0]
        == '"Quiet" it is not.'
    )


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ('id,text\n1,"It is loud, too.\n2,It is fine.\n3,It is red.', "r.csv", "line 2 has a stray quote"),
        ("id,text\n1,It is fine.\n2,It is loud, and it leaks.", "r.csv", "row 3 has too many cells"),
        ("id,text\n", "r.csv", "no rows"),
        ("price\n5\n7", "r.csv", "no column of text"),
        ('{"text": "It is fine."}\n{"text": "It', "r.jsonl", "line 2"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(tmp_path, text, name, cause):
    collection = read(tmp_path, text, name)
    assert collection.documents == ()
    assert cause in collection.skipped[0].reason


def test_two_columns_of_text_need_a_choice(tmp_path):
    (skipped,) = read(tmp_path, TWO_TEXTS).skipped
    assert (skipped.source, skipped.columns) == ("r.csv", ("question", "answer"))
    assert "question, answer" in skipped.reason
    assert texts(read(tmp_path, TWO_TEXTS, columns={"*": "Answer"}))[0].startswith("Hold")
    assert texts(read(tmp_path, TWO_TEXTS, columns={"*": "answer", "r.csv": "question"}))[0].startswith("How")
    assert 'no column "reply"' in read(tmp_path, TWO_TEXTS, columns={"r.csv": "reply"}).skipped[0].reason
    assert texts(read(tmp_path, as_csv(ROWS), columns={"*": "answer"})) == TEXTS


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["01/02/2024", "25/02/2024"], datetime.date(2024, 2, 1)),
        (["01/02/2024", "02/25/2024"], datetime.date(2024, 1, 2)),
        (["01/02/2024", "03/04/2024"], None),
        (["45366", "1710460800"], datetime.date(2024, 3, 15)),
        (["1710460800000", ""], datetime.date(2024, 3, 15)),
    ],
)
def test_a_column_of_dates_is_read_as_a_whole(tmp_path, cells, first):
    assert (
        read(tmp_path, as_csv([["date", "text"], *zip(cells, TEXTS, strict=False)])).documents[0].date
        == first
    )


def test_json_lines_with_nested_and_missing_keys(tmp_path):
    records = [{"review": {"bodyText": "It is\u2028fine."}}, {"id": 2}, {"review": {"bodyText": TEXTS[0]}}]
    collection = read(
        tmp_path, "\n".join(json.dumps(each, ensure_ascii=False) for each in records), "r.jsonl"
    )
    assert {each.source: each.text for each in collection.documents} == {
        "r.jsonl#1": "It is fine.",
        "r.jsonl#3": TEXTS[0],
    }


def test_every_sheet_of_a_workbook(tmp_path):
    path = write_xlsx(tmp_path / "r.xlsx", Extra=[["text"], ["It is far too loud."]], Blank=[], Main=ROWS)
    sources = [document.source for document in read_collection([path]).documents]
    assert sources == ["r.xlsx/Extra#1", "r.xlsx#1", "r.xlsx#2", "r.xlsx#3"]


@pytest.mark.parametrize(
    ("first", "is_entry"),
    [
        ("Why was my account charged twice for the same order?", True),
        ("The lid will not close", True),
        ("What did you think of the kettle?", False),
        ("Remarks", False),
    ],
)
def test_the_first_of_one_column(tmp_path, first, is_entry):
    found = texts(read(tmp_path, as_csv([text] for text in [first, *TEXTS])))
    assert found == ([first, *TEXTS] if is_entry else TEXTS)


@pytest.mark.parametrize("date", ["0001-01-01T00:00:00", "9999-12-31"])
def test_a_placeholder_is_no_date(tmp_path, date):
    assert read(tmp_path, as_csv([["date", "text"], [date, TEXTS[0]]])).documents[0].date is None
