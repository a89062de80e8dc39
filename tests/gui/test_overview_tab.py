import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl

import mdsgui


@pytest.fixture
def panel(analyst, mixed):
    analyst.open(mixed)
    assert analyst.window.bench.overview.overview is None
    analyst.menu("Overview")
    return analyst.window.bench.overview


def follow(analyst, panel, words):
    target = re.search(rf'<a href="(\d+)">(?:<span[^>]*>)+[^<]*{words}', panel.view.toHtml())[1]
    panel.view.anchorClicked.emit(QUrl(target))
    return analyst.wait()


def test_a_theme_narrows_the_scope_and_a_draft_has_a_section_for_each(analyst, panel):
    assert len(follow(analyst, panel, "Kestrel").documents) == 2 and "Alder" in panel.view.toPlainText()
    assert analyst.window.bench.documents.model.index(0, 1).data() == "out of scope"
    assert len(analyst.click(panel.scope.widen).documents) == 11
    analyst.click(panel.draft)
    assert [len(summary.documents) for summary in analyst.session.brief.summaries] == [7, 2, 2]
    assert analyst.window.bench.summary.isVisible()


def test_an_event_opens_in_the_reader_and_goes_into_the_brief(analyst, panel):
    panel.lists.setCurrentIndex(1)
    first = panel.overview.timeline[0].quote
    follow(analyst, panel, first.source)
    assert analyst.window.bench.reader.text.extraSelections()[0].cursor.selectedText() in first.original
    summary = follow(analyst, panel, "Add to brief")
    assert [quote.original for quote in summary.sentences if summary.status(quote) == "pinned"] == [
        first.original
    ]


def test_disagreements_stand_side_by_side_as_text(analyst, folder_of):
    texts = [f"The flood at Karsk <b>killed</b> {count} people in the lower town." for count in (12, 19)]
    analyst.open(folder_of(*texts))
    analyst.menu("Overview")
    panel = analyst.window.bench.overview
    panel.lists.setCurrentIndex(2)
    assert all(text in panel.view.toPlainText() for text in texts) and "(1)" in panel.lists.tabText(2)


def test_dates_are_dragged_or_typed_and_undated_documents_can_be_let_in(analyst, panel, qtbot):
    plot, left = panel.scope.plot, Qt.MouseButton.LeftButton
    qtbot.mousePress(plot, left, pos=QPoint(1, 5))
    qtbot.mouseRelease(plot, left, pos=QPoint(plot.width() // 3, 5))
    summary = analyst.wait()
    count = len(summary.documents)
    assert 0 < count < 7 and "undated documents" in summary.caveat and panel.scope.since.text()
    qtbot.keyClick(panel.scope.undated, Qt.Key.Key_Space)
    assert len(analyst.wait().documents) >= count + 4
    analyst.type(panel.scope.since, "1/2/2025")
    assert "ambiguous" in analyst.window.bench.banner.texts[0]
    analyst.click(panel.scope.widen)
    assert len(analyst.pick(panel.scope.folder, "hive/").documents) == 2


def test_what_is_new_since_the_last_save(analyst, sample, tmp_path, qtbot):
    old = analyst.open(sample).sentences[0].original
    analyst.menu("Save project", tmp_path / "kept.mdsgui")
    news = "A footbridge of scaffolding will open beside the quay in April."
    (sample / "new.txt").write_text(f"{old} {news}", "utf-8")
    analyst.menu("Open project", tmp_path / "kept.mdsgui")
    analyst.menu("Overview")
    box = analyst.window.bench.overview.scope.only_new
    assert box.isVisible() and "1 document" in box.text()
    qtbot.keyClick(box, Qt.Key.Key_Space)
    assert analyst.wait().text == news


def test_new_means_since_the_last_save_of_this_sitting_and_saving_keeps_the_quotes(analyst, sample, tmp_path):
    def append(text):
        with (sample / "2-wire-report.txt").open("a", encoding="utf-8") as file:
            file.write(f"\n\n{text}\n")
        return analyst.menu("Refresh")

    first = "A footbridge of scaffolding will open beside the quay in April."
    second = "The museum has bought a painting of the old tollhouse."
    analyst.open(sample)
    analyst.menu("Overview")
    box = analyst.window.bench.overview.scope.only_new
    analyst.menu("Save project", path := tmp_path / "kept.mdsgui")
    assert not box.isVisible()
    append(first)
    assert box.isVisible() and box.text() == "Only what is new since I last saved (1 document)"
    box.click()
    assert analyst.wait().text == first
    assert analyst.menu("Save project").text == first == mdsgui.brief(path).to_dict()["sections"][0]["text"]
    assert box.isChecked() and "was new when I last saved" in box.text()
    assert not analyst.window.bench.files.unsaved
    analyst.menu("Undo")
    assert not box.isVisible(), "undoing the tick does not undo the save"
    analyst.menu("Redo")
    assert append(second).text == second and "since I last saved" in box.text()
    assert {quote.original for quote in analyst.menu("Undo").sentences} == {first, second}


def test_it_says_why_the_documents_could_not_be_read(analyst, sample):
    analyst.open(sample)
    bench = analyst.window.bench
    bench.tabs.setCurrentWidget(bench.overview)
    analyst.wait()
    sample.rename(sample.with_name("moved"))
    analyst.menu("Refresh")
    assert "No such file" in bench.overview.view.toPlainText()
