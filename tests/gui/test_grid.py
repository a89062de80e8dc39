"""The Grid tab, used as an analyst would. The reports are the model-written sample."""

import json
import shutil

import docx
import openpyxl
import pytest
from PySide6.QtCore import Qt

import mdsgui
from mdsgui.briefs.grid.cell import CHANGED, Cell, Line
from mdsgui.briefs.grid.result import Place
from mdsgui.gui.panels.grid.cells import in_table
from mdsgui.gui.state.recovery import Unsaved
from mdsgui.project import edits
from mdsgui.project.grid_scheduler import FILL
from mdsgui.project.locked import without_quotes_from
from mdsgui.project.state import Project
from mdsgui.summary.explain.location import Location
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import SentenceKey
from mdsgui.support.locations import resource

Key = Qt.Key
STAFF, REVENUE = "How many people work there?", "What was revenue?"
HARBOUR = "harbour-foods-2023.md"


class Checker:
    def __init__(self, analyst, folder):
        self.analyst, self.folder = analyst, folder
        self.bench, self.session = analyst.window.bench, analyst.session
        self.panel = self.bench.grid

    def go(self, row, column):
        self.panel.view.setCurrentIndex(self.panel.model.index(row, column))
        self.analyst.wait()

    def press(self, *keys):
        self.analyst.window.activateWindow()
        self.panel.view.setFocus()
        self.analyst.qtbot.waitUntil(self.panel.view.hasFocus)
        for key in keys:
            self.analyst.qtbot.keyClick(self.panel.view, key)
        self.analyst.wait()

    def text(self, row, column):
        return self.panel.model.index(row, column).data()

    @property
    def labels(self):
        model = self.panel.model
        return [model.headerData(row, Qt.Orientation.Vertical).split()[0] for row in range(model.rowCount())]

    def exported(self, menu, path):
        self.analyst.menu(menu, path)
        return path


@pytest.fixture
def empty(analyst, tmp_path):
    folder = shutil.copytree(resource("sample-reports"), tmp_path / "reports", copy_function=shutil.copyfile)
    analyst.open(folder)
    analyst.window.bench.show_tab(1)
    return Checker(analyst, folder)


@pytest.fixture
def grid(empty):
    empty.analyst.type(empty.bench.grid_bar.question, STAFF)
    empty.analyst.type(empty.bench.grid_bar.question, REVENUE)
    return empty


def test_the_sample_opens_on_its_grid(analyst, qtmodeltester):
    bench = analyst.window.bench
    analyst.click(bench.welcome.sample_grid)
    assert bench.tabs.currentWidget() is bench.grid and not bench.files.unsaved
    assert bench.grid_bar.isVisible() and not bench.controls.isVisible()
    assert "860" in bench.grid.model.index(1, 0).data() and bench.grid.model.index(3, 2).data() == "Not found"
    qtmodeltester.check(bench.grid.model)
    Checker(analyst, None).go(3, 2)
    assert "not that the document is silent" in bench.grid.whole.toPlainText()
    assert (
        analyst.session.location.source == "orrin-software-2023.md" and "closest" in bench.why.reason.text()
    )


def test_the_reader_the_candidates_and_the_reasons_follow_the_arrows(grid):
    grid.go(0, 0)
    grid.press(Key.Key_Down, Key.Key_Right)
    assert (
        grid.session.quote.text.startswith("Revenue — 2023: 94,310")
        and "best answer" in grid.bench.why.reason.text()
    )
    assert "kelder" in grid.bench.reader.heading.text()
    assert grid.bench.candidates.model.rows is grid.session.cells.rows is not None
    grid.bench.show_tab(0)
    assert grid.bench.candidates.model.rows is grid.session.results.rows and grid.bench.candidates.isVisible()


def test_one_key_takes_the_next_candidate_or_the_selection_or_clears(grid):
    grid.go(0, 1)
    first = grid.text(0, 1)
    ranked = [each.text for each in grid.session.inspected.likeliest()]
    grid.press(Key.Key_N, Key.Key_N)
    assert first == ranked[0] and grid.session.quote.text == ranked[2] and grid.text(0, 1).endswith(ranked[2])
    text = grid.session.analysis.finder.document(HARBOUR).text
    grid.session.select(Location(HARBOUR, text.index("Operating profit")))
    grid.bench.reader.text.setFocus()
    grid.analyst.qtbot.keyClick(grid.bench.reader.text, Key.Key_T)
    grid.analyst.wait()
    assert grid.panel.view.hasFocus()
    assert grid.text(0, 1).startswith("Operating profit — 2023: 48.3") and "Revenue" not in grid.text(0, 1)
    assert grid.session.cells.grid.to_dict()["rows"][0]["cells"][1]["text"] == grid.text(0, 1)
    grid.session.select(Location("orrin-software-2023.md", 60))
    grid.press(Key.Key_T)
    assert "Operating profit" in grid.text(0, 1) and "this row" in grid.bench.status.currentMessage()
    grid.press(Key.Key_Delete)
    assert grid.text(0, 1) == "Not found"
    while "columns" not in grid.session.history.undoText():
        grid.analyst.menu("Undo")
    assert grid.text(0, 1) == first and not grid.session.project.settings.section.edits


def test_exclude_works_on_the_cell_and_not_on_the_brief(grid):
    grid.go(0, 0)
    grid.analyst.menu("Exclude")
    assert "4,120" not in grid.text(0, 0) and not grid.session.project.settings.section.edits


def test_a_checked_cell_never_changes(grid, tmp_path):
    grid.go(0, 0)
    before = grid.text(0, 0)
    grid.press(Key.Key_Space, Key.Key_N, Key.Key_Delete)
    assert grid.text(0, 0) == before and not grid.bench.sentence_actions.exclude.isEnabled()
    grid.analyst.menu("Save project", project := tmp_path / "work.mdsgui")
    report = (grid.folder / HARBOUR).rename(grid.folder / "renamed.md")
    cell = mdsgui.grid(project).cell(Place(3, 0))
    assert cell.text == before and cell.lines[0].source == "renamed.md" and not cell.lines[0].remarks
    report.rename(grid.folder / HARBOUR).write_text("# Harbour Foods\n\nWe employ 9 people in all.", "utf-8")
    grid.analyst.menu("Refresh")
    grid.go(0, 0)
    assert grid.text(0, 0) == before and CHANGED in grid.panel.whole.toPlainText()
    (grid.folder / HARBOUR).unlink()
    [*_, gone] = mdsgui.grid(project).to_dict()["rows"]
    assert gone["cells"][0]["text"] == before and CHANGED in gone["cells"][0]["notices"]


def test_the_recovery_copy_and_the_project_bring_the_grid_back(grid, tmp_path):
    grid.go(1, 0)
    grid.press(Key.Key_Space)
    plan = grid.session.project.grid
    grid.bench.files._keep_recovery_copy()
    grid.analyst.wait()
    assert Unsaved.load(grid.bench.files._recovery.path).project.grid == plan
    grid.analyst.menu("Save project", project := tmp_path / "work.mdsgui")
    grid.bench.show_tab(0)
    grid.analyst.menu("Open project", project)
    assert grid.bench.tabs.currentWidget() is grid.panel and grid.session.cells.grid.is_checked(Place(1, 0))
    assert "11,800" in grid.text(2, 0)


def test_a_saved_grid_shows_at_once_and_runs_no_model(grid, tmp_path, monkeypatch):
    before = grid.session.cells.grid.to_dict()
    grid.analyst.menu("Save project", project := tmp_path / "work.mdsgui")
    monkeypatch.setattr(SectionRun, "summarize", None)
    assert mdsgui.grid(project).to_dict() == before
    grid.bench.files.open_paths([project])
    assert not grid.session.analysis and "11,800" in grid.text(2, 0)
    grid.analyst.wait()
    assert grid.session.cells.grid.to_dict() == before and not grid.bench.files.unsaved


def test_an_unticked_or_locked_document_takes_its_checked_cells_with_it(grid, tmp_path):
    session = grid.session
    grid.analyst.pick(grid.bench.grid_bar.by, "Subjects")
    grid.go(0, 0)
    grid.press(Key.Key_Space)
    recovered = without_quotes_from(session.project, {HARBOUR}, Project.new())
    assert "4,120" in session.project.model_dump_json() and "4,120" not in recovered.model_dump_json()
    session.edit(
        "Untick", edits.include_documents(session.project, session.analysis.finder, [HARBOUR], False)
    )
    written = grid.exported("Grid as JSON", tmp_path / "grid.json").read_text("utf-8")
    assert len(json.loads(written)["rows"]) == 3 and "arbour" not in written


def test_sorting_and_filtering(grid):
    heads = grid.panel.view.horizontalHeader()
    heads.sectionClicked.emit(1)
    assert grid.labels == ["Orrin", "Kelder", "Harbour", "Norvik"]
    heads.sectionClicked.emit(1)
    grid.go(0, 0)
    assert grid.labels[0] == "Norvik" and "11,800" in grid.session.quote.text
    grid.press(Key.Key_Space, Key.Key_Down, Key.Key_Delete)
    for state, labels in (("Checked", ["Norvik"]), ("Not found", ["Harbour"])):
        grid.analyst.pick(grid.panel.state, state)
        assert grid.labels == labels
    grid.analyst.pick(grid.panel.column, REVENUE)
    assert grid.labels == []
    grid.analyst.pick(grid.panel.state, "All rows")
    grid.analyst.type(grid.panel.text, "thousands")
    assert grid.labels == ["Kelder"]


def test_columns_are_reworded_moved_and_removed(grid):
    def choose(column, text, *answers):
        grid.analyst.answers += answers
        menu = grid.panel.column_menu(column)
        next(each for each in menu.actions() if each.text().replace("&", "").startswith(text)).trigger()
        grid.analyst.wait()

    grid.go(0, 0)
    grid.press(Key.Key_Space)
    choose(0, "Move right")
    assert grid.session.cells.place == Place(0, 1) and "4,120" in grid.text(0, 1)
    choose(1, "Edit", REVENUE)
    assert len(grid.session.project.grid.questions) == 2
    choose(0, "Remove")
    choose(0, "Edit", REVENUE)
    assert "4,120" in grid.text(0, 0) and "94,310" in grid.text(1, 0)
    choose(0, "Remove")
    assert grid.panel.message.isVisible() and not grid.session.project.grid.marks


def test_filling_is_cancelled_and_resumed_and_a_new_row_computes_only_itself(empty):
    session, bench = empty.session, empty.bench
    bench.grid_bar.question.setText(f"{STAFF}\n{REVENUE}")
    bench.grid_bar.question.returnPressed.emit()
    session.tasks.cancel(FILL)
    empty.analyst.wait()
    assert len(session.cells.grid.filled) < 8 and empty.panel.resume.isVisible()
    empty.analyst.click(empty.panel.resume)
    known = dict(session.cells.grid.filled)
    assert len(known) == 8 and not empty.panel.resume.isVisible()
    (empty.folder / "z.txt").write_text("The mill employs 12 people in all.", "utf-8")
    empty.analyst.menu("Refresh")
    filled = session.cells.grid.filled
    again = [key for key, cell in known.items() if filled[key] is not cell]
    assert len(filled) == 10 and len(again) == bool(session.cells.place)  # the cell in hand needs its reasons


def test_too_many_cells_are_refused_and_the_questions_stay_in_the_box(grid):
    box = grid.bench.grid_bar.question
    box.setText("\n".join(f"Who is number {each}?" for each in range(12_501)))
    box.returnPressed.emit()
    assert len(grid.session.project.grid.questions) == 2 and box.text()


def test_exports_of_the_grid_and_of_a_brief_that_holds_it(grid, tmp_path):
    grid.analyst.click(grid.bench.export, book := tmp_path / "grid.xlsx")
    assert openpyxl.load_workbook(book)["Answers"]["B3"].value == "860"
    grid.bench.show_tab(0)
    grid.analyst.type(grid.bench.controls.query, "What is Kelder's main risk?")
    grid.analyst.menu("Add the grid to the brief")
    assert grid.analyst.shown[-1] == "Grid" and not grid.bench.controls.query.isEnabled()
    word = docx.Document(grid.exported("Word brief", tmp_path / "brief.docx"))
    assert (
        word.tables[0].cell(2, 1).text.endswith("seasonal crew. [1]")
    )  # the source that the brief cited first
    assert "4,120" in grid.exported("Sentences as CSV", tmp_path / "brief.csv").read_text("utf-8")
    grid.analyst.menu("Save project", project := tmp_path / "work.mdsgui")
    fields = mdsgui.brief(project).to_dict()
    assert len(fields["sections"][1]["grid"]["rows"]) == len(fields["sources"]) == 4


def test_checked_cells_follow_a_sheets_rows_when_they_shift(analyst, tmp_path):
    def write(*staff):
        rows = (
            f"{name},Our {name} on the quay has a staff of {count} people in all." for name, count in staff
        )
        (tmp_path / "sheet" / "replies.csv").write_text("\n".join(["place,reply", *rows]), "utf-8")

    (tmp_path / "sheet").mkdir()
    mill, yard, shop = ("mill", 12), ("yard", 40), ("shop", 7)
    write(mill, yard, shop)
    analyst.open(tmp_path / "sheet")
    session = analyst.session
    session.edit("Column", session.project.changed(text_columns={"replies.csv": "reply"}))
    analyst.window.bench.show_tab(1)
    grid = Checker(analyst, None)
    analyst.type(grid.bench.grid_bar.question, STAFF)
    for row in (0, 1):
        grid.go(row, 0)
        grid.press(Key.Key_Space)
    write(shop, mill)
    analyst.menu("Refresh")
    cells = [(row["sources"], row["cells"][0]) for row in session.cells.grid.to_dict()["rows"]]
    assert [(cell["checked"], CHANGED in cell["notices"]) for _, cell in cells] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert "12 people" in cells[1][1]["text"] and [cells[1][1]["sentences"][0]["source"]] == cells[1][0]


def test_a_groups_checked_cell_follows_its_label_and_is_kept_by_what_it_quotes(grid):
    session = grid.session
    grid.analyst.pick(grid.bench.grid_bar.by, "Subjects")
    grid.go(0, 0)
    grid.press(Key.Key_Space)
    session.edit(
        "Correct", edits.correct(session.project, session.analysis.finder, [HARBOUR], subject="Soup")
    )
    grid.analyst.wait()
    assert grid.labels[0] == "Soup" and session.cells.grid.is_checked(Place(0, 0))
    grid.analyst.pick(grid.bench.grid_bar.by, "Folders")
    grid.go(0, 0)
    text = session.analysis.finder.document(orrin := "orrin-software-2023.md").text
    session.select(Location(orrin, text.index("We won 410")))
    grid.press(Key.Key_T)
    grid.press(Key.Key_Space)
    without = {
        source: without_quotes_from(session.project, {source}, Project.new()).model_dump_json()
        for source in (orrin, "kelder-ferries-2023.md")
    }
    assert ["We won 410" in each for each in without.values()] == [False, True]


def test_a_copy_of_an_unticked_document_has_no_row_in_the_tab_or_the_brief(grid, tmp_path):
    session = grid.session
    shutil.copyfile(grid.folder / HARBOUR, grid.folder / "z.md")
    grid.bench.show_tab(0)
    grid.analyst.type(grid.bench.controls.query, "What is Kelder's main risk?")
    grid.analyst.menu("Refresh")
    grid.analyst.menu("Add the grid to the brief")
    session.go_to(0)
    grid.bench.show_tab(1)
    session.edit(
        "Untick", edits.include_documents(session.project, session.analysis.finder, [HARBOUR], False)
    )
    grid.bench.show_tab(0)
    written = grid.exported("Markdown brief", tmp_path / "brief.md").read_text("utf-8")
    assert session.project.current == 0 and "11,800" in written and "4,120" not in written


def test_two_quotes_in_a_cell_do_not_read_as_one(qapp):
    key = SentenceKey(source="a.txt", text="")
    lines = [Line(sentence=key, start=0, pieces=(text, "", "")) for text in ("by post", "it is free")]
    html = in_table(Cell(lines=lines), is_compact=True, room=80)
    assert html.index("by post") < html.index("|") < html.index("it is free")
