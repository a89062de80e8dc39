"""The window puts off full garbage collections, so what is large must be freed without one."""

import gc
import weakref

import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings

PROSE = "The harbour closed for nine days in March. It opened again after the storm had passed.\n"
TABLE = "\n| Year | Ships |\n|---|---|\n| 2022 | 310 |\n| 2023 | 295 |\n"


@pytest.fixture
def without_collections():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("text", [PROSE, PROSE + TABLE], ids=["prose", "with a table"])
def test_old_candidates_and_closed_documents_are_freed_at_once(tmp_path, text, mode, without_collections):
    (tmp_path / "a.md").write_text(text, "utf-8")
    run = SectionRun(AnalysedCollection(read_collection([tmp_path])))

    def candidates_for(query):
        summary = run.summarize(Settings.of(model=load_model("general"), query=query, mode=mode))
        summary.to_dict()
        return weakref.ref(summary._pool)

    first = candidates_for("When did the harbour close?")
    second = candidates_for("How many ships came?")
    assert first() is None and second() is not None
    tables = [weakref.ref(each._table) for each in (run.analysis, run.analysis.with_units())]
    run = None
    assert [each() for each in (second, *tables)] == [None] * 3
