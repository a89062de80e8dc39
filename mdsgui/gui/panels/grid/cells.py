"""A cell as rich text: short for the table, and whole for the strip below it."""

from html import escape

from mdsgui.briefs.grid.cell import NOT_FOUND, NOT_FOUND_MEANS, Cell, Line
from mdsgui.briefs.shown.plain import with_answer_marked
from mdsgui.briefs.shown.wording import CLOSEST
from mdsgui.gui.widgets.rich_text import coloured, highlighted, link
from mdsgui.gui.widgets.theme import colours


def muted(text: str) -> str:
    return coloured(colours().muted, escape(text))


def _marked(pieces: tuple[str, str, str]) -> str:
    return with_answer_marked(pieces, escape, highlighted)


def in_table(cell: Cell, is_compact: bool, room: int) -> str:
    """A cell for `room` characters. A quote loses its start, if its answering words would not show."""
    if not cell.lines:
        return f"<i>{muted(NOT_FOUND)}</i>"
    whole = cell.answering_lines if len(cell.text) > room else cell.lines
    lines = cell.compact_lines if is_compact else whole
    (before, words, after), *others = (line.pieces for line in lines)
    excess = len(before) + len(words) - room if lines[0].stands_alone else 0
    if excess > 0 and before:
        before = "… " + before[excess:].partition(" ")[2]
    return muted(" | ").join(map(_marked, [(before, words, after), *others]))


def footer(cell: Cell, names_sources: bool) -> str:
    """The citations under a cell, as plain text."""
    if not cell.lines:
        return "See the closest" if cell.closest else ""
    cited = (filter(None, [line.source * names_sources, line.citation]) for line in cell.lines)
    warning = "⚑ " * bool(cell.caveat or any(line.remarks for line in cell.lines))
    return warning + "; ".join(filter(None, dict.fromkeys(map(", ".join, cited))))


def in_full(cell: Cell) -> str:
    """The whole cell. Each link is the number of one of its lines, or of its closest passages."""

    def paragraph(number: int, line: Line) -> str:
        where = " · ".join(filter(None, [line.source, line.place, line.whereabouts]))
        source = link(number, colours().accent, escape(where))
        remarks = "".join(f"<br><i>{coloured(colours().bad, escape(each))}</i>" for each in line.remarks)
        return f"<p>{_marked(line.pieces)}<br><small>{source}{remarks}</small></p>"

    preface = [cell.caveat] if cell.lines else [NOT_FOUND_MEANS, cell.caveat * (not cell.closest)]
    said = " ".join(filter(None, [*preface, CLOSEST * bool(cell.closest)]))
    opening = f"<p>{muted(said)}</p>" if said else ""
    return opening + "".join(paragraph(*each) for each in enumerate(cell.lines or cell.closest))
