"""Questions in the window: the verdict, and the wait for meaning."""

import threading

import pytest
from PySide6.QtCore import Qt

from mdsgui.models.encoders import Embedder


@pytest.fixture
def slow_reading(monkeypatch):
    """The real model, which is slow over each batch until the event is set."""
    go = threading.Event()
    embed_in_batches = Embedder.embed_in_batches

    def held(self, texts):
        for batch in embed_in_batches(self, texts):
            go.wait(0.3)
            yield batch

    monkeypatch.setattr(Embedder, "embed_in_batches", held)
    yield go
    go.set()


def ask(analyst, query):
    analyst.window.bench.controls.query.setText(query)
    analyst.window.bench.controls.commit_query()
    analyst.qtbot.waitUntil(lambda: analyst.session.summary.settings.section.query == query, timeout=400_000)


def test_closest_passages_are_set_apart_and_an_answer_has_its_words_marked(analyst, sample):
    analyst.open(sample)
    bench = analyst.window.bench
    analyst.type(bench.controls.query, "Who designed the bridge?")
    assert "answer was found" in bench.summary.verdict.label.text()
    assert bench.summary.verdict.isVisible() and not bench.summary.verdict.remedy.isVisible()
    assert "Closest passages" in bench.summary.list.lines[0].html
    analyst.type(bench.controls.query, "How many vehicels use the bridge?")
    html = "".join(line.html for line in bench.summary.list.lines)
    assert not bench.summary.verdict.isVisible() and "21,000</b>" in html and "Closest" not in html
    assert [chip.text() for chip in bench.controls.understood.buttons] == ["“vehicels” as “vehicles”  ✕"]
    bench.controls.min_words.setValue(150)
    assert analyst.wait().words >= 150
    bench.controls.min_words.setValue(0)
    assert analyst.wait().words < 100 and bench.controls.min_words.text() == "auto"


def test_the_answer_is_provisional_until_the_reading_is_resumed_and_done(analyst, sample, slow_reading):
    analyst.open(sample)
    verdict = analyst.window.bench.summary.verdict
    ask(analyst, "How often will the ferry run?")
    assert "provisional" in verdict.label.text() and "15 minutes" in analyst.shown[0]
    status = analyst.window.bench.status
    analyst.qtbot.waitUntil(lambda: status.cancel.isVisible() and "Reading for meaning" in status.text.text())
    analyst.click(status.cancel)
    assert analyst.session.summary.is_provisional and verdict.remedy.isVisible()
    slow_reading.set()
    assert analyst.click(verdict.remedy).answer == "found" and not verdict.isVisible()


def test_an_export_waits_for_the_final_answer(analyst, sample, slow_reading):
    analyst.open(sample)
    ask(analyst, "How often will the ferry run?")
    assert analyst.session.summary.is_provisional
    handed = []
    analyst.session.with_summary("export", handed.append)
    slow_reading.set()
    analyst.wait()
    assert [summary.answer for summary in handed] == ["found"]


def test_without_the_models_the_window_says_so_and_how_to_add_them(analyst, sample, without_models):
    analyst.open(sample)
    bench = analyst.window.bench
    analyst.type(bench.controls.query, "ferry")
    assert "by its words alone" in bench.summary.verdict.label.text() and "ferry" in analyst.shown[0]
    assert "Add models from folder" in bench.banner.texts[0]


def test_the_table_and_why_say_that_a_score_off_the_question_does_not_count(analyst, sample):
    analyst.open(sample)
    bench = analyst.window.bench
    analyst.type(bench.controls.query, "How many vehicles use the bridge?")
    analyst.pick(bench.candidates.status, "Off the question")
    analyst.click_row(bench.candidates.view, 0)
    model = bench.candidates.model
    cells = (model.index(0, model.columns.index(name)) for name in ("status", "score"))
    for text in (bench.why.reason.text(), *(each.data(Qt.ItemDataRole.ToolTipRole) for each in cells)):
        assert "set aside before scores are compared" in text
