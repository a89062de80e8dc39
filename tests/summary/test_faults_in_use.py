"""Each kind of fault that was met in real jobs, on model-written texts."""

import numpy as np
import pytest
from documents import samples

import mdsgui
from mdsgui.answering.asking import ask
from mdsgui.answering.fit import SAME_ANSWER, Depth, shipped_fits
from mdsgui.answering.passages import as_judged
from mdsgui.answering.question import Question
from mdsgui.answering.reading import _answers
from mdsgui.answering.retrieval import retrieve
from mdsgui.answering.series import for_asked_year
from mdsgui.briefs.export import render
from mdsgui.briefs.shown.record import UNSURE
from mdsgui.corpus.identity.segments import reach_of
from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Marks
from mdsgui.language.english.references import references_in
from mdsgui.models.readers import Passage
from mdsgui.summary.options import Format
from mdsgui.summary.run import inquiry
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.progress import SILENT


def test_units_that_give_the_same_answer_support_each_other():
    fit = shipped_fits()[Depth.READ]
    signals = {name: np.zeros(3) for name in fit.coefficients if not name.endswith("_gap") and name != "bias"}
    signals |= {"reranker": np.zeros(3), "nearness": np.zeros(3), SAME_ANSWER: np.array([0, 1, 1])}
    alone, *agreeing = fit.log_odds(signals)
    assert agreeing[0] == agreeing[1] > alone + 0.5


def test_a_denial_answers_a_yes_or_no_question(folder_of):
    denial = "We do not give, rent or sell your information to our advertisers."
    text = f"You may tell us your location and your job. {denial} We keep logs for a month."
    summary = mdsgui.summarize(folder_of(text), query="Do they sell information to advertisers?")
    assert summary.answer == "found" and summary.sentences[0].text == denial
    passages = [Passage("", "", denial)]
    assert "not" not in as_judged("Do they sell it?", passages)[0].text
    assert as_judged("What do they not sell?", passages) == passages


def test_a_topic_is_answered_by_a_sentence_on_it(folder_of):
    wanted = "We do not knowingly collect information from children under 13."
    text = f"We use cookies to count visits. {wanted} You may close your account at any time."
    summary = mdsgui.summarize(folder_of(text), query="What does the policy say about children?")
    assert summary.answer == "found" and summary.sentences[0].text == wanted


def test_a_row_of_amounts_does_not_say_when(tmp_path):
    table = "| Item | Amount |\n|---|---|\n| Year ended December 31 | 70,542 |\n| Fiscal year end | 4,950 |"
    (tmp_path / "a.md").write_text(f"# Debt\n\n{table}\n\nOur books close on the last day of June.")
    summary = mdsgui.summarize(tmp_path, query="When does the fiscal year end?")
    assert summary.sentences and not any(each.row for each in summary.sentences)


def test_a_fragment_gives_way_to_a_sentence_with_the_same_answer(folder_of):
    whole = "At the end of August we operated 838 warehouses in eleven countries."
    text = f"{whole}\n\nMost of the land is ours.\n\nWe operate 838 warehouses:\n\nSome of them are leased."
    summary = mdsgui.summarize(folder_of(text), query="How many warehouses do we operate?", trim="none")
    assert [each.text for each in summary.sentences] == [whole]


def test_an_answer_brings_no_far_sentence_for_what_it_mentions_in_passing(folder_of):
    answer = "We keep your orders for six years after you leave the scheme."
    text = f"We run a loyalty scheme for shoppers.\n\nCookies count our visitors.\n\n{answer}"
    summary = mdsgui.summarize(folder_of(text), query="How long are orders kept?", trim="none")
    assert [each.text for each in summary.sentences] == [answer]


def test_a_name_that_stands_alone_from_the_start_is_no_surname(folder_of):
    answer = "You can delete your Norvik account on the settings page."
    text = f"Norvik collects your name.\n\nCOOKIES Norvik may set cookies on your computer.\n\n{answer}"
    summary = mdsgui.summarize(folder_of(text), query="How can I delete my account?", trim="none")
    assert summary.sentences[0].text == answer and "COOKIES" not in summary.text


def test_what_points_back_and_what_does_not():
    assert references_in("The two are being held in New York.")
    assert "China" not in [each.noun for each in references_in("It is made in Vietnam, Laos and China.")]


def test_the_latest_of_several_dated_figures_is_marked():
    text = "We had 838, 815, and 795 shops at May 28, 2022, May 29, 2021, and May 30, 2020, respectively."
    assert text[slice(*for_asked_year(text, (text.index("795"), text.index(" shops")), ()))] == "838"


def test_headings_that_follow_each_segment_alike_are_its_own():
    names = ["Ferries", "Results", "Routes", "Backlog", "Hotels", "Results", "Backlog", "Liquidity"]
    sections = Marks(tuple(range(len(names))), tuple((name,) for name in names))
    reach = reach_of(frozenset({"ferries", "hotels"}), sections)
    assert [reach.at(place) or "" for place in range(8)] == ["", *["Ferries"] * 3, "", *["Hotels"] * 2, ""]
    assert not reach_of(frozenset({"ferries"}), sections).starts


def test_a_line_that_opens_on_an_amount_goes_on_with_its_sentence(tmp_path):
    source = (
        "Sales in our shops and through all of our other channels rose again in every one of our regions. "
        "Digital sales were up from\\\n\\$10.7 billion for fiscal 2022."
    )
    document = samples.read_one(samples.write_pdf(tmp_path / "a.pdf", source))
    assert "were up from $10.7 billion for fiscal 2022." in document.text


def test_a_records_fields_head_nothing(tmp_path):
    text = (
        "A study of eels\n\nhttps://example.org\n\nSHA: 1f2e\n\nLicense: cc-by\n\nEels swim far. They return."
    )
    document = samples.read_one(tmp_path / "a.txt", text.encode())
    assert not document.outline.sections.at(document.text.index("Eels swim"))


@pytest.mark.parametrize(
    "query", ["What is the price of fixing the bridge?", "How many staff has each company?"]
)
def test_a_likely_answer_is_sent_with_a_warning(sample, tmp_path, monkeypatch, query):
    for name, staff in (("Orrin", 410), ("Norvik", 455)):
        (tmp_path / f"{name}.md").write_text(f"# {name} annual report 2023\n\nWe employ {staff} people.")
    paths = sorted(tmp_path.glob("*.md")) if "each" in query else sample

    def exported(likely):
        fits = {depth: fit._replace(found=2, likely=likely) for depth, fit in shipped_fits().items()}
        monkeypatch.setattr(inquiry, "shipped_fits", lambda: fits)
        return render(mdsgui.summarize(paths, query=query), Format.HTML).decode()

    assert "No answer was found in the documents." in exported(likely=2) and "[1]" not in exported(likely=2)
    text = exported(likely=0.3)
    assert "No answer" not in text and text.count(UNSURE) == (2 if "each" in query else 1)


def test_a_title_that_answers_does_not_make_an_answer_of_all_under_it(folder_of):
    answer = "Fifteen sailors were captured by border guards in the gulf on Friday."
    others = "Officials said that they had lost contact with the boats.\n\nA fisherman saw the incident."
    folder = folder_of(f"15 sailors captured by guards\n\n{answer}\n\n{others}")
    summary = mdsgui.summarize(folder, query="How many sailors were captured?", trim="none")
    assert [each.text for each in summary.sentences] == [answer]


def test_a_speaker_who_never_touches_the_topic_has_no_answer(folder_of):
    turns = [
        "Ida Marsh: Will the government act against tax havens this year?",
        "Tom Vale: Millions of people have received the money that they needed.",
        "Ida Marsh: Tax havens cost this country a great deal every year.",
        "Tom Vale: Our priority was to get the payments out quickly to everyone.",
    ]
    summary = mdsgui.summarize(folder_of("\n\n".join(turns)), query="What did Tom Vale say about tax havens?")
    assert summary.answer != "found" and "No answer was found" in render(summary, Format.HTML).decode()


def test_a_repeated_sentence_is_no_second_witness(tmp_path):
    for year in (2022, 2023):
        text = f"# Orrin annual report {year}\n\nWe bought the Vale dairy for 3 million. It rained in {year}."
        (tmp_path / f"{year}.md").write_text(text, "utf-8")
    index = AnalysedCollection(read_collection([tmp_path])).index()
    both = index.places_of("We bought the Vale dairy for 3 million.")
    assert list(_answers(index, both, dict.fromkeys(both, (29, 38)))) == [{"3", "million"}, set()]


def test_a_row_does_not_count_against_prose_that_says_why(tmp_path):
    table = "| Item | 2023 |\n|---|---|\n| Gross margin | 23.5 |"
    (tmp_path / "a.md").write_text(f"# Results\n\n{table}\n\nGross margin fell because of markdowns.")
    index = AnalysedCollection(read_collection([tmp_path])).with_units().index()

    def talk(query):
        [asked] = ask(index, Question.of(query))
        return retrieve(index, asked, None, SILENT).shortlists[0].signals["talk_beside_row"].max()

    assert talk("What was the gross margin?") > 0 == talk("Why did the gross margin fall?")
