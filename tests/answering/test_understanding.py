"""Questions as analysts type them. The texts are model-written."""

import pytest

import mdsgui
from mdsgui.answering.rewording import GLOSSARY, in_documents_words
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.locations import data_folder

REPORT = (
    "Lena Roos has been our Chief Financial Officer since June. Tom Vale is our Chief Operating Officer. "
    "Capital expenditures were $41 million in the year. Operating expenses came to $90 million. "
    "Foreign currency movements lowered sales by two per cent. The slipway was tarred in the spring."
)


@pytest.mark.parametrize(
    ("name", "query", "words", "answer"),
    [
        ("negation-a.md", "What is not covered by the policy?", 16, "vermin"),
        ("acronym-a.md", "How much does a Vessel Arrival Permit cost?", 30, "£310"),
        ("acronym-a.md", "When is a ship given a VAP?", 30, "before it enters"),
        ("typo-a.md", "aspestos", 15, "Asbestos"),
        ("typo-a.md", "How long is the warrenty?", 15, "five years"),
    ],
)
def test_a_question_is_put_in_the_documents_words(data, name, query, words, answer):
    summary = mdsgui.summarize(data / "faults/questions" / name, query=query, words=words)
    assert answer in summary.text and summary.answer == "found" and len(summary.to_dict()["understood"]) == 1


@pytest.mark.parametrize(
    ("query", "answer"),
    [("Who is the CFO?", "Roos"), ("What was capex?", "$41"), ("FX impact", "two per cent")],
)
def test_shorthand(folder_of, query, answer):
    (quote,) = mdsgui.summarize(folder_of(REPORT), query=query).sentences
    assert answer in quote.text


def test_shorthand_in_quotation_marks_stays_as_typed(folder_of):
    index = AnalysedCollection(read_collection([folder_of(REPORT)])).index()
    question, _ = in_documents_words('What was capex in the "capex plan"?', index)
    assert question.count("capex") == 1 and '"capex plan"' in question


def test_users_can_extend_the_glossary(folder_of):
    folder = folder_of(REPORT)
    assert mdsgui.summarize(folder, query="What was done to the ZQ?").answer != "found"
    (data_folder() / GLOSSARY).write_text("# ours\r\nzq = boat ramp | slipway\r\n\r\n", "utf-8-sig")
    summary = mdsgui.summarize(folder, query="What was done to the ZQ?")
    assert summary.understood == ("“ZQ” as “slipway”",) and "tarred" in summary.text


def test_a_name_is_never_taken_for_a_misspelt_other_one(folder_of):
    summary = mdsgui.summarize(folder_of("Horvath signed the lease in May."), query="When did Zorvath sign?")
    assert summary.answer != "found" and not summary.understood and "“Zorvath”" in summary.caveat


@pytest.mark.parametrize("mode", ["astar", "mdt"])
@pytest.mark.parametrize(("query", "count"), [("Give me three key points", 3), ("the 5 main takeaways", 5)])
def test_so_many_key_points(sample, mode, query, count):
    summary = mdsgui.summarize(sample, query=query, mode=mode)
    assert count - 1 <= len(summary.sentences) <= count and not summary.notices


def test_who_filed_the_report_is_a_question(folder_of):
    folder = folder_of(f"{REPORT} The report was filed by the harbour master.")
    assert mdsgui.summarize(folder, query="Who filed the report?").text.endswith("by the harbour master.")


def test_what_someone_said_is_all_that_they_said(folder_of):
    turns = [
        "Ida Marsh: The north pier must close before the winter storms.",
        "Tom Vale: The crane drivers want a rise of nine per cent.",
        "Ida Marsh: The council has promised a loan for new piles.",
        "Tom Vale: Ida Marsh said nothing about the ferry timetable.",
        "Ida Marsh: Our lifeboat station needs a new roof as well.",
    ]
    summary = mdsgui.summarize(folder_of("\n\n".join(turns)), query="What did Ida Marsh say?")
    assert [quote.speaker for quote in summary.sentences] == ["Ida Marsh"] * 3 and not summary.caveat


def test_another_depots_figure_is_no_answer(data):
    folder = data / "faults/claims/other-depot"
    assert mdsgui.summarize(folder, query="How many people does the Lenholt depot employ?").answer != "found"
    assert mdsgui.summarize(folder, query="How many people does the Brough depot employ?").answer == "found"


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_an_answer_with_another_figure_is_not_taken_for_a_repeat(data, mode):
    query = "How long may a vessel stay at a visitor berth?"
    text = mdsgui.summarize(data / "faults/questions/amendment-a", query=query, words=60, mode=mode).text
    assert "14 days" in text and "21 days" in text


def test_someone_who_is_only_mentioned_has_said_nothing(folder_of):
    assert mdsgui.summarize(folder_of(REPORT), query="What did Tom Vale say?").answer != "found"
