"""All the words of a grid, for each format to set in its own way."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from mdsgui.briefs.grid.cell import NOT_FOUND, Cell, Line
from mdsgui.briefs.grid.result import Grid, Place
from mdsgui.briefs.shown.plain import one_line, with_answer_marked

CHECKED = "checked"


class CellQuote(NamedTuple):
    pieces: tuple[str, str, str]  # the quote's text before, of and after the words that answer
    citation: str  # by the number of its source
    reference: str  # by the name of its source

    def written(self, plain: Callable[[str], str], answering: Callable[[str], str]) -> str:
        return with_answer_marked(self.pieces, plain, answering)


class WrittenCell(NamedTuple):
    quotes: tuple[CellQuote, ...]
    note: str  # not a quote: "Not found", or what the reader must know
    answer: str = ""  # the answering words alone


class GridTable(NamedTuple):
    heads: tuple[str, ...]  # the head of the label column, and then the questions
    rows: tuple[tuple[str, tuple[WrittenCell, ...]], ...]

    def in_bands(self, most: int) -> Iterator["GridTable"]:
        """Split the table into tables of at most `most` questions, so that each fits across a page."""
        count = len(self.heads) - 1
        bands = -(-count // most)
        for band in range(bands):
            start, end = count * band // bands, count * (band + 1) // bands
            rows = tuple((label, cells[start:end]) for label, cells in self.rows)
            yield GridTable((self.heads[0], *self.heads[1 + start : 1 + end]), rows)


def grid_table(grid: Grid, sources: Mapping[str, int]) -> GridTable:
    def written(place: Place) -> WrittenCell:
        if (cell := grid.cell(place)) is None:
            return WrittenCell((), one_line(grid.rows[place.row].problem))
        quotes = tuple(_cell_quote(line, sources) for line in cell.lines)
        answer = " | ".join(line.text for line in cell.compact_lines) or NOT_FOUND
        return WrittenCell(quotes, _note(cell, grid.is_checked(place)), answer)

    rows = (
        (one_line(row.label), tuple(map(written, grid.places_in(number))))
        for number, row in enumerate(grid.rows)
    )
    return GridTable((grid.plan.by.capitalize(), *map(one_line, grid.questions)), tuple(rows))


def _cell_quote(line: Line, sources: Mapping[str, int]) -> CellQuote:
    citation = ", ".join(filter(None, [str(sources[line.source]), line.citation]))
    reference = " · ".join(filter(None, [line.source, line.place, line.whereabouts]))
    return CellQuote(line.pieces, f"[{citation}]", one_line(reference))


def _note(cell: Cell, is_checked: bool) -> str:
    if not cell.lines:
        return f"{NOT_FOUND} ({CHECKED})" if is_checked else NOT_FOUND
    notes = [cell.caveat, *(remark for line in cell.lines for remark in line.remarks)]
    return one_line(" ".join([*notes, f"({CHECKED})" * is_checked]))
