"""A brief's sentences, or all candidates, as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence

from mdsgui.briefs.brief import Brief, Item
from mdsgui.briefs.export.grids import GridTable
from mdsgui.briefs.grid.cell import NOT_FOUND
from mdsgui.briefs.grid.result import Grid
from mdsgui.claims.changes.change import Change
from mdsgui.summary.quote import SECTION_GAP
from mdsgui.summary.result import Summary
from mdsgui.summary.settings import Note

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
    table = io.StringIO()
    features = [name for summary in brief.summaries[:1] for name in summary.feature_names if name != "trims"]
    columns = [*_FIRST, *features, "caveat", *_WHERE, "disputed_by", "heading", "unit", "subject", "period"]
    writer = csv.DictWriter(table, columns, extrasaction="ignore")
    writer.writeheader()
    for section in brief.sections:
        summary = section.summary
        shared = {"heading": section.heading, "caveat": summary.caveat if summary else section.problem}
        if section.grid:
            writer.writerows(
                {name: as_text_cell(cell) for name, cell in cells.items()} for cells in _records(section.grid)
            )
            continue
        items = summary.candidates() if summary and candidates else section.items
        for cells in (_cells(summary, item) for item in items) if items else [{}]:
            writer.writerow({name: as_text_cell(cell) for name, cell in (cells | shared).items()})
    return table.getvalue()


def _cells(summary: Summary | None, item: Item) -> dict[str, object]:
    if isinstance(item, Note):
        return {"text": item.text, "status": "analyst's note"}
    assert summary  # quotes come from one
    change = summary.change_of(item)
    return {
        **{name: round(value, 6) for name, value in item.features.items()},
        **item.to_dict(),
        "text": summary.with_omissions(item, lead_in=True),
        **({"text": f"{change.kind.capitalize()}: {change.written()}"} if change else {}),
        "score": round(item.score, 6),
        "status": summary.status(item).value,
        "disputed_by": ", ".join(dispute.other.source for dispute in summary.disputes(item)),
    }


def _records(grid: Grid) -> Iterator[dict[str, object]]:
    """For a grid among other sections: a line for each quote."""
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
            values += [cell.brief if quotes else cell.note, quotes, " | ".join(filter(None, references))]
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
        writer.writerow(map(as_text_cell, [*cells, change.written(), change.is_date_roll]))
    return table.getvalue()
