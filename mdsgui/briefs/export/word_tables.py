"""Quoted rows, and a grid, as tables in a Word document."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from mdsgui.briefs.export.grids import GridTable
from mdsgui.briefs.shown.quoted_tables import QuotedTable

if TYPE_CHECKING:
    from docx.document import Document

_STYLE = "Quoted Rows"
_ROOM = 435  # points, between the indent and the right margin
_LETTER = 6.2  # points, enough for capitals and bold figures
_PADDING = 12  # points
_LONGEST_UNSPLIT = 700  # characters; Word cuts off a row that may not split and is taller than a page
_LABEL_SHARE = 0.55  # of a question's width
_LONGEST_UNWRAPPED = 45  # characters


def add_table_style(document: "Document") -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    rule = 'w:val="single" w:sz="4" w:space="0" w:color="BEBEBE"'
    style = document.styles.add_style(_STYLE, WD_STYLE_TYPE.TABLE)
    style.base_style = document.styles["Normal Table"]
    style.element.append(
        parse_xml(
            f'<w:tblPr {nsdecls("w")}><w:tblInd w:w="388" w:type="dxa"/>'
            f"<w:tblBorders><w:bottom {rule}/><w:insideH {rule}/></w:tblBorders></w:tblPr>"
        )
    )


def add_table(document: "Document", quoted: QuotedTable, is_right_to_left: bool) -> None:
    from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_DIRECTION
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Pt

    if quoted.caption:
        document.add_paragraph(quoted.caption, "Table Caption")
    widths = _widths(quoted)
    table = document.add_table(0, len(widths), _STYLE)
    table.autofit = False
    if is_right_to_left:
        table.table_direction = WD_TABLE_DIRECTION.RTL
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)

    def add_row(texts: Sequence[str], style: str, run_styles: dict[int | None, str]) -> None:
        for column, (cell, text) in enumerate(zip(table.add_row().cells, texts, strict=True)):
            cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            paragraph = cell.paragraphs[0]
            paragraph.style = style
            paragraph.add_run(text, run_styles.get(column))
            if (*quoted.are_figures, False)[column]:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT

    for line in quoted.printed_heads:
        cells = table.add_row().cells
        paragraph = cells[0].merge(cells[-1]).paragraphs[0]
        paragraph.style = "Table Text"
        paragraph.add_run(line)
    if quoted.heads:
        add_row([*quoted.heads, ""], "Table Head", {})
    for values, answering, citation in quoted.lines:
        add_row(
            [*values, citation.replace(" ", "\N{NO-BREAK SPACE}")],
            "Table Text",
            {answering: "Answer", len(values): "Citation"},
        )


def _widths(quoted: QuotedTable) -> list[float]:
    """The columns' widths in points. If room is short, words wrap before a figure has to."""
    rows = [(*line.cells, line.citation.replace(" ", "")) for line in quoted.lines]
    columns = zip(*rows, *([(*quoted.heads, "")] if quoted.heads else []), strict=True)
    least, wanted = [], []
    for texts in columns:
        longest_word = max((len(word) for text in texts for word in text.split()), default=0)
        least.append(_PADDING + _LETTER * min(longest_word + 1, _LONGEST_UNWRAPPED))
        wanted.append(max(least[-1], _PADDING + _LETTER * min(max(map(len, texts)), _LONGEST_UNWRAPPED)))
    if sum(wanted) <= _ROOM:
        return wanted
    if sum(least) >= _ROOM:
        return [width * _ROOM / sum(least) for width in least]
    share = (_ROOM - sum(least)) / (sum(wanted) - sum(least))
    return [low + share * (high - low) for low, high in zip(least, wanted, strict=True)]


def add_grid(document: "Document", grid: GridTable) -> None:
    from docx.oxml import OxmlElement
    from docx.shared import Emu

    page = document.sections[0]
    room = (page.page_width or 0) - 2 * (page.left_margin or 0)
    shares = [_LABEL_SHARE, *[1.0] * len(grid.heads[1:])]
    table = document.add_table(0, len(shares), "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, shares, strict=True):
        column.width = Emu(round(room * share / sum(shares)))
    # Styles are set by id, since python-docx looks through every style for each name.
    label, text, note, answer, citation = (
        document.styles[name].style_id
        for name in ("Grid Label", "Grid Text", "Grid Note", "Answer", "Citation")
    )

    def write(box: Any, paragraphs: Sequence[tuple[str, Iterable[tuple[str, str | None]]]]) -> None:
        for number, (style, runs) in enumerate(paragraphs):
            paragraph = box.add_paragraph() if number else box.paragraphs[0]
            paragraph.paragraph_format.element.style = style
            for words, run_style in runs:
                paragraph.add_run(words).element.style = run_style

    def add_row(property_name: str) -> Sequence[Any]:
        row = table.add_row()
        row._tr.get_or_add_trPr().append(OxmlElement(property_name))  # noqa: SLF001 (python-docx offers none)
        return tuple(row.cells)

    for box, head in zip(add_row("w:tblHeader"), grid.heads, strict=True):
        write(box, [(label, [(head, None)])])
    for name, cells in grid.rows:
        longest = max(sum(len(piece) for each in cell.quotes for piece in each.pieces) for cell in cells)
        first, *boxes = add_row("w:cantSplit") if longest < _LONGEST_UNSPLIT else table.add_row().cells
        write(first, [(label, [(name, None)])])
        for box, cell in zip(boxes, cells, strict=True):
            looks = (None, answer, None, citation)
            quotes = [
                (text, zip((*each.pieces, f" {each.citation}"), looks, strict=True)) for each in cell.quotes
            ]
            write(box, [*quotes, *([(note, [(cell.note, None)])] if cell.note else [])])
