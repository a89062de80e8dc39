"""One picture to lines of text, by Tesseract."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from mdsgui.documents.cleaning import clean
from mdsgui.documents.sources import cache as readings
from mdsgui.documents.structure.language_id import identify_language
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.margins import Page
from mdsgui.models.ocr_model import LANGUAGES, OCR_MODEL, ORIENTATION

if TYPE_CHECKING:
    from PIL.Image import Image

_SCRIPTS = {
    "Cyrillic": "ru",
    "Arabic": "ar",
    "Han": "zh",
    "Japanese": "ja",
    "Katakana": "ja",
    "Hiragana": "ja",
}
# Tesseract's confidence, out of 100.
_SURE = 80  # a page below this may be turned or in another script
_LEGIBLE = 55  # a line below this is specks, a picture or handwriting
_SAME_SIZE = 0.2  # sizes are measured from the ink, and so vary by this share within one type
_CELL_GAP = 1.5  # ems
_SMALL_SIDE = 1000  # pixels; a smaller picture is a screenshot, whose letters must be enlarged


class _Piece(NamedTuple):
    """A line, or a cell of one, in pixels."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    base: float
    size: float
    confidence: float


def recognised_page(picture: "Image", model: Path, number: int, dots_a_point: float, may_keep: bool) -> Page:
    """Recognise one page. It is cached at once if `may_keep`, so a cancel loses at most one page."""
    key = f"{OCR_MODEL.folder_name}-{picture.size}-{hashlib.sha256(picture.tobytes()).hexdigest()}"
    if (found := readings.load_record(key)) is None:
        found = _recognise(picture, model)
        if may_keep:
            readings.store_record(key, found)
    quarters, records = found
    pieces = [piece for piece in map(_Piece._make, records) if piece.confidence >= _LEGIBLE]
    usual = median(piece.size for piece in pieces for _ in piece.text) if pieces else 0
    lines = [
        Line(
            text=piece.text,
            left=piece.left / dots_a_point,
            right=piece.right / dots_a_point,
            base=piece.base / dots_a_point,
            size=round(
                (usual if abs(piece.size - usual) < _SAME_SIZE * usual else piece.size) / dots_a_point
            ),
            box=(
                number,
                *(round(edge / dots_a_point) for edge in _turned_back(piece, quarters, picture.size)),
            ),
        )
        for piece in pieces
    ]
    return Page(lines, picture.size[1 - quarters % 2] / dots_a_point)


def _turned_back(piece: _Piece, quarters: int, size: tuple[int, int]) -> tuple[int, int, int, int]:
    width, height = size
    _, x0, y0, x1, y1, *_ = piece
    return [
        (x0, y0, x1, y1),
        (width - y0, x0, width - y1, x1),
        (width - x0, height - y0, width - x1, height - y1),
        (y0, height - x0, y1, height - x1),
    ][quarters]


def _recognise(picture: "Image", model: Path) -> tuple[int, list[_Piece]]:
    """The quarters that the picture was turned anticlockwise, and its lines. English is tried first."""
    quarters = 0
    pieces = _read(picture, model, "en")
    if _confidence(pieces) < _SURE:
        engine = _engine(model, ORIENTATION)
        engine.SetImage(picture)
        guess = engine.DetectOrientationScript()
        language = _SCRIPTS.get(guess["script_name"], "en") if guess else "en"
        # With little text Tesseract cannot tell the orientation, and trying each way costs little.
        turns = [guess["orient_deg"] // 90] if guess else [1, 2, 3] if pieces else []
        for turn in turns:
            if not turn and language == "en":  # this was the first reading
                continue
            other = _read(picture.rotate(90 * turn, expand=True), model, language)
            if _confidence(other) > _confidence(pieces):
                quarters, pieces = turn, other
                if language != "en":
                    return quarters, pieces
    language = identify_language(" ".join(piece.text for piece in pieces))
    if language != "en" and language in LANGUAGES:
        pieces = _read(picture.rotate(90 * quarters, expand=True), model, language)
    return quarters, pieces


def _confidence(pieces: list[_Piece]) -> float:
    length = sum(len(piece.text) for piece in pieces)
    return sum(piece.confidence * len(piece.text) for piece in pieces) / length if length else 0


@cache
def _engine(model: Path, language: str) -> Any:
    os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads slow it down, and there is a worker for each core
    import tesserocr

    mode = tesserocr.PSM.OSD_ONLY if language == ORIENTATION else tesserocr.PSM.AUTO
    # Tesseract opens its data by a narrow path, which on Windows cannot name every user's folder.
    with contextlib.chdir(model):
        return tesserocr.PyTessBaseAPI(".", language, mode)


def _read(picture: "Image", model: Path, language: str) -> list[_Piece]:
    zoom = 2 if max(picture.size) < _SMALL_SIDE else 1
    engine = _engine(model, LANGUAGES[language])
    engine.SetImage(picture.resize((picture.width * zoom, picture.height * zoom)))
    engine.Recognize()
    gap = "" if language in ("zh", "ja") else " "
    return [_joined(words, gap, zoom) for words in _cells(engine)]


def _cells(engine: Any) -> Iterator[list[_Piece]]:
    from tesserocr import RIL, iterate_level

    words: list[_Piece] = []
    base = size = 0.0
    for place in iterate_level(engine.GetIterator(), RIL.WORD) if engine.GetUTF8Text().strip() else ():
        if place.Empty(RIL.WORD) or not (text := clean(place.GetUTF8Text(RIL.WORD))):
            continue
        left, top, right, bottom = place.BoundingBox(RIL.WORD)
        is_first = place.IsAtBeginningOf(RIL.TEXTLINE)
        if words and (is_first or max(left - words[-1].right, words[-1].left - right) > _CELL_GAP * size):
            yield words
            words = []
        if is_first or not size:
            (_, base), _ = place.Baseline(RIL.TEXTLINE)
            size = max(1, place.RowAttributes()["row_height"])
        words.append(_Piece(text, left, top, right, bottom, base, size, place.Confidence(RIL.WORD)))
    if words:
        yield words


def _joined(words: list[_Piece], gap: str, zoom: int) -> _Piece:
    return _Piece(
        text=gap.join(word.text for word in words),
        left=min(word.left for word in words) // zoom,
        top=min(word.top for word in words) // zoom,
        right=max(word.right for word in words) // zoom,
        bottom=max(word.bottom for word in words) // zoom,
        base=words[0].base / zoom,
        size=words[0].size / zoom,
        confidence=_confidence(words),
    )
