"""Subjects and periods in the window."""

import shutil

import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

import mdsgui


@pytest.fixture
def depots(data, tmp_path):
    return shutil.copytree(data / "faults/claims/two-depots", tmp_path / "depots")


def names(panel):
    return [panel.model.index(row, 0).data() for row in range(panel.model.rowCount())]


def correct(analyst, monkeypatch, rows, **fields):
    def fill_in(dialog):
        for box in dialog.findChildren(QLineEdit):
            box.setText(fields.get(box.accessibleName(), box.text()))
        return True

    monkeypatch.setattr(QDialog, "exec", fill_in)
    view = analyst.window.bench.documents.view
    view.selectAll() if rows is None else view.selectRow(rows)
    next(each for each in view.actions() if each.text().startswith("Correct")).trigger()
    return analyst.wait()


def test_what_was_understood_goes_with_one_click_and_comes_back_with_undo(analyst, depots):
    analyst.open(depots)
    controls = analyst.window.bench.controls
    assert len(analyst.type(controls.query, "How many people work at Brough?").documents) == 1
    (chip,) = controls.understood.buttons
    assert chip.isVisible() and chip.text().startswith("Subject: Brough")
    assert len(analyst.click(chip).documents) == 2 and not controls.understood.isVisible()
    assert analyst.menu("Undo").understood == ("Subject: Brough",)
    analyst.menu("Redo")
    assert analyst.type(controls.query, "When was the roof at Brough replaced?").understood


def test_corrections_are_listed_saved_and_undone(analyst, depots, tmp_path, monkeypatch):
    analyst.open(depots)
    panel = analyst.window.bench.documents
    correct(analyst, monkeypatch, None, period="2024")
    assert names(panel) == ["Brough · 2024", "Lenholt · 2024"]
    correct(analyst, monkeypatch, 1, subject="Brough", title="Second count")
    next(each for each in panel.sortings.actions() if each.text() == "Grouped by subject").trigger()
    assert names(panel) == ["▾ Brough", "Brough · 2024", "Brough · 2024"]
    analyst.menu("Save project", tmp_path / "work.mdsgui")
    (depots / "b.txt").rename(depots / "moved.txt")
    quotes = mdsgui.brief(tmp_path / "work.mdsgui").to_dict()["sections"][0]["sentences"]
    assert ("Second count", "Brough", "2024") in {
        (each["title"], each["subject"], each["period"]) for each in quotes
    }
    assert any(each["disputes"] for each in quotes)
    analyst.menu("Undo")
    assert names(panel) == ["▾ Brough", "Brough · 2024", "▾ Lenholt", "Lenholt · 2024"]
    panel.view.selectAll()
    next(each for each in panel.view.actions() if each.text() == "Take back corrections").trigger()
    assert not analyst.session.project.corrections and not analyst.wait().sentences[0].document.period


def test_a_pin_stays_when_the_question_picks_another_document(analyst, depots):
    analyst.open(depots)
    bench = analyst.window.bench
    analyst.click_row(
        bench.summary.list, next(row for row, text in enumerate(analyst.shown) if "canteen" in text)
    )
    analyst.menu("Add the selected")
    text = analyst.type(bench.controls.query, "How many people work at Brough?").text
    assert "75" in text and "canteen" in text and "120" not in text
