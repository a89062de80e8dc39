"""What the slower readers made of each file, kept by its content. Any fault here is only a miss."""

import json
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from mdsgui.documents.content import Block, Content, Reading, Sheet
from mdsgui.documents.document import Kind
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import cache_folder, private_folder
from mdsgui.support.workers import Failure

Result = TypeVar("Result")

_WAIT_SECONDS = 2  # for another process's lock; giving up costs only a miss
_DAY_SECONDS = 86_400  # an entry's last use is renewed once a day, so that most loads write nothing
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, used REAL, size INTEGER, value BLOB);
"""


def load(key: str) -> Reading | Failure | None:
    def fetch(database: sqlite3.Connection) -> Reading | Failure | None:
        entries = database.execute("SELECT used, value FROM readings WHERE key = ?", [key]).fetchall()
        for used, value in entries:
            if used < time.time() - _DAY_SECONDS:
                database.execute("UPDATE readings SET used = ? WHERE key = ?", [time.time(), key])
            with suppress(zlib.error, ValueError, TypeError, KeyError):
                return _decode(value)
        return None

    return _transact(fetch)


def store(key: str, reading: Reading | Failure) -> None:
    value = _encode(reading)
    row = [key, time.time(), len(value), value]
    _transact(lambda database: database.execute("REPLACE INTO readings VALUES (?, ?, ?, ?)", row).rowcount)


def shrink() -> None:
    """Drop the entries used longest ago, down to the limit."""
    surplus = """DELETE FROM readings WHERE key IN (SELECT key FROM
        (SELECT key, SUM(size) OVER (ORDER BY used DESC, key) AS total FROM readings) WHERE total > ?)"""
    _transact(lambda database: database.execute(surplus, [limits.MAX_CACHE_BYTES]).rowcount)


def clear_cache() -> None:
    try:
        _delete()
    except OSError as error:
        raise MdsguiError(f"Cannot clear the cache at {_file()}: {error.strerror or error}.") from error


def _file() -> Path:
    return cache_folder() / "documents.sqlite"


def _delete() -> None:
    for path in (_file(), Path(f"{_file()}-journal")):
        path.unlink(missing_ok=True)


def _transact(action: Callable[[sqlite3.Connection], Result]) -> Result | None:
    with suppress(OSError):
        private_folder(cache_folder())
        if not _file().exists():
            _file().touch(mode=0o600)
        try:
            with closing(sqlite3.connect(_file(), timeout=_WAIT_SECONDS)) as database, database:
                if not database.execute("PRAGMA schema_version").fetchone()[0]:
                    database.executescript(_SCHEMA)
                database.execute("PRAGMA synchronous = OFF")
                return action(database)
        except sqlite3.Error as error:
            # Busy or full is no reason to start again; damage, or another program's tables, are.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                _delete()
    return None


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
