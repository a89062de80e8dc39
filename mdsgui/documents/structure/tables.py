"""An export's rows to documents: find its header, then its text, title and date columns."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.cleaning import clean, digest_of
from mdsgui.documents.content import Block, Content, Sheet
from mdsgui.documents.structure.dates import column_dates, find_date
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError

_TEXT_NAME = re.compile(
    r"(?:\w+ )*(?:text|body|content|review|comment|description|article|message|feedback)s?"
)
_TITLE_NAME = re.compile(r"(?:\w+ )*(?:title|subject|headline)")
_DATE_NAME = re.compile(
    r"(?:\w+ )*(?:date|created|published|posted|opened|submitted|timestamp)(?: at| on| time)?"
)
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|ul|ol|li|h\d)(?: \w+=[^<>]*| ?/)?>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)(?: \w+=[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_SAMPLE_ROWS = 1000
_PROSE_WORDS = 4
_LEAD = 3  # how many times wordier than the next a column must be for its length alone to decide


class AmbiguousColumn(MdsguiError):
    def __init__(self, problem: str, columns: Sequence[str]) -> None:
        super().__init__(f"{problem}; choose the text column from: {', '.join(columns)}")
        self.columns = tuple(columns)


class _Table(NamedTuple):
    names: list[str]
    rows: list[list[str]]


class Row(NamedTuple):
    number: int
    content: Content
    cells_digest: str


def read_rows(sheet: Sheet, chosen: str | None, preferred: str | None) -> Iterator[Row]:
    """`chosen` must be a column of this sheet; `preferred` is used if it is one."""
    table = _table(sheet)
    text = _text_column(table, chosen, preferred)
    title, date = (
        next((n for n, name in enumerate(table.names) if n != text and role.fullmatch(_words(name))), None)
        for role in (_TITLE_NAME, _DATE_NAME)
    )
    days = column_dates(["" if date is None else row[date] for row in table.rows])
    for number, (row, day) in enumerate(zip(table.rows, days, strict=True), 1):
        if row[text].strip():
            content = Content(_blocks(row[text]), "" if title is None else row[title], day)
            yield Row(number, content, digest_of("\0".join(map(clean, row))))


def _blocks(cell: str) -> list[Block]:
    """Exports from web forms keep their tags and entities. A parser would also eat "<ann@example.org>"."""
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", cell))
    return split_paragraphs(_ENTITY.sub(lambda found: html.unescape(found[0]), text))


def _table(sheet: Sheet) -> _Table:
    rows = [list(row) for row in sheet.rows if any(map(str.strip, row))]
    header = list(sheet.header)
    if not rows:
        raise MdsguiError("has no rows")
    if not header:
        rows = rows[_first_row(rows[:_SAMPLE_ROWS]) :]
        header = rows[0].copy() if is_header(rows[0]) else []
    rows = [row for row in rows if row != header]  # exports that were pasted together repeat it
    if not rows:
        raise MdsguiError("has a header but no rows")
    width = max(len(header), *map(len, rows))
    for row in rows:
        row.extend([""] * (width - len(row)))
    names = [clean(name) or f"column {n}" for n, name in enumerate(header + [""] * (width - len(header)), 1)]
    counts = Counter(names)
    return _Table([f"{name} ({n})" if counts[name] > 1 else name for n, name in enumerate(names, 1)], rows)


def _first_row(rows: Sequence[Sequence[str]]) -> int:
    """A report's title and notes stand above its header, and fill fewer cells than the rows do."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = sorted(counts)[len(counts) * 2 // 3]
    wide = [n for n, count in enumerate(counts[:20]) if count >= min(usual, max(2, 0.6 * usual))] or [0]
    headers = [n for n in wide[:5] if is_header(rows[n])]
    named = [n for n in headers if counts[n] >= usual and any(map(is_text_name, rows[n]))]
    full = [n for n in headers[:3] if counts[n] >= usual > counts[wide[0]]]
    return (named or full or wide)[0]


def is_header(row: Sequence[str]) -> bool:
    return all(map(_is_name, filter(None, map(str.strip, row))))


def _is_name(cell: str) -> bool:
    """A column's name is short, or is a survey's question; and it is not a number, a date or a sentence."""
    if not re.search(r"[^\W\d]|#", cell) or find_date(cell):
        return False
    words = len(cell.split())
    return cell[-1] in "?:" or words <= (2 if cell[-1] in ".!" else 6)


def is_text_name(cell: str) -> bool:
    return len(cell.split()) <= 3 and bool(_TEXT_NAME.fullmatch(_words(cell)))


def _text_column(table: _Table, chosen: str | None, preferred: str | None) -> int:
    names = table.names
    sample = table.rows[:: len(table.rows) // _SAMPLE_ROWS + 1]
    wanted = chosen or preferred or ""
    if matches := [n for n, name in enumerate(names) if name.casefold() == wanted.strip().casefold()]:
        return names.index(wanted) if wanted in names else matches[0]
    columns = [[row[n] for row in sample if row[n].strip()] for n in range(len(names))]
    words = [sum(map(_word_count, cells)) / max(1, len(cells)) for cells in columns]
    worded = [n for n in range(len(names)) if words[n]]
    if not worded:
        raise MdsguiError("has no column of text")
    if chosen:
        raise AmbiguousColumn(f'has no column "{chosen}"', [names[n] for n in worded])
    prose = [n for n in worded if words[n] >= _PROSE_WORDS]
    prose = [n for n in prose if not _TITLE_NAME.fullmatch(_words(names[n]))] or prose
    named = [n for n in prose or worded if is_text_name(names[n])]
    if len(named) == 1 and all(words[n] < _LEAD * words[named[0]] for n in prose):
        return named[0]
    wordiest = sorted(prose, key=lambda n: -words[n])
    if len(wordiest) == 1 or (
        wordiest and words[wordiest[0]] >= _LEAD * words[wordiest[1]] and named in ([], wordiest[:1])
    ):
        return wordiest[0]
    problem = "has several columns of text" if prose else "has no obvious column of text"
    raise AmbiguousColumn(problem, [names[n] for n in prose or worded])


def _word_count(cell: str) -> int:
    """Words of letters. Two Chinese or Japanese characters count as one."""
    return len(re.findall(r"[\u3040-\u9fff]{2}|(?<!\S)[^\W\d_]{1}[^\s\d/@]*(?!\S)", cell[:2000]))


def _words(name: str) -> str:
    """So that reviewText, review_text and Review Text are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:80]).lower()))
