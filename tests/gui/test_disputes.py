from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QPushButton

from mdsgui.gui.panels.summary.disputes import DisputesDialog
from mdsgui.gui.panels.summary.lines import DISPUTE
from mdsgui.project.scheduler import COMPARE
from mdsgui.project.state import load_project


def open_disputed(analyst, data):
    analyst.open(data / "agreement/figure")
    analyst.session.edit("Words", analyst.session.project.with_settings(words=16))
    return analyst.wait()


def click_flag(analyst):
    quotes = analyst.window.bench.summary.list
    analyst.qtbot.wait(20)
    area = quotes.visualItemRect(quotes.item(0))
    points = (QPoint(x, y) for y in range(area.top(), area.bottom(), 4) for x in range(0, area.right(), 8))
    flag = next(point for point in points if quotes._link_at(point.toPointF()) == DISPUTE)
    analyst.qtbot.mouseClick(quotes.viewport(), Qt.MouseButton.LeftButton, pos=flag)
    return analyst.window.findChild(DisputesDialog)


def press(analyst, dialog, text):
    return analyst.click(next(each for each in dialog.findChildren(QPushButton) if each.text() == text))


def test_a_flag_shows_both_versions_and_one_more_click_adds_the_other(analyst, data):
    analyst.open(data / "agreement/figure")
    dialog = click_flag(analyst)
    shown = " ".join(each.text() for each in dialog.findChildren(QLabel))
    assert ">3</b> workers" in shown and ">47</b> workers" in shown
    text = press(analyst, dialog, "Add this version").text
    assert "3 workers" in text and "47 workers" in text


def test_a_dismissed_flag_is_saved(analyst, data, tmp_path):
    open_disputed(analyst, data)
    summary = press(analyst, click_flag(analyst), "Not a conflict")
    assert not summary.disputes(summary.sentences[0])
    analyst.menu("Save project", tmp_path / "a.mdsgui")
    assert len(load_project(tmp_path / "a.mdsgui").settings.section.dismissed) == 1


def test_nothing_is_compared_while_a_slider_is_held(analyst, sample):
    analyst.open(sample)
    session = analyst.session
    session.begin_drag()
    session.edit("Words", session.project.with_settings(words=600))
    assert not analyst.wait().is_compared and not session.tasks.busy(COMPARE)
    session.end_gesture()
    assert analyst.wait().is_compared


def test_the_sentence_after_a_quote_can_be_added_and_removed(analyst, sample):
    analyst.open(sample)
    summary = analyst.click_row(analyst.window.bench.summary.list, 0)
    place = next(
        n
        for n, quote in enumerate(summary.sentences)
        if summary.neighbour(quote, 1) not in (None, *summary.sentences)
    )
    analyst.click_row(analyst.window.bench.summary.list, place)
    following = summary.neighbour(summary.sentences[place], 1).original
    for is_wanted in (True, False):
        analyst.window.bench.sentence_actions.after.trigger()
        assert (following in analyst.wait().text) == is_wanted


def test_adding_the_other_version_moves_no_other_quote(analyst, data):
    [before] = open_disputed(analyst, data).sentences
    [dispute] = analyst.session.summary.disputes(before)
    summary = press(analyst, click_flag(analyst), "Add this version")
    assert {each.original for each in summary.sentences} == {before.original, dispute.other.original}
    assert summary.settings.section.kept
