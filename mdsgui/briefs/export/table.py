"""A brief's sentences, or all candidates, as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export.grids import GridTable
from mdsgui.briefs.grid.cell import NOT_FOUND
from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.record import Line
from mdsgui.claims.changes.change import Change
from mdsgui.summary.explain.status import Status
from mdsgui.summary.quote import SECTION_GAP, Quote
from mdsgui.summary.result import Summary

# A spreadsheet that splits at semicolons or tabs ignores our quoting, so a cell can also start after
# one of those, or after a line break.
_BEFORE_FORMULA = re.compile(r"""(?:^\s*|[;\t\r\n][\s"]*)(?=[-=+@＝＋－＠])""")
_FIRST = ("text", "original", "source", "page", "status", "trims", "score")
_WHERE = ("title", "date", "section", "speaker", "place", "ocr")


def as_text_cell(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    if isinstance(cell, float) and not math.isfinite(cell):
        cell = str(cell)  # "-inf" is no number to a spreadsheet
    return _BEFORE_FORMULA.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell


def as_csv(brief: Brief, candidates: bool) -> str:
    brief.compare_sources()
    rows = [cells for section in brief.sections for cells in _rows(section, candidates)]
    names = next((cells["features"] for cells in rows if "features" in cells), ())
    features = [name for name in names if name != "trims"]
    last = ("disputed_by", "heading", "unit", "subject", "period", "warning")
    table = io.StringIO()
    writer = csv.DictWriter(table, [*_FIRST, *features, "caveat", *_WHERE, *last], extrasaction="ignore")
    writer.writeheader()
    writer.writerows({name: as_text_cell(cell) for name, cell in cells.items()} for cells in rows)
    return table.getvalue()


def _rows(section: BriefSection, candidates: bool) -> Iterator[dict[str, Any]]:
    if section.grid:
        yield from _records(section.grid)
        return
    summary, shown = section.summary, section.shown
    if summary and candidates:
        rows = [_of_candidate(summary, quote) for quote in summary.candidates()]
    else:
        rows = [_of_line(section, line) for line in shown.lines]
    yield from ({**cells, "heading": shown.heading, "caveat": shown.caveat} for cells in rows or [{}])


def _of_line(section: BriefSection, line: Line) -> dict[str, Any]:
    if line.note:
        return {"text": line.note.text, "status": "analyst's note"}
    return _cells(section.sentence_dict(line), line.text, line.status)


def _of_candidate(summary: Summary, quote: Quote) -> dict[str, Any]:
    change = summary.change_of(quote)
    text = str(change.redline) if change else summary.with_omissions(quote, lead_in=True)
    disputed_by = [dispute.other.source for dispute in summary.disputes(quote)]
    return _cells({**quote.to_dict(), "disputed_by": disputed_by}, text, summary.status(quote))


def _cells(sentence: dict[str, Any], text: str, status: Status) -> dict[str, Any]:
    score = sentence["score"]
    return {
        **{name: round(value, 6) for name, value in sentence["features"].items()},
        **sentence,
        "text": text,
        "score": -math.inf if score is None else round(score, 6),
        "status": status.value,
        "disputed_by": ", ".join(sentence["disputed_by"]),
    }


def _records(grid: Grid) -> Iterator[dict[str, object]]:
    """The CSV rows of a grid that is one section of a brief: a row for each quote."""
    for place in grid.places():
        row, cell = grid.rows[place.row], grid.cell(place)
        heading = f"{row.label}: {grid.questions[place.column]}"
        for line in cell.lines if cell else ():
            yield {"heading": heading, "text": line.text, "source": line.source, "place": line.citation}
        if not (cell and cell.lines):
            yield {"heading": heading, "caveat": row.problem or NOT_FOUND}


def grid_as_csv(grid: GridTable) -> str:
    """Each question has three columns: the answering words, the quotes, and their citations."""
    table = io.StringIO()
    writer = csv.writer(table)
    heads = (f"{question}{ending}" for question in grid.heads[1:] for ending in ("", " (quote)", " (source)"))
    writer.writerow(map(as_text_cell, [grid.heads[0], *heads]))
    for label, cells in grid.rows:
        values = [label]
        for cell in cells:
            quotes = " ".join("".join(each.pieces) for each in cell.quotes)
            references = [*dict.fromkeys(each.reference for each in cell.quotes), cell.note * bool(quotes)]
            values += [cell.answer if quotes else cell.note, quotes, " | ".join(filter(None, references))]
        writer.writerow(map(as_text_cell, values))
    return table.getvalue()


def changes_as_csv(changes: Sequence[Change]) -> str:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["kind", "section", "old", "old_place", "new", "new_place", "marked", "date_roll"])
    for change in changes:
        cells = [change.kind.value, SECTION_GAP.join(change.passage.headings)]
        for side in (change.old, change.new):
            cells += [side.wording, side.document.place_at(side.start)] if side else ["", ""]
        writer.writerow(map(as_text_cell, [*cells, change.redline.written(), change.is_date_roll]))
    return table.getvalue()
