import random

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.project.state import save_project
from mdsgui.summary.options import Format

QUERIES = ["Why did the bridge close?", "What will repairs cost?", "How are shops affected?"]


@pytest.fixture
def bench(analyst, sample):
    bench = analyst.window.bench
    analyst.open(sample)
    analyst.type(bench.controls.max_words, "60")
    QApplication.clipboard().setText(
        "\n".join(f"{number}. {query}" for number, query in enumerate(QUERIES, 1))
    )
    bench.controls.query.paste()
    QApplication.clipboard().clear()
    bench.controls.commit_query()
    analyst.wait()
    return bench


def headings(analyst):
    return [line.text for line in analyst.window.bench.summary.list.lines if line.item is None]


def test_sections_are_added_moved_renamed_and_deleted_and_all_is_undone(analyst, bench):
    assert headings(analyst) == QUERIES and bench.controls.query.text() == QUERIES[0]
    start, shown = analyst.session.history.index(), analyst.shown
    analyst.click_row(bench.summary.list, shown.index(QUERIES[2]))
    assert bench.controls.query.text() == QUERIES[2] and analyst.session.history.index() == start
    analyst.menu("Move up")
    analyst.menu("Rename section", "Shops")
    analyst.menu("Duplicate section")
    analyst.click(bench.summary.add)
    analyst.type(bench.controls.query, "ferry")
    analyst.menu("Previous section")
    analyst.menu("Delete section")
    assert headings(analyst) == [QUERIES[0], "Shops", "Shops", "ferry"]
    analyst.session.history.setIndex(start)
    analyst.wait()
    assert analyst.shown == shown


def test_a_change_leaves_earlier_sections_untouched_and_scope_is_each_ones_own(analyst, bench):
    session = analyst.session
    analyst.menu("Next section")
    first = session.brief.sections[0]
    bench.documents.model.include([0], False)
    analyst.type(bench.controls.max_words, "35")
    assert session.brief.sections[0] is first and first.section.words > 35 >= session.summary.words
    assert [len(each.documents) for each in session.brief.summaries] == [7, 6, 7]
    bench.documents.model.include([1], False, everywhere=True)
    analyst.wait()
    assert [len(each.documents) for each in session.brief.summaries] == [6, 5, 6]


def test_turning_to_a_section_is_nothing_to_save(analyst, bench, tmp_path):
    analyst.menu("Save project", tmp_path / "kept.mdsgui")
    analyst.menu("Next section")
    assert not bench.files.unsaved


def test_a_question_that_is_being_typed_stays_with_its_section(analyst, bench, qtbot):
    analyst.window.activateWindow()
    bench.controls.query.setFocus()
    qtbot.waitUntil(bench.controls.query.hasFocus)
    bench.controls.query.selectAll()
    qtbot.keyClicks(bench.controls.query, "ferry")
    analyst.menu("Next section")
    assert headings(analyst) == ["ferry", *QUERIES[1:]]
    bench.controls.history.aboutToShow.emit()
    bench.controls.history.actions()[1].trigger()
    analyst.wait()
    assert headings(analyst)[1] == "ferry"


def test_a_note_follows_its_quote_and_can_be_changed_moved_and_removed(analyst, bench):
    analyst.click_row(bench.summary.list, 1)
    analyst.menu("Add a note", "Ask the council.")
    assert analyst.shown[2] == "Analyst’s note: Ask the council."
    analyst.click_row(bench.summary.list, 2)
    analyst.answers.append("Asked.")
    bench.summary.list.activated.emit(bench.summary.list.currentIndex())
    analyst.wait()
    analyst.menu("Move up")
    assert analyst.shown[1] == "Analyst’s note: Asked."
    analyst.menu("Remove the selected quote or note")
    assert not any("Asked" in text for text in analyst.shown)


def test_questions_are_put_to_another_folder(analyst, bench, folder_of, tmp_path):
    analyst.menu("Save the questions", tmp_path / "mine")
    analyst.menu(
        "Open folder",
        folder_of("The repairs will cost nine pounds in all."),
        QMessageBox.StandardButton.Discard,
    )
    analyst.menu("Ask saved questions", tmp_path / "mine.mdsquestions")
    assert headings(analyst) == QUERIES and "nine pounds" in " ".join(analyst.shown)


def test_a_random_walk_always_shows_the_brief_that_its_file_gives(analyst, bench, tmp_path):
    rng, session = random.Random(5), analyst.session
    slider = bench.weights.controls["salience"].slider

    def drag():
        slider.setSliderDown(True)
        slider.setSliderPosition(rng.randrange(110, 190))
        QApplication.processEvents()
        slider.setSliderDown(False)

    def ask():
        bench.controls.query.setText(rng.choice([*QUERIES, "ferry", ""]))
        bench.controls.commit_query()

    commands = [
        "Add a question",
        "Duplicate",
        "Delete",
        "Section earlier",
        "Section later",
        "Next section",
        "Previous section",
        "Move up",
        "Move down",
        "Undo",
        "Redo",
        "Add the selected",
        "Remove the selected",
    ]
    steps = [
        drag,
        ask,
        lambda: bench.summary.list.setCurrentRow(rng.randrange(12)),
        lambda: bench.summary.list.moved.emit(rng.randrange(12), rng.randrange(12)),
        lambda: bench.documents.model.include([rng.randrange(3)], rng.random() < 0.5),
        *[lambda: analyst.start_menu(rng.choice(commands))] * 5,
    ]
    for _ in range(25):
        for step in rng.choices(steps, k=3):  # faster than the summaries come
            step()
            QApplication.processEvents()
        analyst.wait()
        save_project(session.project, tmp_path / "walk.mdsgui")
        assert render(session.brief, Format.TEXT) == render(
            mdsgui.brief(tmp_path / "walk.mdsgui"), Format.TEXT
        )


def test_a_new_question_shows_its_answer(analyst, bench):
    analyst.menu("Add a question")
    analyst.type(bench.controls.query, "Is there a ferry?")
    quotes = bench.summary.list
    first = next(row for row, line in enumerate(quotes.lines) if line.section == 3 and line.item)
    assert quotes.viewport().rect().contains(quotes.visualItemRect(quotes.item(first)).center())
