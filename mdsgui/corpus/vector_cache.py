"""Sentence vectors on disk, kept by their text and their model. Any fault here is only a miss."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mdsgui.models.catalogue import EMBEDDER
from mdsgui.models.encoders import DIMENSIONS, SENTENCE_TOKENS
from mdsgui.models.installing.hub import HubModel
from mdsgui.support.cache_database import CacheDatabase, CacheFile
from mdsgui.support.progress import Progress

_MAX_VECTORS = 600_000  # about 500 MB, as for the documents' cache
_KEYS_A_QUERY = 900  # every SQLite allows 999 parameters
_KEY_BYTES = 16  # too many for two texts ever to share a key
_STORED_TYPE = np.dtype("<f2")
# Rows lie in the order of writing, so a folder's vectors are read from neighbouring pages.
_CACHE = CacheDatabase(
    CacheFile.VECTORS, "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB, checksum INTEGER)"
)


def load_into(
    vectors: np.ndarray, texts: Sequence[str], progress: Progress, model: HubModel = EMBEDDER
) -> np.ndarray:
    """Fill the row of each text that is cached, and return a mask of those rows."""
    is_cached = np.zeros(len(texts), bool)

    def load(database: sqlite3.Connection) -> None:
        for start, keys in _chunks_of_keys(texts, model):
            progress.check()
            sound = {
                key: vector
                for key, vector, checksum in _select(database, keys)
                if isinstance(vector, bytes) and checksum == _checksum(key, vector)
            }
            rows = [row for row, key in enumerate(keys, start) if key in sound]
            joined = b"".join([sound[key] for key in keys if key in sound])
            vectors[rows] = np.frombuffer(joined, _STORED_TYPE).reshape(-1, DIMENSIONS)
            is_cached[rows] = True

    _CACHE.transact(load)
    return is_cached


def store(vectors: Mapping[str, np.ndarray], model: HubModel = EMBEDDER) -> None:
    """Add the vectors, and drop the oldest beyond the limit."""
    values = {_key(text, model): vector.astype(_STORED_TYPE).tobytes() for text, vector in vectors.items()}
    entries = [(key, value, _checksum(key, value)) for key, value in values.items()]

    def write(database: sqlite3.Connection) -> None:
        database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", entries)
        surplus = "DELETE FROM vectors WHERE rowid <= (SELECT MAX(rowid) FROM vectors) - ?"
        database.execute(surplus, [_MAX_VECTORS])

    _CACHE.transact(write)


def _key(text: str, model: HubModel) -> bytes:
    recipe = f"{model.revision} int8 mean {SENTENCE_TOKENS}\n"  # all that a vector depends on but its text
    return hashlib.blake2b((recipe + text).encode(errors="surrogatepass"), digest_size=_KEY_BYTES).digest()


def _checksum(key: bytes, vector: bytes) -> int:
    """The checksum catches damage that SQLite cannot see."""
    return zlib.crc32(key + vector)


def _chunks_of_keys(texts: Sequence[str], model: HubModel) -> Iterator[tuple[int, list[bytes]]]:
    for start in range(0, len(texts), _KEYS_A_QUERY):
        yield start, [_key(text, model) for text in texts[start : start + _KEYS_A_QUERY]]


def _select(database: sqlite3.Connection, keys: list[bytes]) -> sqlite3.Cursor:
    placeholders = ",".join(["?"] * len(keys))
    return database.execute(f"SELECT key, vector, checksum FROM vectors WHERE key IN ({placeholders})", keys)
