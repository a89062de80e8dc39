"""Starting the window."""

import gc
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from mdsgui.briefs.api import summarize
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.window import Window
from mdsgui.language.parser import load_parser
from mdsgui.models.encoders import MeaningUnavailable, encoders_are_installed, load_encoders
from mdsgui.models.parser_model import ParserUnavailable, find_parser_model
from mdsgui.models.readers import load_readers, readers_are_installed
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress

_SWITCH_SECONDS = 0.0005
_COLLECTION_THRESHOLDS = 10_000, 10, 1000


def open_window(paths: list[Path]) -> Window:
    """Needs a QApplication."""
    # Workers share the interpreter with the window: make them hand it over promptly, and
    # keep full collections, which stop every thread, from walking a large collection's objects.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    QApplication.setApplicationName("mdsgui")
    QApplication.setDesktopFileName("mdsgui")
    QApplication.setStyle("Fusion")
    window = Window()
    window.show()
    window.bench.files.open_paths(paths)
    tasks = window.bench.session.tasks
    tasks.start("warm up", WorkQueue.BACKGROUND, _warm_up)
    for box in (window.bench.controls.query, window.bench.grid_bar.question):
        box.textEdited.connect(
            lambda: tasks.start("load for a question", WorkQueue.BACKGROUND, _load_for_a_question),
            Qt.ConnectionType.SingleShotConnection,
        )
    return window


def _warm_up(progress: Progress) -> None:
    """Load the search and the parser while the analyst is still choosing a folder."""
    summarize(resource("sample", "1-courier-closure.txt"), trim="none", progress=progress.muted())
    with suppress(ParserUnavailable):
        if find_parser_model():
            load_parser(progress.muted())


def _load_for_a_question(progress: Progress) -> None:
    """Load the installed models while the first question is still being typed."""
    with suppress(MeaningUnavailable):
        if encoders_are_installed():
            load_encoders(progress.muted())
        if readers_are_installed():
            load_readers(progress.muted())


def run(paths: list[Path]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    window = open_window(paths)
    sys.excepthook = lambda *error: window.bench.notices.crash("".join(traceback.format_exception(*error)))
    return application.exec()
