"""What a column learns from its checked cells: a closest passage that reads like one of them is an answer."""

import base64
import json
from collections.abc import Sequence

import numpy as np

from mdsgui.briefs.grid.cell import Cell, Line
from mdsgui.language.words import count_words

LIKE_A_CHECKED_CELL = "No clear answer was found, but this reads like a checked cell of its column."
_LEAST_COSINE = 0.7  # at or above it, such a passage is right about as often as a cell that is found unaided


def packed(vector: np.ndarray) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def vectors_of(lines: Sequence[Line]) -> np.ndarray:
    return np.array([np.frombuffer(base64.b64decode(each.vector), "<f2") for each in lines], np.float32)


def with_closest_promoted(cell: Cell, approved: np.ndarray) -> Cell:
    """Make a closest passage the answer, if it is like one of `approved`, the checked answers' vectors."""
    closest = [each for each in cell.closest if each.vector]
    if not (closest and len(approved)):
        return cell
    cosines = (vectors_of(closest) @ approved.T).max(axis=1)
    if cosines.max() < _LEAST_COSINE:
        return cell
    line = closest[int(cosines.argmax())]
    fields = json.loads(cell.summary_json)
    own = [
        each for each in fields["sentences"] if (each["source"], each["start"]) == (line.source, line.start)
    ]
    fields |= {"sentences": own, "text": line.text, "words": count_words(line.text)}
    fields["notices"] = [LIKE_A_CHECKED_CELL]
    return Cell(
        lines=(line,), caveat=LIKE_A_CHECKED_CELL, sources=cell.sources, summary_json=json.dumps(fields)
    )
