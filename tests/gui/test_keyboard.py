"""Quick hands: shortcuts from inside text boxes, and commands that outrun the summary."""

from contextlib import contextmanager
from threading import Event

import docx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from mdsgui.briefs.export import render
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.project.state import load_project
from mdsgui.summary.options import Format

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(analyst, sample, qtbot):
    analyst.open(sample)
    analyst.window.activateWindow()
    qtbot.waitUntil(analyst.window.bench.controls.query.hasFocus)
    return analyst.window


def press(qtbot, key, modifier=CTRL):
    qtbot.keyClick(QApplication.focusWidget(), key, modifier)


def begin_typing(qtbot, box, text):
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, text)


@contextmanager
def slow_search(analyst):
    release = Event()
    analyst.session.tasks.start("hold", WorkQueue.SUMMARY, lambda _: release.wait())
    try:
        yield
    finally:
        release.set()
    analyst.wait()


def test_what_is_handed_on_has_the_latest_change(analyst, window, qtbot, tmp_path):
    before = analyst.session.summary
    with slow_search(analyst):
        begin_typing(qtbot, window.bench.controls.query, "ferry")
        press(qtbot, "c")
        analyst.answers.append(tmp_path / "brief.docx")
        press(qtbot, "e")
        window.bench.compare.snapshot.click()
        assert analyst.session.summary is before
    assert docx.Document(tmp_path / "brief.docx").paragraphs[0].text == "ferry"
    assert (
        QApplication.clipboard().text().strip()
        == render(analyst.session.summary, Format.TEXT).decode().strip()
    )
    assert window.bench.compare.choices[1].currentText() == "Snapshot 1: A* JRT, ferry"
    QApplication.clipboard().clear()


def test_saving_takes_a_number_that_is_still_being_typed(analyst, window, qtbot, tmp_path):
    analyst.menu("Save project", tmp_path / "kept.mdsgui")
    begin_typing(qtbot, window.bench.controls.max_words, "90")
    press(qtbot, "s")
    assert load_project(tmp_path / "kept.mdsgui").settings.section.words == 90


def test_undo_in_a_text_box_takes_back_the_last_change_of_any_kind(analyst, window, qtbot):
    before = analyst.session.project
    analyst.type(window.bench.controls.query, "ferry")
    asked = analyst.session.project
    analyst.click(window.bench.summary.next)
    begin_typing(qtbot, window.bench.controls.max_words, "90")
    for _ in range(2):
        press(qtbot, "z")
    assert analyst.session.project == asked
    window.bench.controls.query.setFocus()
    press(qtbot, "z")
    assert analyst.session.project == before and not window.bench.controls.query.text()


def test_quick_presses_add_up(analyst, window, qtbot):
    first = analyst.session.summary.sentences[0].text
    analyst.click_row(window.bench.summary.list, 0)
    with slow_search(analyst):
        for _ in range(3):
            press(qtbot, Qt.Key.Key_Down)
    assert analyst.shown[3].startswith(first) and window.bench.summary.list.currentRow() == 3
    with slow_search(analyst):
        for _ in range(2):
            press(qtbot, "]")
    assert "number 3" in window.bench.summary.facts.text()


def test_enter_in_the_source_explains_the_sentence_at_the_cursor(analyst, window, qtbot):
    analyst.click_row(window.bench.summary.list, 1)
    window.bench.reader.text.setFocus()
    press(qtbot, Qt.Key.Key_Home)
    press(qtbot, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
    assert analyst.session.location.offset == 0
