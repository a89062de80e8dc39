"""Each source of evidence, seen on one sentence that stands in two places."""

import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.features.query.evidence import Meaning
from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.progress import SILENT

TWIN = "The price was agreed after a long and difficult debate."
WEATHER = [f"Rain fell on the valley for {count} days in a row." for count in range(2, 30)]


def relevance_of(folder, query, models=True):
    analysis = AnalysedCollection(read_collection([folder]))
    index = analysis.index()
    return QueryRelevance(index, query, Meaning(index, analysis.embeddings(SILENT)) if models else None)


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


def test_a_title_finds_a_sentence_that_says_little_itself(folder_of):
    rivals = [f"The price of orchard tool number {number} is not listed here." for number in range(40)]
    folder = folder_of(f"Quill orchard sale\n\n{TWIN}", " ".join(rivals))
    relevance = relevance_of(folder, "Quill orchard sale")
    assert relevance.document_weights[0] == 1 and relevance.shortfall[0] == 0


def test_equal_sentences_do_not_crowd_the_answer_out_of_the_reranker(folder_of):
    folder = folder_of("The ferry timetable is under review. " * 60 + "A boat leaves every 15 minutes.")
    relevance = relevance_of(folder, "How often does the ferry run?")
    assert len(relevance.parts[0].logits) == 2 and relevance.shortfall[-1] == 0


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
