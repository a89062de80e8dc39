import numpy as np

from mdsgui.support import ragged
from mdsgui.support.ragged import Ragged, numbered, offsets_of


def test_arrays_agree_with_plain_lists(monkeypatch):
    monkeypatch.setattr(ragged, "_ROWS_AT_ONCE", 3)
    rng = np.random.default_rng(0)
    for _ in range(50):
        rows = [rng.integers(9, size=rng.integers(4)).tolist() for _ in range(rng.integers(1, 9))]
        values = np.array([value for row in rows for value in row], np.int32)
        table, picks = (
            Ragged(offsets_of(np.array([*map(len, rows)])), values),
            rng.integers(len(rows), size=7),
        )
        assert [table.take(picks)[place].tolist() for place in range(7)] == [rows[pick] for pick in picks]
        assert table.total(np.arange(5)).tolist() == [sum(v for v in row if v < 5) for row in rows]
        assert all(map(np.array_equal, numbered(values), np.unique(values, return_inverse=True)))
