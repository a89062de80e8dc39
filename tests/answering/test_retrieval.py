"""Each source of evidence, seen on one sentence that stands in two places."""

import pytest
from mdsgui.answering.evidence import Meaning
from mdsgui.answering.relevance import QueryRelevance

from mdsgui.corpus.embeddings import Coverage
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.progress import SILENT

TWIN = "The price was agreed after a long and difficult debate."
WEATHER = [f"Rain fell on the valley for {count} days in a row." for count in range(2, 30)]


def relevance_of(folder, query, models=True):
    analysis = AnalysedCollection(read_collection([folder]))
    index = analysis.index()
    return QueryRelevance(
        index, query, Meaning(index, analysis.embeddings([Coverage.ENGLISH], SILENT)) if models else None
    )


def lead_of_first_twin(relevance, part=0):
    texts = relevance.index.sentences.texts
    first, second = (place for place, text in enumerate(texts) if text == TWIN)
    return relevance.parts[part].strength[first] - relevance.parts[part].strength[second]


def test_a_first_sentence_has_an_advantage(folder_of):
    folder = folder_of(" ".join([TWIN, *WEATHER[:6], TWIN, *WEATHER[6:9]]))
    assert lead_of_first_twin(relevance_of(folder, "When was the price agreed?")) > 0.5


@pytest.mark.parametrize("models", [True, False])
def test_neighbours_count(folder_of, models):
    near = ["The orchard was put up for sale in spring.", TWIN, "The orchard went to a farmer from Colne."]
    folder = folder_of(" ".join([*WEATHER[:3], *near, *WEATHER[3:9], TWIN, *WEATHER[9:12]]))
    assert lead_of_first_twin(relevance_of(folder, "price of the orchard", models)) > 0.2


@pytest.mark.parametrize("models", [True, False])
def test_a_title_brings_its_sentences_nearer(folder_of, models):
    folder = folder_of(f"Quill orchard sale\n\n{TWIN} {WEATHER[0]}", f"Town hall roof\n\n{TWIN} {WEATHER[1]}")
    retrieval = relevance_of(folder, "Quill orchard sale", models).parts[0].retrieval
    assert retrieval[0] > retrieval[2] + 0.1


@pytest.mark.parametrize("models", [True, False])
def test_in_a_transcript_distant_turns_count(folder_of, models):
    talk = [f"The orchard has {count} rows of apple trees." for count in (3, 4, 5)]
    turns = [*talk, *WEATHER[:3], TWIN, *WEATHER[3:15], TWIN, *WEATHER[15:]]
    text = "\n\n".join(
        f"{['Ann', 'Bo'][number % 2]}: Hello. {turn}"
        if turn == TWIN
        else f"{['Ann', 'Bo'][number % 2]}: {turn}"
        for number, turn in enumerate(turns)
    )
    assert lead_of_first_twin(relevance_of(folder_of(text), "orchard", models)) > 1


def test_a_quoted_phrase_beats_its_words_in_another_order(folder_of):
    folder = folder_of(
        "They spoke of the board school for an hour.", "They spoke of the school board for an hour."
    )
    assert relevance_of(folder, '"school board"').shortfall[0] > 6
    retrieval = relevance_of(folder, '"school board"', models=False).parts[0].retrieval
    assert retrieval[1] > retrieval[0]


def test_equal_sentences_do_not_crowd_the_answer_out_of_the_reranker(folder_of):
    folder = folder_of("The ferry timetable is under review. " * 60 + "A boat leaves every 15 minutes.")
    assert len(relevance_of(folder, "Is the ferry timetable under review?").parts[0].logits) == 2


def test_what_every_sentence_shares_is_taken_out_of_the_question(sample):
    plain, distinctive, _ = relevance_of(sample, "bridge").meaning.cosines("the Alder Bridge")
    assert plain.mean() > 0.2 and distinctive.mean() == pytest.approx(0, abs=0.01)


def test_each_part_is_held_to_the_subject_of_the_whole(folder_of):
    folder = folder_of(
        " ".join([*WEATHER[:3], "The orchard cost a lot.", *WEATHER[3:6], "The lorry cost a lot."])
    )

    def lead(query):
        strength = relevance_of(folder, query).parts[-1].strength
        return strength[3] - strength[7]

    assert lead("Who grows apples in the orchard? What was the cost?") > lead("What was the cost?") + 0.3


def test_sentences_that_were_not_reranked_fall_off_with_their_distance(folder_of):
    ferries = [f"Ferry number {number} sails from the quay at noon." for number in range(40)]
    relevance = relevance_of(folder_of(" ".join([*ferries, *WEATHER])), "When does the ferry sail?")
    assert relevance.shortfall[:40].max() < 10 and relevance.shortfall[45:].min() > 15


@pytest.mark.parametrize(
    ("query", "least", "most"),
    [
        ("Why was the bridge closed?", 0, 0),
        ("ferry", 0, 0),
        ("Describe the ferry", 0.5, 0.9),
        ("bridge council cracks traffic", 0.5, 1),
        ("bridge closed", 0.9, 1),
    ],
)
def test_breadth(sample, query, least, most):
    assert least <= relevance_of(sample, query).breadth <= most


def test_a_name_typed_in_lower_case_is_still_a_name(sample):
    assert [literal.text for literal in relevance_of(sample, "rra").holders] == ["rra"]
    assert not relevance_of(sample, "ferry").holders


def test_in_a_long_document_only_the_passages_on_the_question_vote(folder_of):
    weather = [f"Rain fell on the valley for {count} hours." for count in range(400)]
    ferries = [f"Ferry number {number} sails from the quay at noon." for number in range(7)]
    weights = relevance_of(
        folder_of(" ".join([*weather, *ferries])), "When does the ferry sail?"
    ).count_weights
    assert weights[403] == pytest.approx(1) and weights[100] < 0.6


def test_keywords_are_broad_if_most_sentences_have_them_or_many_answer_them(folder_of):
    ferries = [f"Ferry number {number} sails from the quay at noon." for number in range(14)]
    folder = folder_of(" ".join([*ferries, *WEATHER * 4]))
    assert relevance_of(folder, "rain", models=False).breadth == 1
    assert relevance_of(folder, "ferry", models=False).breadth == 0
    assert relevance_of(folder, "ferry sails").breadth > 0.9


def test_a_broad_question_steers_less_and_lets_more_in(sample):
    narrow, broad = (relevance_of(sample, query) for query in ("ferry", "Describe the ferry"))
    assert broad.answer_share.sum() < 0.5 < narrow.answer_share.sum()
    assert broad.greatest_shortfall.max() > narrow.greatest_shortfall.max() + 5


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
    assert weights[0] < 0.1 and weights[1:4].min() > 0.9
