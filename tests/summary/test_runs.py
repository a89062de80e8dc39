"""The analysed collection, and the runs of sections over it."""

import random
import shutil

import numpy as np
import pytest
from pydantic import ValidationError

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.features.salience.regression import shipped_salience
from mdsgui.features.salience.signals import bigram_logits, bigram_signals
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.locations import resource
from mdsgui.support.progress import SILENT


def stages_of(run, settings):
    matrix = run.prepare(settings).matrix
    pool = matrix.pool
    return {"index": pool.index, "relevance": pool.relevance, "salience": pool.salience, "matrix": matrix}


@pytest.mark.parametrize(
    ("change", "redone"),
    [
        (lambda settings: {"model": settings.method.model.with_weights(Mode.ASTAR, {"position": 3})}, ""),
        (lambda settings: {"order": "score", "alternative": 2}, ""),
        (lambda settings: {"trim": "full"}, "matrix"),
        (lambda settings: {"words": 50}, "salience matrix"),
        (lambda settings: {"query": "ferry"}, "relevance salience matrix"),
    ],
)
def test_only_the_stages_whose_input_changed_are_redone(section_run, settings, change, redone):
    before = stages_of(section_run, settings)
    after = stages_of(section_run, settings.with_fields(**change(settings)))
    assert [name for name in before if after[name] is not before[name]] == redone.split()


def test_sections_share_the_analysis_and_keep_their_own_stages(section_run, settings):
    analysis = section_run.analysis
    first = stages_of(section_run, settings)
    narrowed = settings.with_fields(excluded_documents=(analysis.finder.key("2-wire-report.txt"),))
    assert stages_of(SectionRun(analysis), settings.with_fields(query="ferry"))["index"] is first["index"]
    assert stages_of(SectionRun(analysis), narrowed)["index"].table is first["index"].table
    assert stages_of(section_run, settings) == first


def test_a_masked_document_is_as_good_as_absent(tmp_path, sample, settings):
    for topic in ("glassworks", "water-main"):
        shutil.copytree(resource("corpus", topic, "docs"), sample / topic)
    analysis = AnalysedCollection(read_collection([sample]))
    rng = random.Random(3)
    for number in range(12):
        gone = rng.sample(sorted(analysis.split), rng.randint(1, 9))
        options = {"query": rng.choice(["", "cost of repairs", "ferry"]), "mode": rng.choice(list(Mode))}
        keys = tuple(map(analysis.finder.key, gone))
        masked = SectionRun(analysis).summarize(settings.with_fields(excluded_documents=keys, **options))
        smaller = shutil.copytree(sample, tmp_path / str(number))
        for source in gone:
            (smaller / source).unlink()
        absent = mdsgui.summarize(smaller, words=100, **options)
        assert (masked.text, masked.notices) == (absent.text, absent.notices)
        for ours, theirs in zip(masked.candidates(), absent.candidates(), strict=True):
            assert (ours.text, ours.features) == (theirs.text, pytest.approx(theirs.features, abs=1e-4))


@pytest.mark.parametrize("mode", list(Mode))
def test_what_was_already_said_is_not_repeated_and_takes_no_words(section_run, settings, mode):
    settings = settings.with_fields(mode=mode, words=60)
    first = section_run.summarize(settings)
    second = section_run.summarize(settings, already_said=[quote.key for quote in first.sentences])
    assert not {quote.original for quote in first.sentences} & {quote.original for quote in second.sentences}
    assert second.words >= 48
    assert (
        second.explain(second.quote(first.picks[0].candidate)).detail
        == "An earlier section or a known document has the same words."
    )


def test_a_change_is_checked(settings):
    for wrong in ({"wrods": 5}, {"words": "many"}, {"mode": "best"}):
        with pytest.raises(ValidationError):
            settings.with_fields(**wrong)
    with pytest.raises(ValidationError, match="sparkle"):
        settings.method.model.with_weights(Mode.ASTAR, {"sparkle": 1})


def test_a_fact_that_many_sentences_hold_is_shared_among_them(folder_of):
    fact = "the harbour wall collapsed in the storm"
    openings = ["Witnesses saw how", "Engineers confirmed that", "Residents heard that", "Nobody doubts that"]
    texts = [
        f"{opening} {fact}. Crew number {n} cleared berth {n} by noon." for n, opening in enumerate(openings)
    ]
    pool = mdsgui.summarize(folder_of(*texts), words=40, trim="none")._pool
    common, rare = (
        pool.index.lexicon.wordings([pair]).bigrams[0][0] for pair in ("harbour wall", "Witnesses saw")
    )
    whole, shared = pool.salience.whole, pool.salience.shared
    assert shared[common] / shared[rare] < 0.5 * whole[common] / whole[rare]


@pytest.mark.parametrize("query", ["", "ferry"])
def test_salience_is_the_sum_of_the_signals_that_were_fitted(section_run, settings, query):
    relevance = stages_of(section_run, settings.with_fields(query=query))["relevance"]
    coefficients = shipped_salience()
    by_signal = sum(coefficients[name] * signal for name, signal in bigram_signals(relevance, 100))
    evenly = np.ones(len(relevance.index))
    assert bigram_logits(relevance, 100, evenly, coefficients, SILENT) == pytest.approx(by_signal)


@pytest.mark.parametrize("mode", list(Mode))
def test_a_first_glance_answers_without_salience_or_trims_and_leaves_no_trace(section_run, settings, mode):
    asked = settings.with_fields(query="How much will the repairs cost?", trim="full", mode=mode)
    glance = section_run.summarize(asked, hurry=True)
    assert glance.is_provisional and glance.is_cut_short and "million" in glance.text
    assert not glance._pool.salience.shared.any() and not glance._pool.trims.any()

    final = section_run.summarize(asked)
    assert final._pool.salience.shared.any() and final._pool.trims.any()
    assert final.to_dict() == SectionRun(section_run.analysis).summarize(asked).to_dict()
    assert section_run.summarize(asked, hurry=True)._pool is final._pool
