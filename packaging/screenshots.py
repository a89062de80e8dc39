"""Regenerate the manual's pictures from the real window: `python3 packaging/run.py screenshots`."""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from mdsgui.gui.app import open_window
from mdsgui.gui.window import Window
from mdsgui.models.catalogue import fetch_models
from mdsgui.support.locations import manual

QUESTIONS = [
    "What is the price of fixing the bridge?",
    "When will the bridge be usable again?",
    "Who will pay?",
]


def settle(window: Window) -> None:
    for _ in range(5):  # a repaint may ask for more work, such as a page
        QApplication.processEvents()
        while window.bench.session.tasks.busy():
            QApplication.processEvents()


def capture(window: Window, name: str) -> None:
    settle(window)
    window.grab().save(str(manual("images") / f"{name}.png"))


def photograph(window: Window) -> None:
    window.resize(1366, 768)
    window.bench.set_theme("light")
    window.bench.files.open_sample()
    window.bench.controls.max_words.setValue(45)
    window.bench.controls.query.setText("\n".join(QUESTIONS))
    window.bench.controls.commit_query()
    settle(window)
    session = window.bench.session
    session.select(next(each.location for each in session.summary.sentences if each.document.pages))
    capture(window, "summary")

    window.bench.session.history.undo()
    window.bench.controls.max_words.setValue(130)
    settle(window)
    window.bench.set_theme("dark")
    window.bench.candidates.status.setCurrentText("Repeats a quote")
    window.bench.candidates.view.setCurrentIndex(window.bench.candidates.model.index(0, 0))
    capture(window, "why")

    window.bench.set_theme("light")
    window.bench.candidates.status.setCurrentIndex(0)
    window.bench.candidates.features.click()
    capture(window, "candidates")

    window.bench.show_tab(3)
    window.bench.overview.lists.setCurrentIndex(1)
    capture(window, "overview")

    window.bench.show_tab(4)
    capture(window, "compare")

    window.bench.show_tab(5)
    window.bench.training.start.click()
    capture(window, "training")

    window.bench.may_leave = window.bench.files.may_leave = lambda: True
    window.bench.inspect(window.bench.why)
    window.bench.files.open_sample_grid()
    settle(window)
    grid = window.bench.grid
    for column in (0, 1):
        grid.view.setCurrentIndex(grid.model.index(0, column))
        settle(window)
        if not column:
            window.bench.grid_actions.check.trigger()
    capture(window, "grid")

    window.bench.open_sample_editions()
    settle(window)
    window.bench.changes.list.step(4)
    capture(window, "changes")
    window.close()


if __name__ == "__main__":
    models = fetch_models().folders
    with tempfile.TemporaryDirectory() as data:  # so that nobody's own layout or models show
        for model, original in models.items():
            shutil.copytree(original, Path(data, model.folder_name))
        os.environ["MDSGUI_DATA"] = data
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        manual("images").mkdir(exist_ok=True)
        application = QApplication([])
        photograph(open_window([]))
