from PySide6.QtGui import QTextDocument

from mdsgui.briefs.shown.quoted_tables import QuotedLine, QuotedTable
from mdsgui.gui.panels.summary.tables import row_html


def test_a_wide_row_has_each_figure_beside_its_head(qapp):
    heads = ("Region", *(f"CHANGE EXCLUDING CURRENCY {year}" for year in range(2017, 2024)))
    cells = ("Greater Holm", *(f"{number},248" for number in range(1, 8)))
    table = QuotedTable("", (), heads, (False, *[True] * 7), (QuotedLine(cells, 1, "[1]"),))
    document = QTextDocument()
    document.setHtml(row_html(table, False, "black", "[1]"))

    [shown] = document.rootFrame().childFrames()
    pairs = [
        tuple(shown.cellAt(row, column).firstCursorPosition().block().text() for column in (0, 1))
        for row in range(shown.rows())
    ]
    assert pairs == list(zip(heads, cells, strict=True))
