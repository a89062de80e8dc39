import shutil

import docx
import pytest
from PySide6.QtCore import Qt

from mdsgui.gui.panels.reader.marks import Ink
from mdsgui.project.state import load_project
from mdsgui.support.locations import resource


@pytest.fixture
def tab(analyst, tmp_path):
    analyst.open(shutil.copytree(resource("sample-editions"), tmp_path / "terms"))
    analyst.window.bench.show_tab(2)
    analyst.wait()
    return analyst.window.bench.changes


def go_to(analyst, tab, words):
    tab.lists.setCurrentIndex(1)
    tab.list.step(-tab.list.currentIndex().row())
    for _ in tab.list.changes:
        if words in tab.list.selected.passage.text:
            return
        analyst.qtbot.keyClick(tab.list, Qt.Key.Key_Down)
    raise AssertionError(words)


def inked(view, document, ink):
    return [document.text[mark.start : mark.end] for mark in view.marks if mark.ink is ink]


def test_editions_are_offered_and_stepped_through_side_by_side(analyst, tab, qtmodeltester):
    comparison = tab.result.comparison
    assert tab.choice.pair == ("supplier-terms-2023.md", "supplier-terms-2024.md")
    assert tab.lists.tabText(2) == "Dates rolled forward (2)"
    go_to(analyst, tab, "60 days")
    assert inked(tab.old, comparison.old, Ink.CUT) == ["30"] and inked(
        tab.new, comparison.new, Ink.ANSWER
    ) == ["60"]
    analyst.click(tab.next)
    assert tab.list.selected.kind == "removed" and "not in this edition" in tab.new.caption.text()
    assert "Prices and payment" in tab.new.caption.text()
    qtmodeltester.check(tab.list.model())

    analyst.pick(tab.choice.heading, "Delivery (2)")
    assert len(tab.list.changes) == 2
    analyst.type(tab.choice.question, "instalments")
    assert "instalments" in tab.list.changes[-1].new.text
    analyst.pick(tab.choice.new, "supplier-terms-2023.md")
    assert "equal" in tab.message.text() and not tab.add.isEnabled()


def test_single_changes_go_into_the_brief_and_are_saved_and_exported(analyst, tab, tmp_path):
    for words in ("by post", "£400", "Cold chain", "60 days", "60 days"):
        go_to(analyst, tab, words)
        analyst.click(tab.add)
    analyst.menu("Brief")
    shown = [line.partition(" [")[0] for line in analyst.shown[1:]]
    assert [line.partition(":")[0] for line in shown] == ["Added", "Reworded", "Removed", "Reworded"]
    analyst.menu("Save project", tmp_path / "terms.mdsgui")
    assert (
        load_project(tmp_path / "terms.mdsgui").settings.scope.compared == tab.result.settings.scope.compared
    )
    analyst.click(analyst.window.bench.export, tmp_path / "brief.docx")
    text = "\n".join(each.text for each in docx.Document(tmp_path / "brief.docx").paragraphs)
    assert "Removed: Invoices may be sent by post." in text and "[2]\tsupplier-terms" in text
    assert not analyst.click(analyst.window.bench.summary.add).settings.scope.compared


def test_the_summary_has_candidates_and_reasons_in_the_brief(analyst, tab, tmp_path):
    analyst.click(analyst.window.bench.export, tmp_path / "changes.docx")
    assert "Every change" in [each.text for each in docx.Document(tmp_path / "changes.docx").paragraphs]
    summary = analyst.click(tab.add_summary)
    assert list(map(summary.change_of, summary.sentences)) == tab.result.summarized
    analyst.menu("Brief")
    analyst.click_row(analyst.window.bench.summary.list, 1)
    assert "Chosen" in analyst.window.bench.why.reason.text()
    assert summary.sentences[0].text not in analyst.menu("Exclude").text


def test_a_folder_without_editions_takes_any_two(analyst, sample):
    analyst.open(sample)
    analyst.window.bench.show_tab(2)
    analyst.wait()
    tab = analyst.window.bench.changes
    assert "Choose any two" in tab.message.text()
    analyst.pick(tab.choice.old, "1-courier-closure.txt")
    analyst.pick(tab.choice.new, "5-traders-survey.txt")
    assert "unrelated" in tab.message.text()
