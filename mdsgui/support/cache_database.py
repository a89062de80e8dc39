"""The private SQLite files of the cache folder. Any fault in one is only a miss."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import cache_folder, private_folder

Result = TypeVar("Result")

_WAIT_SECONDS = 2  # for another process's lock; giving up costs only a miss


class CacheFile(StrEnum):
    """The files are listed, because the user may have chosen a cache folder that holds other files too."""

    DOCUMENTS = "documents.sqlite"
    VECTORS = "vectors.sqlite"

    @property
    def path(self) -> Path:
        return cache_folder() / self.value

    def delete(self) -> None:
        for path in (self.path, Path(f"{self.path}-journal")):
            path.unlink(missing_ok=True)


@dataclass(frozen=True)
class CacheDatabase:
    file: CacheFile
    schema: str

    def transact(self, action: Callable[[sqlite3.Connection], Result]) -> Result | None:
        """The action's result, or None after a fault."""
        path = self.file.path
        with suppress(OSError):
            private_folder(path.parent)
            if not path.exists():
                path.touch(mode=0o600)
            try:
                with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database, database:
                    if not database.execute("PRAGMA schema_version").fetchone()[0]:
                        database.execute("PRAGMA auto_vacuum = FULL")
                        database.execute(self.schema)
                    database.execute("PRAGMA synchronous = OFF")
                    return action(database)
            except sqlite3.Error as error:
                # Busy or full is no reason to start again; damage, or another program's tables, are.
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                    self.file.delete()
        return None


def clear_cache() -> None:
    for file in CacheFile:
        try:
            file.delete()
        except OSError as error:
            raise MdsguiError(f"Cannot clear the cache at {file.path}: {error.strerror or error}.") from error
