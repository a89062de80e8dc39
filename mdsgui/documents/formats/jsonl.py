"""JSON Lines: an object a line, whose keys are the columns."""

import json
import re
from collections.abc import Iterator

from mdsgui.documents.content import RawFile, Sheet
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

NAME = "JSON Lines"
EXTENSIONS = (".jsonl", ".ndjson")
LIBRARIES = ("chardet",)

_MAX_KEYS = 1000  # every row gets a cell for every key


def read(file: RawFile) -> list[Sheet]:
    lines = re.split(r"\r*\n|\r", decode(file.data))  # splitlines() would also cut at U+2028 inside a string
    limits.check(len(lines) - 1, limits.MAX_ROWS, "rows")
    records = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                value = json.loads(line, strict=False)
                records.append(dict(_fields(value if isinstance(value, dict) else {"text": value}, "")))
        except json.JSONDecodeError as error:
            raise MdsguiError(f"line {number} is not one whole JSON value ({error.msg})") from error
    keys = list(dict.fromkeys(key for record in records for key in record))
    limits.check(len(keys), _MAX_KEYS, "different keys")
    return [Sheet([[record.get(key, "") for key in keys] for record in records], header=keys)]


def _fields(value: object, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):  # a list of strings is a text's paragraphs
        yield name, "\n\n".join(item for item in value if isinstance(item, str))
    else:
        yield name, "" if value is None else str(value)
