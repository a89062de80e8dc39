"""What the slower readers made of each file, kept by its content. Any fault here is only a miss."""

import json
import sqlite3
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from mdsgui.documents.content import Block, Content, Outcome, Part, Sheet
from mdsgui.documents.document import Kind
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.text_amount import characters_in_parts
from mdsgui.documents.structure.dates import find_date
from mdsgui.documents.table import RowForm, Table
from mdsgui.support.cache_database import CacheDatabase, CacheFile
from mdsgui.support.progress import Progress
from mdsgui.support.workers import Failure

_DAY_SECONDS = 86_400  # an entry's last use is renewed once a day, so that most loads write nothing
_CACHE = CacheDatabase(
    CacheFile.DOCUMENTS,
    "CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, used REAL, size INTEGER, value BLOB)",
)


def load_all(keys: Sequence[str], progress: Progress) -> dict[str, list[Part]]:
    """The readings that are cached under `keys`. It stops at more text than a collection may hold."""
    found = {}

    def fetch(database: sqlite3.Connection) -> None:
        characters = 0
        for key in keys:
            progress.check()
            with suppress(ValueError, TypeError, KeyError):
                found[key] = [Part(suffix, _from_record(record)) for suffix, record in _fetch(database, key)]
                characters += characters_in_parts(found[key])
            if characters > limits.MAX_COLLECTION_CHARACTERS:
                return

    if keys:
        _CACHE.transact(fetch)
    return found


def store(key: str, parts: list[Part]) -> None:
    store_record(key, [(suffix, _record(reading)) for suffix, reading in parts])


def load_record(key: str) -> Any:
    return _CACHE.transact(lambda database: _fetch(database, key))


def _fetch(database: sqlite3.Connection, key: str) -> Any:
    for used, value in database.execute("SELECT used, value FROM readings WHERE key = ?", [key]).fetchall():
        if used < time.time() - _DAY_SECONDS:
            database.execute("UPDATE readings SET used = ? WHERE key = ?", [time.time(), key])
        with suppress(zlib.error, ValueError, TypeError):  # zlib's checksum sees damage that sqlite cannot
            return json.loads(zlib.decompress(value))
    return None


def store_record(key: str, record: object) -> None:
    value = zlib.compress(json.dumps(record, default=str).encode(), zlib.Z_BEST_SPEED)
    row = [key, time.time(), len(value), value]
    _CACHE.transact(lambda database: database.execute("REPLACE INTO readings VALUES (?, ?, ?, ?)", row))


def shrink() -> None:
    """Drop the entries used longest ago, down to the limit."""
    surplus = """DELETE FROM readings WHERE key IN (SELECT key FROM
        (SELECT key, SUM(size) OVER (ORDER BY used DESC, key) AS total FROM readings) WHERE total > ?)"""
    _CACHE.transact(lambda database: database.execute(surplus, [limits.MAX_CACHE_BYTES]))


def _record(reading: Outcome) -> object:
    if isinstance(reading, Failure):
        return reading.reason
    return reading._asdict() if isinstance(reading, Content) else reading


def _from_record(record: Any) -> Outcome:
    if isinstance(record, str):
        return Failure(record)
    if isinstance(record, list):
        return [Sheet(*sheet) for sheet in record]
    blocks = [_block(Block(*fields)) for fields in record["blocks"]]
    dates = {name: find_date(record[name] or "") for name in ("date", "fallback_date")}
    return Content(**{**record, **dates, "blocks": blocks})


def _block(stored: Any) -> Block:
    """Restore a block, whose tuples JSON has turned into lists."""
    form = None
    if stored.row:
        (caption, unit, head_lines), group, heads, has_label, lengths = stored.row
        form = RowForm(
            Table(caption, unit, tuple(head_lines)), group, tuple(heads), has_label, tuple(lengths)
        )
    return Block._make(stored._replace(kind=Kind(stored.kind), row=form))
