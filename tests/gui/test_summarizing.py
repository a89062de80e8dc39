import os
import shutil
from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollBar, QWidget

import mdsgui
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.summary.explain.location import Location
from mdsgui.summary.run import keys, section
from mdsgui.summary.run.section import SectionRun


def plain(html):
    return QTextDocumentFragment.fromHtml(html).toPlainText()


def test_from_a_folder_to_a_cited_summary(analyst, sample):
    window = analyst.window
    analyst.click(window.bench.welcome.open, sample)
    analyst.type(window.bench.controls.query, "Describe the ferry and buses")
    analyst.type(window.bench.controls.max_words, "60")
    for label, mode in (("MDT greedy", "mdt"), ("A* JRT", "astar")):
        analyst.pick(window.bench.controls.mode, label)
        expected = mdsgui.summarize(sample, query="Describe the ferry and buses", words=60, mode=mode)
        assert analyst.shown == [f"{q.text} [{expected.sources[q.source]}]" for q in expected.sentences]
    before = analyst.shown
    analyst.type(window.bench.weights.controls["position"].box, "-800")
    assert analyst.shown != before and window.bench.summary.went.isVisible()
    analyst.click(window.bench.weights.reset)
    assert analyst.shown == before


def test_one_drag_is_one_undo_step_and_the_summary_follows_it(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    before, slider, seen = analyst.shown, analyst.window.bench.weights.controls["threshold"].slider, set()
    slider.setSliderDown(True)
    for position in (20, 50, 200):
        slider.setSliderPosition(position)
        seen.add(analyst.wait().text)
    slider.setSliderDown(False)
    assert len(seen) == 3 and analyst.wait().settings.method.model.threshold == 1
    analyst.menu("Undo")
    assert analyst.shown == before and not analyst.session.history.canUndo()


def test_a_click_opens_the_source_and_explains_the_score(analyst, sample):
    (sample / "0.txt").write_text(
        "😀😀 The harbour wall is sound. However, the Alder Bridge pier has not been given new paint.",
        "utf-8",
    )
    analyst.open(sample)
    analyst.type(analyst.window.bench.controls.query, "pier paint")
    quote = analyst.session.summary.sentences[
        row := next(n for n, text in enumerate(analyst.shown) if "paint" in text)
    ]
    analyst.click_row(analyst.window.bench.summary.list, row)
    selections = analyst.window.bench.reader.text.extraSelections()
    assert "".join(each.cursor.selectedText() for each in selections) == quote.original
    assert [each.cursor.selectedText().strip() for each in selections if each.format.fontStrikeOut()] == [
        "However,"
    ]
    assert abs(sum(amount for _, amount in analyst.window.bench.why.chart.parts) - quote.score) < 1e-9


def test_why_a_sentence_was_left_out(analyst):
    window = analyst.window
    analyst.click(window.bench.welcome.sample)
    for status, words in (
        ("Repeats a quote", "most like quote"),
        ("Outscored", "No summary"),
        ("Not body text", "heading"),
    ):
        analyst.pick(window.bench.candidates.status, status)
        analyst.click_row(window.bench.candidates.view, 0)
        assert plain(window.bench.why.reason.text()).startswith(
            status.replace(" a ", " ")
        ) and words in plain(window.bench.why.reason.text())


def test_stepping_through_mdt_picks_changes_the_dynamic_features(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    summary = analyst.pick(analyst.window.bench.controls.mode, "MDT greedy")
    said_in_part = max(
        summary.sentences,
        key=lambda quote: (
            dict(summary.score_parts(quote, 0))["New salience"] - quote.features["new_salience"]
        ),
    )
    analyst.click_row(analyst.window.bench.summary.list, summary.sentences.index(said_in_part))
    at_its_pick = dict(analyst.window.bench.why.chart.parts)["New salience"]
    analyst.window.bench.why.step.setValue(0)
    analyst.wait()
    assert dict(analyst.window.bench.why.chart.parts)["New salience"] > at_its_pick > 0


def test_the_candidate_table_sorts_filters_and_opens(analyst, qtmodeltester):
    panel = analyst.window.bench.candidates
    analyst.click(analyst.window.bench.welcome.sample)

    def cells(name):
        return [
            panel.model.index(row, panel.model.columns.index(name)).data()
            for row in range(panel.model.rowCount())
        ]

    panel.view.sortByColumn(panel.model.columns.index("score"), Qt.SortOrder.DescendingOrder)
    scores = [float(cell) for cell in cells("score") if cell]
    assert scores == sorted(scores, reverse=True) and len(scores) > 40
    analyst.pick(panel.source, "1-courier-closure.txt")
    analyst.type(panel.text, "FOOTPATH east")
    assert cells("document") == ["1-courier-closure.txt"]
    analyst.click_row(panel.view, 0)
    assert "Untrimmed: However, the footpath" in cells("sentence")[1] and "Less " in cells("sentence")[2]
    for model in (panel.model, analyst.window.bench.documents.model):
        qtmodeltester.check(model)
    panel.columns_menu.actions()[0].trigger()
    assert panel.view.isColumnHidden(1)


def test_echoes_are_one_click_away(analyst, folder_of):
    claim = "Inspectors found cracks in two girders"
    analyst.open(folder_of(f"{claim} of the bridge.", f"{claim} of the bridge, officials said."))
    summary = analyst.click_row(analyst.window.bench.summary.list, 0)
    analyst.window.bench.why.details.linkActivated.emit("0")
    assert analyst.session.location.source != summary.sentences[0].source
    assert "cracks" in analyst.window.bench.reader.text.extraSelections()[0].cursor.selectedText()


def test_copies_versions_and_rows_can_be_overruled_in_the_document_list(analyst, data, tmp_path):
    folder = shutil.copytree(data / "copies/month", tmp_path / "reports")
    shutil.copyfile(folder / "report-v1.txt", folder / "report-v1 copy.txt")
    shutil.copyfile(data / "copies/rows/reviews.csv", folder / "reviews.csv")
    analyst.open(folder)
    view, model = analyst.window.bench.documents.view, analyst.window.bench.documents.model

    def notes():
        return [model.index(row, 1).data() for row in range(model.rowCount())]

    def choose(text):
        next(action for action in view.actions() if action.text() == text).trigger()
        analyst.wait()

    assert notes()[:2] == ["version", "copy"] and notes().count("copy") == 1
    view.activated.emit(model.index(3, 0))
    view.selectAll()
    choose("Count separately")
    assert not {"version", "copy"} & set(notes())
    choose("Count copies once")
    assert notes()[:2] == ["version", "copy"] and notes().count("copy") == 30


def test_compare_marks_differences_and_scores_against_a_reference(analyst):
    compare = analyst.window.bench.compare
    summary = analyst.click(analyst.window.bench.welcome.sample)
    analyst.menu("Compare")
    analyst.click(compare.snapshot)
    analyst.type(analyst.window.bench.controls.query, "ferry")
    analyst.pick(compare.choices[1], "Snapshot 1: A* JRT, no query")
    compare.reference.setPlainText(summary.text)
    analyst.wait()
    assert "2: 1.000" in compare.facts[1].text() and "2: 1.000" not in compare.facts[0].text()
    assert " 0 of" not in compare.facts[0].text() and "ferry" in compare.views[0].toPlainText()


def test_problems_show_inline_and_clear_when_mended(analyst, sample, tmp_path):
    window = analyst.window
    (tmp_path / "empty").mkdir()
    analyst.open(tmp_path / "empty")
    assert "empty" in window.bench.summary.message.text()
    (sample / "broken.pdf").write_bytes(b"%PDF-1.4 nonsense")
    analyst.open(sample)
    assert "broken.pdf was not read: " in window.bench.documents.model.index(7, 0).data(
        Qt.ItemDataRole.ToolTipRole
    )
    window.bench.documents.model.include(list(range(7)), False)
    assert analyst.wait() is None and "Every document is excluded" in window.bench.summary.message.text()
    analyst.menu("Undo")
    analyst.type(window.bench.controls.query, "zeppelin")
    assert "No answer was found" in window.bench.summary.verdict.label.text()
    analyst.type(window.bench.controls.query, "ferry")
    assert not window.bench.summary.verdict.isVisible()


def test_an_unexpected_error_is_shown_and_the_work_survives(analyst, monkeypatch, qtbot):
    summary = analyst.click(analyst.window.bench.welcome.sample)
    with monkeypatch.context() as patch:
        patch.setattr(SectionRun, "summarize", lambda *arguments, **options: 1 / 0)
        analyst.window.bench.controls.max_words.setValue(50)
        qtbot.waitUntil(lambda: bool(analyst.crashes))
    assert (
        "ZeroDivisionError" in analyst.crashes.pop()
        and "ZeroDivisionError" in analyst.window.bench.banner.texts[0]
    )
    assert analyst.menu("Undo").text == summary.text


def test_reading_can_be_cancelled(analyst, sample, qtbot):
    analyst.session.tasks.start("hold", WorkQueue.SUMMARY, lambda progress: progress.cancel.wait())
    analyst.window.bench.files.open_paths([sample])
    analyst.session.tasks.cancel("read", "hold")
    assert analyst.wait() is None and "Cancelled" in analyst.window.bench.summary.message.text()
    assert analyst.menu("Refresh")


def test_dropped_and_changed_files_and_a_question_about_a_table(analyst, sample):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(sample))])
    analyst.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    assert analyst.wait()
    rows = "".join(
        f"The lift on floor {n} was stuck all day.,An engineer freed lift number {n} that evening.\n"
        for n in range(4)
    )
    for name in ("earlier.csv", "faults.csv"):
        (sample / name).write_text("complaint,outcome\n" + rows, "utf-8")
    analyst.window.bench.notices.look_for_changes()
    analyst.wait()
    assert "Files were added" in analyst.window.bench.banner.texts[0]
    analyst.menu("Refresh")
    assert "earlier.csv" in analyst.window.bench.banner.texts[0]
    analyst.click_row(analyst.window.bench.documents.view, 8)
    assert "faults.csv" in analyst.window.bench.banner.texts[0]
    choose = next(
        b
        for b in analyst.window.bench.banner.findChildren(QAbstractButton)
        if b.isVisible() and "column" in b.text()
    )
    summary = analyst.click(choose, "outcome")
    assert "An engineer freed lift number 2 that evening." in summary._pool.wordings.texts


def test_markup_stays_text_in_widgets_and_tooltips(analyst, folder_of):
    text = "The memo said <img src=x> and <b>bold</b> &amp; more on the first page."
    folder, name = folder_of(name="docs"), "&amp;.txt" if os.name == "nt" else "<h1>&amp;.txt"
    (folder / name).write_text(text, "utf-8")
    (folder / "z.txt").write_text("However, t" + text[1:], "utf-8")
    analyst.open(folder)
    window = analyst.window
    analyst.session.select(Location("z.txt", 0))
    rich = plain(window.bench.why.reason.text() + window.bench.why.details.text())
    assert name in rich
    assert name in plain(window.bench.documents.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole))
    assert "<b>bold</b> &amp;" in plain(window.bench.summary.list.item(0).data(Qt.ItemDataRole.UserRole))
    guessing = [
        each.text() for each in window.findChildren(QLabel) if each.textFormat() == Qt.TextFormat.AutoText
    ]
    assert not any("<" in text for text in guessing)


def test_every_control_has_a_name(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    for widget in analyst.window.centralWidget().findChildren(QWidget):
        inner = widget.objectName().startswith("qt_") or isinstance(widget, QScrollBar | QLabel)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and not inner:
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget
    assert (
        analyst.window.minimumSizeHint().width() <= 1366 and analyst.window.minimumSizeHint().height() <= 700
    )


def test_the_trim_menu_stays_on_screen_and_a_shortened_sentence_stays_in(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    original = analyst.click_row(analyst.window.bench.summary.list, 0).sentences[0].original
    menu = analyst.window.bench.sentence_actions.levels
    menu.popup(menu.screen().availableGeometry().bottomRight())
    analyst.wait()
    assert menu.screen().availableGeometry().contains(menu.geometry().center())
    assert menu.geometry().bottom() <= menu.screen().availableGeometry().bottom()
    menu.actions()[-1].trigger()
    menu.close()
    assert any(quote.original == original and quote.trims for quote in analyst.wait().sentences)
    menu.actions()[0].trigger()
    assert not analyst.wait().settings.section.edits


def test_the_two_lengths_make_way_for_each_other(analyst):
    controls = analyst.window.bench.controls
    analyst.click(analyst.window.bench.welcome.sample)
    assert analyst.type(controls.min_words, "300").settings.section.words == 300
    assert analyst.type(controls.max_words, "100").settings.section.minimum == 80


def test_column_widths_outlast_a_change_of_method(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    analyst.click(analyst.window.bench.candidates.features)
    analyst.window.bench.candidates.view.setColumnWidth(1, 222)
    analyst.pick(analyst.window.bench.controls.mode, "MDT greedy")
    assert analyst.window.bench.candidates.view.columnWidth(1) == 222


def test_a_result_that_was_overtaken_is_dropped(analyst):
    tasks, delivered = analyst.session.tasks, []
    started, release = Event(), Event()

    def slow(progress):
        started.set()
        release.wait()
        return "stale"

    tasks.start("job", WorkQueue.BACKGROUND, slow, delivered.append)
    started.wait()
    tasks.start("job", WorkQueue.BACKGROUND, lambda _: delivered.append("never begun"))
    tasks.start("job", WorkQueue.BACKGROUND, lambda _: "fresh", delivered.append)
    release.set()
    analyst.wait()
    assert delivered == ["fresh"]


def test_unticking_hashes_nothing_and_the_table_follows(analyst, sample, monkeypatch):
    analyst.open(sample)
    bench = analyst.window.bench
    monkeypatch.setattr(keys, "digest_of", pytest.fail)
    bench.documents.model.include([0], False)
    analyst.wait()
    table = bench.candidates.model
    sources = {table.location(row).source for row in range(table.rowCount())}
    assert len(sources) == 6 and "1-courier-closure.txt" not in sources
    analyst.click_row(bench.candidates.view, 3)
    assert analyst.session.quote.text in table.index(3, 0).data()


def test_a_new_theme_repaints_the_summary_without_announcing_a_new_one(analyst, qtbot):
    analyst.click(analyst.window.bench.welcome.sample)
    item = analyst.window.bench.summary.list.item(0)
    light = item.data(Qt.ItemDataRole.UserRole)
    with qtbot.assertNotEmitted(analyst.session.summary_changed):
        analyst.window.bench.set_theme("dark")
    assert item.data(Qt.ItemDataRole.UserRole) != light
    analyst.window.bench.set_theme("light")


def test_a_hurried_summary_gives_way_to_the_full_search(analyst, sample, monkeypatch):
    monkeypatch.setattr(section, "_HURRIED_BUDGET", 1)
    shown = []
    analyst.session.summary_changed.connect(lambda: shown.append(analyst.session.summary))
    final = analyst.open(sample)
    assert [summary.is_cut_short for summary in shown if summary] == [True, False]
    assert final.text == mdsgui.summarize(sample).text
