"""CSV and its kin."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any, NamedTuple

from mdsgui.documents.content import RawFile, Sheet
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.sheets import is_header, is_text_name
from mdsgui.support.errors import MdsguiError

NAME = "a CSV table"
EXTENSIONS = (".csv", ".tsv")
LIBRARIES = ("chardet",)

_NO_DELIMITER = "\x1f"
# The delimiter is judged on the start of the file, and the header sought only at its very top.
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_TOP_ROWS = 20
_SPACED_SHARE = 0.8  # prose has a space after nearly every comma, and an export after few


class _Fit(NamedTuple):
    agreement: int
    width: int


_ONE_COLUMN = _Fit(agreement=0, width=1)


def read(file: RawFile) -> list[Sheet]:
    text = re.sub(r"\r+\n", "\n", decode(file.data))
    csv.field_size_limit(limits.MAX_CHARACTERS)
    hint = re.match(r'"?sep=(.)"?[\r\n]', text)  # Excel's own way to name the delimiter
    text = text[hint.end() :] if hint else text
    delimiters = hint[1] if hint else "\t;,|"
    fits = {delimiter: _fit(text[:_SAMPLE_CHARACTERS], delimiter) for delimiter in delimiters}
    delimiter = max(fits, key=fits.__getitem__)
    width = fits[delimiter].width
    if width == 1:
        delimiter = _NO_DELIMITER
    rows = _rows(text, delimiter, width)
    limits.check(len(rows), limits.MAX_ROWS, "rows")
    for number, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row[width:]):  # its text would be cut short silently
            raise MdsguiError(
                f"row {number} has too many cells: put quotes round text that has a {delimiter!r}"
            )
    return [Sheet(rows)]


def _reader(text: str, delimiter: str, **options: Any) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, **options)


def _fit(text: str, delimiter: str) -> _Fit:
    """How well the rows agree on a width, and that width. csv.Sniffer is misled by the commas of prose."""
    rows = [row for row in islice(_reader(text, delimiter), _SAMPLE_ROWS) if row]
    widths = Counter(map(len, rows))
    split = [row for row in rows[:_TOP_ROWS] if len(row) > 1]
    if not split or (widths[1] > len(rows) / 2 and not any(map(is_text_name, split[0]))):
        return _ONE_COLUMN
    header = next((row for row in split if is_header(row) and any(map(is_text_name, row))), None)
    first = header or max(split, key=lambda row: widths[len(row)])
    # A single column of text whose commas are not quoted shows at least two of these signs.
    signs = (
        text.count(delimiter + " ") > _SPACED_SHARE * text.count(delimiter) and '"' + delimiter not in text,
        not is_header(first),
        len(rows[0]) == 1 and is_text_name(rows[0][0]),
    )
    if signs.count(True) > 1:
        return _ONE_COLUMN
    agreement = widths[len(first)]
    if header:  # a column named as text outweighs any agreement without one
        agreement += len(rows)
    return _Fit(agreement, len(first))


def _rows(text: str, delimiter: str, width: int) -> list[list[str]]:
    """Parse the rows strictly, since one stray quote would swallow all the rows after it."""
    reader = _reader(text, delimiter, strict=True)
    rows = []
    line = 1
    try:
        for row in islice(reader, limits.MAX_ROWS + 1):
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        rows = list(islice(_reader(text, delimiter, quoting=csv.QUOTE_NONE), limits.MAX_ROWS + 1))
        if any(len(row) != width for row in rows if row):  # else the file simply does not quote its cells
            raise MdsguiError(
                f'line {line} has a stray quote mark: write a quote inside a cell as ""'
            ) from error
    return rows
