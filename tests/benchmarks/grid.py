"""How often a grid's cells are right, how fast they fill, and how a large grid scrolls."""

import os
import resource
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import numpy as np

import mdsgui
from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.filling import GridRun
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.models import encoders, readers
from mdsgui.project import grid_edits
from mdsgui.support.progress import SILENT

from . import grid_labels, pytorch
from .answers import share
from .common import seconds, table

PEER_CELLS = 12
REAL_CELLS = 10  # of a large grid; the others are copies of these, since reading them all takes hours


def filled_for(labelled):
    return mdsgui.grid(sorted({each.path for each in labelled}), queries=[each.text for each in labelled])


def by_place(labelled, grid):
    rows = {Path(row.sources[0]).name: number for number, row in enumerate(grid.rows)}
    return {Place(rows[each.path.name], grid.questions.index(each.text)): each for each in labelled}


def holds(lines, question):
    return any(question.is_answered_by(line.source, line.sentence.text) for line in lines)


def learning(name, labelled, grid):
    """With every right cell checked."""
    places = by_place(labelled, grid)
    right = [place for place, each in places.items() if holds(grid.cell(place).lines, each)]
    plan = grid.plan.changed(marks=[grid.mark(each).changed(checked=grid.cell(each)) for each in right])
    checked = Grid(grid.analysis, grid.scope, plan, grid.method, grid.filled)
    unfound = [place for place in places if not grid.cell(place).lines]
    gained = [holds(lines, places[each]) for each in unfound if (lines := checked.cell(each).lines)]
    return [name, len(unfound), len(gained), sum(gained)]


def rightness(name, labelled, grid):
    outcomes = []
    for place, each in by_place(labelled, grid).items():
        cell = grid.cell(place)
        outcomes.append(
            (each.is_answerable, bool(cell.lines), holds(cell.lines, each), holds(cell.closest, each))
        )
    answerable, filled, right, near = np.array(outcomes).T
    shares = map(share, [right[answerable], right[filled], near[answerable]])
    return [name, len(labelled), int(answerable.sum()), *shares]


def refilled(grid, count=None):
    """The seconds at which each cell was done, with the documents read and no passage remembered."""
    encoders._loaded.clear()
    encoders.load_encoders(), readers.load_readers()
    empty = Grid(grid.analysis, grid.scope, grid.plan, grid.method, {})
    run, start, done = GridRun(grid.analysis), time.perf_counter(), []
    for place in list(empty.places())[:count]:
        run.fill_one(empty, place, SILENT)
        done.append(time.perf_counter() - start)
    return done


def against_the_peer(grid):
    if not pytorch.PYTHON:
        print(pytorch.HOW_TO_COMPARE)
        return
    with pytorch.recording() as calls:
        ours = refilled(grid, PEER_CELLS)[-1]
    theirs, _ = pytorch.replayed(calls)
    row = [PEER_CELLS, ours, theirs, f"{theirs / ours:.1f}x"]
    table("Against PyTorch", ["Cells", "mdsgui, s", "The models alone on PyTorch, s", "Ratio"], [row])


def in_the_window(folder, questions):
    from PySide6.QtWidgets import QApplication

    from mdsgui.gui.app import open_window
    from mdsgui.project.grid_scheduler import FILL

    def turn_while(is_waiting):
        while is_waiting():
            QApplication.processEvents()
            time.sleep(0.005)

    window = open_window([folder])
    window.resize(1366, 768)
    bench, session = window.bench, window.bench.session
    turn_while(lambda: session.tasks.busy() or not session.analysis)
    bench.show_tab(1)
    asking = seconds(session.edit, "Ask", grid_edits.ask(session.project, questions))
    grid = session.cells.grid
    filling = seconds(turn_while, lambda: len(grid.filled) < REAL_CELLS)
    session.tasks.cancel(FILL)
    turn_while(session.tasks.busy)
    real = [cell.model_dump_json() for _, cell in grid.filled.values()]
    for number, place in enumerate(grid.places()):
        cell = Cell.model_validate_json(real[number % len(real)])
        grid.filled[grid.key(place)] = grid.task(place), cell
    view = bench.grid.view

    def scroll(to):
        view.verticalScrollBar().setValue(to)
        view.viewport().repaint()

    frames = [seconds(scroll, to) for to in range(0, view.verticalScrollBar().maximum(), 200)]
    sorting = seconds(view.horizontalHeader().sectionClicked.emit, 0)
    bench.may_leave = lambda: True
    window.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    in_ms = (1000 * each for each in (asking, quantiles(frames, n=20)[-1], sorting))
    return [len(grid.rows), filling / REAL_CELLS, *in_ms, peak]


def large_grids(root):
    from PySide6.QtWidgets import QApplication

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    policies = sorted((root / "questions/policies/docs").iterdir())
    rows = []
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                text = policies[number % len(policies)].read_text("utf-8")
                Path(folder, f"{number}.txt").write_text(f"{text}\n\nThis is notice {number}.", "utf-8")
            rows.append(
                in_the_window(Path(folder), [f"{each[:-1]} in {count}?" for each in grid_labels.ANSWERS])
            )
    application.shutdown()
    heads = [
        "Rows",
        "A cell, s",
        "Adding the columns, ms",
        "A frame at the 95th percentile, ms",
        "Sorting, ms",
    ]
    table("Ten columns in the window", [*heads, "Peak GB"], rows)


def run(corpora):
    root = corpora.parent
    large_grids(root)
    sets = {"Eight filings": grid_labels.of_filings(root), "Twenty policies": grid_labels.of_policies(root)}
    grids = {name: filled_for(labelled) for name, labelled in sets.items()}
    heads = ["Grid", "Cells", "With an answer", "Of those, filled rightly", "Filled cells that are right"]
    rows = [rightness(name, labelled, grids[name]) for name, labelled in sets.items()]
    table("Cells", [*heads, "Unfound, with the answer among the closest"], rows)
    rows = [learning(name, labelled, grids[name]) for name, labelled in sets.items()]
    table("Learning from checked cells", ["Grid", "Not found", "Then filled", "Rightly"], rows)
    done = refilled(grids["Twenty policies"])
    table("Filling", ["Cells", "The first, s", "All, s"], [[len(done), done[0], done[-1]]])
    against_the_peer(grids["Twenty policies"])
