import sqlite3
from contextlib import closing

import numpy as np
import pytest

from mdsgui.corpus import vector_cache, vectors
from mdsgui.corpus.vectors import vectors_of
from mdsgui.models.catalogue import MULTILINGUAL
from mdsgui.models.encoders import load_embedder, load_encoders
from mdsgui.support.cache_database import CacheFile, clear_cache
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import SILENT, Progress

TEXTS = [f"The bridge is {'very ' * count}old." for count in range(10)]


def count_uncached(texts):
    distinct = list(dict.fromkeys(texts))
    return np.count_nonzero(~vector_cache.load_into(np.empty((len(distinct), 384)), distinct, SILENT))


def test_cached_equals_fresh_and_needs_no_model(monkeypatch):
    monkeypatch.setattr(vector_cache, "_KEYS_A_QUERY", 4)
    texts = [*TEXTS, TEXTS[0], "", "caf\udce9"]
    fresh = load_embedder().embed(texts)
    assert count_uncached(texts) == 12
    vectors_of(texts[::3])
    assert np.array_equal(vectors_of(texts), fresh)
    monkeypatch.setattr(vectors, "load_embedder", lambda _: pytest.fail("loaded a model"))
    assert np.array_equal(vectors_of(texts), fresh)
    assert vectors_of([]).shape == (0, 384)
    assert count_uncached(texts) == 0


def test_a_cancelled_run_resumes_where_it_stopped():
    progress = Progress(lambda label, done, total: done >= 3 and progress.cancel.set())
    with pytest.raises(Cancelled):
        vectors_of(TEXTS, progress)
    reports = []
    vectors_of(TEXTS, Progress(lambda *report: reports.append(report)))
    assert reports == [("Reading for meaning", done, 10) for done in range(4, 11)]


def test_vectors_are_stored_while_the_work_goes_on(monkeypatch):
    load_encoders()
    monkeypatch.setattr(vectors, "_STORE_SECONDS", 0)
    left = []
    vectors_of(TEXTS, Progress(lambda *_: left.append(count_uncached(TEXTS))))
    assert left == list(range(10, -1, -1))


@pytest.mark.parametrize(
    "damage",
    [
        None,
        "UPDATE vectors SET vector = zeroblob(768)",
        "UPDATE vectors SET vector = 7",
        "DROP TABLE vectors",
    ],
)
def test_damage_is_only_a_miss(damage):
    before = vectors_of(TEXTS)
    if damage:
        with closing(sqlite3.connect(CacheFile.VECTORS.path)) as database, database:
            database.execute(damage)
    else:
        CacheFile.VECTORS.path.write_bytes(b"not a database" * 100)
    assert np.array_equal(vectors_of(TEXTS), before)
    assert count_uncached(TEXTS) == 0


def test_it_works_with_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MDSGUI_CACHE", str(tmp_path / "file" / "impossible"))
    assert np.array_equal(vectors_of(TEXTS), load_embedder().embed(TEXTS))
    assert count_uncached(TEXTS) == 10


def test_the_oldest_go_at_the_limit(monkeypatch):
    monkeypatch.setattr(vector_cache, "_MAX_VECTORS", 6)
    vectors_of(TEXTS[:4])
    vectors_of(TEXTS[4:])
    assert (count_uncached(TEXTS[:4]), count_uncached(TEXTS[4:])) == (4, 0)


def test_another_model_does_not_get_these_vectors():
    assert (vectors_of(TEXTS) != vectors_of(TEXTS, model=MULTILINGUAL)).any(axis=1).all()


def test_the_cache_holds_no_text_and_goes_with_clear_cache():
    vectors_of(TEXTS)
    assert b"bridge" not in CacheFile.VECTORS.path.read_bytes()
    clear_cache()
    assert count_uncached(TEXTS) == 10
