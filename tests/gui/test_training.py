from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from mdsgui.summary.library import model_names
from mdsgui.training import trainer
from mdsgui.training.learners import learn_mdt


def test_train_watch_apply_and_save(analyst):
    window, panel = analyst.window, analyst.window.training
    before = analyst.click(window.welcome.sample).text
    analyst.menu("Training")
    analyst.click(panel.start)
    assert "Round 1: training" in panel.log.toPlainText() and "rose from" in panel.report.toPlainText()
    held_out = panel.plots.rouge.series[1].values
    assert list(held_out) == [done.held_out for done in panel.result.rounds]
    analyst.answers = [QMessageBox.StandardButton.Cancel]
    assert not window.close() and "trained" in analyst.asked[-1]
    assert analyst.click(panel.apply).text != before
    analyst.click(panel.save, "next steps")
    assert "next steps" in model_names() and window.weights.models.findText("next steps") >= 0
    analyst.click(panel.discard)
    assert not panel.apply.isEnabled() and analyst.menu("Undo").text == before


def test_stop_keeps_a_result_and_closing_in_mid_run_ends_the_threads(analyst, qtbot, monkeypatch):
    def until_stopped(*arguments):  # the sample would otherwise be learned before Stop is pressed
        while True:
            list(learn_mdt(*arguments))

    monkeypatch.setattr(trainer, "learn_mdt", until_stopped)
    panel = analyst.window.training
    analyst.menu("Training")
    analyst.pick(panel.mode, "MDT greedy")
    panel.start.click()
    qtbot.waitUntil(lambda: bool(panel.rounds), timeout=60_000)
    analyst.click(panel.stop)
    assert "Stopped early" in panel.report.toPlainText()
    panel.start.click()
    qtbot.waitUntil(lambda: bool(panel.rounds), timeout=60_000)
    assert analyst.window.close()


def test_an_analysts_own_example_can_be_trained_on(analyst):
    panel = analyst.window.training
    analyst.click(analyst.window.welcome.sample)
    analyst.menu("Training")
    analyst.pick(panel.corpus, "My examples")
    analyst.click(panel.start)
    assert "no examples yet" in panel.log.toPlainText()
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    analyst.menu("Save as training example")
    analyst.click(panel.start)
    assert "prove little" in panel.report.toPlainText()


def test_an_object_type_is_built_named_and_chosen(analyst, sample):
    types = analyst.window.weights.object_types
    analyst.open(sample)
    summary = analyst.pick(types, "Build from a folder…", sample, "bridge")
    assert types.currentText() == "bridge" and any(quote.features["dep_sim"] for quote in summary.sentences)
    assert not any(quote.features["lm_prob"] for quote in analyst.pick(types, "None").sentences)
    assert analyst.pick(types, "bridge").text == summary.text
