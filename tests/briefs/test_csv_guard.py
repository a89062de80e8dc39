import csv
import io
import math

import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.briefs.export.table import as_text_cell
from mdsgui.features.mode import Mode
from mdsgui.summary.options import Format


def cells(table, delimiter):
    rows = csv.reader(io.StringIO(table, newline=""), delimiter=delimiter)
    return [cell.strip() for row in rows for cell in row]


@pytest.mark.parametrize("inside", [";=1+1;", "; @SUM(A1);", ';"=1+1";', ";-1+1;+2;"])
def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons(folder_of, inside):
    folder = folder_of(f"The clerk typed the code{inside} into the ledger on Monday.")
    table = render(mdsgui.summarize(folder, trim="none"), Format.CSV).decode()
    pieces = cells(table, ";")
    assert any("ledger" in piece for piece in pieces)
    assert [piece for piece in pieces if piece.startswith(("=", "@", "-", "+"))] == []


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("a\t=1", "a\t'=1"),
        ("a\n+1", "a\n'+1"),
        ("a; b - c = d", "a; b - c = d"),
        (-0.5, -0.5),
    ],
)
def test_only_what_could_start_a_formula_is_marked(cell, written):
    assert as_text_cell(cell) == written


def test_a_score_of_minus_infinity_is_text(section_run, settings):
    weights = {Mode.ASTAR: {**settings.method.weights, "trims": -math.inf}}
    summary = section_run.summarize(
        settings.with_fields(model=settings.method.model.changed(weights=weights))
    )
    written = cells(render(summary, Format.CSV, candidates=True).decode(), ",")
    assert "'-inf" in written
    assert "-inf" not in written
