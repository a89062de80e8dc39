"""A page's characters to lines of text."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mdsgui.documents.cleaning import clean
from mdsgui.documents.formats.common.runs import Run, join_runs
from mdsgui.documents.formats.pdf.drawings import Drawings
from mdsgui.documents.formats.pdf.frame import PageFrame
from mdsgui.documents.formats.pdf.glyphs import Glyphs
from mdsgui.documents.formats.pdf.rules import level_rules
from mdsgui.documents.formats.pdf.slants import levelled
from mdsgui.documents.structure.printed.columns import Line
from mdsgui.documents.structure.printed.margins import Page

# TeX's older fonts draw an accent and its letter as two characters.
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚", "\u0301\u0308\u0302\u0303\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouyncAEIOU])")
_LOOSE_STOP = re.compile(r"(?<=[^\s.]) (?=[,)]|\.(?: (?!\.)|$))|(?<=\() ")  # where the font changes
_RIGHT_TO_LEFT = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_HAS_RIGHT_TO_LEFT = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_RUN = re.compile(
    rf"(?:\d+ ?)?[A-Za-zÀ-ž](?:[^{_RIGHT_TO_LEFT}]*[A-Za-zÀ-ž])?\d*|\d+(?:[.,:/-]\d+)*"
)
_RIGHT_TO_LEFT_RUN = re.compile(rf"[{_RIGHT_TO_LEFT}](?:[^A-Za-z]*[{_RIGHT_TO_LEFT}])?")
_CURRENCIES = list(map(ord, "$£€"))
_LATIN_LETTERS = list(string.ascii_letters.encode())

_LEVEL_ANGLE = 0.1  # radians: a scan may be a little askew
_GLYPHS_FOR_SIZE = 3  # fewer large ones are a drop capital or a symbol, and do not set their line's size
_RECENT_LINES = 20  # an overprint is sought among this many earlier lines with the same text
# A line is justified prose if it is longer than a few heads, and most of its spaces are wide.
_HEAD_LETTERS = 24
_STRETCHED_SHARE = 0.7
# In ems.
_NARROW_CELL_GAP = 0.45
_NEW_BASELINE = 0.6
_LINE_GAP = 0.85  # wider than a space, and narrower than the narrowest gutter
_STEP_BACK = 1
_WORD_GAP = 0.15
_OVERPRINT = 0.2
# A raised or lowered character is smaller than its line, and off the baseline.
_SCRIPT_SIZE = 0.85
_RAISED = 0.2
_LOWERED = -0.08


class _Upright(NamedTuple):
    """Glyphs of one direction, on the page turned so that they read from left to right."""

    glyphs: Glyphs
    lefts: np.ndarray
    rights: np.ndarray
    bases: np.ndarray


def pages_of(glyphs: Glyphs, drawings: Drawings, frame: PageFrame, number: int) -> list[Page]:
    """A Page for each direction of writing, the one with most text first. Slanting text is left out."""
    is_square = _is_square(glyphs)
    quarters = (glyphs.angles / (np.pi / 2)).round().astype(int) % 4
    counts = Counter(quarters[is_square].tolist())
    chosen = [(quarter, is_square & (quarters == quarter)) for quarter, _ in counts.most_common()]
    return [
        _page(glyphs if mask.all() else glyphs.where(mask), drawings, frame, quarter, number)
        for quarter, mask in chosen
    ]


def slanting_pages_of(glyphs: Glyphs, drawings: Drawings, frame: PageFrame, number: int) -> list[Page]:
    """A Page for each slant at which something is written."""
    slanting = glyphs.where(~_is_square(glyphs))
    return [_page(each, drawings, frame, 0, number) for each in levelled(slanting)]


def _is_square(glyphs: Glyphs) -> np.ndarray:
    turns = glyphs.angles / (np.pi / 2)
    return np.asarray(np.abs(turns - turns.round()) * np.pi / 2 < _LEVEL_ANGLE)


def _page(glyphs: Glyphs, drawings: Drawings, frame: PageFrame, quarters: int, number: int) -> Page:
    upright = frame._replace(quarters=quarters)
    xs = upright.shown(glyphs.boxes.reshape(-1, 2, 2))[..., 0]
    placed = _Upright(glyphs, xs.min(axis=1), xs.max(axis=1), upright.shown(glyphs.origins)[:, 1])
    characters = glyphs.text
    leftward = len(_HAS_RIGHT_TO_LEFT.findall(characters))
    if leftward:
        placed = _in_visual_order(placed)
        characters = placed.glyphs.text
    is_leftward = leftward > 0 and leftward > sum(map(str.isalpha, characters)) / 2
    width, height = upright.size
    lines = _lines(placed, characters, frame, quarters, number)
    if leftward:
        lines = (_in_logical_order(line, width, is_leftward) for line in lines)
    return Page(
        list(_without_overprints(lines)), height, () if is_leftward else level_rules(drawings, upright)
    )


def _steps(placed: _Upright) -> tuple[np.ndarray, np.ndarray]:
    """For each glyph: whether it is on a new baseline, and the gap before it in ems."""
    sizes = placed.glyphs.sizes
    ems = np.maximum(sizes, np.roll(sizes, 1))
    gaps = (placed.lefts - np.roll(placed.rights, 1) - placed.glyphs.holes) / ems
    drops = np.abs(np.diff(placed.bases, prepend=-np.inf))
    # Under a much larger figure, the next line is nearer than that figure's own size.
    is_under = (drops > np.minimum(sizes, np.roll(sizes, 1))) & (gaps < 0)
    return (drops > _NEW_BASELINE * ems) | is_under, gaps


def _in_visual_order(placed: _Upright) -> _Upright:
    """Sort each line's glyphs from left to right, since PDFium puts only some in logical order."""
    order = np.lexsort(((placed.lefts + placed.rights).round(1), np.cumsum(_steps(placed)[0])))
    unknown = np.zeros(len(order), bool)
    glyphs = placed.glyphs.where(order)._replace(after_space=unknown, after_line_end=~unknown)
    return _Upright(glyphs, placed.lefts[order], placed.rights[order], placed.bases[order])


def _in_logical_order(line: Line, page_width: float, is_leftward: bool) -> Line:
    """Put a line's right-to-left text in reading order.

    A page that reads leftwards is mirrored, so its columns and indents are judged like any other's.
    """

    def reversed_run(found: re.Match[str]) -> str:
        return found[0][::-1]

    if not is_leftward:
        text = _RIGHT_TO_LEFT_RUN.sub(
            lambda found: re.sub(r"\d+(?:[.,]\d+)*", reversed_run, found[0][::-1]), line.text
        )
        return line._replace(text=_plain_forms(text), parts=())
    page, x0, y0, x1, y1 = line.box
    text = _plain_forms(_LEFT_TO_RIGHT_RUN.sub(reversed_run, line.text)[::-1])
    return line._replace(
        text=text,
        left=page_width - line.right,
        right=page_width - line.left,
        box=(page, x1, y0, x0, y1),
        opening="",
        parts=(),
    )


def _plain_forms(text: str) -> str:
    """Replace presentation forms with plain letters, and turn each bracket to face away from its space."""
    text = re.sub(r"(?<=\S)\((?!\w)", ")", re.sub(r"(?<!\S)\)(?=\w)", "(", text))
    return clean(
        re.sub("[\ufb1d-\ufdff\ufe70-\ufefc]+", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    )


def _lines(placed: _Upright, characters: str, frame: PageFrame, quarters: int, number: int) -> Iterator[Line]:
    glyphs = placed.glyphs
    is_new, gaps = _steps(placed)
    # In accounts, a currency sign stands at the left of its cell, close to the last cell's figure.
    is_lone_sign = np.isin(glyphs.codes, _CURRENCIES) & (np.roll(gaps, -1) > _LINE_GAP)
    is_new |= is_lone_sign & (gaps > _WORD_GAP)
    starts = np.flatnonzero(
        is_new | (gaps > _LINE_GAP) | (gaps < -_STEP_BACK - (placed.rights - placed.lefts) / glyphs.sizes)
    )
    ends = [*starts[1:].tolist(), len(characters)]
    spaced = glyphs.after_space | (glyphs.after_line_end & (gaps > _WORD_GAP))
    spaced[starts] = False
    cuts = [0, *np.flatnonzero(spaced).tolist(), len(characters)]
    text = " ".join([characters[start:end] for start, end in pairwise(cuts)])
    # Where each glyph's text begins, with the space before it.
    offsets = np.append(np.arange(len(characters)) + np.cumsum(spaced) - spaced, len(text))

    largest = np.maximum.reduceat(glyphs.sizes, starts)
    is_plain = (largest == np.minimum.reduceat(glyphs.sizes, starts)) & ~np.logical_or.reduceat(
        glyphs.is_superior, starts
    )
    is_letter = (glyphs.codes > ord("z")) & (glyphs.codes < 0x2000) | np.isin(glyphs.codes, _LATIN_LETTERS)
    has_letter = np.logical_or.reduceat(is_letter, starts)
    all_bold = has_letter & np.logical_and.reduceat(glyphs.is_bold | ~is_letter, starts)
    all_italic = has_letter & np.logical_and.reduceat(glyphs.is_italic | ~is_letter, starts)
    is_stressed = glyphs.is_bold | glyphs.is_italic
    first_plain = np.minimum.reduceat(
        np.where(is_letter & ~is_stressed, np.arange(len(characters)), len(characters)), starts
    )
    corners = frame.shown(
        np.stack(
            [
                np.minimum.reduceat(glyphs.boxes[:, :2], starts),
                np.maximum.reduceat(glyphs.boxes[:, 2:], starts),
            ],
            axis=1,
        )
    )
    boxes = _boxes_from_first_letter(corners, quarters - frame.quarters)

    all_runs = []
    for line, (start, end) in enumerate(zip(starts.tolist(), ends, strict=True)):
        if is_plain[line]:
            all_runs.append(([Run(text[offsets[start] : offsets[end]])], start))
        else:
            all_runs.append(_runs(placed, text, offsets, start, end))
    notes = _note_marks([runs for runs, _ in all_runs], largest, float(np.median(glyphs.sizes)))
    lefts = np.minimum.reduceat(placed.lefts, starts).tolist()
    rights = np.maximum.reduceat(placed.rights, starts).tolist()
    seams = _seams(placed, starts, spaced, is_letter)
    for line, (runs, typical) in enumerate(all_runs):
        if words := _words(runs, notes):
            start = starts[line]
            has_opening = is_stressed[start] and first_plain[line] < ends[line]
            whole = Line(
                text=words,
                left=lefts[line],
                right=rights[line],
                base=float(placed.bases[typical]),
                size=float(glyphs.sizes[typical]),
                box=(number, *boxes[line]),
                bold=bool(all_bold[line]),
                italic=bool(all_italic[line]),
                opening=_words([Run(text[offsets[start] : offsets[first_plain[line]]])], ())
                if has_opening
                else "",
            )
            edges = [start, *seams.get(line, ()), ends[line]]
            if len(edges) > 2:
                whole = whole._replace(parts=tuple(_parts(whole, edges, placed, text, offsets, notes)))
            yield whole


def _seams(
    placed: _Upright, starts: np.ndarray, spaced: np.ndarray, is_letter: np.ndarray
) -> dict[int, list[int]]:
    """For each line, the glyphs before which there is more than a space. Justified prose has none."""
    is_wide = (placed.lefts - np.roll(placed.rights, 1)) > _NARROW_CELL_GAP * placed.glyphs.sizes
    is_wide[starts] = False
    wide, spaces, letters = (
        np.add.reduceat(each.astype(int), starts) for each in (is_wide, spaced, is_letter)
    )
    is_stretched = (wide > _STRETCHED_SHARE * spaces) & (letters > _HEAD_LETTERS)
    glyphs = np.flatnonzero(is_wide)
    lines = np.searchsorted(starts, glyphs, side="right") - 1
    seams: dict[int, list[int]] = {}
    for line, glyph in np.column_stack([lines, glyphs])[~is_stretched[lines]].tolist():
        seams.setdefault(line, []).append(glyph)
    return seams


def _parts(
    line: Line, edges: list[int], placed: _Upright, text: str, offsets: np.ndarray, notes: Container[str]
) -> Iterator[Line]:
    for start, end in pairwise(edges):
        runs, typical = _runs(placed, text, offsets, start, end)
        if words := _LOOSE_STOP.sub("", _words(runs, notes)):
            part = line.part(words, float(placed.lefts[start]), float(placed.rights[end - 1]))
            yield part._replace(size=float(placed.glyphs.sizes[typical]))


def _boxes_from_first_letter(corners: np.ndarray, quarters: int) -> list[list[int]]:
    """Each line's box, with the corner first at which its text begins on the page as it is shown."""
    ordered = np.sort(corners, axis=1)
    is_reversed = quarters % 4 in (1, 2)
    boxes: list[list[int]] = (
        (ordered[:, ::-1] if is_reversed else ordered).reshape(-1, 4).round().astype(int).tolist()
    )
    return boxes


def _runs(placed: _Upright, text: str, offsets: np.ndarray, start: int, end: int) -> tuple[list[Run], int]:
    """A line's raised, lowered and level stretches, and a glyph in its own size."""
    sizes = placed.glyphs.sizes[start:end]
    counts = Counter(sizes.tolist())
    # The largest size in real use, so not that of small capitals.
    size = max(counts, key=lambda size: (min(counts[size], _GLYPHS_FOR_SIZE), size))
    typical = start + int(np.argmax(sizes == size))
    lift = (placed.bases[typical] - placed.bases[start:end]) / size
    rises = ((lift > _RAISED).astype(int) - (lift < _LOWERED)) * (sizes <= _SCRIPT_SIZE * size)
    rises[placed.glyphs.is_superior[start:end]] = 1
    edges = [0, *(np.flatnonzero(np.diff(rises)) + 1).tolist(), end - start]
    pieces = pairwise(edges)
    return [Run(text[offsets[start + a] : offsets[start + b]], int(rises[a])) for a, b in pieces], typical


def _note_marks(lines: list[list[Run]], sizes: np.ndarray, usual_size: float) -> set[str]:
    """The marks that open a note on this page, raised or in small type."""
    marks = set()
    for (first, *_), size in zip(lines, sizes.tolist(), strict=True):
        if first.rise > 0:
            marks.add(first.text.strip())
        elif size < _SCRIPT_SIZE * usual_size and (found := re.match(r"(\d\d?)(?:$|\.? ?[A-Z])", first.text)):
            marks.add(found[1])
    return marks


def _words(runs: list[Run], notes: Container[str]) -> str:
    text = join_runs(runs, notes) if len(runs) > 1 else runs[0].text
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], text)
    return clean(text)


def _without_overprints(lines: Iterator[Line]) -> Iterator[Line]:
    """Drop the second copy of a line that is drawn twice, a little apart, for bold or a shadow."""
    seen: dict[str, list[Line]] = {}
    for line in lines:
        alike = seen.setdefault(line.text, [])
        reach = _OVERPRINT * line.size
        if not any(
            abs(line.left - other.left) < reach and abs(line.base - other.base) < reach
            for other in alike[-_RECENT_LINES:]
        ):
            alike.append(line)
            yield line if " . ." in line.text else line._replace(text=_LOOSE_STOP.sub("", line.text))
