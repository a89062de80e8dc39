"""Printed paragraphs to blocks that know where each of their lines stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.headings import RUN_IN_LEVEL, is_division, run_in_heading
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.tables import PrintedTable, word_table

_LARGEST_TYPE = 100  # points
_STYLES = 4  # each size has four ranks: bold, bold italic, plain and italic


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    kind: Kind = Kind.BODY
    full: bool = False  # its last line reaches the margin
    is_panel: bool = False  # it is a large figure with its words, and is whole even without a stop
    is_centred: bool = False
    table: PrintedTable | None = None  # set if the paragraph is a whole table of figures


def printed_blocks(paragraphs: Sequence[Paragraph]) -> list[Block]:
    joiner = LineJoiner(" ".join(line.text for paragraph in paragraphs for line in paragraph.lines))
    blocks = list[Block]()
    for are_words, group in groupby(paragraphs, lambda each: each.kind is Kind.TABLE and not each.table):
        if are_words:
            blocks += word_table([line for paragraph in group for line in paragraph.lines]).blocks()
        else:
            for paragraph in group:
                blocks += paragraph.table.blocks() if paragraph.table else _blocks(paragraph, joiner)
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
    yield block._replace(
        level=_level(first) if paragraph.kind is Kind.HEADING else 0,
        label=label,
        is_centred=paragraph.is_centred,
    )


def _split(line: Line, at: int) -> tuple[Line, Line]:
    page, x0, y0, x1, y1 = line.box
    middle = round(x0 + (x1 - x0) * at / len(line.text))
    return (
        line._replace(text=line.text[:at], box=(page, x0, y0, middle, y1)),
        line._replace(text=line.text[at:].lstrip(), box=(page, middle, y0, x1, y1)),
    )


def _level(line: Line) -> int:
    style = (0 if line.bold or is_division(line.opening) else 2) + line.italic
    return 1 + max(0, _LARGEST_TYPE - round(line.size)) * _STYLES + style
