import json
import pickle
import random
import shutil

import pytest
from scipy.stats import ttest_rel

import mdsgui
from mdsgui.documents.cleaning import word_set
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.models.model import Model
from mdsgui.summary.settings import Settings
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress
from mdsgui.training import topics as preparation
from mdsgui.training.corpus import Corpus, read_corpus
from mdsgui.training.evaluation import difference, evaluate
from mdsgui.training.examples import examples_folder, save_example
from mdsgui.training.shipped import rebuild
from mdsgui.training.trainer import Plan, train
from mdsgui.trimming.variant import Trim

WORDS = word_set("""
    river stone market window garden engine letter harbour winter silver forest doctor castle ticket
    village teacher morning bridge council kitchen station island farmer summer mountain office
""")


@pytest.fixture
def corpus():
    return read_corpus(resource("corpus"))


def test_planted_weights_and_threshold_are_recovered(tmp_path):
    """References are what a known model picks from sentences that repeat each other to every degree."""
    rng = random.Random(4)
    planted = Model(
        name="planted",
        threshold=0.3,
        weights={"astar": {"position": 1.0, "sentence_count": 0.0, "word_count": 0.02}},
    )
    for topic in range(12):
        for part in ("docs", "references"):
            (tmp_path / str(topic) / part).mkdir(parents=True)
        for document in range(4):
            sentences = (
                f"The {' '.join(rng.sample(sorted(WORDS), rng.randint(6, 9)))} closed."
                for _ in range(7 + document)
            )
            (tmp_path / f"{topic}/docs/{document}.txt").write_text(" ".join(sentences), "utf-8")
        reference = mdsgui.summarize(
            tmp_path / f"{topic}/docs", model=planted, words=50, trim="none", order="document"
        )
        (tmp_path / f"{topic}/references/1.txt").write_text(reference.text, "utf-8")
    poor = planted.changed(threshold=0.9).with_weights(Mode.ASTAR, {"position": -1.0, "sentence_count": 1.0})
    start = read_corpus(tmp_path, 50), Settings.of(model=poor, trim=Trim.NONE)
    results = [train(*start, Plan(seed=seed)) for seed in range(2)]
    assert all(each.best.held_out > 2 * each.rounds[0].held_out for each in results)  # none stays stuck
    result = max(results, key=lambda each: each.rounds[-1].training)
    assert result.rounds[0].held_out < 0.3 and result.best.held_out > 0.75
    assert result.best.model.threshold == pytest.approx(0.3, abs=0.05)
    assert result.best.model.weights[Mode.ASTAR]["position"] > 0


@pytest.mark.parametrize(("mode", "metric"), [(Mode.ASTAR, "rouge-su4"), (Mode.MDT, "rouge-2")])
def test_training_on_all_topics_gains_on_others_as_cross_validation_foretold(corpus, settings, mode, metric):
    settings = settings.with_fields(mode=mode)
    result = train(Corpus(corpus.topics[:7]), settings, Plan(metric, rounds=1))
    assert result.topics == 7 and result.best.held_out > result.rounds[0].held_out + 0.1
    before, after = (
        evaluate(Corpus(corpus.topics[7:]), settings.with_fields(model=model)).mean[metric].recall
        for model in (settings.method.model, result.model("x"))
    )
    assert after > before + 0.1
    assert result.best.model.weights[mode]["dangling"] == settings.method.model.weights[mode]["dangling"]


def test_the_same_seed_gives_the_same_model_with_any_number_of_workers(corpus, settings, monkeypatch):
    models = []
    for workers in ("1", "2"):
        monkeypatch.setenv("MDSGUI_WORKERS", workers)
        models.append(train(corpus, settings, Plan(seed=7, rounds=1, refit_salience=True)).rounds[-1].model)
    assert models[0] == models[1] and models[0].salience


def test_stopping_keeps_the_best_so_far(corpus, settings):
    progress = Progress()
    result = train(corpus, settings, Plan(), progress, lambda done: done.number and progress.cancel.set())
    assert len(result.rounds) == 2 and result.best.number == 1 and "Stopped" in result.notices[-1]


def test_broken_topics_are_named_and_few_topics_prove_little(tmp_path, settings):
    for name in ("glassworks", "water-main", "river-spill", "school-roof"):
        shutil.copytree(resource("corpus", name), tmp_path / "deep" / name)
    shutil.rmtree(tmp_path / "deep/glassworks/references")
    for file in (tmp_path / "deep/water-main/docs").iterdir():
        file.write_text("")
    notices = " ".join(train(read_corpus(tmp_path), settings, Plan(rounds=1)).notices)
    assert "deep/glassworks: no references" in notices and "deep/water-main: No document" in notices
    assert "prove little" in notices


def test_a_topic_with_no_summary_scores_zero(settings):
    result = evaluate(read_corpus(resource("corpus"), words=2), settings)
    assert len(result.topics) == 10 and result.mean["rouge-1"].recall == 0 and "scores 0" in result.notices[0]


def test_saved_examples_are_a_corpus_with_the_same_sentences(sample):
    summary = mdsgui.summarize(sample, query="ferry", words=40)
    for reference in (summary.text, "The ferry runs.", summary.text):  # the same one is not kept twice
        save_example("ferry", summary.documents, "ferry", reference)
    corpus = read_corpus(examples_folder())
    assert [(topic.name, topic.query) for topic in corpus.topics] == [
        ("ferry", "ferry"),
        ("ferry 2", "ferry"),
    ]
    prepared = preparation.PreparedTopic(corpus.topics[0], Settings.of(model=load_model("general")))
    assert prepared.run.analysis.index().sentences.texts == summary._pool.index.sentences.texts


def test_the_paired_t_test_and_a_seeded_interval():
    first, second = [0.31, 0.2, 0.44, 0.27, 0.35], [0.25, 0.21, 0.3, 0.2, 0.33]
    found = difference(first, second)
    assert found.p == pytest.approx(ttest_rel(first, second).pvalue)
    assert found.low < found.mean == pytest.approx(0.056) and found.high > found.mean
    assert found == difference(first, second) and difference(first, first).p == 1


def test_rebuilding_fits_salience_and_keeps_weights_that_gain_on_dev(corpus, tmp_path):
    halves = Corpus(corpus.topics[:7]), Corpus(corpus.topics[7:])
    rebuild(*halves, tmp_path, Progress(), print)
    assert (
        json.loads((tmp_path / "salience.json").read_bytes())["earliest"] < 0
    )  # these references shun leads
    assert load_model(tmp_path / "models/aker-jrt.json").weights[Mode.ASTAR]["position"] < 0
    assert load_model(tmp_path / "models/general.json").threshold == load_model("general").threshold


def test_system_files_are_not_references(tmp_path):
    topic = shutil.copytree(resource("corpus", "glassworks"), tmp_path / "topic")
    for name in ("desktop.ini", "Thumbs.db", ".DS_Store", "~$notes.txt"):
        (topic / "references" / name).write_text("Nothing that a person wrote.", "utf-8")
    assert len(read_corpus(topic).topics[0].references) == 1


def test_a_prepared_topic_can_pass_between_processes(corpus, settings):
    prepared = preparation.PreparedTopic(corpus.topics[0], settings)
    copy = pickle.loads(pickle.dumps(prepared))
    assert copy.summary(settings.method.model) == prepared.summary(settings.method.model) != ""
