"""Lines in reading order to paragraphs, which carry on across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.pdf.columns import Line, columns
from mdsgui.documents.formats.pdf.margins import Page, body_lines
from mdsgui.documents.structure.furniture import recognise
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.punctuation import BULLET, ends_sentence

_LARGER = 1.12
_SMALLER = 0.92
_HEADING_WORDS = 25
_CELL_WORDS = 6
_REACH = 60  # how many notes or rows may interrupt a paragraph
_NOTE_MARK = re.compile(r"\d{1,3}(?![\d.,)])|[*†‡¹²³⁴-⁹]")
_ASIDES = (Kind.FOOTNOTE, Kind.CAPTION, Kind.TABLE, Kind.OTHER)


@dataclass(eq=False)
class _Paragraph:
    lines: list[Line]
    kind: Kind = Kind.BODY
    full: bool = False  # its last line reaches the margin


def page_blocks(pages: Sequence[Page]) -> list[Block]:
    sizes = Counter[float]()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    ordered = [list(columns(lines)) for lines in body_lines(pages, body_size)]
    pitch = _pitch([column for page in ordered for column in page])
    paragraphs: list[_Paragraph] = []
    breaks = -1
    for page_columns in ordered:
        breaks += 1
        for column in page_columns:
            found = list(_paragraphs(column, pitch))
            _classify(found, body_size)
            top = True
            for paragraph in found:
                earlier = _unfinished(paragraphs, paragraph) if top else None
                top = top and _is_passed_over(paragraph)
                if earlier:  # what interrupted it comes after it, but pages must stay in order
                    earlier.full = paragraph.full
                    breaks += _take_breaks(
                        paragraphs[paragraphs.index(earlier, max(0, len(paragraphs) - _REACH)) + 1 :]
                    )
                paragraph.lines[0] = paragraph.lines[0]._replace(text="\f" * breaks + paragraph.lines[0].text)
                breaks = 0
                if earlier:
                    earlier.lines += paragraph.lines
                else:
                    paragraphs.append(paragraph)
    _gather_cells(paragraphs, body_size)
    joiner = LineJoiner(" ".join(line.text for paragraph in paragraphs for line in paragraph.lines))
    return [Block(joiner.join([line.text for line in each.lines]), each.kind) for each in paragraphs]


def _gather_cells(paragraphs: Sequence[_Paragraph], body_size: float) -> None:
    """A few words in small type beside a table are its title or a cell that wrapped."""
    for order in (paragraphs, paragraphs[::-1]):
        for row, paragraph in pairwise(order):
            line, *more = paragraph.lines
            is_scrap = not more and line.size < _SMALLER * body_size and len(line.text.split()) <= _CELL_WORDS
            if is_scrap and row.kind is Kind.TABLE and paragraph.kind is Kind.BODY:
                paragraph.kind = Kind.TABLE


def _take_breaks(paragraphs: Sequence[_Paragraph]) -> int:
    count = 0
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        count += first.text.count("\f")
        paragraph.lines[0] = first._replace(text=first.text.lstrip("\f"))
    return count


def _pitch(all_columns: Sequence[Sequence[Line]]) -> float:
    """The usual step, in ems, from a line to the next line of its sentence."""
    steps = sorted(
        (after.base - before.base) / after.size
        for column in all_columns
        for before, after in pairwise(column)
        if after.size
        and not ends_sentence(before.text)
        and not after.text[0].isupper()
        and len(before.text) > 25
    )
    return steps[len(steps) // 2] if steps else 1.25


def _paragraphs(column: Sequence[Line], pitch: float) -> Iterator[_Paragraph]:
    paragraph = None
    for number, line in enumerate(column):
        near = column[max(0, number - 4) : number + 5]
        is_row = _is_row(column, number, pitch)
        if paragraph and paragraph.kind is Kind.BODY and not is_row and _continues(paragraph, line, pitch):
            paragraph.lines.append(line)
        else:
            if paragraph:
                yield paragraph
            paragraph = _Paragraph([line], Kind.TABLE if is_row and not _is_field(line) else Kind.BODY)
        following = column[number + 1].text.partition(" ")[0] if number + 1 < len(column) else "x" * 10
        room = max(other.right for other in near) - line.right
        width = (line.right - line.left) / len(line.text)
        paragraph.full = len(line.text) > 18 and room < (len(following) + 3) * width * 1.2
    if paragraph:
        yield paragraph


def _is_row(column: Sequence[Line], number: int, pitch: float) -> bool:
    """Justified text has a wide space now and then. A table has them in every row, and cells may wrap."""
    line = column[number]
    above = column[max(0, number - 2) : number]
    below = column[number + 1 : number + 3]
    beside = sum(any(other.gaps for other in side) for side in (above, below))
    if line.gaps:
        return beside > 0
    if above and above[-1].gaps > 1 and line.base - above[-1].base < 1.1 * pitch * line.size:
        return line.right - line.left < (above[-1].right - above[-1].left) / 3
    return beside == 2 and not ends_sentence(line.text)


def _is_field(line: Line) -> bool:
    return line.gaps == 1 and line.text.partition(" ")[0].endswith(":")  # "To:    All staff"


def _continues(paragraph: _Paragraph, line: Line, pitch: float) -> bool:
    last = paragraph.lines[-1]
    closed = ends_sentence(last.text)
    runs_on = not closed and (line.text[0].islower() or last.text.endswith("-"))
    step = (line.base - last.base) / max(line.size, 1)
    if not _same_size(last, line, 0.2 if runs_on and paragraph.full else 0.06) or step > pitch * (
        1.7 if runs_on and paragraph.full else 1.25
    ):
        return False
    in_item = BULLET.match(paragraph.lines[0].text)
    if BULLET.match(line.text):
        return paragraph.full and not (in_item or closed or last.text.endswith(":") or line.text[0] in "•◦▪")
    if runs_on:
        return paragraph.full or len(last.text) > 30 or line.left > last.left + 1 or len(paragraph.lines) > 1
    if last.bold != line.bold and (closed or len(paragraph.lines) == 1):
        return False
    indent = (line.left - last.left) / max(line.size, 1)
    if indent > 0.7 and (closed or not paragraph.full) and not (in_item and len(paragraph.lines) == 1):
        return False
    if in_item and len(paragraph.lines) > 1 and indent < -0.7:
        return False
    if (
        len(paragraph.lines) == 1
        and not closed
        and (_is_field(last) or recognise(last.text) in (Kind.BYLINE, Kind.DATELINE))
    ):
        return False
    return paragraph.full or (last.text.endswith((",", "-")) and len(last.text) > 20)


def _same_size(one: Line, other: Line, tolerance: float = 0.06) -> bool:
    return abs(one.size - other.size) <= tolerance * max(one.size, other.size)


def _classify(paragraphs: Sequence[_Paragraph], body_size: float) -> None:
    at_foot = True
    has_body = any(each.lines[0].size >= _SMALLER * body_size for each in paragraphs)
    small_tail: list[_Paragraph] = []
    for paragraph in reversed(paragraphs):
        first = paragraph.lines[0]
        text = " ".join(line.text for line in paragraph.lines)
        at_foot = at_foot and first.size < _SMALLER * body_size
        if at_foot:
            small_tail.insert(0, paragraph)
        if paragraph.kind is not Kind.BODY:
            continue
        short = len(text.split()) <= _HEADING_WORDS and not BULLET.match(text[:2])
        stands_out = first.size > _LARGER * body_size or (
            all(line.bold for line in paragraph.lines) and not ends_sentence(text)
        )
        if short and stands_out and not (text.endswith(".") and len(text.split()) > 8):
            paragraph.kind = Kind.HEADING
        elif kind := recognise(text):
            paragraph.kind = kind
    # Small type at the foot is notes from the first note mark on; before that it may be a quotation.
    marked = False
    for paragraph in small_tail:
        marked = marked or bool(_NOTE_MARK.match(paragraph.lines[0].text))
        if paragraph.kind is Kind.BODY and (
            marked or (has_body and paragraph.lines[0].size < 0.8 * body_size)
        ):
            paragraph.kind = Kind.FOOTNOTE


def _is_passed_over(paragraph: _Paragraph) -> bool:
    """A masthead or a figure's label may stand between the two halves of a sentence."""
    is_label = len(paragraph.lines) == 1 and len(paragraph.lines[0].text) < 25
    return paragraph.kind is not Kind.BODY or (is_label and not ends_sentence(paragraph.lines[0].text))


def _unfinished(paragraphs: Sequence[_Paragraph], following: _Paragraph) -> _Paragraph | None:
    """The paragraph that the top of a new column carries on, past any footnotes or figures between."""
    runs_on = following.lines[0].text[0].islower()
    before = (each for each in reversed(paragraphs[-_REACH:]) if each.kind not in _ASIDES)
    earlier = next((each for each in before if not (runs_on and _is_passed_over(each))), None)
    if not earlier or earlier.kind is not Kind.BODY or following.kind is not Kind.BODY:
        return None
    last = earlier.lines[-1]
    first = following.lines[0]
    if not _same_size(last, first) or BULLET.match(first.text):
        return None
    if ends_sentence(last.text):  # perhaps only "Dr."; joining does no harm unless a heading follows
        adjoins = earlier is paragraphs[-1] and earlier.full
        return earlier if adjoins and (len(following.lines) > 1 or ends_sentence(first.text)) else None
    return earlier if earlier.full or runs_on else None
