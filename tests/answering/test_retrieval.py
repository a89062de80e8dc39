"""What brings a sentence near a question, and how far the question then steers."""

import pytest

from mdsgui.answering.focus.focus import Focus
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.aiming import Aim
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.inquiry import Inquiry
from mdsgui.summary.settings import Scope, Section
from mdsgui.support.progress import SILENT

TWIN = "The price was agreed after a long and difficult debate."
WEATHER = [f"Rain fell on the valley for {count} days in a row." for count in range(2, 30)]
with_and_without_models = pytest.mark.parametrize("models", [True, False])


def relevance_of(folder, query, models=True):
    analysis = AnalysedCollection(read_collection([folder]))
    aim = Aim(analysis, Scope(), Focus(query))
    return Inquiry().relevance(aim, analysis.index(), Section(query=query), SILENT, wait=models)[0]


def twins(relevance):
    return [place for place, text in enumerate(relevance.index.sentences.texts) if text == TWIN]


@with_and_without_models
def test_neighbours_count(folder_of, models):
    near = ["The orchard was put up for sale in spring.", TWIN, "The orchard went to a farmer from Colne."]
    folder = folder_of(" ".join([*WEATHER[:3], TWIN, *WEATHER[3:9], *near, *WEATHER[9:12]]))
    relevance = relevance_of(folder, "price of the orchard", models)
    alone, among_orchards = twins(relevance)
    shortlisted = relevance.retrievals[0].shortlists[0].sentences
    assert among_orchards in shortlisted and alone not in shortlisted


@with_and_without_models
def test_a_title_brings_its_sentences_nearer(folder_of, models):
    folder = folder_of(f"Quill orchard sale\n\n{TWIN} {WEATHER[0]}", f"Town hall roof\n\n{TWIN} {WEATHER[1]}")
    nearness = relevance_of(folder, "Quill orchard sale", models).retrievals[0].nearness
    assert nearness[0] > nearness[2] + 0.1


@with_and_without_models
def test_in_a_transcript_distant_turns_count(folder_of, models):
    talk = [f"The orchard has {count} rows of apple trees." for count in (3, 4, 5)]
    turns = [*talk, *WEATHER[:3], f"Hello. {TWIN}", *WEATHER[3:15], f"Hello. {TWIN}", *WEATHER[15:]]
    text = "\n\n".join(f"{['Ann', 'Bo'][number % 2]}: {turn}" for number, turn in enumerate(turns))
    relevance = relevance_of(folder_of(text), "orchard", models)
    near, far = relevance.closeness[twins(relevance)]
    assert near > far


@with_and_without_models
def test_a_quoted_phrase_beats_its_words_in_another_order(folder_of, models):
    folder = folder_of(
        "They spoke of the board school for an hour.", "They spoke of the school board for an hour."
    )
    assert relevance_of(folder, '"school board"', models).closeness.argmax() == 1


def test_equal_sentences_do_not_crowd_the_answer_out(folder_of):
    folder = folder_of("The ferry timetable is under review. " * 60 + "A boat leaves every 15 minutes.")
    assert (
        60
        in relevance_of(folder, "Is the ferry timetable under review?").retrievals[0].shortlists[0].sentences
    )


def test_what_every_sentence_shares_brings_none_nearer(sample):
    retrieval = relevance_of(sample, "the Alder Bridge").retrievals[0]
    assert retrieval.nearness.mean() < retrieval.on_subject.mean() - 0.2


@pytest.mark.parametrize(
    ("query", "is_broad"),
    [
        ("Why was the bridge closed?", False),
        ("ferry", False),
        ("How often will the ferry run? What caused the cracks? How many businesses were surveyed?", False),
        ("Describe the ferry", True),
        ("bridge council cracks traffic", True),
        (
            "What caused the cracks in the steel girders? How has the closure hit road traffic and trade?",
            True,
        ),
    ],
)
def test_what_wants_an_account(sample, query, is_broad):
    assert relevance_of(sample, query).is_broad == is_broad


def test_in_a_long_document_only_the_passages_on_the_question_vote(folder_of):
    weather = [f"Rain fell on the valley for {count} hours." for count in range(400)]
    ferries = [f"Ferry number {number} sails from the quay at noon." for number in range(7)]
    folder = folder_of(" ".join([*weather, *ferries]))
    weights = relevance_of(folder, "When does the ferry sail?").count_weights
    assert weights[403] > 1.5 * weights[100]


def test_a_query_that_describes_the_folder_lets_every_document_vote(folder_of):
    folder = folder_of(
        " ".join(WEATHER[:9]), " ".join(WEATHER[9:]), "The river rose over its banks at night."
    )
    assert relevance_of(folder, "rain", models=False).document_weights[2] == 1


def test_a_general_part_of_a_description_does_not_let_other_subjects_vote(sample):
    (sample / "0.txt").write_text(
        "The singer's fans reacted with joy. Critics gave angry reactions.", "utf-8"
    )
    query = "Describe the closure of the Alder Bridge and the cracks in its girders. Include reactions."
    weights = relevance_of(sample, query).document_weights
    assert weights[0] < 0.5 and weights[1:4].min() > 0.9


def test_what_a_meeting_discussed_wants_an_account_and_a_fact_in_it_does_not(folder_of):
    turns = [
        "The battery has to last for a whole year.",
        "A kinetic battery would charge when shaken.",
        *WEATHER,
    ]
    folder = folder_of(
        "\n\n".join(f"{['Ann', 'Bo'][number % 2]}: {turn}" for number, turn in enumerate(turns))
    )
    assert relevance_of(folder, "What did they discuss about the battery?").is_broad
    assert not relevance_of(folder, "How long did they say that the battery must last?").is_broad
