"""Whose figure a quote gives, and for when. The texts are model-written."""

from itertools import groupby

import pytest

import mdsgui
from mdsgui.answering.standing import standing_signals
from mdsgui.briefs.export import render
from mdsgui.documents.collection import read_collection
from mdsgui.summary.options import Format
from mdsgui.summary.run.analysis import AnalysedCollection

REPORT = """# {name} annual report {year}

## Item 1. Business

We sell cheese in three countries. We employ {staff} people in our dairies.

Our segments are Northern Isles and Vale Dairies.

## Item 7. Discussion of results

### Northern Isles

#### Margins

Gross margin was 51.2% in the year.

### Group results

Gross margin was 43.5% in the year. We expect gross margin to be 45.0% next year.

| Segment | {year} |
|---|---|
| Northern Isles | 1,204 |
| Vale Dairies | 2,310 |
"""


def written(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, "utf-8")
    return folder


@pytest.fixture
def reports(tmp_path):
    each = {"a": ("Orrin", 2022, 410), "b": ("Orrin", 2023, 455), "c": ("Norvik", 2023, 455)}
    return written(
        tmp_path, **{key: REPORT.format(name=n, year=y, staff=s) for key, (n, y, s) in each.items()}
    )


def as_text(result):
    return render(result, Format.TEXT).decode()


@pytest.mark.parametrize(
    ("name", "query", "words", "must", "must_not"),
    [
        ("year-a", "How many passengers were carried in 2022?", 20, "263,000", "298,000"),
        ("month-a", "What was the bank balance at the May meeting?", 25, "29,900", "38,650"),
        (
            "latest-a",
            "How many boats were on the waiting list at the most recent meeting?",
            25,
            "23 owners",
            "58",
        ),
        ("file-name-a", "What is the price in quote-dunmore.txt?", 25, "22,750", "16,900"),
        ("folder-name-a", "What is the rent for Millbrook?", 12, "1,275", "1,040"),
        ("auto-number-a.docx", "What does clause 4.2 say?", 60, "Signs in the car park", "terns"),
    ],
)
def test_a_question_picks_its_documents(data, name, query, words, must, must_not):
    summary = mdsgui.summarize(data / "faults/questions" / name, query=query, words=words)
    assert must in summary.text and must_not not in summary.text and summary.to_dict()["understood"]


@pytest.mark.parametrize(
    ("name", "query", "field", "value"),
    [
        ("file-summary-a", "Summarize notes-17.txt", "source", "notes-17.txt"),
        ("chapter-a.epub", "Summarize chapter three", "section", "Chapter 3"),
        ("page-a.pdf", "What does page 4 say?", "page", 4),
        ("slide-terse-a.pptx", "What is on slide 2?", "place", "slide 2"),
    ],
)
def test_a_place_is_summarized_from_itself_alone(data, name, query, field, value):
    summary = mdsgui.summarize(data / "faults/questions" / name, query=query, words=60)
    assert {getattr(quote, field) for quote in summary.sentences} == {value}


def test_a_page_that_there_is_not(data):
    with pytest.raises(mdsgui.MdsguiError, match="has a page 40"):
        mdsgui.summarize(data / "faults/questions/page-a.pdf", query="What does page 40 say?")


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_each_has_a_line_under_its_name_even_in_the_same_words(reports, mode):
    written(reports, d="# Kelder annual report 2023\n\nWe grow tea on two hills. Our sheds were painted.")
    summary = mdsgui.summarize(reports, query="How many people does each company employ?", mode=mode)
    lines = as_text(summary).splitlines()
    assert [lines[lines.index(name) + 1][:20] for name in ("Orrin", "Norvik")] == ["We employ 455 people"] * 2
    fields = summary.to_dict()
    assert (
        fields["unanswered"] == ["d.md"]
        and "found for Kelder" in summary.caveat
        and fields["answer"] == "found"
    )
    assert [(each["subject"], each["period"], each["under"]) for each in fields["sentences"]] == [
        (name, "2023", name) for name in ("Orrin", "Norvik")
    ]
    assert not any(
        each["disputes"] or each["also_in"] or each["other_version"] for each in fields["sentences"]
    )
    for format in (Format.MARKDOWN, Format.HTML):
        assert b"Norvik</h3>" in render(summary, format) or b"### Norvik" in render(summary, format)


def test_those_without_room_are_named(data):
    leases = data / "faults/questions/each-a"
    summary = mdsgui.summarize(leases, query="What is the notice period in each lease?", words=24)
    quoted = {quote.document.subject for quote in summary.sentences}
    assert 1 < len(quoted) <= 4 and "no room" in summary.caveat
    assert all((file.stem in summary.caveat) != (file.stem in quoted) for file in leases.iterdir())


def test_summarize_each(data):
    summary = mdsgui.summarize(data / "faults/questions/year-a", query="Summarize each report", words=60)
    names = [name for name, _ in groupby(map(summary.group_of, summary.sentences))]
    assert names == ["2020", "2021", "2022", "2023"]


def test_the_latest_edition_comes_first_unless_a_year_is_asked(reports):
    assert mdsgui.summarize(reports, query="How many people does Orrin employ?").sentences[0].source == "b.md"
    assert (
        mdsgui.summarize(reports, query="How many did Orrin employ in 2022?").text
        == "We employ 410 people in our dairies."
    )


@pytest.mark.parametrize(
    "query", ["How many people does Pennick employ?", "What was Dunmore's gross margin?"]
)
def test_a_subject_that_no_document_has_gets_nobody_elses_figure(reports, query):
    summary = mdsgui.summarize(reports, query=query)
    assert (summary.answer, summary.text) == ("none", "") and "is known to be about" in summary.caveat


def test_an_article_that_names_the_subject_is_asked_too(reports):
    written(
        reports,
        news="Norvik was fined 2 million pounds, a court said.\n\nRain fell. Dellow was fined 9 pounds.",
    )
    assert mdsgui.summarize(reports, query="How much was Norvik fined?").text.startswith("Norvik was fined 2")


def test_the_whole_before_a_segment_and_what_happened_before_a_forecast(reports):
    assert "43.5%" in mdsgui.summarize(reports, query="What was Norvik's gross margin?").sentences[0].text
    summary = mdsgui.summarize(reports, query="What was Norvik's gross margin in Northern Isles?")
    assert summary.text == "Gross margin was 51.2% in the year."
    assert "— Norvik · 2023 · Northern Isles › Margins\n" in as_text(summary)


def test_a_later_section_may_quote_another_subject_in_the_same_words(reports):
    queries = ["How many people does Norvik employ?", "Summarize b.md"]
    later, alone = (mdsgui.brief(reports, queries=each).summaries[-1] for each in (queries, queries[1:]))
    assert list(map(later.status, later.candidates())) == list(map(alone.status, alone.candidates()))


def test_another_site_conflicts_with_nothing(data):
    fields = mdsgui.summarize(data / "faults/claims/two-depots").to_dict()
    assert "75" in fields["text"] and "120" in fields["text"]
    assert not any(each["disputes"] for each in fields["sentences"])
    assert not mdsgui.overview(data / "faults/claims/two-depots").all_disagreements()


def test_a_dispute_names_whose_the_other_side_is(reports):
    written(reports, news="The firm has a dairy on the Lenholt road. We employ 900 people in our dairies.")
    (reports / "a.md").unlink(), (reports / "b.md").unlink()
    assert "Disputed by Norvik, 2023, c.md" in as_text(mdsgui.summarize(reports, query="900 people"))


def test_an_amendment_comes_with_its_rule_and_is_no_dispute(tmp_path):
    written(
        tmp_path,
        rules="# Lease\n\n4.1 The tenant clears the gutters.\n\n4.2 Rent is payable on the first Monday.",
        change="# First amendment\n\nClause 4.2 is deleted. The parties signed at noon.",
    )
    summary = mdsgui.summarize(tmp_path, query="When is the rent payable?")
    assert "first Monday" in summary.text and "is deleted" in summary.text
    tight = as_text(mdsgui.summarize(tmp_path, query="When is the rent payable?", words=9))
    assert "(Amended by change.md: “Clause 4.2 is deleted.”)" in tight


def story(day, toll):
    return f"# Floods hit the Ousel valley\n\n{day} March 2024\n\n{toll} The floods cut roads in the valley."


def test_a_toll_shows_its_latest_figure_and_the_earlier_as_history(tmp_path):
    written(
        tmp_path,
        a=story(3, "The floods killed 12 people, officials said."),
        b=story(5, "Rescuers reached farms by boat. The death toll from the floods has risen to 31."),
        c=story(
            4,
            "Schools and the market stayed shut. The floods killed 19 people, officials said.",
        ),
    )
    summary = mdsgui.summarize(tmp_path, query="How many people did the floods kill?")
    (quote,) = summary.to_dict()["sentences"]
    assert "31" in quote["text"] and not quote["disputes"] and "5 March 2024" in as_text(summary)
    assert [(each["kind"], each["date"]) for each in quote["history"]] == [
        ("earlier", "2024-03-04"),
        ("earlier", "2024-03-03"),
    ]


@pytest.mark.parametrize(
    ("other", "is_dispute"),
    [
        ("The floods killed 12 people in Lenholt, officials said.", False),
        ("The floods killed 12 people, officials said.", True),
        ("The floods killed 12 people in the Ousel valley, officials said.", True),
    ],
)
def test_a_part_does_not_dispute_the_whole(tmp_path, other, is_dispute):
    whole = story(
        3,
        "The floods killed 40 people, officials said. Boats came from the coast and the army dug channels.",
    )
    written(
        tmp_path, a=whole, b=story(3, f"{other} Farmers moved their sheep to the hills before dawn came.")
    )
    assert bool(mdsgui.overview(tmp_path).all_disagreements()) == is_dispute


@pytest.mark.parametrize(("before", "is_listed"), [("comittee", False), ("council", True)])
def test_a_typos_correction_is_no_disagreement(tmp_path, before, is_listed):
    text = (
        "The pier was shut in May. The {} approved the new crane at its meeting. Work starts in the autumn."
    )
    written(tmp_path, draft=text.format(before), final=text.format("committee"))
    assert bool(mdsgui.overview(tmp_path).all_disagreements()) == is_listed
    assert ("Another version" in as_text(mdsgui.summarize(tmp_path))) == is_listed


def test_the_company_does_not_name_a_row_of_that_name(tmp_path):
    staff = "| Staff | 2023 |\n|---|---|\n| Drivers | 210 |\n| Total employees | 455 |"
    growth = "| Sales growth | 2023 |\n|---|---|\n| Cheese | 4% |\n| Total Company | 16% |"
    written(tmp_path, a=f"# Orrin\n\nWe sell cheese.\n\n## People\n\n{staff}\n\n## Sales\n\n{growth}")
    text = mdsgui.summarize(tmp_path, query="How many employees does the company have?").text
    assert "455" in text and "16%" not in text


@pytest.mark.parametrize(("where", "is_a_segments"), [("and Vale Dairies", False), ("alone", True)])
def test_a_sentence_on_several_segments_is_no_one_segments(tmp_path, where, is_a_segments):
    report = REPORT.format(name="Norvik", year=2023, staff=455) + "\n### Vale Dairies\n\nMilk was dear."
    written(tmp_path, a=report.replace("in our dairies", f"in Northern Isles {where}"))
    index = AnalysedCollection(read_collection([tmp_path])).index()
    sentence = next(number for number, text in enumerate(index.sentences.texts) if "455" in text)
    assert standing_signals(index, [sentence], "How many work there?")["other_segment"] == [is_a_segments]


def test_how_big_asks_for_no_big_kind_of_the_figure(tmp_path):
    written(
        tmp_path, a="We sell cheese.\n\n| Item | 2023 |\n|---|---|\n| Total backlog | 490 |\n| Debt | 12 |"
    )
    assert mdsgui.summarize(tmp_path, query="How big is the backlog?").answer == "found"


def test_a_segment_is_known_by_one_word_of_its_name(reports):
    index = AnalysedCollection(read_collection([reports / "a.md"])).index()
    [own] = index.places_of("Gross margin was 51.2% in the year.")
    signals = standing_signals(index, [own], "What was the northern segment's gross margin?")
    assert not signals["other_segment"][0]
