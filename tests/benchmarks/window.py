"""The window's timings, taken in a process of their own. `speed` runs this and reads its JSON."""

import json
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from mdsgui.gui.app import open_window
from mdsgui.gui.panels.training.panel import TRAIN
from mdsgui.models.catalogue import fetch_models
from mdsgui.models.encoders import DIMENSIONS
from mdsgui.project.scheduler import EMBED, READ, SUMMARIZE
from mdsgui.summary.explain.location import Location

from .common import seconds
from .meaning import QUESTION

_QUESTIONS = [
    "How many people were rescued?",
    "Who won the election?",
    "What did the judge decide?",
    "Where did the ship sink?",
    "How did the government respond to the attack?",
]
_LAUNCH = """
import os
from PySide6.QtWidgets import QApplication
import mdsgui.cli.commands
from mdsgui.gui.app import open_window
application, window = QApplication([]), open_window([])
application.processEvents()
os._exit(0)
"""


_REOPEN = """
import os, pathlib, sys
from PySide6.QtWidgets import QApplication
import mdsgui.cli.commands
from mdsgui.gui.app import open_window
application, window = QApplication([]), open_window([pathlib.Path(sys.argv[1])])
application.processEvents()
os._exit(0 if window.bench.summary.list.lines else 1)
"""


class Stopwatch:
    """Times an action up to its repaint, and the longest gap between turns of the event loop."""

    def __init__(self, window):
        self.tasks, self.stall, self._last = window.bench.session.tasks, 0.0, time.perf_counter()
        self.session = window.bench.session
        self._pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=self._beat)
        self._pulse.start()

    def _beat(self):
        self.stall, self._last = max(self.stall, time.perf_counter() - self._last), time.perf_counter()

    def time(self, action, *arguments, names=(READ, SUMMARIZE)):
        start = time.perf_counter()
        action(*arguments)
        while self.tasks.busy(*names):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(2):  # layout, then paint
            QApplication.processEvents()
        return time.perf_counter() - start

    def time_to_summary(self, action, *arguments):
        """Up to the first summary that shows, which a longer search may still improve."""
        start, before = time.perf_counter(), self.session.summary
        action(*arguments)
        while self.session.summary is before:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        taken = time.perf_counter() - start
        self.time(lambda: None)
        return taken

    def longest_stall(self):
        stall, self.stall, self._last = self.stall, 0.0, time.perf_counter()
        return stall


def drags(window, watch, names):
    """The 95th percentile over sweeps of these sliders."""
    times = []
    for name in names:
        slider = window.bench.weights.controls[name].slider
        slider.setSliderDown(True)
        times += [watch.time(slider.setSliderPosition, position) for position in range(41, 181, 5)]
        watch.time(slider.setSliderDown, False)
        watch.time(window.bench.models.reset)
    return quantiles(times, n=20)[-1]


def put(window, query):
    window.bench.controls.query.setText(query)
    window.bench.controls.commit_query()


def _placeholder_vectors():
    """Embedding so many sentences can take an hour, and a question's time hardly depends on the vectors."""

    def random_vectors(texts, *_):
        vectors = np.random.default_rng(0).standard_normal((len(texts), DIMENSIONS), np.float32)
        vectors /= np.sqrt(DIMENSIONS)
        return vectors

    return mock.patch("mdsgui.corpus.embeddings.vectors_of", random_vectors)


def questions(window, watch, size):
    ask = partial(put, window)
    by_words = watch.time_to_summary(ask, QUESTION)
    found = {f"First question, provisional answer, {size}": by_words}
    watch.longest_stall()
    rest = watch.time(lambda: None, names=(EMBED, SUMMARIZE))
    found[f"First question, final answer, {size}"] = by_words + rest
    found[f"Longest stall while reading {size} for meaning"] = watch.longest_stall()
    provisional, final = [], []
    for query in _QUESTIONS:
        start = time.perf_counter()
        provisional.append(watch.time_to_summary(ask, query))
        final.append(time.perf_counter() - start)
    found[f"Further question, provisional answer, {size}"] = median(provisional)
    found[f"Further question, final answer, {size}"] = median(final)
    found[f"Weight moved with a question, {size}, 95th percentile"] = drags(window, watch, ["meaning"])
    watch.time(ask, "")
    return found


def reopening(window, watch, folder, size):
    def open_and_ask():
        window.bench.files.open_paths([folder])
        put(window, QUESTION)

    watch.time(open_and_ask, names=(READ, EMBED, SUMMARIZE))
    watch.longest_stall()
    taken = watch.time(open_and_ask, names=(READ, EMBED, SUMMARIZE))
    return {
        f"Reopen {size}, to the answer by meaning": taken,
        f"Longest stall in that, {size}": watch.longest_stall(),
    }


def saved_brief(window, project, size):
    window.bench.files.path = None
    window.bench.files._ask_project_path = lambda: project
    window.bench.files.save()
    launches = (
        seconds(subprocess.run, [sys.executable, "-c", _REOPEN, project], check=True) for _ in range(3)
    )
    return {f"Launch to a saved brief's quotes, {size}": median(launches)}


def overview(window, watch, size):
    watch.longest_stall()
    watch.time(window.bench.show_tab, 3, names=())
    window.bench.show_tab(0)
    return {f"Longest stall in the overview, {size}": watch.longest_stall()}


def ten_sections(window, watch):
    """`time_to_summary` ends at the repaint of the section in hand."""
    bench = window.bench
    found = {}
    for label, questions in (("one section", _QUESTIONS[:1]), ("ten sections", _QUESTIONS * 2)):
        bench.controls.query.setText("\n".join(questions))
        watch.time(bench.controls.commit_query, names=())
        lengths = (
            watch.time_to_summary(bench.controls.max_words.setValue, words) for words in range(200, 250, 10)
        )
        found[f"Length changed, {label}"] = median(lengths)
        found[f"Weight moved, {label}, 95th percentile"] = drags(window, watch, ["salience"])
    return found


def pages(window, watch, book):
    bench = window.bench
    watch.time(bench.files.open_paths, [book], names=())
    [(document, spans)] = bench.session.analysis.split.values()

    def show(span):
        bench.session.select(Location(document.source, span.start))
        while document.page_at(span.start) not in bench.reader.pages.pictures:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    first, *others = [watch.time(show, span) for span in random.Random(0).sample(spans, 20)]
    size = f"{len(document.pages.labels)} pages"
    found = {f"Show a first page of {size}": first, f"Show another of {size}, worst": max(others)}
    bench.reader.as_text.click()
    jumps = (
        watch.time(bench.session.select, Location(document.source, span.start))
        for span in spans[:: len(spans) // 9]
    )
    return found | {"The same as text, worst": max(jumps)}


def measure(scratch):
    launches = (seconds(subprocess.run, [sys.executable, "-c", _LAUNCH], check=True) for _ in range(5))
    found = {"Launch to a usable window, median of five": median(launches)}
    window = open_window([])
    window.resize(1366, 740)
    window.bench.files.may_leave = lambda: True
    QApplication.processEvents()
    watch = Stopwatch(window)
    watch.time(lambda: None, names=())
    found["Longest stall while the parser and the search load"] = watch.longest_stall()

    for count in (25, 1000, 10_000):
        size = f"{count:,} documents"
        watch.longest_stall()
        found[f"Open {size}"] = watch.time(window.bench.files.open_paths, [scratch / str(count)])
        found[f"Longest stall while opening {size}"] = watch.longest_stall()
        window.bench.summary.list.setCurrentRow(0)
        found[f"Untick one of {size}"] = max(
            watch.time_to_summary(window.bench.documents.model.include, [row], False) for row in (3, 4)
        )
        if count < 10_000:
            found[f"Weight or R moved, {size}, 95th percentile"] = drags(
                window, watch, ["threshold", "salience", "position"]
            )
            watch.time(window.bench.controls.mode.setCurrentIndex, 1)
            found[f"The same with MDT, {size}"] = drags(window, watch, ["sent_from_doc"])
            watch.time(window.bench.controls.mode.setCurrentIndex, 0)
        with _placeholder_vectors() if count == 10_000 else nullcontext():
            found |= questions(window, watch, size)
        if count == 10_000:
            del found[f"First question, final answer, {size}"]
        found |= overview(window, watch, size)
        found |= saved_brief(window, scratch / f"{count}.mdsgui", size)

    table, rows = window.bench.candidates, f"{window.bench.candidates.model.rowCount():,} candidates"
    found[f"Sort {rows}, worst column"] = max(
        watch.time(table.view.sortByColumn, c, Qt.SortOrder.DescendingOrder) for c in range(6)
    )
    found[f"Scroll {rows}"] = max(
        watch.time(table.view.verticalScrollBar().setValue, 40_000 * step) for step in range(5)
    )
    found[f"Filter {rows}"] = max(
        watch.time(table.text.setText, text) for text in ("e", "the police", "zz", "")
    )

    found |= reopening(window, watch, scratch / "1000", "1,000 texts")
    found |= reopening(window, watch, scratch / "pdf", "1,000 PDFs")
    found |= pages(window, watch, scratch / "900 pages")
    watch.time(window.bench.files.open_paths, [scratch / "25"])
    found |= ten_sections(window, watch)
    watch.time(window.bench.files.open_paths, [scratch / "25"])
    window.bench.training.corpus.setItemData(0, str(scratch / "corpus"))
    window.bench.training.start.click()
    watch.longest_stall()
    while not window.bench.training.rounds:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    found["Weight moved during training, 95th percentile"] = drags(window, watch, ["salience"])
    found["Stop training"] = watch.time(window.bench.training.stop.click, names=[TRAIN])
    window.bench.show_tab(5)
    found["Train on 30 topics of 10 articles"] = watch.time(window.bench.training.start.click, names=[TRAIN])
    found["Longest stall while training"] = watch.longest_stall()
    window.bench.training.discard.click()
    window.close()
    return found


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for model, original in fetch_models().folders.items():
        shutil.copytree(original, folder / "data" / model.folder_name, dirs_exist_ok=True)
    os.environ["MDSGUI_DATA"] = str(folder / "data")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    print(json.dumps([measure(folder), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20]))
