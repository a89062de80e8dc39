from documents import samples
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from mdsgui.gui.state.session import RECOGNISE
from mdsgui.project import edits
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
