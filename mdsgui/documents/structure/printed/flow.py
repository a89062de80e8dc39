"""Lines in reading order to paragraphs, which carry on across columns and pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.furniture import is_title_case, recognise
from mdsgui.documents.structure.grids import is_prose
from mdsgui.documents.structure.headings import is_division, is_title_with_unit
from mdsgui.documents.structure.printed.blocks import Paragraph, printed_blocks
from mdsgui.documents.structure.printed.columns import Line, columns
from mdsgui.documents.structure.printed.margins import Page, Rule, body_lines
from mdsgui.documents.structure.printed.table_finding import find_tables
from mdsgui.documents.structure.printed.tables import PrintedTable
from mdsgui.documents.structure.punctuation import (
    BULLET,
    CLAUSE_NUMBER,
    LEADER,
    TASK_MARKS,
    box_parts_lines,
    ends_sentence,
)
from mdsgui.documents.structure.speakers import speaker_label
from mdsgui.documents.structure.tabular.units import is_unit

# Type sizes, as multiples of the body's. Nearer than these is the body's own size, give or take rounding.
_LARGER = 1.12
_SMALLER = 0.92
_PANEL_SIZE = 1.4
_NOTE_SIZE = 0.8  # smaller than a quotation is set, so a note even without a mark

# How far a line may differ from the last of its paragraph. A sentence that plainly runs on excuses more.
_SIZE_TOLERANCE = 0.06
_RUN_ON_SIZE_TOLERANCE = 0.2
_STEP_TOLERANCE = 1.25  # times the pitch
_RUN_ON_STEP_TOLERANCE = 1.7
_INDENT = 0.7  # ems; a deliberate indent is about one or more

_OFF_CENTRE = 3  # ems by which the space before a centred line may differ from that after it
_HEAD_STEP = 3  # ems from the first line of a column's head to the row under it
_USUAL_PITCH = 1.25  # ems: single spacing, for a document with no wrapped sentence to measure
_WRAPPED_CELL_STEP = 1.1  # times the pitch: a cell's second line has no space above it
_WRAPPED_CELL_WIDTH = 1 / 3  # a wrapped cell is narrower than this share of a row of three cells or more

# A line is full if the next word would not have fitted, judged by its average character and so generously.
_MARGIN_LINES = 4  # lines on each side in which the margin is sought, since it moves round pictures
_UNKNOWN_WORD = 10  # characters allowed for the next word at the foot of a column
_SPARE_CHARACTERS = 3
_WIDTH_ALLOWANCE = 1.2

# Characters. A short line is a label, a name or a cell; the weaker the other signs, the longer it must be.
_SHORT_IF_FULL = 18
_SHORT_AFTER_COMMA = 20
_LABEL_CHARACTERS = 25
_SHORT_IF_RUN_ON = 30

_HEADING_WORDS = 25  # more in large or bold type are a standfirst
_STOPPED_HEADING_WORDS = 8  # more before a full stop are a sentence
_CELL_WORDS = 6  # more beside a table are prose
_WRAPPED_CELL_WORDS = 9  # more between two rows are prose
_PANEL_LINES = 8
_ROW_NEIGHBOURS = 2  # lines on each side, since a wrapped cell may stand between two rows
_REACH = 60  # how many notes or rows may interrupt a paragraph
_NOTE_MARK = re.compile(r"\d{1,3}(?![\d.,)])|[*†‡¹²³⁴-⁹]")
_ASIDES = (Kind.FOOTNOTE, Kind.CAPTION, Kind.TABLE, Kind.OTHER)


def page_blocks(pages: Sequence[Page]) -> list[Block]:
    sizes = Counter[float]()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    if not sizes:
        return []
    body_size = sizes.most_common(1)[0][0]
    ruled_columns = [
        (column, page.rules)
        for page, lines in zip(pages, body_lines(pages, body_size), strict=True)
        for column in columns(lines)
    ]
    pitch = _pitch([column for column, _ in ruled_columns])
    paragraphs: list[Paragraph] = []
    for column, rules in ruled_columns:
        found = list(_paragraphs_and_tables(column, rules, pitch))
        _classify(found, body_size)
        _mark_centred(found, column)
        _carry_on_table(paragraphs, found)
        at_top = not _is_panel(column, body_size)
        if not at_top:
            found = [Paragraph(list(column), is_panel=True)]
        for paragraph in found:
            earlier = _unfinished(paragraphs, paragraph) if at_top else None
            at_top = at_top and _is_passed_over(paragraph)
            if earlier:  # what interrupted it comes after it
                earlier.lines += paragraph.lines
                earlier.full = paragraph.full
            else:
                paragraphs.append(paragraph)
    _gather_cells(paragraphs, body_size)
    return printed_blocks(paragraphs)


def sideways_blocks(pages: Sequence[Page]) -> list[Block]:
    """Text across a page's main direction is a stamp or a chart's label, unless it is a sentence."""
    blocks = page_blocks(pages)
    return [block if is_prose(block.text) else block._replace(kind=Kind.OTHER) for block in blocks]


def _paragraphs_and_tables(
    column: Sequence[Line], rules: Sequence[Rule], pitch: float
) -> Iterator[Paragraph]:
    done = 0
    last = None
    for start, body, end in find_tables(column, rules):
        yield from _paragraphs(column, range(done, start), pitch)
        table = PrintedTable.of(column[start:body], column[body:end], rules)
        if last and start == done and last.is_continued_by(table):
            last.body += table.body
        else:
            last = table
            yield Paragraph(list(column[start:end]), Kind.TABLE, table=table)
        done = end
    yield from _paragraphs(column, range(done, len(column)), pitch)


def _carry_on_table(earlier: Sequence[Paragraph], found: list[Paragraph]) -> None:
    """Rows at the top of a page join the table that ended the last one, and so keep its heads and group."""
    last = next((each for each in reversed(earlier) if each.kind not in (Kind.FOOTNOTE, Kind.OTHER)), None)
    if last and last.table and found and (rest := found[0].table) and last.table.is_continued_by(rest):
        last.table.body += rest.body
        del found[0]


def _mark_centred(paragraphs: Sequence[Paragraph], column: Sequence[Line]) -> None:
    left, right = min(line.left for line in column), max(line.right for line in column)
    for paragraph in paragraphs:
        line = paragraph.lines[0]
        before, after = line.left - left, right - line.right
        paragraph.is_centred = abs(before - after) < _OFF_CENTRE * line.size < before


def _is_panel(column: Sequence[Line], body_size: float) -> bool:
    """Whether a column is a large figure above the rest of its sentence: "310 / volunteers / came"."""
    first, *rest = column
    is_large_figure = first.size > _PANEL_SIZE * body_size and len(first.text) < _SHORT_IF_FULL
    return (
        is_large_figure and 0 < len(rest) < _PANEL_LINES and all(line.text[0].islower() for line in rest[:2])
    )


def _gather_cells(paragraphs: Sequence[Paragraph], body_size: float) -> None:
    """Add to a table the few words in small type beside it, which are its title or a wrapped cell."""
    for order in (paragraphs, paragraphs[::-1]):
        for row, paragraph in pairwise(order):
            line, *more = paragraph.lines
            is_scrap = not more and line.size < _SMALLER * body_size and len(line.text.split()) <= _CELL_WORDS
            is_column_head = (
                paragraph.kind is Kind.HEADING and line.size <= body_size and _is_over_cells(line, row)
            )
            if (
                row.kind is Kind.TABLE
                and not row.table
                and ((is_scrap and paragraph.kind is Kind.BODY) or is_column_head)
            ):
                paragraph.kind = Kind.TABLE


def _is_over_cells(line: Line, row: Paragraph) -> bool:
    below = row.lines[0]
    first_cell_end = below.cells[0].right if below.cells else below.left - below.size
    return 0 < below.base - line.base < _HEAD_STEP * line.size and line.left > first_cell_end


def _pitch(all_columns: Sequence[Sequence[Line]]) -> float:
    """The usual step, in ems, from a line to the next line of its sentence."""
    steps = sorted(
        (after.base - before.base) / after.size
        for column in all_columns
        for before, after in pairwise(column)
        if after.size
        and not ends_sentence(before.text)
        and not after.text[0].isupper()
        and len(before.text) > _LABEL_CHARACTERS
    )
    return steps[len(steps) // 2] if steps else _USUAL_PITCH


def _paragraphs(column: Sequence[Line], numbers: range, pitch: float) -> Iterator[Paragraph]:
    paragraph = None
    lines = column[numbers.start : numbers.stop]
    for number, line in zip(numbers, lines, strict=True):
        is_row = _is_row(lines, number - numbers.start, pitch)
        if paragraph and paragraph.kind is Kind.BODY and not is_row and _continues(paragraph, line, pitch):
            paragraph.lines.append(line)
        else:
            if paragraph:
                yield paragraph
            paragraph = Paragraph([line], Kind.TABLE if is_row and not _is_field(line) else Kind.BODY)
        paragraph.full = _is_full(column, number)
    if paragraph:
        yield paragraph


def _is_full(column: Sequence[Line], number: int) -> bool:
    line = column[number]
    near = column[max(0, number - _MARGIN_LINES) : number + _MARGIN_LINES + 1]
    room = max(other.right for other in near) - line.right
    is_last = number + 1 == len(column)
    next_word = _UNKNOWN_WORD if is_last else len(column[number + 1].text.partition(" ")[0])
    character_width = (line.right - line.left) / len(line.text)
    needed = (next_word + _SPARE_CHARACTERS) * character_width * _WIDTH_ALLOWANCE
    return len(line.text) > _SHORT_IF_FULL and room < needed


def _is_row(column: Sequence[Line], number: int, pitch: float) -> bool:
    """Whether a line is a table's row. Justified text has a wide space only now and then."""
    line = column[number]
    above = column[max(0, number - _ROW_NEIGHBOURS) : number]
    below = column[number + 1 : number + 1 + _ROW_NEIGHBOURS]
    cells_above = any(other.gaps for other in above)
    cells_below = any(other.gaps for other in below)
    if len(line.cells) == 2 and line.bold and is_division(line.text) and not line.text[-1].isdigit():
        return False  # "Item 9B.    Other information"
    if line.gaps:
        has_figures = sum(not any(map(str.isalpha, cell.text)) for cell in line.cells) > 1
        return (cells_above or cells_below or has_figures) and not _is_labelled_prose(line)
    if above and above[-1].gaps > 1:
        row = above[-1]
        if line.base - row.base < _WRAPPED_CELL_STEP * pitch * line.size:
            return line.right - line.left < _WRAPPED_CELL_WIDTH * (row.right - row.left)
    is_phrase = len(line.text.split()) <= _WRAPPED_CELL_WORDS and not ends_sentence(line.text)
    return cells_above and cells_below and is_phrase


def _is_labelled_prose(line: Line) -> bool:
    """Whether a line is a term beside its definition, or a row that only lays out sentences."""
    if len(line.cells) != 2 or LEADER in line.text:
        return False
    text = line.cells[1].text
    return is_prose(text) or (len(text.split()) > _WRAPPED_CELL_WORDS and not is_title_case(text))


def _is_field(line: Line) -> bool:
    return line.gaps == 1 and line.text.partition(" ")[0].endswith(":")  # "To:    All staff"


def _continues(paragraph: Paragraph, line: Line, pitch: float) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    closed = ends_sentence(last.text)
    runs_on = not closed and (_opens_mid_sentence(line) or last.text.endswith("-"))
    if not _is_set_alike(last, line, pitch, lenient=runs_on and paragraph.full):
        return False
    in_item = BULLET.match(first.text) or first.is_item or first.text.startswith(TASK_MARKS)
    opens_anew = closed and (
        CLAUSE_NUMBER.match(line.text) or speaker_label(line.text) or _is_labelled_prose(line)
    )
    if is_unit(line.text) and line.text.endswith(")") and not paragraph.full:
        return False
    if line.is_item or opens_anew or box_parts_lines(last.text, line.text):
        return False
    if BULLET.match(line.text):
        return paragraph.full and not (in_item or closed or last.text.endswith(":") or line.text[0] in "•◦▪")
    one_line = len(paragraph.lines) == 1
    if runs_on:
        indented = line.left > last.left + 1
        return paragraph.full or len(last.text) > _SHORT_IF_RUN_ON or indented or not one_line
    if last.bold != line.bold and (closed or one_line):
        return False
    indent = (line.left - last.left) / max(line.size, 1)
    hangs_under_bullet = (in_item or last.cells) and one_line
    if indent > _INDENT and (closed or not paragraph.full) and not hangs_under_bullet:
        return False
    if in_item and not one_line and indent < -_INDENT:
        return False
    if one_line and not closed and (_is_field(last) or recognise(last.text) in (Kind.BYLINE, Kind.DATELINE)):
        return False
    return paragraph.full or (last.text.endswith((",", "-")) and len(last.text) > _SHORT_AFTER_COMMA)


def _opens_mid_sentence(line: Line) -> bool:
    """Whether a line opens with a small letter, or with an amount and then a word in lower case."""
    first, *others = line.text.split()
    is_amount = unicodedata.category(first[0]) == "Sc" and bool(others) and others[0].islower()
    return first[0].islower() or is_amount


def _is_set_alike(last: Line, line: Line, pitch: float, lenient: bool) -> bool:
    """Whether two lines have the same size, and no extra space between them."""
    size_tolerance = _RUN_ON_SIZE_TOLERANCE if lenient else _SIZE_TOLERANCE
    step_tolerance = _RUN_ON_STEP_TOLERANCE if lenient else _STEP_TOLERANCE
    step = (line.base - last.base) / max(line.size, 1)
    return _same_size(last, line, size_tolerance) and step <= pitch * step_tolerance


def _same_size(one: Line, other: Line, tolerance: float = _SIZE_TOLERANCE) -> bool:
    return abs(one.size - other.size) <= tolerance * max(one.size, other.size)


def _classify(paragraphs: Sequence[Paragraph], body_size: float) -> None:
    for paragraph in paragraphs:
        if paragraph.kind is Kind.BODY:
            paragraph.kind = _own_kind(paragraph, body_size)
    _mark_footnotes(paragraphs, body_size)


def _own_kind(paragraph: Paragraph, body_size: float) -> Kind:
    text = " ".join(line.text for line in paragraph.lines)
    is_sentence = ends_sentence(text) and not is_division(text)
    most_words = _STOPPED_HEADING_WORDS if text.endswith(".") and is_sentence else _HEADING_WORDS
    short = len(text.split()) <= most_words and not BULLET.match(text[:2])
    large = paragraph.lines[0].size > _LARGER * body_size
    bold = all(line.bold for line in paragraph.lines) and not is_sentence
    italic = all(line.italic for line in paragraph.lines) and is_title_case(text) and not ends_sentence(text)
    if is_title_with_unit(text, paragraph.lines[0].opening) or (
        short and (large or bold or (italic and not recognise(text)))
    ):
        return Kind.HEADING
    return recognise(text) or (Kind.BODY if any(map(str.isalpha, text)) else Kind.TABLE)


def _mark_footnotes(paragraphs: Sequence[Paragraph], body_size: float) -> None:
    """Small type at the foot is notes from the first note mark on; before that it may be a quotation."""
    foot = len(paragraphs)
    while foot and paragraphs[foot - 1].lines[0].size < _SMALLER * body_size:
        foot -= 1
    has_body = foot > 0
    marked = False
    for paragraph in paragraphs[foot:]:
        first = paragraph.lines[0]
        marked = marked or bool(_NOTE_MARK.match(first.text))
        tiny = has_body and first.size < _NOTE_SIZE * body_size
        if paragraph.kind is Kind.BODY and (marked or tiny):
            paragraph.kind = Kind.FOOTNOTE


def _is_passed_over(paragraph: Paragraph) -> bool:
    """Whether it may stand between the halves of a sentence, as a masthead or a figure's label does."""
    is_label = len(paragraph.lines) == 1 and len(paragraph.lines[0].text) < _LABEL_CHARACTERS
    return paragraph.kind is not Kind.BODY or (is_label and not ends_sentence(paragraph.lines[0].text))


def _unfinished(paragraphs: Sequence[Paragraph], following: Paragraph) -> Paragraph | None:
    """The paragraph that the top of a new column carries on, past any footnotes or figures between."""
    runs_on = _opens_mid_sentence(following.lines[0])
    before = (each for each in reversed(paragraphs[-_REACH:]) if each.kind not in _ASIDES)
    earlier = next((each for each in before if not (runs_on and _is_passed_over(each))), None)
    if not earlier or earlier.is_panel or earlier.kind is not Kind.BODY or following.kind is not Kind.BODY:
        return None
    last = earlier.lines[-1]
    first = following.lines[0]
    if not _same_size(last, first) or BULLET.match(first.text) or first.text.startswith(TASK_MARKS):
        return None
    if ends_sentence(last.text):  # perhaps only "Dr."; joining does no harm unless a heading follows
        adjoins = earlier is paragraphs[-1] and earlier.full
        return earlier if adjoins and (len(following.lines) > 1 or ends_sentence(first.text)) else None
    return earlier if runs_on or (earlier.full and not last.text.endswith(":")) else None
