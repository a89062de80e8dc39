"""A pin on a row keeps to that row, though others read the same or nearly. The sample is model-written."""

import json

import pytest

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.gui.state.recovery import Unsaved
from mdsgui.project import edits
from mdsgui.project.state import Project, save_project
from mdsgui.summary.run.row_keys import key_of
from mdsgui.summary.settings import Edit

PIER = "The north pier was rebuilt in stone during the summer."
FERRY = "The ferry carried ninety thousand passengers in the year."
REPORT = f"""# Harbour

{PIER} {FERRY}

| Pier | 2022 | 2021 |
|---|---|---|
| North | $ 12 | 3 |
| Sheds and cranes | 40 | 41 |

The board met twice in the year and approved the accounts.

| Pier | Plan | Outturn |
|---|---|---|
| North | $ 12 | 3 |
| South | 7 | 8 |
"""
NORTH = "North | $ 12 | 3"


@pytest.fixture
def report(tmp_path):
    (tmp_path / "report.md").write_text(REPORT, "utf-8")
    return tmp_path / "report.md"


def north_keys(report):
    [document] = read_collection([report]).documents
    keys = (key_of(document, block.start, block.end) for block in document.blocks)
    return [key for key in keys if key.text == NORTH]


def summary_of(project, report):
    save_project(project.with_paths([report]), path := report.with_suffix(".mdsgui"))
    return mdsgui.brief(path).summaries[0]


def rows_of(summary):
    return [quote.text for quote in summary.sentences if quote.row]


def version_3(data, report, rows, words=250):
    fields = json.loads((data / "stored/v3/bridge.mdsgui").read_bytes())
    del fields["format"]

    def key(text):
        return text and {"source": report.name, "text": text}

    added = [{"after": key(after), "row": key(text), "start": start} for after, text, start in rows]
    return fields | {"sections": [{"section": {"words": words, "insertions": added}}]}


def test_equal_rows_are_pinned_apart_and_count_towards_the_length(report):
    first, second = north_keys(report)
    both = summary_of(edits.pin_all(Project.new(), [first, second]), report)
    assert rows_of(both) == ["North — 2022: $ 12; 2021: 3", "North — Plan: $ 12; Outturn: 3"]
    assert both.words > summary_of(Project.new(), report).words
    report.write_text(REPORT.replace(PIER, PIER + " The tide was high that week." * 20), "utf-8")
    moved = summary_of(edits.pin_all(Project.new(), [second]), report)
    assert rows_of(moved) == ["North — Plan: $ 12; Outturn: 3"]


def test_excluding_a_row_spares_its_like_under_other_heads(report):
    first, second = north_keys(report)
    excluded = Edit(sentence=first, excluded=True)
    project = Project.new().with_settings(edits=[excluded, Edit(sentence=second, pinned=True)])
    summary = summary_of(project, report)
    assert [summary.edit_of(each).excluded for each in summary.candidates() if each.original == NORTH] == [
        True,
        False,
    ]
    assert not summary_of(project.with_settings(edits=[excluded]), report).lost_edits


@pytest.mark.parametrize(
    ("saved", "start", "shown"),
    [
        (NORTH, 0, ["North — 2022: $ 12; 2021: 3"]),
        (NORTH, 900, ["North — Plan: $ 12; Outturn: 3"]),
        ("North | $ | 12 3", 0, ["North — 2022: $ 12; 2021: 3"]),
        ("and cranes | 40 | 41", 0, ["Sheds and cranes — 2022: 40; 2021: 41"]),
        ("North | $ 1 | 23", 0, []),
        ("Sheds and cranes | 40 | 42", 0, []),
    ],
)
def test_a_row_of_version_3_is_found_by_its_figures(data, report, saved, start, shown):
    project = Project.model_validate(version_3(data, report, [(None, saved, start)], words=1))
    summary = summary_of(project, report)
    assert rows_of(summary) == shown and bool(summary.lost_edits) != bool(shown)


def test_rows_of_version_3_keep_their_places_also_in_a_recovery_copy(data, report):
    rows = [(PIER, "South | 7 | 8", 0), (PIER, NORTH, 0), (None, "Sheds and cranes | 40 | 41", 0)]
    fields = version_3(data, report, rows)
    project = Unsaved.model_validate({"project": fields, "path": None}).project
    shown = [quote.original for quote in summary_of(project, report).sentences]
    assert shown[:5] == ["Sheds and cranes | 40 | 41", PIER, "South | 7 | 8", NORTH, FERRY]
