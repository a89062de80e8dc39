import shutil
import threading

import pytest
from documents import samples
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QDesktopServices, QTextTable

from mdsgui.documents.facsimiles import Facsimiles
from mdsgui.gui.widgets.theme import colours
from mdsgui.summary.explain.location import Location

CRANE = "The inspectors found that the crane had not been tested for three years."
PIER = "The north pier was rebuilt in stone during the summer."
REPORT = f"""# Harbour report

## Piers

{PIER} 🚢 Its lamps were replaced with brighter ones.

| Pier | Cost |
|---|---|
| North | 5 million |

## Cranes

{CRANE} The harbour’s second crane was sold for scrap.
"""


@pytest.fixture
def reader(analyst):
    return analyst.window.bench.reader


@pytest.fixture
def book(tmp_path):
    (tmp_path / "docs").mkdir()
    pages = [
        f"Page {word} has only an ordinary sentence about the weather." for word in ("one", "two", "three")
    ]
    samples.write_pdf(tmp_path / "docs/book.pdf", "#pagebreak()".join([*pages, f"#v(9cm){PIER}\n\n{CRANE}"]))
    return tmp_path / "docs"


def select(analyst, source, words):
    offset = analyst.session.analysis.split[source][0].text.index(words)
    analyst.session.select(Location(source, offset))
    return offset


def drawn(analyst, reader, page):
    analyst.qtbot.waitUntil(lambda: page in reader.pages.pictures)
    analyst.wait()
    return reader.pages.viewport().grab().toImage()


def marked_area(picture):
    """The yellow pixels, and whether there is print among them."""
    points = [
        (x, y)
        for x in range(picture.width())
        for y in range(picture.height())
        if picture.pixelColor(x, y).name() == "#ffe680"
    ]
    xs, ys = zip(*points, strict=True)
    darkest = min(
        picture.pixelColor(x, y).lightness() for x in range(min(xs), max(xs)) for y in range(min(ys), max(ys))
    )
    return max(ys) - min(ys), darkest < 100


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_quote_is_marked_on_its_page_and_a_click_selects_another(
    analyst, reader, book, is_zipped, monkeypatch
):
    source = "book.pdf"
    if is_zipped:
        (book / "a.zip").write_bytes(samples.zipped({"in/book.pdf": (book / source).read_bytes()}))
        (book / source).unlink()
        source = "a.zip/in/book.pdf"
    threads = set()
    draw = Facsimiles.draw
    monkeypatch.setattr(
        Facsimiles, "draw", lambda *given: threads.add(threading.current_thread()) or draw(*given)
    )
    analyst.open(book)
    select(analyst, source, PIER)
    height, has_print = marked_area(drawn(analyst, reader, 4))
    assert height < 16 and has_print and reader.heading.text().startswith("p. 4")
    assert threading.main_thread() not in threads
    document = analyst.session.analysis.split[source][0]
    start = document.text.index(CRANE)
    point = reader.pages.area_of(document.pages.boxes(start, start + 20)[0]).center().toPoint()
    analyst.qtbot.mouseClick(reader.pages.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert analyst.session.quote.text == CRANE
    analyst.qtbot.keyClick(reader.pages, Qt.Key.Key_Left)
    assert analyst.session.quote.text == PIER
    width = reader.pages.pictures[4][0]
    analyst.click(reader.zoom_in)
    analyst.qtbot.waitUntil(lambda: reader.pages.pictures[4][0] > width)


def test_a_scan_shows_its_picture(analyst, reader, tmp_path):
    samples.picture_of([PIER, CRANE]).save(tmp_path / "scan.png")
    analyst.window.bench.files.open_paths([tmp_path / "scan.png"])
    analyst.wait()
    select(analyst, "scan.png", "The inspectors")
    assert marked_area(drawn(analyst, reader, 1))[1] and "OCR" in reader.heading.text()


def test_a_file_that_has_changed_is_shown_as_the_text_that_was_read(analyst, reader, book):
    samples.write_pdf(book / "other.pdf", "The ferry sails to the island twice a day in winter.")
    analyst.open(book)
    analyst.session.select(Location("other.pdf"))  # the last file that was drawn stays in memory
    drawn(analyst, reader, 1)
    samples.write_pdf(book / "book.pdf", "Other words.")
    select(analyst, "book.pdf", PIER)
    analyst.qtbot.waitUntil(reader.text.isVisible)
    assert (
        "has changed" in reader.heading.text()
        and reader.text.extraSelections()[0].cursor.selectedText() == PIER
    )


def test_find_outline_tables_and_adding_to_the_brief(analyst, reader, tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/report.md").write_text(REPORT, "utf-8")
    analyst.open(tmp_path / "docs")
    analyst.click_row(analyst.window.bench.documents.view, 0)
    [table] = reader.text.document().rootFrame().childFrames()
    assert isinstance(table, QTextTable) and table.columns() == 2
    reader.find_box.setText("crane")
    analyst.click(reader.next)
    assert reader.found.text().strip() == "2/3" and analyst.session.quote.text == CRANE
    reader.find_box.setText("harbour's SECOND")
    assert reader.text.extraSelections()[-1].cursor.selectedText() == "harbour’s second"

    analyst.click(reader.part)
    assert analyst.shown[0] == "Cranes" and "pier" not in analyst.session.summary.text
    analyst.click(analyst.window.bench.summary.add)
    analyst.type(analyst.window.bench.controls.query, "lamps")
    [table] = reader.text.document().rootFrame().childFrames()
    reader.text.setTextCursor(table.cellAt(table.rows() - 1, 1).firstCursorPosition())
    analyst.qtbot.keyClick(reader.text, Qt.Key.Key_Return)
    analyst.click(reader.add)
    analyst.click(reader.add)
    assert analyst.shown.count("North — Cost: 5 million [1]") == 1
    analyst.pick(reader.outline, "Cranes")
    select(analyst, "report.md", CRANE)
    assert CRANE in analyst.click(reader.add).text

    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    analyst.click(reader.original)
    assert opened == [str(tmp_path / "docs/report.md")]


def test_a_long_text_scrolls_from_end_to_end(analyst, reader, folder_of):
    analyst.open(
        folder_of("\n\n".join(f"The tide was measured at station number {n} that day." for n in range(900)))
    )
    select(analyst, "1.txt", "The tide")
    bar = reader.text.verticalScrollBar()
    assert "number 899 " not in reader.text.toPlainText()
    for end, words in ((bar.maximum, "number 899 "), (bar.minimum, "number 0 ")):
        for _ in range(8):
            bar.setValue(end())
        assert words in reader.text.toPlainText()


def test_documents_are_sorted_searched_folded_and_ticked_in_bulk(analyst, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a 2019-03-01.txt").write_text(PIER, "utf-8")
    (tmp_path / "docs/b 2021-03-01.txt").write_text(CRANE, "utf-8")
    (tmp_path / "docs/c.zip").write_bytes(
        samples.zipped({f"{n}.txt": f"Boat {n} left the harbour at dawn." for n in "xy"})
    )
    analyst.open(tmp_path / "docs")
    panel = analyst.window.bench.documents

    def names():
        return [panel.model.index(row, 0).data()[:7] for row in range(panel.model.rowCount())]

    def choose(text):
        next(action for action in panel.menu.actions() if action.text().startswith(text)).trigger()
        return analyst.wait()

    choose("Newest first")
    assert names() == ["b 2021-", "a 2019-", "▸ c.zip"]
    panel.view.activated.emit(panel.model.index(2, 0))
    assert names()[2:] == ["▾ c.zip", "c.zip/x", "c.zip/y"]
    panel.search.setText("march")
    assert [document.source for document in choose("Untick all").documents] == ["c.zip/x.txt", "c.zip/y.txt"]


def test_folded_panels_and_the_text_size_are_remembered(analyst):
    analyst.click(analyst.window.bench.welcome.sample)
    bench = analyst.window.bench
    size = bench.summary.list.font().pointSizeF()
    for command in ("Larger text", "Reader", "Weights"):
        analyst.menu(command)
    assert (
        bench.weights.controls["salience"].slider.isVisible()
        and not bench.weights.controls["position"].slider.isVisible()
    )
    analyst.click(bench.weights.more)
    assert bench.weights.controls["position"].slider.isVisible()
    rows = bench.candidates.view
    assert rows.rowHeight(0) < 2 * rows.fontMetrics().height()
    assert analyst.window.close()
    analyst.start()
    assert (
        analyst.window.bench.reader.isHidden()
        and analyst.window.bench.summary.list.font().pointSizeF() > size
    )


def test_a_missing_font_is_named(analyst, folder_of):
    analyst.open(folder_of("The sign over the old harbour gate reads \U00030000 in gold."))
    assert "No font on this machine" in " ".join(analyst.window.bench.banner.texts)


def test_a_row_is_pinned_without_a_question_and_shown_as_a_table(analyst, reader, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/report.md").write_text(REPORT.replace("North |", "North \\<i> |"), "utf-8")
    analyst.open(tmp_path / "docs")
    select(analyst, "report.md", "5 million")
    bench = analyst.window.bench
    assert analyst.session.quote is None and "Cost: 5 million" in bench.why.reason.text()
    assert "Cost: 5 million" in analyst.click(reader.add).text and bench.sentence_actions.pin.isChecked()
    html = bench.summary.list.lines[bench.summary.list.currentRow()].html
    assert "<table" in html and "<i>" not in html
    assert "5 million" not in analyst.menu("Pin").text


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("How many lorries used the Holm route in 2023?", "466"),
        ("When were the breakwater lamps converted?", "autumn"),
    ],
)
def test_the_answer_is_marked_within_the_quote(analyst, reader, data, tmp_path, query, answer):
    (tmp_path / "docs").mkdir()
    shutil.copy(data / "faults/tables/table-merged-a.docx", tmp_path / "docs")
    analyst.open(tmp_path / "docs")
    analyst.type(analyst.window.bench.controls.query, query)
    analyst.click_row(analyst.window.bench.summary.list, 0)
    marks = reader.text.extraSelections()
    [words] = [
        each.cursor.selectedText() for each in marks if each.format.background() == QColor(colours().answer)
    ]
    assert words.endswith(answer) and len(marks) > 1
