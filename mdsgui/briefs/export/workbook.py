"""A grid as an Excel workbook. Every value is written as a string, so none can become a formula or a link."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

from mdsgui.briefs.export.grids import GridTable, WrittenCell
from mdsgui.briefs.export.manuscript import UNREAD, Manuscript

_LABEL_WIDTH = 26  # characters
_CELL_WIDTH = 52
_ANSWER_WIDTH = 32
_SOURCE_WIDTH = 110
_SLACK = 3  # characters, for bold type
_LINE_POINTS = 15
_MOST_POINTS = 409  # Excel's tallest row
_MOST_CHARACTERS = 32_767  # in one cell
_TOP = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#D3D8DF"}
_LOOKS: dict[str, dict[str, object]] = {
    "head": {**_TOP, "bold": True, "font_color": "#FFFFFF", "bg_color": "#1B365D"},
    "label": {**_TOP, "bold": True, "bg_color": "#F3F4F6"},
    "cell": _TOP,
    "absent": {**_TOP, "italic": True, "font_color": "#5F5F5F"},
    "words": {},
    "answer": {"bold": True},
    "citation": {"font_color": "#2563A8", "font_size": 9},
    "note": {"italic": True, "font_color": "#5F5F5F", "font_size": 9},
}


def as_xlsx(manuscript: Manuscript) -> bytes:
    import xlsxwriter

    saved = io.BytesIO()
    # In memory, since temporary files would leave the documents' words on the disk.
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        looks = {name: book.add_format(look) for name, look in _LOOKS.items()}
        table = next(each.grid for each in manuscript.chapters if each.grid)
        _write_quotes(_with_heads(book.add_worksheet("Grid"), table, _CELL_WIDTH, looks), table, looks)
        _write_answers(_with_heads(book.add_worksheet("Answers"), table, _ANSWER_WIDTH, looks), table, looks)
        _write_sources(book.add_worksheet("Sources"), manuscript, looks)
    return saved.getvalue()


def _with_heads(sheet: Any, table: GridTable, width: int, looks: dict[str, Any]) -> Any:
    last = len(table.heads) - 1
    sheet.set_column(0, 0, _LABEL_WIDTH)
    sheet.set_column(1, last, width)
    for column, head in enumerate(table.heads):
        sheet.write_string(0, column, head, looks["head"])
    for row, (label, _) in enumerate(table.rows, 1):
        sheet.write_string(row, 0, label, looks["label"])
    _fit_row(sheet, 0, table.heads[0], table.heads[1:], width)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table.rows), last)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    return sheet


def _runs(cell: WrittenCell) -> list[tuple[str, str]]:
    """The cell's text in pieces, each after the name of its look."""
    runs: list[tuple[str, str]] = []
    for quote in cell.quotes:
        runs += zip(("words", "answer", "words"), quote.pieces, strict=True)
        runs.append(("citation", f"\n{quote.reference}\n"))
    runs = [run for run in [*runs, ("note", cell.note)] if run[1]]
    return [*runs[:-1], *((look, words.rstrip()) for look, words in runs[-1:])]


def _write_quotes(sheet: Any, table: GridTable, looks: dict[str, Any]) -> None:
    for row, (label, cells) in enumerate(table.rows, 1):
        texts = []
        for column, cell in enumerate(cells, 1):
            runs = _runs(cell)
            text = "".join(words for _, words in runs)
            if cell.quotes and len(text) <= _MOST_CHARACTERS:
                parts = (part for look, words in runs for part in (looks[look], words))
                sheet.write_rich_string(row, column, *parts, looks["cell"])
            else:
                sheet.write_string(row, column, text, looks["cell" if cell.quotes else "absent"])
            texts.append(text)
        _fit_row(sheet, row, label, texts, _CELL_WIDTH)


def _fit_row(sheet: Any, row: int, label: str, texts: Sequence[str], width: int) -> None:
    """Not every program fits a row to its wrapped text when it opens a file."""

    def lines_in(text: str, width: int) -> int:
        return sum(len(textwrap.wrap(line, width - _SLACK)) for line in text.split("\n"))

    lines = max(1, lines_in(label, _LABEL_WIDTH), *(lines_in(each, width) for each in texts))
    sheet.set_row(row, min(_MOST_POINTS, _LINE_POINTS * lines))


def _write_answers(sheet: Any, table: GridTable, looks: dict[str, Any]) -> None:
    for row, (label, cells) in enumerate(table.rows, 1):
        texts = [cell.answer or cell.note for cell in cells]
        for column, (cell, text) in enumerate(zip(cells, texts, strict=True), 1):
            sheet.write_string(row, column, text, looks["cell" if cell.quotes else "absent"])
        _fit_row(sheet, row, label, texts, _ANSWER_WIDTH)


def _write_sources(sheet: Any, manuscript: Manuscript, looks: dict[str, Any]) -> None:
    sheet.set_column(0, 0, _SOURCE_WIDTH)
    lines = [("head", "Source"), *(("cell", each) for each in manuscript.sources)]
    lines += [("head", UNREAD), *(("cell", each) for each in manuscript.unread)] if manuscript.unread else []
    for row, (look, text) in enumerate([*lines, ("absent", manuscript.note)]):
        sheet.write_string(row, 0, text, looks[look])
    sheet.freeze_panes(1, 0)
