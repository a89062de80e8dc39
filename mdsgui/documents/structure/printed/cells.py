"""A printed line to cells, with each sign kept beside its figure."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.tabular.figures import (
    CURRENCIES,
    belong_together,
    is_figure,
    is_plain_number,
    joined,
)

# Where one run of type holds two cells: at a leader, before a currency sign, or after a closed figure.
_SEAM = re.compile(
    rf" ?(?:\. ?){{4,}}| (?=[{CURRENCIES}]$)"
    rf"|^[^A-Za-z]*?[\d—)%]( )(?=\(?[{CURRENCIES}])|^[^A-Za-z]*?[)%]( )(?=\(?[\d—])"
)
_DANGLING = re.compile(r"(?i)(?:[,&/]|\w-|\b(?:the|of|and|or|to|in|on|at|for|with|from|before|per))$")
_NOTE_MARK = re.compile(r"(?:\(\w\w?\)[, ]*)+|[\d*†‡,]{1,3}")
_TYPED_MARK = re.compile(r"\(\w\)|[*†‡]+")
_MARK_SIZE = 0.85  # a note's mark is smaller than this share of the type beside it
# In ems.
WRAP_STEP = 1.45  # the largest step between two baselines of one wrapped cell
_TOUCHING = 0.1
_MARK_GAP = 0.8
_SAME_CELL = 0.42
_STRETCHED_SPACE = 1.0


class Cut(NamedTuple):
    """A line cut into cells in two ways.

    `fine` cuts at narrow gaps, since heads may stand close together. `cells` keeps the spaced words of a
    justified label together.
    """

    line: Line
    fine: Sequence[Line]
    cells: Sequence[Line]
    has_figures: bool  # whether any cell after the label is a figure


def cut(line: Line) -> Cut:
    pieces = [piece for part in line.parts or [line] for piece in _at_seams(part)]
    first, *rest = pieces or [line]
    kept = [first, *(piece for piece in rest if not is_note_mark(piece, line.size))]
    fine = _gathered(kept, _SAME_CELL, line.is_item)
    cells = _gathered(fine, _STRETCHED_SPACE) if len(fine) > 1 else fine
    return Cut(line, fine, cells, any(is_figure(cell.text) for cell in cells[1:]))


def is_note_mark(piece: Line, size: float) -> bool:
    return piece.size < _MARK_SIZE * size and bool(_NOTE_MARK.fullmatch(piece.text))


def may_be_heads(row: Cut) -> bool:
    return all(is_plain_number(cell.text) or not is_figure(cell.text) for cell in row.cells)


def runs_on(end: Line, start: Line) -> bool:
    """Whether the words themselves show that one line of a label goes on in the other."""
    return start.text[0].islower() or bool(_DANGLING.search(end.text))


def overlap(one: Line, other: Line) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _at_seams(piece: Line) -> Iterator[Line]:
    while seam := _SEAM.search(piece.text):
        start, end = seam.span(seam.lastindex or 0)
        if start:
            yield _slice(piece, 0, start)
        if end == len(piece.text):
            return
        piece = _slice(piece, end, len(piece.text))
    yield piece


def _slice(piece: Line, start: int, end: int) -> Line:
    width = (piece.right - piece.left) / len(piece.text)
    return piece.part(piece.text[start:end], piece.left + start * width, piece.left + end * width)


def _gathered(pieces: Sequence[Line], word_gap: float, is_item: bool = False) -> list[Line]:
    cells = [pieces[0]]
    for piece in pieces[1:]:
        last = cells[-1]
        gap = (piece.left - last.right) / max(last.size, piece.size, 1)
        are_words = any(map(str.isalpha, last.text)) and any(map(str.isalpha, piece.text))
        is_near = gap < (word_gap if are_words else _SAME_CELL) and piece.text[0] not in CURRENCIES
        are_figures = is_figure(last.text) and is_figure(piece.text)
        is_bullet = is_item and last is pieces[0] and len(last.text) == 1
        if is_figure(last.text) and gap < _MARK_GAP and _TYPED_MARK.fullmatch(piece.text):
            cells[-1] = last._replace(text=f"{last.text} {piece.text}")
        elif belong_together(last.text, piece.text) or is_bullet or (is_near and not are_figures):
            text = last.text + piece.text if abs(gap) < _TOUCHING else joined(last.text, piece.text)
            cells[-1] = last._replace(text=text, right=piece.right, box=(*last.box[:3], *piece.box[3:]))
        else:
            cells.append(piece)
    return cells
