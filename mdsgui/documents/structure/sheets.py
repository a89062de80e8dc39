"""A sheet to documents: one for each row if it has a column of text, and else one that holds its table."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress, islice, takewhile
from typing import NamedTuple

from mdsgui.documents.cleaning import clean, digest_of
from mdsgui.documents.content import Block, Content, Sheet
from mdsgui.documents.document import Kind
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.date_labels import names_other_event
from mdsgui.documents.structure.dates import column_dates, find_date
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.tabular.bands import Band
from mdsgui.documents.structure.tabular.grid import GridCell, count_heads, grid_blocks
from mdsgui.documents.structure.tabular.rows import fitted
from mdsgui.documents.table import CELL_GAP, RowForm, Table
from mdsgui.support.errors import MdsguiError

_TEXT_NAME = re.compile(
    r"(?:\w+ )*(?:text|body|content|review|comment|description|article|message|feedback)s?"
)
_TITLE_NAME = re.compile(r"(?:\w+ )*(?:title|subject|headline)")
_DATE_NAME = re.compile(
    r"(?:\w+ )*(?:date|created|published|posted|opened|submitted|timestamp)(?: at| on| time)?"
)
_SURVEY_QUESTION = re.compile(r"(?is)(?!.*\b(?:I|my|me)\b).*\b(?:your?|we|us|our|any)\b.*[?:]")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|ul|ol|li|h\d)(?: \w+=[^<>]*| ?/)?>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)(?: \w+=[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{2,8};")

# Columns are judged on a sample, so that a huge export or cell costs no more.
_SAMPLE_ROWS = 1000
_SAMPLE_CHARACTERS = 2000
_NAME_CHARACTERS = 80

# The header is among the first wide rows, below at most a short preamble.
_TOP_ROWS = 20
_USUAL_QUANTILE = 2 / 3  # above the median, since many rows leave cells empty
_WIDE_SHARE = 0.6  # a wide row fills this share of the usual cells, and a title or a note fewer
_NAMED_HEADER_TRIES = 5
_PLAIN_HEADER_TRIES = 3  # fewer, since a row of short data also looks like a header

# In words.
_NAME_WORDS = 6  # a cell with more words is data, and no column's name
_STOPPED_NAME_WORDS = 2  # "Ticket no." is a name, and anything longer a sentence
_TEXT_NAME_WORDS = 3  # a longer cell only happens to end in "review" or "comments"
_PROSE_WORDS = 4  # a column with fewer to a cell holds names or labels

_LEAD = 3  # how many times wordier than the next a column must be for its length alone to decide


class AmbiguousColumn(MdsguiError):
    def __init__(self, problem: str, columns: Sequence[str]) -> None:
        super().__init__(f"{problem}; choose the text column from: {', '.join(columns)}")
        self.columns = tuple(columns)


class _Table(NamedTuple):
    """A sheet's header and rows. It is judged by its stored cells, so number formats change nothing."""

    names: list[str]
    rows: list[list[str]]
    shown_rows: Sequence[Sequence[str]]
    header: list[str]  # with empty cells for the columns that have no name


class Record(NamedTuple):
    """A row that is a document of its own."""

    number: int
    content: Content
    cells_digest: str
    other_cells: str
    form: RowForm | None


def read_sheet(sheet: Sheet, chosen: str | None, preferred: str | None) -> Iterator[Record | Content]:
    """A record for each row, or the whole table as one content if it has no column of text.

    `chosen` must be a column of this sheet, and `preferred` is used only if it is one.
    """
    table = _table(sheet)
    text_column = _text_column(table, chosen, preferred)
    if text_column is None:
        yield _whole(sheet)
    else:
        yield from _records(table, text_column, sheet.name)


def _records(table: _Table, text_column: int, name: str) -> Iterator[Record]:
    titles = _cells_under(_TITLE_NAME.fullmatch, table, text_column)
    dates = column_dates(_cells_under(_names_own_date, table, text_column))
    heads = list(map(clean, table.header))
    about = Table(name, head_lines=(CELL_GAP.join(filter(None, heads)),) if any(heads) else ())

    @cache
    def form(columns: tuple[int, ...]) -> RowForm:
        return RowForm(about, "", tuple(heads[column] for column in columns), has_label=columns[0] == 0)

    entries = zip(table.rows, table.shown_rows, titles, dates, strict=True)
    for number, (row, shown_row, title, date) in enumerate(entries, 1):
        if row[text_column].strip():
            cells = list(map(clean, row))
            columns = tuple(at for at, cell in enumerate(cells) if cell and at != text_column)
            shown_cells = cells if shown_row is row else list(map(clean, shown_row))
            others = [_shown(shown_cells[column]) for column in columns]
            line = CELL_GAP.join(others)
            content = Content(_blocks(row[text_column]), title, date)
            own_form = fitted(form(columns), others, line) if columns else None
            yield Record(number, content, digest_of("\0".join(cells)), line, own_form)


def _whole(sheet: Sheet) -> Content:
    limits.check_characters(sum(len(cell) for row in sheet.rows for cell in row))
    rows = list(_grid([sheet.header, *sheet.rows]))
    titles = list(takewhile(lambda row: len(row) == 1 and row[0].band.left <= rows[-1][0].band.left, rows))
    if len(titles) == len(rows):
        raise MdsguiError("has no column of text")
    rows = rows[len(titles) :]
    blocks = [Block(title.text, Kind.HEADING) for (title,) in titles]
    head_count = 1 if sheet.header else count_heads(rows, is_export=True)
    if sheet.stored_rows:  # "12 kg" could pass for a head, where 12 could not
        stored_top = list(islice(_grid(sheet.stored_rows), len(titles), len(titles) + _TOP_ROWS))
        head_count = min(head_count, count_heads(stored_top, is_export=True))
    blocks += grid_blocks(rows, head_count)
    return Content(blocks, fallback_title=sheet.name)


def _grid(rows: Sequence[Sequence[str]]) -> Iterator[list[GridCell]]:
    """The rows as grid cells, without the empty cells and rows."""
    bands = [Band(at, at + 1) for at in range(max(map(len, rows)))]
    for row in rows:
        texts = zip(map(clean, row), bands, strict=False)
        if cells := [GridCell(_shown(text), band) for text, band in texts if text]:
            yield cells


def _shown(cell: str) -> str:
    """A cell without the midnight that a workbook adds to a plain day."""
    return cell.removesuffix(" 00:00:00")


def _names_own_date(name: str) -> bool:
    return bool(_DATE_NAME.fullmatch(name)) and not names_other_event(name)


def _cells_under(is_wanted: Callable[[str], object], table: _Table, text_column: int) -> list[str]:
    """The first other column with such a name, or else empty cells."""
    for column, name in enumerate(table.names):
        if column != text_column and is_wanted(_words(name)):
            return [row[column] for row in table.rows]
    return [""] * len(table.rows)


def _blocks(cell: str) -> list[Block]:
    """A cell's paragraphs, without a web form's tags. A parser would also eat "<ann@example.org>"."""
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", cell))
    return split_paragraphs(_ENTITY.sub(lambda found: html.unescape(found[0]), text))


def _table(sheet: Sheet) -> _Table:
    rows = _filled(sheet.stored_rows or sheet.rows)
    shown_rows = _filled(sheet.rows) if sheet.stored_rows else rows
    header = list(sheet.header)
    if not rows:
        raise MdsguiError("has no rows")
    if not header:
        first = _first_row(rows[:_SAMPLE_ROWS])
        rows = rows[first:]
        shown_rows = shown_rows[first:]
        if is_header(rows[0]) and not _is_first_entry(rows):
            header = rows[0].copy()
    is_data = [row != header for row in rows]  # exports that were pasted together repeat the header
    rows = list(compress(rows, is_data))
    if not rows:
        raise MdsguiError("has a header but no rows")
    width = max(len(header), *map(len, rows))
    for row in (header, *rows):
        row.extend([""] * (width - len(row)))
    return _Table(_distinct_names(header), rows, list(compress(shown_rows, is_data)), header)


def _filled(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    return [list(row) for row in rows if any(map(str.strip, row))]


def _is_first_entry(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the top of a single column is text. Many words are, unless they are a survey's question."""
    first = rows[0][0]
    is_long = len(first.split()) > _TEXT_NAME_WORDS
    return all(len(row) == 1 for row in rows) and is_long and not _SURVEY_QUESTION.fullmatch(first.strip())


def _distinct_names(header: Sequence[str]) -> list[str]:
    names = [clean(name) or f"column {number}" for number, name in enumerate(header, 1)]
    counts = Counter(names)
    return [f"{name} ({number})" if counts[name] > 1 else name for number, name in enumerate(names, 1)]


def _first_row(rows: Sequence[Sequence[str]]) -> int:
    """The number of the header or first row. A title and notes above it fill fewer cells."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = sorted(counts)[int(_USUAL_QUANTILE * len(counts))]
    fewest = min(usual, max(2, _WIDE_SHARE * usual))
    wide = [row for row, count in enumerate(counts[:_TOP_ROWS]) if count >= fewest] or [0]
    headers = [row for row in wide[:_NAMED_HEADER_TRIES] if is_header(rows[row])]
    named = [row for row in headers if counts[row] >= usual and any(map(is_text_name, rows[row]))]
    full = [row for row in headers[:_PLAIN_HEADER_TRIES] if counts[row] >= usual > counts[wide[0]]]
    return (named or full or wide)[0]


def is_header(row: Sequence[str]) -> bool:
    return all(map(_is_name, filter(None, map(str.strip, row))))


def _is_name(cell: str) -> bool:
    """A column's name is short, or is a survey's question; and it is not a number, a date or a sentence."""
    if not re.search(r"[^\W\d]|#", cell) or find_date(cell):
        return False
    most_words = _STOPPED_NAME_WORDS if cell[-1] in ".!" else _NAME_WORDS
    return cell[-1] in "?:" or len(cell.split()) <= most_words


def is_text_name(cell: str) -> bool:
    return len(cell.split()) <= _TEXT_NAME_WORDS and bool(_TEXT_NAME.fullmatch(_words(cell)))


def _text_column(table: _Table, chosen: str | None, preferred: str | None) -> int | None:
    """The column of text. None if the rows hold no prose, or are questions with their answers."""
    names = table.names
    wanted = chosen or preferred or ""
    if matches := [name for name in names if name.casefold() == wanted.strip().casefold()]:
        return names.index(wanted if wanted in names else matches[0])
    words = _words_per_cell(table)
    worded = [column for column, count in enumerate(words) if count]
    if not worded:
        return None
    if chosen:
        raise AmbiguousColumn(f'has no column "{chosen}"', [names[column] for column in worded])
    prose = [column for column in worded if words[column] >= _PROSE_WORDS]
    prose = [column for column in prose if not _TITLE_NAME.fullmatch(_words(names[column]))] or prose
    named = [column for column in prose or worded if is_text_name(names[column])]
    if len(named) == 1 and all(words[column] < _LEAD * words[named[0]] for column in prose):
        return named[0]
    if not prose or _has_answers(table, worded):
        return None
    wordiest, *others = sorted(prose, key=lambda column: -words[column])
    if not others or (words[wordiest] >= _LEAD * words[others[0]] and named in ([], [wordiest])):
        return wordiest
    raise AmbiguousColumn("has several columns of text", [names[column] for column in prose])


def _has_answers(table: _Table, worded: Sequence[int]) -> bool:
    """Whether a column of questions has a column of words after it."""
    sample = table.rows[:_SAMPLE_ROWS]
    return any(
        2 * sum(row[column].rstrip().endswith("?") for row in sample) > len(sample) for column in worded[:-1]
    )


def _words_per_cell(table: _Table) -> list[float]:
    """The mean number of words in each column's filled cells."""
    sample = table.rows[:: len(table.rows) // _SAMPLE_ROWS + 1]
    columns = [[cell for cell in cells if cell.strip()] for cells in zip(*sample, strict=True)]
    return [sum(map(_word_count, cells)) / max(1, len(cells)) for cells in columns]


def _word_count(cell: str) -> int:
    """How many words of letters a cell has. Two Chinese or Japanese characters count as one."""
    return len(
        re.findall(r"[\u3040-\u9fff]{2}|(?<!\S)[^\W\d_]{1}[^\s\d/@]*(?!\S)", cell[:_SAMPLE_CHARACTERS])
    )


def _words(name: str) -> str:
    """A name as lower-case words, so that reviewText, review_text and Review Text are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_NAME_CHARACTERS])
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
