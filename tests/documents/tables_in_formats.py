"""One table, written in each format that can hold it. A cell is its text, or its text and its span."""

import csv
import io
import json
from html import escape

from documents import samples

STORY = "The board met on Tuesday and agreed to close the north pier."
FORMATS = ("html", "epub", "docx", "odt", "rtf", "pdf", "md", "txt", "csv", "xlsx")
MERGING_FORMATS = FORMATS[:6]


def write(path, rows, above=(STORY,), heads=1):
    rows = [[cell if isinstance(cell, tuple) else (cell, 1) for cell in row] for row in rows]
    _WRITERS[path.suffix[1:]](path, rows, above, heads)
    return path


def _unmerged(rows):
    return [[each for text, span in row for each in [text, *[""] * (span - 1)]] for row in rows]


def _markup(rows, above):
    lines = ("".join(f'<td colspan="{span}">{escape(text)}</td>' for text, span in row) for row in rows)
    return samples.tagged("p", above) + f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _html(path, rows, above, _):
    path.write_text(_markup(rows, above), "utf-8")


def _epub(path, rows, above, _):
    path.write_bytes(samples.epub(_markup(rows, above)))


def _docx(path, rows, above, _):
    def paragraph(text):
        return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"

    def cell(text, span):
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraph(text)}</w:tc>'

    table = "".join(f"<w:tr>{''.join(cell(*each) for each in row)}</w:tr>" for row in rows)
    path.write_bytes(samples.word(f"{''.join(map(paragraph, above))}<w:tbl>{table}</w:tbl>"))


def _odt(path, rows, above, _):
    def cell(text, span):
        own = f'<table:table-cell table:number-columns-spanned="{span}"><text:p>{escape(text)}</text:p>'
        return own + "</table:table-cell>" + "<table:covered-table-cell/>" * (span - 1)

    table = "".join(
        f"<table:table-row>{''.join(cell(*each) for each in row)}</table:table-row>" for row in rows
    )
    samples.write_odt(path, f"{samples.tagged('text:p', above)}<table:table>{table}</table:table>")


def _rtf(path, rows, above, _):
    def line(row):
        edges = "".join(rf"\cellx{1000 * sum(span for _, span in row[: at + 1])}" for at in range(len(row)))
        return rf"\trowd{edges}\pard\intbl " + "".join(rf"{text}\cell " for text, _ in row) + r"\row "

    path.write_text(samples.rtf([*above, "".join(map(line, rows)) + r"\pard "]))


def _pdf(path, rows, above, heads):
    def cell(text, span, is_head):
        rule = ", stroke: (bottom: 0.5pt), align: center" if is_head and span > 1 else ""
        return f"table.cell(colspan: {span}{rule})[#{json.dumps(text, ensure_ascii=False)}]"

    width = sum(span for _, span in rows[0])
    cells = ", ".join(cell(*each, number < heads) for number, row in enumerate(rows) for each in row)
    layout = f"columns: {width}, stroke: none, column-gutter: 8pt, align: (left, {'right, ' * (width - 1)})"
    samples.write_pdf(path, f"#set text(size: 8pt)\n{samples.typst_text(above)}\n\n#table({layout}, {cells})")


def _md(path, rows, above, _):
    first, *rest = (f"| {' | '.join(row)} |" for row in _unmerged(rows))
    rule = "|" + "---|" * len(_unmerged(rows)[0])
    path.write_text("\n\n".join([*above, "\n".join([first, rule, *rest])]), "utf-8")


def _txt(path, rows, above, _):
    grid = _unmerged(rows)
    first, *widths = (max(map(len, column)) + 4 for column in zip(*grid, strict=True))
    lines = (row[0].ljust(first) + "".join(map(str.rjust, row[1:], widths)) for row in grid)
    path.write_text("\n\n".join([*above, "\n".join(lines)]), "utf-8")


def _csv(path, rows, above, _):
    stream = io.StringIO()
    csv.writer(stream).writerows(_unmerged(rows))
    path.write_text(stream.getvalue(), "utf-8")


def _xlsx(path, rows, above, _):
    samples.write_xlsx(path, Figures=[*([line] for line in above[1:]), *_unmerged(rows)])


_WRITERS = dict(zip(FORMATS, (_html, _epub, _docx, _odt, _rtf, _pdf, _md, _txt, _csv, _xlsx), strict=True))
