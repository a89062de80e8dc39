"""A quoted row as rich text. Each is a line of the list, so rows of one table only look like one."""

from html import escape

from mdsgui.briefs.shown.quoted_tables import QuotedTable
from mdsgui.gui.widgets.rich_text import highlighted
from mdsgui.gui.widgets.theme import colours

_MOST_SHARED_COLUMNS = 5  # more would break their heads in mid-word, so such a row is set on its side
_SHARES_OF_WORDS = 2  # the width of a column of words, where a column of figures has 1


def row_html(table: QuotedTable, is_continued: bool, ink: str, after: str) -> str:
    """One row of a quoted table. `after` is rich text for an extra last column."""
    scheme = colours()
    [line] = table.lines
    is_on_its_side = len(table.heads) > _MOST_SHARED_COLUMNS
    are_figures = (False, False) if is_on_its_side else table.are_figures
    shares = [1 if is_figure else _SHARES_OF_WORDS for is_figure in are_figures]
    widths = [100 * share // (sum(shares) + 1) for share in (*shares, 1)]
    look = f"color:{ink};border-bottom:1px solid {scheme.line}"

    def row(cells: list[str]) -> str:
        sides = ("right" if is_figure else "left" for is_figure in (*are_figures, True))
        return "<tr>{}</tr>".format(
            "".join(
                f"<td width='{width}%' align='{side}' valign='bottom' style='{look}'>{cell}</td>"
                for width, side, cell in zip(widths, sides, cells, strict=True)
            )
        )

    rows = []
    if not is_continued:
        above = [(table.caption, f"color:{ink}"), *((each, look) for each in table.printed_heads)]
        rows += [
            f"<tr><td colspan='{len(widths)}' style='{style}'><small>{escape(text)}</small></td></tr>"
            for text, style in above
            if text
        ]
    heads = [f"<small><b>{escape(head)}</b></small>" for head in table.heads]
    cells = [
        highlighted(cell) if column == line.answering else cell
        for column, cell in enumerate(map(escape, line.cells))
    ]
    if len(cells) > _MOST_SHARED_COLUMNS:
        cells = [f"<small>{cell}</small>" for cell in cells]
    if is_on_its_side:
        afters = [after, *[""] * (len(cells) - 1)]
        rows += [row(list(each)) for each in zip(heads, cells, afters, strict=True)]
    else:
        if heads and not is_continued:
            rows.append(row([*heads, ""]))
        rows.append(row([*cells, after]))
    return f"<table width='100%' cellpadding='2' style='border-collapse:collapse'>{''.join(rows)}</table>"
