import numpy as np
import pytest

from mdsgui.support import ragged
from mdsgui.support.arrays import numbered
from mdsgui.support.ragged import Ragged, offsets_of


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


def test_the_quick_ways_for_few_rows_and_values_equal_the_plain_ones():
    rng = np.random.default_rng(0)
    for _ in range(30):
        whole, others = (
            Ragged.from_sorted(np.sort(rng.integers(count, size=20)), rng.integers(9, size=20), count)
            for count in (8, 3)
        )
        rows = np.sort(rng.choice(8, 3, replace=False))
        expected = [whole[row].tolist() for row in range(8)]
        for place, row in enumerate(rows):
            expected[row] = others[place].tolist()
        assert [whole.replaced(rows, others)[row].tolist() for row in range(8)] == expected
        values = rng.choice(12, 4, replace=False)
        table = np.zeros(12)
        table[values] = rng.random(4)
        assert np.allclose(whole.total_of(values, table[values]), whole.total(table))


@pytest.mark.parametrize("weighted_rows", [0, 2, 80])
def test_tallies_and_highest_amounts_are_the_same_however_few_rows_count(weighted_rows):
    rng = np.random.default_rng(0)
    table = Ragged.from_sorted(np.sort(rng.integers(100, size=400)), rng.integers(30, size=400), 100)
    amounts = np.zeros(100)
    amounts[rng.choice(100, weighted_rows, replace=False)] = rng.random(weighted_rows)
    by_value = [amounts[table.rows[table.values == value]] for value in range(32)]
    assert np.allclose(table.tally(32, amounts), [each.sum() for each in by_value])
    assert np.allclose(table.highest(32, amounts), [each.max(initial=0) for each in by_value])
