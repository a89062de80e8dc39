"""“Like your examples”: what it learns, what it is judged on, and what a model file gives away."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from training.calls import call, write_calls

import mdsgui
from mdsgui.features.catalogue import TASTE
from mdsgui.features.mode import Mode
from mdsgui.features.taste import SLOTS, term_codes
from mdsgui.language.words import terms_of
from mdsgui.summary.models.library import load_model
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT
from mdsgui.training.corpus import Corpus, read_corpus
from mdsgui.training.folds import Folds
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic
from mdsgui.training.trainer import Plan, train
from mdsgui.trimming.variant import Trim

SECRET = "Project Quillfeather buys Zanzibar."


@pytest.fixture
def calls(tmp_path):
    return read_corpus(write_calls(tmp_path / "calls", 6, secret=SECRET), 20)


@pytest.fixture
def untrimmed(settings):
    return settings.with_fields(trim=Trim.NONE)


@pytest.mark.parametrize("mode", Mode)
def test_six_examples_teach_which_words_are_wanted(calls, untrimmed, mode, folder_of, tmp_path):
    train(calls, untrimmed.with_fields(mode=mode), Plan(rounds=0)).model("mine").save(tmp_path / "mine.json")
    text, wanted = call(random.Random(99))
    folder = folder_of(text)
    before = mdsgui.summarize(folder, words=20, mode=mode, trim="none")
    after = mdsgui.summarize(folder, words=20, mode=mode, model=tmp_path / "mine.json")
    assert wanted not in before.text
    assert not any(quote.features[TASTE[mode]] for quote in before.candidates())
    [quote] = after.sentences
    assert quote.original == wanted
    assert max(after.score_parts(quote), key=lambda part: part[1])[0] == "Like your examples"
    assert all(phrase in wanted for phrase in after.liked_phrases(quote))
    assert {"expect", "earnings", "per", "share"} & set(" ".join(after.liked_phrases(quote)).split())


def test_a_model_file_has_no_word_of_the_examples_and_no_trace_of_one_examples_secret(
    calls, untrimmed, tmp_path
):
    model = train(calls, untrimmed, Plan(rounds=0)).model("mine")
    model.save(tmp_path / "mine.json")
    stored = (tmp_path / "mine.json").read_text("utf-8").lower()
    assert not any(word in stored for word in ("earnings", "expect", "quillfeather", "call 0"))
    assert model.taste.by_slot[term_codes(terms_of("earnings"))[0] % SLOTS] > 0
    assert not model.taste.by_slot[term_codes(terms_of("Quillfeather Zanzibar"))[:-1] % SLOTS].any()


def test_a_damaged_taste_is_refused(calls, untrimmed, tmp_path):
    train(calls, untrimmed, Plan(rounds=0)).model("mine").save(tmp_path / "mine.json")
    fields = json.loads((tmp_path / "mine.json").read_bytes())
    fields["taste"]["slots"] = fields["taste"]["slots"][:200]
    (tmp_path / "mine.json").write_text(json.dumps(fields), "utf-8")
    with pytest.raises(MdsguiError, match="damaged"):
        load_model(tmp_path / "mine.json")


def test_no_topic_is_scored_by_a_taste_that_saw_it_or_saw_the_topics_that_judge_its_run(calls, untrimmed):
    def tastes(topics):
        prepared = [PreparedTopic(topic, untrimmed) for topic in topics]
        folds = Folds(TopicSet(prepared, "rouge-2", SILENT), np.random.default_rng(0))
        return folds.fit_tastes(), [each._tastes for each in prepared], folds

    whole, seen, folds = tastes(calls.topics)
    other_whole, other_seen, _ = tastes(
        [replace(calls.topics[0], references=("a busy season",)), *calls.topics[1:]]
    )
    assert sorted(number for fold in folds.folds for number in fold.numbers) == list(range(6))
    assert whole != other_whole and seen[0] == other_seen[0] and seen[1] != other_seen[1]
    judged = next(run for run, fold in enumerate(folds.folds) if 0 in fold.numbers)
    assert [each[judged] for each in seen] == [each[judged] for each in other_seen]


def test_copies_of_one_example_neither_teach_a_taste_nor_prove_anything(calls, untrimmed):
    result = train(Corpus([calls.topics[1]] * 8), untrimmed, Plan(rounds=1))
    assert result.best.model.taste is None and result.interval is None
    assert "separate sets of documents" in " ".join(result.notices)


def test_a_gain_that_other_topics_references_share_is_not_called_help(tmp_path, untrimmed):
    topics = read_corpus(write_calls(tmp_path, 9), 20).topics
    assert train(Corpus(topics), untrimmed, Plan(rounds=0)).verdict.startswith("Training helped")
    shuffled = [
        replace(topic, references=topics[number - 1].references) for number, topic in enumerate(topics)
    ]
    result = train(Corpus(shuffled), untrimmed, Plan(rounds=0))
    assert result.interval.low > 0 and "suits any topic" in result.verdict


def test_training_again_learns_the_taste_afresh(calls, untrimmed, tmp_path):
    first = train(calls, untrimmed, Plan(rounds=0)).model("mine")
    more = read_corpus(write_calls(tmp_path / "more", 6, seed=5), 20)
    again = train(more, untrimmed.with_fields(model=first), Plan(rounds=0))
    assert again.best.model.taste not in (None, first.taste) and "afresh" in " ".join(again.notices)


@pytest.mark.parametrize("mode", Mode)
def test_six_real_earnings_calls_double_the_score_on_others(shared, untrimmed, mode):
    settings = untrimmed.with_fields(mode=mode)
    six = read_corpus(shared / "taste/earnings/train", 60).topics[6:12]
    model = train(Corpus(six), settings, Plan(rounds=0)).best.model
    dev = read_corpus(shared / "taste/earnings/dev", 100).topics
    unseen = TopicSet([PreparedTopic(topic, settings) for topic in dev], "rouge-2", SILENT)
    assert unseen.score(model) > 2 * unseen.score(settings.method.model)
