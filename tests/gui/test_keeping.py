import random
import subprocess
import sys

import docx
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QSplitter

from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

Button = QMessageBox.StandardButton


def test_steer_by_hand_and_export(analyst, sample, tmp_path):
    window = analyst.window
    analyst.open(sample)
    analyst.type(window.bench.candidates.text, "suspend business rates")
    analyst.click_row(window.bench.candidates.view, 0)
    window.bench.sentence_actions.pin.trigger()
    window.bench.sentence_actions.levels.aboutToShow.emit()
    analyst.wait()
    next(
        action for action in window.bench.sentence_actions.levels.actions() if "words, less" in action.text()
    ).trigger()
    summary = analyst.wait()
    place = next(place for place, text in enumerate(analyst.shown) if text.startswith("The chamber asked"))
    assert summary.sentences[place].trims
    window.bench.summary.list.moved.emit(place, 0)
    analyst.wait()
    assert analyst.shown[0].startswith("The chamber asked")
    analyst.menu("Word brief", tmp_path / "brief")
    assert docx.Document(tmp_path / "brief.docx").paragraphs[2].text.startswith("[…] The chamber asked")
    analyst.menu("Copy summary")
    assert "[1] 5-traders-survey.txt" in QApplication.clipboard().text()
    QApplication.clipboard().clear()


def test_a_random_walk_always_returns_the_same_summary(analyst, sample, tmp_path):
    rng, window, session = random.Random(11), analyst.window, analyst.session
    analyst.open(sample)
    analyst.menu("Save project as", tmp_path / "walk.mdsgui")

    def on_a_candidate(action):
        if window.bench.candidates.model.rowCount():
            analyst.click_row(window.bench.candidates.view, rng.randrange(30))
            action.trigger()

    def toggle_document():
        model = window.bench.documents.model
        model.setData(model.index(rng.randrange(3), 0), rng.choice([0, 2]), Qt.ItemDataRole.CheckStateRole)

    def save_and_reopen():
        shown = analyst.shown
        analyst.menu("Save project")
        analyst.menu("Open project", tmp_path / "walk.mdsgui")
        assert analyst.shown == shown

    steps = [
        lambda: analyst.type(window.bench.controls.query, rng.choice(["ferry", "cost of repairs", "cracks"])),
        lambda: analyst.type(window.bench.controls.max_words, rng.choice(["40", "90", "150"])),
        lambda: analyst.pick(window.bench.controls.mode, rng.choice(["A* JRT", "MDT greedy"])),
        lambda: analyst.pick(window.bench.controls.trim, rng.choice(["None", "Safe", "Full"])),
        lambda: analyst.pick(
            window.bench.weights.models, rng.choice(["general", "aker-jrt", "mdt-mse2005-revised"])
        ),
        lambda: window.bench.weights.controls[rng.choice(["trims", "word_count"])].slider.setValue(
            rng.choice([0, 80, 150])
        ),
        lambda: on_a_candidate(window.bench.sentence_actions.pin),
        lambda: on_a_candidate(window.bench.sentence_actions.exclude),
        lambda: window.bench.summary.list.moved.emit(1, 0),
        window.bench.summary.next.click,
        toggle_document,
        session.history.undo,
        session.history.undo,
        session.history.redo,
        save_and_reopen,
    ]
    collection = read_collection([sample])
    for _ in range(150):
        rng.choice(steps)()
        assert (
            analyst.wait().text
            == SectionRun(AnalysedCollection(collection)).summarize(session.project.settings).text
        )
        assert window.bench.controls.query.text() == session.project.settings.section.query


def test_closing_asks_about_unsaved_work_and_the_layout_is_remembered(analyst, sample, tmp_path):
    analyst.open(sample)
    analyst.type(analyst.window.bench.controls.query, "ferry")
    analyst.window.findChild(QSplitter, "centre").setSizes([150, 450])
    analyst.answers = [Button.Cancel]
    assert not analyst.window.close()
    analyst.answers = [Button.Save, tmp_path / "kept.mdsgui"]
    assert analyst.window.close()
    analyst.start()
    assert not analyst.window.bench.banner.texts
    analyst.window.bench.welcome.recent.activated.emit(
        analyst.window.bench.welcome.recent.model().index(0, 0)
    )
    assert analyst.wait().settings.section.query == "ferry"
    top, bottom = analyst.window.findChild(QSplitter, "centre").sizes()
    assert top < bottom


def test_work_is_recovered_after_the_process_is_killed(analyst, sample):
    script = """
import os, pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from mdsgui.gui.window import Window
from mdsgui.support.locations import data_folder
application, window = QApplication([]), Window()
window.bench.files.open_paths([pathlib.Path(sys.argv[1])])
window.bench.controls.max_words.setValue(77)
watch = QTimer(interval=50, timeout=lambda: any(data_folder().glob("recovery/*.json")) and os._exit(9))
watch.start()
application.exec()
"""
    assert subprocess.run([sys.executable, "-c", script, sample], timeout=60, check=False).returncode == 9
    analyst.start()
    restore = next(
        b for b in analyst.window.bench.banner.findChildren(QAbstractButton) if b.text() == "Restore"
    )
    assert analyst.click(restore).settings.section.words == 77 and analyst.window.isWindowModified()
    analyst.start()  # the first window lives, so its copy is not on offer
    assert not analyst.window.bench.banner.texts


def test_moved_documents_are_located_and_a_damaged_project_is_refused(analyst, sample, tmp_path):
    analyst.open(sample)
    analyst.click_row(analyst.window.bench.summary.list, 1)
    analyst.window.bench.sentence_actions.exclude.trigger()
    text = analyst.wait().text
    sample.rename(tmp_path / "moved")
    assert analyst.menu("Refresh") is None
    locate = next(
        b for b in analyst.window.bench.banner.findChildren(QAbstractButton) if b.text() == "Locate…"
    )
    assert analyst.click(locate, tmp_path / "moved").text == text
    (tmp_path / "bad.mdsgui").write_text("{", "utf-8")
    assert analyst.menu("Open project", tmp_path / "bad.mdsgui", Button.Discard).text == text
    assert "damaged" in analyst.window.bench.banner.texts[-1]
