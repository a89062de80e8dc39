"""What a summary of a question holds, with the real models. The texts are model-written."""

import csv
import io
import json
import shutil

import docx
import pytest

import mdsgui
from mdsgui.briefs.export import Format, render
from mdsgui.features.mode import Mode
from mdsgui.models.catalogue import EMBEDDER, RERANKER
from mdsgui.project import edits
from mdsgui.project.state import Project
from mdsgui.summary.explain.status import Status
from mdsgui.summary.models.library import load_model
from mdsgui.summary.models.model import Model
from mdsgui.support.locations import data_folder, resource

both_modes = pytest.mark.parametrize("mode", list(Mode))


@pytest.fixture
def mixed(sample):
    """The bridge, among other news."""
    for topic in ("glassworks", "water-main"):
        shutil.copytree(resource("corpus", topic, "docs"), sample / topic)
    return sample


def candidate_with(summary, words):
    return next(quote for quote in summary.candidates() if words in quote.text)


@both_modes
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("How much will it take to fix the bridge?", "6.4 million"),
        ("What made the metal crack?", "road salt"),
        ("How are retailers on the north bank doing?", "a third of their trade"),
        ("Why was the bridge closed?", "cracks"),
    ],
)
def test_the_answer_comes_first_in_whatever_words(mixed, mode, query, answer):
    assert answer in mdsgui.summarize(mixed, query=query, mode=mode, words=120).sentences[0].text


@both_modes
def test_an_answer_stops_when_the_relevant_material_does(mixed, mode):
    summary = mdsgui.summarize(mixed, query="How many vehicles use the bridge?", mode=mode)
    assert summary.answer == "found" and "21,000" in summary.text and summary.words < 100
    assert not any("/" in quote.source for quote in summary.sentences)
    assert len(summary.sentences) <= 2 and not summary.notices
    assert summary.status(candidate_with(summary, "bicycle shops")) is Status.OFF_TOPIC


@both_modes
def test_a_minimum_that_the_user_sets_is_honoured(mixed, mode):
    summary = mdsgui.summarize(mixed, query="How many vehicles use the bridge?", mode=mode, min_words=200)
    assert summary.words >= 200 and "21,000" in summary.sentences[0].text and not summary.notices


def test_a_title_that_answers_does_not_carry_its_whole_document_in(sample):
    summary = mdsgui.summarize(sample, query="How much will it take to fix it?")
    assert "6.4 million" in summary.text and "heavy lorries" not in summary.text


def test_a_weak_best_answer_does_not_let_everything_in(sample):
    summary = mdsgui.summarize(sample, query="What made the metal fail?")
    assert "road salt" in summary.text and summary.words < 100


@both_modes
def test_each_part_is_answered_in_its_order(mixed, mode):
    query = "How often will the ferry run? What caused the cracks? How many businesses were surveyed?"
    text = mdsgui.summarize(mixed, query=query, mode=mode, words=100).text
    assert text.index("15 minutes") < text.index("road salt") < text.index("140")


def test_an_unanswered_part_is_named_and_takes_no_words(sample):
    summary = mdsgui.summarize(sample, query="How often will the ferry run? Who won the football cup?")
    assert summary.answer == "doubtful" and "found to “Who won the football cup?”" in summary.caveat
    assert "15 minutes" in summary.text and summary.words < 80


@both_modes
def test_a_long_description_gives_a_broad_summary(mixed, mode):
    query = (
        "Describe the closure of the Alder Bridge, its causes, the repairs and their cost, "
        "and the effects on traffic and traders."
    )
    summary = mdsgui.summarize(mixed, query=query, mode=mode, words=200)
    assert summary.words > 170 and len(summary.sources) >= 4 and not summary.caveat
    assert not any("/" in source for source in summary.sources)


def test_a_request_for_the_whole_is_a_general_summary(sample):
    summary = mdsgui.summarize(sample, query="What are the main points?")
    assert summary.answer == "found" and summary.text == mdsgui.summarize(sample).text and not summary.notices


def test_the_answering_words_are_marked_in_every_export(sample):
    summary = mdsgui.summarize(sample, query="How often will the ferry run?")
    (quote,) = summary.to_dict()["sentences"]
    assert quote["text"][slice(*quote["answer_span"])] == "every 15 minutes" and quote["chance"] > 0.5
    assert b"<mark>every 15 minutes</mark>" in render(summary, Format.HTML)
    assert b"**every 15 minutes**" in render(summary, Format.MARKDOWN)
    runs = [
        run
        for each in docx.Document(io.BytesIO(render(summary, Format.DOCX))).paragraphs
        for run in each.runs
    ]
    assert [run.text for run in runs if run.style.name == "Answer"] == ["every 15 minutes"]
    assert render(summary, Format.PDF).startswith(b"%PDF")
    assert mdsgui.summarize(sample, words=30).to_dict()["sentences"][0]["chance"] is None


def test_closest_passages_are_set_apart_unless_they_are_pinned(section_run):
    project = Project.new().with_settings(query="Who won the football cup?")
    summary = section_run.summarize(project.settings)
    assert all(each["closest"] and not each["answer_span"] for each in summary.to_dict()["sentences"])
    assert render(summary, Format.TEXT, for_analyst=True).count(b"Closest passages") == 1
    for format in (Format.TEXT, Format.MARKDOWN, Format.HTML):
        assert b"[1" not in render(summary, format) and b"Sources" not in render(summary, format)
    assert "Quote" not in {
        each.style.name for each in docx.Document(io.BytesIO(render(summary, Format.DOCX))).paragraphs
    }
    pinned = section_run.summarize(edits.pin(project, summary, summary.sentences[-1], True).settings)
    assert not pinned.is_only_closest(pinned.quote(summary.sentences[-1].candidate))


def test_once_the_answer_is_excluded_what_is_left_does_not_pass_for_one(section_run):
    project = Project.new().with_settings(query="How long is the longest crack?")
    summary = section_run.summarize(project.settings)
    best = next(quote for quote in summary.sentences if "410" in quote.text)
    left = section_run.summarize(edits.exclude(project, summary, best, True).settings)
    assert summary.answer == "found" != left.answer


def test_without_the_larger_models_it_answers_by_the_reranker_and_says_so(sample, installed_models, request):
    request.getfixturevalue("without_models")
    for model in (EMBEDDER, RERANKER):
        (data_folder() / model.folder_name).symlink_to(installed_models / model.folder_name)
    summary = mdsgui.summarize(sample, query="How often will the ferry run?", trim="none")
    assert "15 minutes" in summary.text and "not read closely" in summary.caveat and summary.answer == "found"


def test_no_answer_is_said_above_the_closest_passages(sample):
    summary = mdsgui.summarize(sample, query="Who won the football cup?")
    assert summary.answer == "none" and 1 <= len(summary.sentences) <= 3
    assert "No answer was found" in summary.caveat and "“won”, “football” or “cup”" in summary.caveat
    exported = json.loads(render(summary, Format.JSON))
    assert (exported["answer"], exported["notices"][0]) == ("none", summary.caveat)
    rows = csv.DictReader(io.StringIO(render(summary, Format.CSV).decode("utf-8-sig")))
    assert {row["caveat"] for row in rows} == {summary.caveat}


def test_without_a_query_there_is_no_verdict_and_no_model_is_needed(sample, without_models):
    summary = mdsgui.summarize(sample, trim="none")
    assert summary.to_dict()["answer"] is None and not summary.notices


def test_a_word_in_a_title_or_another_form_is_not_called_missing(sample):
    caveat = mdsgui.summarize(sample, query="Which zeppelin gave travel advice on corroding?").caveat
    assert "“zeppelin”" in caveat and "advice" not in caveat


@pytest.fixture
def orders(folder_of):
    lines = [
        f"Order KX-{number} was sent from the depot at {place} last week."
        for number, place in enumerate(["Aldby", "Brough", "Colne", "Denby", "Elton"], 4410)
    ]
    return folder_of(*lines, "The cafeteria menu mentions KX-9001 in passing, next to the soup of the day.")


@both_modes
def test_a_code_matches_exactly_and_its_only_sentence_is_never_left_out(orders, mode):
    assert (
        "Colne"
        in mdsgui.summarize(orders, query="Where was order KX-4412 sent from?", mode=mode).sentences[0].text
    )
    summary = mdsgui.summarize(orders, query="Which depot sent order KX-9001?", mode=mode, words=16)
    assert "KX-9001" in summary.text


@pytest.mark.parametrize("missing", ["KX-4419", '"sent by the depot"', "Zorvath"])
def test_something_like_it_is_not_found_in_place_of_a_code_phrase_or_name(orders, missing):
    summary = mdsgui.summarize(orders, query=f"Which depot sent order {missing} last week?")
    assert summary.answer != "found" and f"No document has “{missing.strip(chr(34))}”." in summary.caveat


def test_a_quoted_phrase_is_found_as_it_stands(sample):
    summary = mdsgui.summarize(sample, query='"false economy"')
    assert "false economy" in summary.sentences[-1].text
    assert {summary.status(quote) for quote in summary.sentences[:-1]} == {Status.CONTEXT}


def test_the_answer_is_never_jumped_however_strict_the_threshold(sample):
    strict = load_model("general").changed(threshold=0.05).with_weights(Mode.ASTAR, {"salience": 50.0})
    assert (
        "410 millimetres"
        in mdsgui.summarize(sample, query="How long is the longest crack?", model=strict).text
    )


def test_an_answer_that_is_too_long_is_reported(sample):
    summary = mdsgui.summarize(sample, query="How much trade have shops lost?", words=15, trim="none")
    assert "The best answer needs 29 words and does not fit. Raise the limit to see it." in summary.notices
    assert not summary.sentences and b"too long to quote" in render(summary, Format.TEXT)
    assert b"limit" not in render(summary, Format.TEXT)


def test_a_sentence_that_leans_back_does_not_open_the_answer(sample):
    assert "6.4 million" in mdsgui.summarize(sample, query="cost of repairs").sentences[0].text


def test_an_answer_that_leans_back_follows_the_sentence_that_it_needs(folder_of):
    folder = folder_of(
        "The orchard was planted on the south slope long ago. Marta Quill bought the orchard from her uncle. "
        "She paid 90,000 pounds for the orchard in cash. Rain fell on the valley for most of the week."
    )
    assert mdsgui.summarize(folder, query="How much was paid for the orchard?").text.startswith(
        "Marta Quill bought the orchard from her uncle. She paid"
    )


@pytest.mark.parametrize("models", [True, False])
def test_headings_count(tmp_path, request, models):
    if not models:
        request.getfixturevalue("without_models")
    sites = {"Aldby": 40, "Brough": 75, "Colne": 310}
    text = "".join(
        f"## {site} depot\n\nThe site employs {staff} people at present.\n\n" for site, staff in sites.items()
    )
    (tmp_path / "sites.md").write_text(f"# Our sites\n\n{text}", "utf-8")
    summary = mdsgui.summarize(tmp_path, query="How many people does the Brough depot employ?", trim="none")
    assert "75" in summary.sentences[0].text


@both_modes
def test_without_the_models_it_goes_by_words_and_says_so(sample, without_models, mode):
    summary = mdsgui.summarize(sample, query="How often will the ferry run?", mode=mode, trim="none")
    assert "15 minutes" in summary.sentences[0].text and summary.answer is None
    assert "by its words alone" in render(summary, Format.TEXT).decode()
    assert "mdsgui models FOLDER" in summary.notices[1]
    assert "matches nothing" in mdsgui.summarize(sample, query="zeppelin", trim="none").caveat


def test_other_languages_go_by_words_and_say_so(folder_of):
    folder = folder_of(
        "El puente se cerró el martes porque los inspectores encontraron grietas en dos de las vigas. "
        "Un barco gratuito cruzará el río cada quince minutos desde el primer día de abril. "
        "Las tiendas de la orilla norte han perdido un tercio de sus ventas. "
        "Las obras durarán siete meses y costarán más de seis millones."
    )
    summary = mdsgui.summarize(folder, query="barco gratuito")
    assert "barco" in summary.sentences[0].text and summary.answer == "found"


@pytest.mark.parametrize("name", ["aker-jrt", "mdt-duc2005"])
def test_the_papers_presets_choose_the_same_with_and_without_the_models(sample, request, name):
    options = {"query": "Who pays for the ferry?", "model": name, "trim": "none", "words": 100}
    summary = mdsgui.summarize(sample, **options)
    assert any("goes by words alone" in notice for notice in summary.notices)
    request.getfixturevalue("without_models")
    assert mdsgui.summarize(sample, **options).text == summary.text


def test_a_saved_model_keeps_its_changes_and_gains_the_new_features(data):
    path = data / "stored/v1/data/models/mine.json"
    general, mine = load_model("general"), Model.load(path)
    for mode, saved in json.loads(path.read_text("utf-8"))["weights"].items():
        assert mine.weights[mode] == general.weights[mode] | saved
        assert mine.weights[mode][Mode(mode).answer_feature] > 0


def test_a_further_finding_comes_with_what_it_leans_on_or_not_at_all(folder_of):
    folder = folder_of(
        "The orchard sells its apples at the market in Colne.",
        "Rain fell on the valley for most of the week. They also sell the orchard's apples to shops.",
        "Apples from the orchard are sold by post in autumn.",
    )
    summary = mdsgui.summarize(folder, query="Where does the orchard sell its apples?", words=20, trim="none")
    assert ("They also" in summary.text) == ("Rain fell" in summary.text)


@pytest.mark.parametrize("models", [True, False])
def test_in_a_transcript_the_answer_is_a_stretch_of_talk(folder_of, request, models):
    if not models:
        request.getfixturevalue("without_models")
    chatter = [f"We could meet again on day {day} if the room is free." for day in range(20)]
    talk = [
        "The battery has to last for a whole year.",
        "A kinetic battery would charge when you shake it.",
        "I doubt that people would pay extra for that.",
        "Then an ordinary battery is the cheaper choice.",
        "So we agree on two ordinary batteries.",
    ]
    turns = [*chatter[:10], *talk, *chatter[10:], "My phone battery died, so I was late.", *chatter[:9]]
    text = "\n\n".join(f"{['Ann', 'Bo', 'Cy'][number % 3]}: {turn}" for number, turn in enumerate(turns))
    summary = mdsgui.summarize(folder_of(text), query="battery", words=40, trim="none")
    assert "kinetic" in summary.text and "phone" not in summary.text


def test_the_later_version_answers(data):
    summary = mdsgui.summarize(data / "copies/month", query="When is the deadline for claims?")
    assert summary.text == "The deadline for claims is 30 September."


def test_an_open_question_on_the_folders_own_subject_keeps_its_length_and_a_factual_one_does_not(folder_of):
    folder = folder_of(
        "Apple scab is treated with a copper spray in early spring. Apple scab was first described in 1819. "
        "Apple scab leaves dark spots on the fruit.",
        "Apple scab spreads in wet weather. Some kinds of apple resist scab. "
        "Scab fungus winters in fallen leaves.",
        "Raking leaves helps against apple scab. Pruning lets air reach trees with apple scab. "
        "Sulphur is an older cure for apple scab. Apple scab seldom kills a tree.",
    )
    assert len(mdsgui.summarize(folder, query="How is apple scab treated?").sentences) >= 7
    assert len(mdsgui.summarize(folder, query="When was apple scab first described?").sentences) == 1


def test_in_a_small_folder_an_answer_in_other_words_is_found_and_a_missing_one_is_not(sample):
    assert mdsgui.summarize(sample, query="How much business have stores lost?").answer == "found"
    assert mdsgui.summarize(sample, query="Did anyone go to prison?").answer != "found"


def test_a_fact_that_is_found_is_not_padded_to_the_limit(sample):
    summary = mdsgui.summarize(sample, query="When will the bridge be usable again?")
    assert "November" in summary.text and summary.words < 150


def test_a_company_that_is_named_answers_as_we_and_no_other_does_for_it(folder_of):
    people = ["Ida Marsh", "Tom Vale", "Lena Roos", "Martin Hale", "Ann Reed", "Bo Lee", "Eva Lind"]
    careers = [
        f"{person} has worked for Orrin Foods since {1990 + 3 * place + step}, "
        f"and works with many of our {team} people."
        for place, person in enumerate(people)
        for step, team in enumerate(["sales", "finance", "legal"])
    ]
    staff = "At the end of the year we had 4,200 employees."
    folder = folder_of(
        f"Annual report of Orrin Foods\n\n{' '.join(careers)}\n\n{staff}",
        "Annual report of Brindle Mills\n\nThe company employs 900 people, who work in three towns.",
    )
    summary = mdsgui.summarize(folder, query="How many people work for Orrin Foods?", words=100)
    assert summary.sentences[0].text == staff and list(summary.sources) == ["1.txt"]


def test_a_question_on_two_companies_is_answered_from_both_reports(folder_of):
    reports = [
        f"Annual report of {name}\n\n"
        + " ".join(f"In {1990 + depot} we opened {name} depot number {depot}." for depot in range(22))
        + f"\n\n{staff}"
        for name, staff in (
            ("Orrin Foods", "Orrin Foods had 4,200 employees in December."),
            ("Brindle Mills", "Some 900 employees now work for Brindle Mills."),
        )
    ]
    question = "How many employees do Orrin Foods and Brindle Mills have?"
    text = mdsgui.summarize(folder_of(*reports), query=question, words=60).text
    assert "4,200" in text and "900 employees" in text
