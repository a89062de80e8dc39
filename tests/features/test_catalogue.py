from math import log

import numpy as np
import pytest

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.features.object_type import build_object_type
from mdsgui.language.english.readability import Flaw, flaws_of
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

FIRST = "Otters chase silver trout upstream daily. The otters sleep beside muddy rivers. "
FIRST += "They avoid noisy herons there."
SECOND = "Silver trout hide beneath muddy stones. Anglers admire silver trout enormously always."


def column(summary, name, chosen=()):
    return summary._selection.matrix.values(chosen)[:, summary._selection.matrix.names.index(name)].tolist()


@pytest.fixture
def otters(folder_of):
    folder = folder_of(FIRST, SECOND)
    return lambda **options: mdsgui.summarize(folder, trim="none", **options)


def test_akers_features(otters):
    summary = otters(query="otter")
    assert column(summary, "position") == pytest.approx([1, 2 / 3, 1 / 3, 1, 1 / 2])
    assert column(summary, "is_starter") == [1, 1, 0, 0, 0]
    assert column(summary, "word_count") == [6, 6, 5, 6, 6]
    assert column(summary, "lm_prob") == column(summary, "dep_sim") == [0] * 5
    assert [value > 0 for value in column(summary, "query_similarity")] == [True, True, False, False, False]


def test_equation_5_uses_stemmed_lower_case_sets(otters):
    # "Anglers admire silver trout enormously always": 2 of 6 words and 1 of 5 pairs are in sentence 3.
    similarity = otters()._selection.problem.overlap.similarity([3])
    assert similarity[4] == pytest.approx((2 / 6 + 1 / 5) / 2)


def test_redundancy_is_the_papers_sum_of_logs(otters):
    # Without stop words the documents hold 26 words and sentence 0 holds 6. Sentence 3 has two words
    # from it (3 times each in the documents), "muddy" (twice) and three that occur once.
    summary = otters(mode="mdt")
    expected = 2 * log(0.3 / 6 + 0.7 * 3 / 26) + log(0.7 * 2 / 26) + 3 * log(0.7 / 26)
    assert column(summary, "redundancy", [0])[3] == pytest.approx(expected)
    assert column(summary, "sent_from_doc", [0, 1]) == [2, 2, 2, 0, 0]
    assert column(summary, "sentence_index") == [0, 1, 2, 0, 1]
    assert column(summary, "new_salience", [0])[0] == 0 < column(summary, "new_salience")[0]


def test_redundancy_a_word_is_the_mean_rise_over_an_empty_summary(otters):
    # As above: two of sentence 3's six words are in sentence 0, and the other four add nothing.
    summary = otters(mode="mdt")
    rise = log(0.3 / 6 + 0.7 * 3 / 26) - log(0.7 * 3 / 26)
    assert column(summary, "redundancy_per_word", [0])[3] == pytest.approx(2 * rise / 6)
    assert column(summary, "redundancy_per_word") == [0] * 5


@pytest.mark.parametrize(("query", "cosine"), [("otter", "query_similarity"), ("", "centroid_similarity")])
def test_relevance_from_0_to_1_follows_the_query_or_else_the_documents(otters, query, cosine):
    values = column(otters(mode="mdt", query=query), "relevance_cosine")
    assert values == column(otters(query=query), cosine)
    assert 0 <= min(values) < max(values) <= 1


def test_document_relevance_is_the_mean_cosine_with_the_others(section_run):
    index = section_run.analysis.index()
    vectors = np.zeros((len(index.documents), index.lexicon.term_count))
    np.add.at(vectors, (index.document_of[index.sentences.tokens.rows], index.sentences.tokens.values), 1)
    vectors *= index.idf
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert index.document_centrality == pytest.approx(((vectors @ vectors.T).sum(1) - 1) / (len(vectors) - 1))


def test_an_object_type_favours_its_own_kind_of_sentence(folder_of):
    examples = [
        f"The church was built in {1400 + 37 * n} by the monks of abbey number {n}." for n in range(6)
    ]
    church = build_object_type(
        "church",
        SectionRun(
            AnalysedCollection(read_collection([folder_of(*examples, name="churches")]))
        ).analysis.index(),
    )
    assert church.patterns["OBJECT built DATE"] >= 4
    text = "Parking nearby costs rather a lot on weekends. The church was built in 1630 by local masons."
    model = load_model("aker-jrt").changed(object_type=church)
    summary = mdsgui.summarize(folder_of(text), model=model, words=9, trim="none")
    assert all(
        column(summary, name)[1] > column(summary, name)[0] for name in ("lm_prob", "dep_sim", "is_starter")
    )
    assert summary.text.startswith("The church")


@pytest.mark.parametrize(
    ("text", "flaws"),
    [
        ("The council closed the bridge after the inspection.", 0),
        ("It is unclear whether the bridge will reopen this year.", 0),
        ("He closed the bridge after the inspection last year.", Flaw.DANGLING),
        ("Crucially, he did so while the inquiry was still sitting.", Flaw.DANGLING),
        ('"The bridge will stay closed for some time," she said.', Flaw.DANGLING),
        ("The reasons given by the council were as follows:", Flaw.FRAGMENT),
        ("Fax: 555–0100.", Flaw.FRAGMENT | Flaw.UNSTATED),
        ("12 U.S.C. § 101, 12 U.S.C. § 204, 7 C.F.R. § 3.1(b).", Flaw.FRAGMENT),
        (
            "The council closed the bridge to all lorries and cars on Monday, a move that",
            Flaw.FRAGMENT | Flaw.UNSTATED,
        ),
        ("電車が止まった。", 0),
        ("The north pier after the flood.", Flaw.UNSTATED),
        ('The leader said "we will not reopen it until it is safe.', Flaw.BROKEN_QUOTE),
    ],
)
def test_flaws(text, flaws):
    assert flaws_of(text, len(text.split())) == flaws
