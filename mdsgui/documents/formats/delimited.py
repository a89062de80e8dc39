"""CSV and its kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mdsgui.documents import limits
from mdsgui.documents.content import Sheet
from mdsgui.documents.plain import decode
from mdsgui.documents.sheets import is_text_name
from mdsgui.support.errors import MdsguiError

NAME = "a CSV table"
EXTENSIONS = (".csv", ".tsv")
LIBRARIES = ("charset-normalizer",)


def read(data: bytes) -> list[Sheet]:
    text = decode(data)
    csv.field_size_limit(limits.MAX_CHARACTERS)
    if hint := re.match(r'"?sep=(.)"?[\r\n]+', text):  # Excel's own way to name the delimiter
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = max(",;\t|", key=lambda delimiter: _fit(text, delimiter))
    if not _fit(text, delimiter)[0] and not text.lstrip().startswith('"') and '\n"' not in text:
        return [Sheet([[line] for line in text.splitlines()])]  # one column, with its commas left bare
    rows = list(islice(_rows(text, delimiter), limits.MAX_ROWS + 1))
    limits.check(len(rows), limits.MAX_ROWS, "rows")
    _check_shape(text, delimiter, rows)
    return [Sheet(rows)]


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows agree with a header-like row on their width. csv.Sniffer is misled by prose."""
    rows = list(islice(_rows(text[:200_000], delimiter), 200))
    widths = Counter(map(len, rows))
    if any(len(row) == 1 and is_text_name(row[0]) for row in rows[:1]):
        return 0, 0
    fits = [(widths[len(row)], len(row)) for row in rows[:20] if len(row) > 1]
    return max(fits, default=(0, 0))


def _check_shape(text: str, delimiter: str, rows: list[list[str]]) -> None:
    """A stray quote swallows the rows after it, and a bare delimiter cuts a text short."""
    width = _fit(text, delimiter)[1]
    header = next((row for row in rows if len(row) == width), [])
    for number, row in enumerate(rows, 1):
        if header and any(cell.strip() for cell in row[width:]):
            raise MdsguiError(
                f"row {number} has more cells than the others: put quotes round text with a {delimiter!r}"
            )
