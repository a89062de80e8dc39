"""Training stays near its start, and claims no more than its topics show."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from mdsgui.features.mode import Mode
from mdsgui.support.locations import resource
from mdsgui.training.corpus import Corpus, read_corpus
from mdsgui.training.evaluation import difference
from mdsgui.training.gain import Gains
from mdsgui.training.regularizer import Regularizer, bounds
from mdsgui.training.topics import PreparedTopic
from mdsgui.training.trainer import Plan, train
from mdsgui.trimming.variant import Trim

LIKENESS = {
    Mode.ASTAR: ("salience", "query_words", "query_similarity", "centroid_similarity"),
    Mode.MDT: ("new_salience", "query_relevance", "sentence_relevance", "document_relevance"),
}


def even(count):
    return np.full(count, 1 / count)


def gain_interval(gaps, shares, tries):
    return Gains(shares, range(len(shares))).interval(gaps, tries)


@pytest.fixture
def topics():
    return read_corpus(resource("corpus")).topics


@pytest.mark.parametrize("mode", Mode)
def test_references_that_shun_the_query_do_not_make_likeness_a_penalty(tmp_path, settings, mode):
    for topic in shutil.copytree(resource("corpus"), tmp_path / "corpus").iterdir():
        lead = (topic / "docs/1.txt").read_text("utf-8").partition(".")[0]
        (topic / "query.txt").write_text(lead, "utf-8")
    result = train(
        read_corpus(tmp_path / "corpus"), settings.with_fields(mode=mode, trim=Trim.NONE), Plan(rounds=2)
    )
    assert result.best.number > 0
    assert min(done.model.weights[mode][name] for done in result.rounds for name in LIKENESS[mode]) >= 0


def test_a_sign_that_the_analyst_reversed_may_stay_but_not_grow():
    assert bounds("query_similarity", -2.0)[0] == -2
    assert bounds("redundancy_per_word", -5.0)[1] == 0
    assert bounds("position", 1.0)[0] < -1


@pytest.mark.parametrize("move", [{"threshold": 0.8}, {"weights": {Mode.ASTAR: {"salience": 2.0}}}])
def test_a_modest_gain_moves_the_model_on_many_topics_but_not_on_few(settings, move):
    start = settings.method.model
    moved = start.changed(**move)

    def is_worth_it(topics):
        topics = SimpleNamespace(
            effective_size=topics, trial_score=lambda model: 0.20 if model is start else 0.21
        )
        regularizer = Regularizer(topics, start, Mode.ASTAR, {"salience": 1.0})
        return regularizer.merit(moved) > regularizer.merit(start)

    assert is_worth_it(200)
    assert not is_worth_it(5)


@pytest.mark.parametrize("mode", Mode)
def test_one_topic_moves_the_weights_less_than_many_like_it(topics, settings, mode):
    settings = settings.with_fields(mode=mode, trim=Trim.NONE)
    # With the starting model's summary as a fifth of the references, there is only a modest gain to make.
    at_start = PreparedTopic(topics[0], settings).summary(settings.method.model)
    topic = replace(topics[0], references=(*topics[0].references * 4, at_start))

    def weights_moved(copies):
        learned = train(Corpus([topic] * copies), settings, Plan()).best.model.weights[mode]
        return sum(
            abs(learned[name] - weight) for name, weight in settings.method.model.weights[mode].items()
        )

    assert weights_moved(1) < weights_moved(5)


def test_a_gain_on_five_topics_is_called_unproved_however_large(topics, settings):
    result = train(Corpus(topics[:5]), settings, Plan(rounds=1))
    assert result.best.merit > result.rounds[0].merit + 0.1
    assert result.verdict.startswith("Any gain is unproved")
    assert result.verdict in result.model("mine").about


def test_a_steady_gain_on_enough_topics_comes_with_its_interval(topics, settings):
    result = train(Corpus(topics), settings.with_fields(trim=Trim.NONE), Plan(rounds=2))
    low, high = result.interval
    assert 0 < low < result.best.held_out - result.rounds[0].held_out < high
    assert result.verdict.startswith("Training helped")
    assert f"{low:+.4f} to {high:+.4f}" in result.model("mine").about


def test_the_interval_is_students_widened_for_the_rounds_tried():
    gaps = np.array([0.02, -0.01, 0.05, 0.03, 0.0, 0.04])
    expected = ttest_1samp(gaps, 0).confidence_interval(1 - 0.05 / 4)
    assert gain_interval(gaps, even(6), tries=4) == pytest.approx(tuple(expected))
    assert gain_interval(gaps[:5], even(5), tries=1) is None
    assert gain_interval(gaps, np.array([0.5, *[0.1] * 5]), tries=1) is None


def test_the_best_of_eight_useless_rounds_is_seldom_proved():
    rng = np.random.default_rng(0)
    proved = 0
    for rounds in rng.normal(size=(1000, 8, 6)):
        best = rounds[rounds.mean(axis=1).argmax()]
        proved += gain_interval(best, even(6), tries=8).low > 0
    assert proved < 40  # 25 are expected, and about 150 without the widening


def test_comparing_two_topics_does_not_rule_out_a_loss():
    assert difference([0.31, 0.25], [0.30, 0.20]).low < 0
