"""A seeded random walk over the overview, scopes, disputes, notes, context and the reader."""

import os
import random
import re
import shutil

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QPushButton

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.gui.panels.summary.disputes import DisputesDialog
from mdsgui.project.state import save_project
from mdsgui.summary.explain.location import Location
from mdsgui.summary.options import Format
from mdsgui.support.locations import resource

SPANISH = "El ayuntamiento cerró el puente porque los inspectores encontraron grietas en dos vigas de acero."
MEETING = (
    "Ida Marsh: We must close the north pier.\n\nTom Vale: Closing it would ruin the ferry trade.\n\n" * 2
)
COMMANDS = ["Undo", "Redo", "Use all documents", "Add the selected", "Next section", "Next match", "Refresh"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MDSGUI_TEST_WALKS", "1"))))
def test_the_window_always_shows_the_brief_that_its_file_gives(analyst, mixed, tmp_path, seed):
    shutil.copyfile(resource("sample", "8-independent-review.pdf"), mixed / "bridge/review.pdf")
    (mixed / "puente.txt").write_text(f"{SPANISH} Las obras costarán mucho dinero a la ciudad.", "utf-8")
    (mixed / "meeting.txt").write_text(MEETING, "utf-8")
    analyst.open(mixed)
    rng, session, bench = random.Random(seed), analyst.session, analyst.window.bench
    overview = bench.overview

    def pick(box):
        box.setCurrentIndex(rng.randrange(max(1, box.count())))
        box.activated.emit(box.currentIndex())

    def enter(box, *choices):
        box.setText(rng.choice(choices))
        box.editingFinished.emit()

    def follow_a_link():
        analyst.menu("Overview")
        overview.lists.setCurrentIndex(rng.randrange(3))
        if links := re.findall(r'<a href="(\d+)"', overview.view.toHtml()):
            overview.view.anchorClicked.emit(QUrl(rng.choice(links)))

    def select_any_text():
        if session.analysis:
            document, spans = rng.choice(list(session.analysis.split.values()))
            session.select(Location(document.source, rng.choice(spans).start))

    def settle_a_dispute():
        summary = analyst.wait()
        for quote in [each for each in summary.sentences if summary.disputes(each)][:1] if summary else ():
            session.select(quote.location)
            analyst.start_menu("Show dispute")
            rng.choice(analyst.window.findChildren(DisputesDialog)[-1].findChildren(QPushButton)).click()

    def summarize_a_part():
        pick(bench.reader.outline)
        bench.reader.part.click()

    def ask():
        bench.controls.query.setText(
            rng.choice(["What will repairs cost?", "comet", "¿Por qué se cerró?", ""])
        )
        bench.controls.commit_query()

    def add_a_note():
        if analyst.wait():
            analyst.start_menu("Add a note", "<b>A note</b>")

    steps = [
        *(follow_a_link, select_any_text, settle_a_dispute, summarize_a_part, ask, add_a_note),
        lambda: pick(rng.choice([overview.scope.folder, overview.scope.speaker, overview.scope.language])),
        lambda: enter(rng.choice([overview.scope.since, overview.scope.until]), "2025-03-12", "2025-04", ""),
        lambda: enter(bench.reader.find_box, "the", "girders", ""),
        lambda: rng.choice([overview.scope.undated, bench.reader.as_text, bench.reader.zoom_in]).click(),
        lambda: bench.summary.list.setCurrentRow(rng.randrange(6)),
        lambda: pick(bench.controls.mode),
        *[lambda: analyst.start_menu(rng.choice(COMMANDS))] * 3,
        lambda: analyst.start_menu("Use all documents"),
    ]
    for _ in range(14):
        for step in rng.choices(steps, k=4):  # faster than the summaries come
            step()
            QApplication.processEvents()
        analyst.wait()
        save_project(session.project, tmp_path / "walk.mdsgui")
        if session.brief.summaries:
            assert render(session.brief, Format.TEXT) == render(
                mdsgui.brief(tmp_path / "walk.mdsgui"), Format.TEXT
            )
        else:
            with pytest.raises(mdsgui.MdsguiError):
                mdsgui.brief(tmp_path / "walk.mdsgui")
