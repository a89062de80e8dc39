import random
import shutil

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from training.calls import call

import mdsgui
from mdsgui.summary.models.library import load_model, model_names
from mdsgui.training import trainer
from mdsgui.training.examples import example_names, examples_folder, read_example, save_example
from mdsgui.training.learners import learn_mdt


def test_train_watch_apply_and_save(analyst):
    window, panel = analyst.window, analyst.window.bench.training
    before = analyst.click(window.bench.welcome.sample).text
    analyst.menu("Training")
    analyst.click(panel.start)
    assert "Round 1: training" in panel.log.toPlainText() and "held out in turn" in panel.report.toPlainText()
    held_out = panel.plots.rouge.series[1].values
    assert list(held_out) == [done.held_out for done in panel.result.rounds]
    assert panel.plots.threshold_value.text() == f"{panel.result.best.model.threshold:.2f}"
    assert panel.plots.threshold.height() > 100 and panel.plots.line.series[0].places
    assert all(len(set(each.values)) > 1 for each in panel.plots.weights.series)
    assert all(f"{each.name}: " in panel.log.toPlainText() for each in panel.plots.weights.series)
    assert f"+ {panel.result.example.after[-1]}" in panel.report.toPlainText()
    analyst.answers = [QMessageBox.StandardButton.Cancel]
    assert not window.close() and "trained" in analyst.asked[-1]
    assert analyst.click(panel.apply).text != before
    analyst.click(panel.save, "next steps")
    assert "held out" in load_model("next steps").about
    assert "next steps" in model_names() and window.bench.weights.models.findText("next steps") >= 0
    analyst.click(panel.discard)
    assert not panel.apply.isEnabled() and analyst.menu("Undo").text == before


def test_stop_keeps_a_result_and_closing_in_mid_run_asks_and_ends_the_threads(analyst, qtbot, monkeypatch):
    def until_stopped(*arguments):  # the sample would otherwise be learned before Stop is pressed
        while True:
            list(learn_mdt(*arguments))

    monkeypatch.setitem(trainer.LEARNERS, "mdt", until_stopped)
    panel = analyst.window.bench.training
    analyst.menu("Training")
    analyst.pick(panel.mode, "MDT greedy")
    panel.start.click()
    qtbot.waitUntil(lambda: bool(panel.rounds), timeout=400_000)
    analyst.click(panel.stop)
    assert "Stopped early" in panel.report.toPlainText()
    panel.start.click()
    qtbot.waitUntil(lambda: bool(panel.rounds), timeout=400_000)
    analyst.answers = [QMessageBox.StandardButton.Cancel]
    assert not analyst.window.close()
    assert "still running" in analyst.asked[-1]
    assert panel.stop.isEnabled()
    assert not panel.examples.isEnabled()
    analyst.answers = [QMessageBox.StandardButton.Discard]
    assert analyst.window.close()


def test_an_analysts_own_example_can_be_trained_on(analyst):
    panel = analyst.window.bench.training
    analyst.click(analyst.window.bench.welcome.sample)
    analyst.menu("Training")
    analyst.pick(panel.corpus, "My examples")
    analyst.click(panel.start)
    assert "no examples yet" in panel.log.toPlainText()
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    analyst.menu("Save as training example")
    analyst.click(panel.start)
    assert "prove little" in panel.report.toPlainText()


def test_an_edited_section_and_a_whole_brief_become_examples_in_a_click_each(analyst, sample):
    bench = analyst.window.bench
    dropped = analyst.open(sample).sentences[0].original
    analyst.click_row(bench.summary.list, 0)
    shown = analyst.menu("Exclude")
    analyst.click(bench.summary.use_as_example)
    [name] = example_names()
    assert read_example(name).summaries[0].splitlines() == [quote.text for quote in shown.sentences]
    assert dropped not in read_example(name).summaries[0]
    assert bench.training.corpus.currentText() == "My examples"

    analyst.click(bench.summary.add)
    analyst.type(bench.controls.query, "When did the bridge close?")
    analyst.menu("Use the whole brief")
    assert sorted(example_names()) == sorted([name, "When did the bridge close"])
    analyst.start()
    assert analyst.window.bench.training.corpus.currentText() == "My examples"


def test_past_summaries_are_taken_in_and_why_names_the_words_that_were_learned(analyst, tmp_path, folder_of):
    rng = random.Random(1)
    (past := tmp_path / "past").mkdir()
    for number in range(6):
        for name, text in zip((f"call {number}.txt", f"call {number} summary.txt"), call(rng), strict=True):
            (past / name).write_text(text, "utf-8")
    text, wanted = call(rng)
    bench = analyst.window.bench
    analyst.open(folder_of(text))
    analyst.menu("Training")
    analyst.click(bench.training.add_past, past, QMessageBox.StandardButton.Yes)
    assert "Add 6 examples?" in analyst.asked[-1] and len(example_names()) == 6
    analyst.click(bench.training.start)
    summary = analyst.click(bench.training.apply)
    assert bench.weights.controls["taste"].slider.isVisible()
    analyst.session.select(next(quote for quote in summary.sentences if quote.original == wanted).location)
    assert "Like your examples in:" in bench.why.reason.text()


def open_examples(analyst):
    analyst.menu("Training")
    analyst.click(analyst.window.bench.training.examples)
    return analyst.window.bench.training.examples_dialog


def test_examples_are_listed_opened_as_text_and_deleted_after_asking(analyst, folder_of):
    texts = (
        "The ferry stopped running on Monday morning.",
        "The sign read <b>closed</b> until the end of May.",
    )
    documents = mdsgui.summarize(folder_of(*texts), trim="none").documents
    save_example("bridge", documents[:1], "", "The bridge is shut.")
    save_example("ferry", documents, "<i>why</i>?", "<h1>No ferry</h1> &amp; no bus.")
    dialog = open_examples(analyst)
    assert dialog.isVisible()
    assert dialog.summary.toPlainText() == "The bridge is shut."

    analyst.click_row(dialog.names, 1)
    dialog.documents.setCurrentIndex(1)
    assert dialog.query.toPlainText() == "<i>why</i>?"
    assert dialog.summary.toPlainText() == "<h1>No ferry</h1> &amp; no bus."
    assert texts[1] in dialog.document.toPlainText()

    analyst.click(dialog.delete, QMessageBox.StandardButton.No)
    assert example_names() == ["bridge", "ferry"]
    analyst.click(dialog.delete, QMessageBox.StandardButton.Yes)
    assert example_names() == ["bridge"]
    assert dialog.summary.toPlainText() == "The bridge is shut."
    analyst.click(dialog.delete, QMessageBox.StandardButton.Yes)
    assert "no examples" in dialog.notice.text()
    assert not dialog.delete.isEnabled()
    assert not dialog.document.toPlainText()


def test_examples_saved_by_version_1_are_listed_and_opened(analyst, shared):
    stored = shared / "stored/v1/data/examples"
    shutil.copytree(stored, examples_folder())
    dialog = open_examples(analyst)
    for place, name in enumerate(["bridge", "traders"]):
        analyst.click_row(dialog.names, place)
        assert dialog.names.currentItem().text() == name
        assert dialog.summary.toPlainText() == (stored / name / "references/1.txt").read_text("utf-8").strip()
        assert dialog.documents.count() == len(list((stored / name / "docs").iterdir()))
        assert bool(dialog.query.toPlainText()) == (stored / name / "query.txt").exists()


def test_an_object_type_is_built_named_and_chosen(analyst, sample):
    types = analyst.window.bench.weights.object_types
    analyst.open(sample)
    summary = analyst.pick(types, "Build from a folder…", sample, "bridge")
    assert types.currentText() == "bridge" and any(quote.features["dep_sim"] for quote in summary.sentences)
    assert not any(quote.features["lm_prob"] for quote in analyst.pick(types, "None").sentences)
    assert analyst.pick(types, "bridge").text == summary.text
