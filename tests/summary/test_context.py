"""The texts in data/claims are model-written and model-labelled."""

import random
from pathlib import Path

import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.project import edits
from mdsgui.project.state import Project
from mdsgui.summary.explain.status import Status
from mdsgui.summary.models.library import load_model
from mdsgui.summary.options import Format
from mdsgui.summary.run import posing
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.trimming.disfluency import without_disfluencies

LEANING = (Path(__file__).parents[1] / "data/claims/leaning.txt").read_text("utf-8").splitlines()
INTEREST = "Interest expense rose to $4 million in the year."
INCREASE = "The increase was attributable to the credit agreement."
REPORT = (
    f"Income from operations rose 292.7% to a record. Staff numbers were flat all year. {INTEREST} {INCREASE}"
)


def run_on(folder):
    return SectionRun(AnalysedCollection(read_collection([folder])))


def quote_of(summary, text):
    return next(quote for quote in summary.candidates() if quote.text == text)


@pytest.mark.parametrize("line", LEANING)
def test_a_pin_brings_what_it_leans_on_and_no_more(folder_of, line):
    leans, first, *_, last = line.split(" | ")
    run = run_on(folder_of(" ".join(line.split(" | ")[1:])))
    project = Project.new().with_settings(trim="none")
    summary = run.summarize(project.settings)
    pinned = run.summarize(edits.pin(project, summary, quote_of(summary, last), True).settings)
    brought = [quote.text for quote in pinned.sentences if pinned.status(quote) is Status.CONTEXT]
    assert brought == [first] * int(leans)


@pytest.mark.parametrize("mode", ["astar", "mdt"])
@pytest.mark.parametrize("query", ["", "credit agreement"])
def test_at_any_length_it_follows_its_own_antecedent_or_is_left_out(folder_of, mode, query):
    folder = folder_of(REPORT)
    quoted = 0
    for words in range(9, 36, 2):
        summary = mdsgui.summarize(folder, query=query, words=words, mode=mode, trim="none", order="score")
        assert summary.words <= words
        assert (INCREASE in summary.text) == (f"{INTEREST} {INCREASE}" in summary.text)
        quoted += INCREASE in summary.text
    assert quoted


def test_why_says_what_was_brought_in_and_the_analyst_can_overrule_it(folder_of):
    run = run_on(folder_of(REPORT))
    project = Project.new().with_settings(query="credit agreement", words=17)
    summary = run.summarize(project.settings)
    before, quote = summary.sentences
    assert (
        "“The increase”" in summary.explain(before).detail
        and "Interest expense" in summary.explain(quote).company
    )
    alone = edits.set_companion(project, summary, quote, summary.neighbour(quote, -1), wanted=False)
    assert (
        INCREASE in run.summarize(alone.settings).text and INTEREST not in run.summarize(alone.settings).text
    )


def test_a_weight_of_0_turns_it_off(folder_of):
    model = load_model("general").with_weights(Mode.ASTAR, {"dangling": 0.0})
    assert (
        mdsgui.summarize(folder_of(REPORT), model=model, query="credit agreement", words=9).text == INCREASE
    )


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_several_sentences_may_lean_on_one(folder_of, mode):
    text = (
        "Ida Marsh chairs the harbour board at Eastport. She wants the north pier closed before winter. "
        "She has asked the council for a loan. She retires from public life in June."
    )
    assert mdsgui.summarize(folder_of(text), mode=mode).text == text


def test_another_documents_quote_may_introduce_a_name_and_then_stands_first(folder_of):
    hale = "Hale resigned from the Norvale board after an audit."
    named = "Police questioned Martin Hale about missing funds on Friday."
    run = run_on(
        folder_of(
            f"1 March 2024\n\nThe club thanked Martin Hale for his gift. {hale}", f"2 March 2024\n\n{named}"
        )
    )
    project = Project.new().with_settings(words=18, trim="none")
    summary = run.summarize(project.settings)
    for text in (hale, named):
        project = edits.pin(project, summary, quote_of(summary, text), True)
    both = run.summarize(project.settings)
    assert (both.text, both.notices) == (f"{named}\n{hale}", [])


def test_a_namesake_does_not_stand_in_for_a_surname(folder_of):
    hale = "Hale resigned from the Norvale board after an audit."
    named = "Police questioned Susan Hale about missing funds on Friday."
    run = run_on(folder_of(f"The club thanked Martin Hale for his gift. {hale}", named))
    project = Project.new().with_settings(words=40, trim="none")
    summary = run.summarize(project.settings)
    for text in (named, hale):
        project = edits.pin(project, summary, quote_of(summary, text), True)
    both = run.summarize(project.settings)
    assert both.status(quote_of(both, "The club thanked Martin Hale for his gift.")) is Status.CONTEXT


def test_a_second_lawsuit_does_not_lean_on_the_first(folder_of):
    second = "A pension fund filed a lawsuit against the directors in June."
    alleges = "The lawsuit alleges that bribes were paid to inspectors."
    folder = folder_of(
        f"Tenants filed a lawsuit in May. The quay is open to the public. We paint it yearly. {second} "
        f"{alleges}"
    )
    assert f"{second} {alleges}" in mdsgui.summarize(folder, query="Were bribes paid?", words=26).text


def test_no_summary_lacks_context_even_if_little_was_examined_at_first(section_run, settings, monkeypatch):
    monkeypatch.setattr(posing, "_FEWEST_EXAMINED", -29)
    chance = random.Random(3)
    leaning = 0
    for _ in range(25):
        mode = chance.choice(list(settings.method.model.weights))
        weights = {name: chance.gauss(0, 1) for name in ("word_count", "rough", "trims")}
        model = settings.method.model.with_weights(mode, weights)
        selection = section_run.summarize(settings.with_fields(model=model, mode=mode, words=60))._selection
        links, lacking = selection.posed.context.links_among(selection.chosen)
        assert not lacking
        leaning += len(links)
    assert leaning


def test_list_items_come_with_their_lead_in_which_is_shown_once(data):
    path = data / "reading/lead-in-a.txt"
    (item,) = mdsgui.summarize(path, query="store fuel", words=10).to_dict()["sentences"]
    assert item["text"] == "The Tenant shall not: Store fuel on the pier overnight."
    summary = mdsgui.summarize(path)
    assert summary.text.count("shall not:") == render(summary, Format.TEXT).count(b"shall not:") == 1
    assert sum(quote.text.startswith("The Tenant shall not: ") for quote in summary.sentences) == 3


def test_subjects_stay_together_and_the_first_sentence_can_open(folder_of):
    texts = [
        "The ferry company also raised fares on the Eastport ferry route.",
        "A volcano erupted on Keel Island and covered villages in volcanic ash.",
        "Ferry crews went on strike over pay, halting the Eastport ferry route.",
        "Volcanic ash from the Keel Island volcano grounded flights for days.",
    ]
    folder = folder_of(*(f"{day} March 2024\n\n{text}" for day, text in enumerate(texts, 1)))
    summary = mdsgui.summarize(folder, model=load_model("general").changed(threshold=1.0))
    assert [quote.source[0] for quote in summary.sentences] == ["3", "1", "2", "4"]


MEETING = """The Chair: Good morning, and welcome to the ninth meeting of the harbour committee.

Ida Marsh: So, um, I I think we must close the north pier before the winter storms.

Tom Vale: Closing the north pier would ruin the ferry trade for a whole season.

The Chair: Thank you very much, Mr. Vale. We will now go to Ms. Marsh, who has the floor.

Ida Marsh: Yeah, okay, right. The council has promised a loan for new piles.

Tom Vale: The crane drivers want a rise of nine per cent."""


def test_a_transcript_is_quoted_without_chairing_or_hesitations(folder_of):
    quotes = mdsgui.summarize(folder_of(MEETING)).sentences
    assert [quote.speaker for quote in quotes] == ["Ida Marsh", "Tom Vale"] * 2
    assert quotes[0].text == "So, I think we must close the north pier before the winter storms."


@pytest.mark.parametrize(
    ("query", "speaker"),
    [
        ("What did Tom Vale say about closing the pier?", "Tom Vale"),
        ("What does Marsh think about the north pier?", "Ida Marsh"),
        ("what did ida say about tom vale and the ferry trade", "Ida Marsh"),
    ],
)
def test_a_question_that_names_a_speaker_gets_their_words(folder_of, query, speaker):
    assert {quote.speaker for quote in mdsgui.summarize(folder_of(MEETING), query=query).sentences} == {
        speaker
    }


@pytest.mark.parametrize(
    ("said", "tidy"),
    [
        ("Um, we we need the the new cranes.", "We need the new cranes."),
        ("We, uh, agreed to th- the plan, um.", "We agreed to the plan."),
        ("I think I think it's it's {vocalsound} too late.", "I think it's too late."),
        ("If we do it, it will cost more.", None),
        ("They had had a very very bad year.", None),
        ("Uh-huh, the crack is 40 mm wide.", None),
        ("We lost £40 m more, at 10 um from the wall.", None),
        ("Take vitamin A a day, and log in in May.", None),
    ],
)
def test_hesitations(said, tidy):
    variant = without_disfluencies(said)
    assert (variant and variant.text) == tidy


def test_an_answer_is_not_lost_for_what_it_mentions_in_passing(folder_of):
    passing = "Ecologists fear that carbon will be released by the burning of the forest."
    owns = "The firm owns a forest of pines on the north coast of Alder."
    folder = folder_of(f"{owns} Staff numbers were flat all year. {passing}")
    roomy, tight = (
        mdsgui.summarize(folder, query="What do ecologists fear?", words=words) for words in (40, 14)
    )
    assert (roomy.text, roomy.notices) == (f"{owns}\n{passing}", [])
    assert tight.text == passing and "no room for what introduces" in tight.notices[0]


def test_a_best_answer_with_no_room_for_its_context(folder_of):
    folder = folder_of(REPORT)
    summary = mdsgui.summarize(folder, query="What was attributable to the credit agreement?", words=14)
    assert INCREASE not in summary.text
    assert "The best answer needs 17 words and does not fit. Raise the limit to see it." in summary.notices


@pytest.mark.parametrize(
    "written",
    [
        "The firm lost forty m more than the harbour board had planned.",
        "The patients in the second ward received 2 g glucose with their meals.",
        "The filter removes particles of a few um from the water of the harbour.",
    ],
)
def test_written_text_has_no_hesitations(folder_of, written):
    assert mdsgui.summarize(folder_of(written)).text == written
