"""How often a grid's cells are right, how fast they fill, and how a large grid scrolls."""

import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import quantiles
from unittest import mock

import numpy as np

import mdsgui
from mdsgui.briefs.grid.cell import Cell
from mdsgui.briefs.grid.filling import GridRun
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.models import catalogue, encoders, readers
from mdsgui.project import grid_edits
from mdsgui.support.progress import SILENT

from . import grid_labels
from .answers import share
from .common import seconds, table

PEER_CELLS = 12
REAL_CELLS = 10  # of a large grid; the others are copies of these, since reading them all takes hours
_PEER = """
import json, sys, time, torch, transformers as hf
names, calls = json.load(sys.stdin)
kinds = hf.AutoModelForSequenceClassification, hf.AutoModelForQuestionAnswering, hf.AutoModelForSeq2SeqLM
tokenizers = list(map(hf.AutoTokenizer.from_pretrained, names))
models = [kind.from_pretrained(name) for name, kind in zip(names, kinds)]
@torch.inference_mode()
def run(number, question, texts):
    tokenizer, model = tokenizers[number], models[number]
    texts = sorted(texts, key=len)
    for batch in (texts[start : start + 4] for start in range(0, len(texts), 4)):
        if number < 2:
            model(**tokenizer([question] * len(batch), batch, padding=True, return_tensors="pt"))
        else:
            asked = [f'{text} Does this answer the question "{question}"?' for text in batch]
            first = torch.zeros(len(batch), 1, dtype=torch.long)
            model(**tokenizer(asked, padding=True, return_tensors="pt"), decoder_input_ids=first)
[run(*call) for call in calls[:3]]
start = time.perf_counter()
[run(*call) for call in calls]
print(time.perf_counter() - start)
"""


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


def calls_to_models(grid):
    """Each model's number, the question and the passages."""
    methods = [(encoders.PairClassifier, "rerank"), (readers.Reader, "spans"), (readers.Judge, "log_odds")]
    texts = [str, lambda each: ". ".join(filter(None, each)), lambda each: f"{each.context}. {each.text}"]
    patches = [mock.patch.object(*each, autospec=True, side_effect=getattr(*each)) for each in methods]
    spies = [each.start() for each in patches]
    taken = refilled(grid, PEER_CELLS)[-1]
    mock.patch.stopall()
    calls = [
        (number, call.args[1], list(map(texts[number], call.args[2])))
        for number, spy in enumerate(spies)
        for call in spy.call_args_list
    ]
    return taken, calls


def against_the_peer(grid):
    if not (python := os.environ.get("MDSGUI_PEER_PYTHON")):
        print("Set MDSGUI_PEER_PYTHON to a Python that has PyTorch and transformers, to compare with them.")
        return
    ours, calls = calls_to_models(grid)
    names = [each.repository for each in (catalogue.RERANKER, catalogue.READER, catalogue.JUDGE)]
    theirs = float(
        subprocess.check_output([python, "-c", _PEER], input=json.dumps([names, calls]), text=True)
    )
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
