"""What the slower readers made of each file, kept by its content. Any fault here is only a miss."""

import json
import sqlite3
import time
import zlib
from contextlib import suppress

from mdsgui.documents.content import Block, Content, Reading, Sheet
from mdsgui.documents.document import Kind
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.cache_database import CacheDatabase, CacheFile
from mdsgui.support.workers import Failure

_DAY_SECONDS = 86_400  # an entry's last use is renewed once a day, so that most loads write nothing
_CACHE = CacheDatabase(
    CacheFile.DOCUMENTS,
    "CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, used REAL, size INTEGER, value BLOB)",
)


def load(key: str) -> Reading | Failure | None:
    def fetch(database: sqlite3.Connection) -> Reading | Failure | None:
        entries = database.execute("SELECT used, value FROM readings WHERE key = ?", [key]).fetchall()
        for used, value in entries:
            if used < time.time() - _DAY_SECONDS:
                database.execute("UPDATE readings SET used = ? WHERE key = ?", [time.time(), key])
            with suppress(zlib.error, ValueError, TypeError, KeyError):
                return _decode(value)
        return None

    return _CACHE.transact(fetch)


def store(key: str, reading: Reading | Failure) -> None:
    value = _encode(reading)
    row = [key, time.time(), len(value), value]
    _CACHE.transact(lambda database: database.execute("REPLACE INTO readings VALUES (?, ?, ?, ?)", row))


def shrink() -> None:
    """Drop the entries used longest ago, down to the limit."""
    surplus = """DELETE FROM readings WHERE key IN (SELECT key FROM
        (SELECT key, SUM(size) OVER (ORDER BY used DESC, key) AS total FROM readings) WHERE total > ?)"""
    _CACHE.transact(lambda database: database.execute(surplus, [limits.MAX_CACHE_BYTES]))


def _encode(reading: Reading | Failure) -> bytes:
    record: object = reading
    if isinstance(reading, Failure):
        record = reading.reason
    elif isinstance(reading, Content):
        record = reading._asdict()
    return zlib.compress(json.dumps(record, default=str).encode(), zlib.Z_BEST_SPEED)


def _decode(value: bytes) -> Reading | Failure:
    record = json.loads(zlib.decompress(value))  # zlib's checksum catches damage that sqlite cannot see
    if isinstance(record, str):
        return Failure(record)
    if isinstance(record, list):
        return [Sheet(*sheet) for sheet in record]
    blocks = [Block(text, Kind(kind)) for text, kind in record["blocks"]]
    dates = {name: find_date(record[name] or "") for name in ("date", "fallback_date")}
    return Content(**{**record, **dates, "blocks": blocks})
