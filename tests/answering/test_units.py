"""Rows, lists, slides, replies and notes as answers. The inputs are model-written."""

import random

import pytest

import mdsgui
from mdsgui.answering.series import for_asked_year
from mdsgui.documents.collection import read_collection
from mdsgui.project import edits
from mdsgui.project.state import Project
from mdsgui.summary.explain.status import Status
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import SentenceKey

ACCOUNTS = """# Orrin Foods

Orrin Foods sells cheese in three countries. The company opened a second dairy during the year.

## Northern region

(in millions)

| | 2023 | 2022 |
|---|---|---|
| Revenue | 1,204 | 1,150 |
| Operating income | 131 | 122 |

## Consolidated results

(in millions)

| | 2023 | 2022 |
|---|---|---|
| Total subscription revenue | 2,310 | 2,045 |
| Total revenue | 8,927 | 8,420 |
| Cost of sales | 5,512 | 5,301 |
| Net income | 764 | 691 |
"""


@pytest.fixture
def accounts(tmp_path):
    (tmp_path / "accounts.md").write_text(ACCOUNTS, "utf-8")
    return tmp_path / "accounts.md"


def answer_of(quote):
    return quote["text"][slice(*quote["answer_span"])]


@pytest.mark.parametrize(
    ("name", "query", "words", "answer", "kind"),
    [
        ("tables/table-row-a.docx", "What is the annual fee for the North pier?", 40, "£2,180", "row"),
        ("tables/table-merged-a.docx", "How many lorries used the Holm route in 2023?", 50, "466", "row"),
        ("tables/table-pages-a.pdf", "What is the tonnage of the Brave Plover?", 40, "965", "row"),
        ("tables/sheet-figures-a.xlsx", "What is the budget for security?", 30, "67000", "row"),
        ("questions/chart-a.pptx", "How many sailings were there on the Holm route?", 40, "647", "row"),
        ("questions/slide-title-a.pptx", "How much did freight revenue fall?", 40, "18%", "heading"),
        ("questions/slide-terse-a.pptx", "What was punctuality?", 25, "94%", "item"),
        (
            "questions/slide-columns-a.pptx",
            "What is the purchase price of the diesel ferry?",
            10,
            "£6.1",
            "item",
        ),
        ("questions/sub-bullet-a.pptx", "What is the budget for the south landing?", 30, "95,000", "item"),
        ("questions/footnote-a.docx", "Who paid for the survey of the sea wall?", 40, "Tolland", "footnote"),
        ("questions/pasted-a.docx", "How much will the insurer pay?", 30, "31,600", "sentence"),
    ],
)
def test_the_answer_is_wherever_the_author_put_it(data, name, query, words, answer, kind):
    found = mdsgui.summarize(data / "faults" / name, query=query, words=words).to_dict()
    first = found["sentences"][0]
    assert answer in answer_of(first) and first["kind"] == kind and found["words"] <= words


@pytest.mark.parametrize(
    ("name", "query", "text"),
    [
        ("tables/sheet-cell-a.xlsx", "Who is the owner of replacing the fenders?", "(Owner: Maren Holt)"),
        ("tables/sheet-key-a.xlsx", "What was found on the Little Puffin?", "stern gland"),
        ("tables/faq-sheet-a.csv", "Do children need a ticket?", "fifth birthday"),
        (
            "questions/faq-a.txt",
            "Do children need a ticket?",
            "need a ticket?\nOnly from their fifth birthday",
        ),
        ("questions/reply-a.vtt", "How many berths are empty?", "still empty?\nSeventeen"),
    ],
)
def test_other_cells_and_replies(data, name, query, text):
    summary = mdsgui.summarize(data / "faults" / name, query=query, words=20)
    assert text in summary.text and summary.words <= 20


@pytest.mark.parametrize("query", ["Who owns the lighthouse?", "Who is the owner of the lighthouse?"])
def test_a_rows_owner_is_not_the_owner_of_something_else(data, query):
    summary = mdsgui.summarize(data / "faults/tables/sheet-cell-a.xlsx", query=query)
    assert summary.answer != "found" and "“owner”" not in summary.caveat


@pytest.mark.parametrize("words", range(17, 80, 9))
def test_a_question_in_the_documents_is_never_quoted_without_its_reply(data, words):
    lines = mdsgui.summarize(data / "faults/questions/faq-a.txt", words=words).sentences
    quoted = {quote.sentence for quote in lines}
    assert all(quote.sentence + 1 in quoted for quote in lines if quote.text.endswith("?"))


def test_a_list_that_answers_comes_whole_or_says_what_is_left_out(data):
    path, query = data / "faults/questions/list-a.docx", "What did the committee recommend?"
    whole, cut = (mdsgui.summarize(path, query=query, words=words) for words in (150, 40))
    assert sum(quote.kind == "item" for quote in whole.sentences) == 7 and "[…" not in whole.text
    assert "[…" in cut.text


def test_a_lists_items_do_not_add_up_to_an_answer_that_none_has(data):
    query = "What did the committee recommend last year?"
    assert mdsgui.summarize(data / "faults/questions/list-a.docx", query=query).answer != "found"


def test_a_signature_can_answer(folder_of):
    letter = (
        "Dear Mr Vale,\n\nThank you for your letter about the berth. We will repair the fenders in May.\n\n"
        "Yours sincerely,\n\nIda Marsh\nHarbour Master"
    )
    assert "Ida Marsh" in mdsgui.summarize(folder_of(letter), query="Who is the Harbour Master?").text


@pytest.mark.parametrize("mode", ["astar", "mdt"])
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("What was total revenue?", "8,927"),
        ("What was revenue in 2022?", "8,420"),
        ("What was subscription revenue?", "2,310"),
        ("What was revenue in the Northern region?", "1,204"),
    ],
)
def test_a_total_is_not_one_of_its_parts(accounts, mode, query, answer):
    first = mdsgui.summarize(accounts, query=query, mode=mode).to_dict()["sentences"][0]
    assert answer_of(first) == answer and first["unit"] == "in millions"
    assert [cell["head"] for cell in first["cells"]] == ["2023", "2022"] and "in millions" in first["text"]


def test_a_bare_total_counts_what_the_head_above_its_label_names(tmp_path):
    rows = ["| Retail shops | Number |", "|---|---|", "| Outlet shops | 212 |", "| Airport shops | 31 |"]
    lead = "# Orrin Foods\n\nWe sell cheese online, and through the following number of retail shops:\n\n"
    (tmp_path / "shops.md").write_text(lead + "\n".join([*rows, "| Total | 243 |"]), "utf-8")
    summary = mdsgui.summarize(tmp_path, query="How many retail shops does the company have?")
    assert "243" in max(summary.sentences, key=lambda each: each.chance).text and summary.answer == "found"


def test_a_year_that_the_row_lacks_marks_no_cell(accounts):
    found = mdsgui.summarize(accounts, query="What was net income in 2015?").to_dict()
    assert found["answer"] != "found" and not any(each["answer_span"] for each in found["sentences"])


@pytest.mark.parametrize(
    "query",
    [
        "How many orders were there in Q4 2024?",
        "What was bakery revenue in Q1 2024?",
        "What was meat revenue?",
    ],
)
def test_a_neighbouring_cell_or_row_is_no_answer(tmp_path, query):
    rows = ["| | Q4 2023 | Q1 2024 |", "|---|---|---|", "| Orders | 90 | 70 |", "| Bakery revenue | 220 | |"]
    (tmp_path / "shop.md").write_text("\n".join([*rows, "| Total revenue | 630 | 690 |"]), "utf-8")
    assert mdsgui.summarize(tmp_path, query=query).answer != "found"


@pytest.mark.parametrize("form", ["### {}", "Q: {}", "{}"])
def test_an_faqs_own_question_gets_its_whole_reply(tmp_path, form):
    pairs = {
        "Is parking free?": "Only on Sundays. On other days it is $6.",
        "Can I bring a dog?": "Not in summer.",
    }
    text = "# Visiting\n\n" + "".join(
        f"{form.format(asked)}\n\n{reply}\n\n" for asked, reply in pairs.items()
    )
    (tmp_path / "faq.md").write_text(text, "utf-8")
    summary = mdsgui.summarize(tmp_path, query="is parking free")
    assert summary.answer == "found" and summary.text.endswith(pairs["Is parking free?"])


def test_a_question_that_needs_two_rows_gets_both(accounts):
    text = mdsgui.summarize(accounts, query="What was net income as a share of total revenue in 2023?").text
    assert "764" in text and "8,927" in text


def test_a_row_enters_a_general_summary_only_if_it_is_pinned(accounts):
    run = SectionRun(AnalysedCollection(read_collection([accounts])))
    project = Project.new().with_settings(words=20)
    assert "764" not in run.summarize(project.settings).text
    pinned = edits.pin_all(project, [SentenceKey(source="accounts.md", text="Net income | 764 | 691")])
    summary = run.summarize(pinned.settings)
    (row,) = (quote for quote in summary.sentences if quote.row)
    assert summary.status(row) is Status.PINNED and summary.words == len(summary.text.split()) <= 20
    others = [quote for quote in summary.candidates() if quote.row and quote.sentence != row.sentence]
    assert others and all("only as an answer" in summary.explain(quote).detail for quote in others)


def test_a_changed_row_is_new_and_an_unchanged_one_is_known(accounts, tmp_path):
    (later := tmp_path / "later.md").write_text(ACCOUNTS.replace("764", "746"), "utf-8")
    assert "746" in mdsgui.summarize(later, known=accounts, query="What was net income?").text
    known = mdsgui.summarize(later, known=accounts, query="What was the cost of sales?")
    assert "5,512" not in known.text and "known document" in known.caveat


@pytest.mark.parametrize("seed", range(3))
def test_the_marked_cell_stands_under_the_head_that_was_asked_for(tmp_path, seed):
    chance = random.Random(seed)
    heads = chance.sample(
        ["Length", "Depth", "Fee", "Berths", "Cranes", "Lamps", "Staff", "Ladders", "Bollards", "Taps"], 10
    )
    piers = {
        name: chance.sample(range(100, 999), len(heads)) for name in ("North", "South", "Custom", "Mill")
    }
    lines = [
        ["Pier", *heads],
        ["---"] * (len(heads) + 1),
        *([name, *map(str, row)] for name, row in piers.items()),
    ]
    (tmp_path / "piers.md").write_text("\n".join(f"| {' | '.join(line)} |" for line in lines), "utf-8")
    pier, head = chance.choice(list(piers)), chance.choice(heads)
    first = mdsgui.summarize(tmp_path, query=f"{head} of the {pier} pier").to_dict()["sentences"][0]
    assert first["cells"] == [{"head": head, "value": str(piers[pier][heads.index(head)])}]


COSTS = "Advertising cost $10.9 million, $16.9 million, and $20.6 million in 2020, 2021, and 2022."


@pytest.mark.parametrize(
    ("text", "terms", "marked"),
    [
        (COSTS, [], "$20.6 million"),
        (COSTS, ["2021"], "$16.9 million"),
        (COSTS, ["2020", "2021"], "$10.9 million"),
        ("In fiscal 2023 and fiscal 2022 it cost $10.9 million and $8 million.", ["2022"], "$8 million"),
        ("It cost $10.9 million in 2021 and 2022, and the prize was $8 million.", [], "$10.9 million"),
    ],
)
def test_of_a_figure_for_each_year_the_asked_or_latest_is_marked(text, terms, marked):
    start = text.index("$10.9")
    assert text[slice(*for_asked_year(text, (start, start + 13), terms))] == marked


def test_the_marked_figure_of_a_series_is_the_latest(folder_of):
    [quote] = mdsgui.summarize(folder_of(COSTS), query="How much did advertising cost?").sentences
    assert quote.text[slice(*quote.answer_span(quote.text))] == "$20.6 million"
