import pytest
from documents import samples
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from mdsgui.gui.widgets.dialogs import Button
from mdsgui.project import edits, sections
from mdsgui.project.scheduler import RECOGNISE
from mdsgui.summary.settings import Note, ThemeKey
from mdsgui.support.locations import data_folder

TYPED = "The harbour board met on Tuesday and approved the repairs."
OTHER = "The inspectors found that the crane had not been tested for three years."


def test_scans_are_read_behind_the_first_summary_and_a_cancel_can_be_taken_back(analyst, folder_of):
    folder = folder_of(TYPED)
    samples.picture_of([OTHER]).save(folder / "scan.png")
    tasks = analyst.session.tasks

    def cancel_once():
        analyst.session.documents_changed.disconnect(cancel_once)
        tasks.cancel(RECOGNISE)

    analyst.start_menu("Open folder", folder)
    analyst.session.documents_changed.connect(cancel_once)
    assert analyst.wait().text == TYPED
    assert OTHER in analyst.remedy("Read them").text
    assert f"{OTHER} [1, p. 1, OCR]" in analyst.shown


def test_a_locked_pdf_asks_and_no_word_of_it_is_kept_unasked(analyst, folder_of):
    folder = folder_of(TYPED)
    (folder / "locked.pdf").write_bytes(samples.locked_pdf(OTHER, "tide"))
    analyst.open(folder)

    def enter(password):
        def fill():
            dialog = QApplication.activeModalWidget()
            dialog.findChild(QLineEdit).setText(password)
            dialog.accept()

        QTimer.singleShot(0, fill)
        return analyst.remedy("Enter password…")

    assert OTHER not in enter("ebb").text
    summary = enter("tide")
    for quote in summary.sentences:
        analyst.session.edit("Pin", edits.pin(analyst.session.project, summary, quote, True))
    analyst.window.bench.files._keep_recovery_copy()
    assert OTHER in analyst.wait().text
    kept = "".join(path.read_text() for path in (data_folder() / "recovery").glob("*.json"))
    assert TYPED in kept and "crane" not in kept and "tide" not in kept


@pytest.mark.parametrize("answer", [Button.Yes, Button.No, Button.Cancel])
def test_unticking_a_locked_pdf_asks_to_take_its_text_out_of_the_saved_project(
    analyst, folder_of, tmp_path, answer
):
    folder = folder_of(TYPED)
    (folder / "locked.pdf").write_bytes(samples.locked_pdf(OTHER, "tide"))
    analyst.open(folder)
    session = analyst.session
    session.scheduler.unlock("locked.pdf", "tide")
    summary = analyst.wait()
    typed, secret = sorted(summary.sentences, key=lambda quote: quote.source)
    project = edits.pin(edits.pin(session.project, summary, typed, True), summary, secret, True)
    project = edits.take_snapshot(edits.dismiss(project, typed, secret), summary).with_settings(
        arrangement=(secret.key, typed.key),
        insertions=(Note(after=secret.key, text="Mine."),),
    )
    theme = ThemeKey(label="crane", sources=("1.txt", "locked.pdf"))
    project = sections.duplicate(project).with_settings(theme=theme, heading="crane", is_heading_quoted=True)
    session.edit("Work", project.at(0))
    analyst.wait()
    analyst.menu("Save project", path := tmp_path / "kept.mdsgui")
    session.edit("Title", session.project.changed(title="Unsaved title"))
    (folder / "old").mkdir()
    (folder / "locked.pdf").rename(folder / "old/locked.pdf")
    session.scheduler.unlock("old/locked.pdf", "tide")
    analyst.wait()

    model = analyst.window.bench.documents.model
    analyst.answers.append(answer)
    model.setData(model.index(1, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    analyst.wait()
    assert "old/locked.pdf" in analyst.asked[-1]
    excluded = [len(each.scope.excluded_documents) for each in session.project.sections]
    assert excluded == {Button.Yes: [1, 1], Button.No: [1, 0], Button.Cancel: [0, 0]}[answer]
    assert "Unsaved title" not in path.read_text("utf-8")
    for _ in ("at once", "after the next save"):
        kept = path.read_text("utf-8")
        assert ("crane" not in kept) == (answer == Button.Yes) and TYPED in kept and "Mine." in kept
        analyst.menu("Save project")


def test_a_locked_pdfs_quotes_are_saved_only_once_the_analyst_keeps_them(analyst, folder_of, tmp_path):
    folder = folder_of(TYPED)
    (folder / "locked.pdf").write_bytes(samples.locked_pdf(OTHER, "tide"))
    analyst.open(folder)
    analyst.session.scheduler.unlock("locked.pdf", "tide")
    assert OTHER in analyst.wait().text
    analyst.menu("Save project", path := tmp_path / "kept.mdsgui")
    assert "crane" not in path.read_text("utf-8")
    assert "1 section were not stored" in analyst.window.bench.status.currentMessage()

    analyst.menu("Lock or unlock")
    analyst.window.bench.files._keep_recovery_copy()
    analyst.wait()
    assert "crane" not in analyst.window.bench.files._recovery.path.read_text("utf-8")
    analyst.menu("Save project")
    assert "crane" in path.read_text("utf-8")


def test_files_of_no_known_type_are_read_as_text_in_one_click(analyst, folder_of):
    folder = folder_of("The ferry stopped running on Monday morning.")
    for name, day in (("APW19980809.0700", "Tuesday"), ("NOTES", "Friday")):
        (folder / name).write_text(f"The harbour board will meet on {day} to discuss the pier.", "utf-8")
    assert len(analyst.open(folder).documents) == 1
    assert len(analyst.remedy("Read as text").documents) == 3
    assert len(analyst.menu("Undo").documents) == 1
