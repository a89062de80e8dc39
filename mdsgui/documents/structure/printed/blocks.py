"""Printed paragraphs to blocks that know where each of their lines stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from mdsgui.documents.content import Block
from mdsgui.documents.document import CELL_GAP, Kind
from mdsgui.documents.structure.grids import Cell, head_rows, heads_of
from mdsgui.documents.structure.headings import RUN_IN_LEVEL, run_in_heading
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.printed.columns import Line

_LARGEST_TYPE = 100  # points
_STYLES = 4  # of one size: bold, bold italic, plain, italic


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    kind: Kind = Kind.BODY
    full: bool = False  # its last line reaches the margin
    is_panel: bool = False  # it is whole, even without a stop


def printed_blocks(paragraphs: Sequence[Paragraph]) -> list[Block]:
    joiner = LineJoiner(" ".join(line.text for paragraph in paragraphs for line in paragraph.lines))
    blocks = list[Block]()
    for is_table, group in groupby(paragraphs, lambda paragraph: paragraph.kind is Kind.TABLE):
        if is_table:
            blocks += _rows([line for paragraph in group for line in paragraph.lines])
        else:
            blocks += [block for paragraph in group for block in _blocks(paragraph, joiner)]
    return blocks


def _block(lines: Sequence[Line], pieces: Sequence[str], kind: Kind) -> Block:
    printed: list[int] = []
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        printed += [offset, max(1, len(piece.rstrip())), *line.box]
        offset += len(piece)
    return Block("".join(pieces), kind, lines=printed)


def _blocks(paragraph: Paragraph, joiner: LineJoiner) -> Iterator[Block]:
    first, *rest = paragraph.lines
    label = ""
    if paragraph.kind is Kind.BODY:
        label, stop = run_in_heading(first.text, first.opening)
        if stop == ".":
            heading, first = _split(first, len(label) + len(stop))
            yield _block([heading], [heading.text], Kind.HEADING)._replace(level=RUN_IN_LEVEL)
            label = ""
    lines = [first, *rest]
    block = _block(lines, joiner.pieces([line.text for line in lines]), paragraph.kind)
    yield block._replace(level=_level(first) if paragraph.kind is Kind.HEADING else 0, label=label)


def _split(line: Line, at: int) -> tuple[Line, Line]:
    page, x0, y0, x1, y1 = line.box
    middle = round(x0 + (x1 - x0) * at / len(line.text))
    return (
        line._replace(text=line.text[:at], box=(page, x0, y0, middle, y1)),
        line._replace(text=line.text[at:].lstrip(), box=(page, middle, y0, x1, y1)),
    )


def _level(line: Line) -> int:
    style = (0 if line.bold else 2) + line.italic
    return 1 + max(0, _LARGEST_TYPE - round(line.size)) * _STYLES + style


def _rows(lines: Sequence[Line]) -> Iterator[Block]:
    rows = [list(map(_cell, line.cells or [line])) for line in lines]
    heads = head_rows(rows)
    for number, (line, row) in enumerate(zip(lines, rows, strict=True)):
        block = _block([line], [CELL_GAP.join(cell.text for cell in row)], Kind.TABLE)
        yield block._replace(column_heads=heads_of(row, heads if number >= len(heads) else ()))


def _cell(line: Line) -> Cell:
    """A little wider than its text, since a head may be centred over figures that are set to the right."""
    return Cell([Block(line.text)], line.left - line.size, line.right + line.size)
