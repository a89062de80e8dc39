import numpy as np
import pytest

from mdsgui.training.mert import Lists, best_step, optimise


def random_lists(rng, whole_numbers):
    sizes = rng.integers(1, 12, rng.integers(1, 6))
    features = [rng.normal(size=(size, 4)) * 2 for size in sizes]
    features = [np.unique(rows.round(), axis=0) for rows in features] if whole_numbers else features
    return Lists(features, [rng.random(len(rows)) for rows in features], np.full(len(sizes), 1 / len(sizes)))


@pytest.mark.parametrize("whole_numbers", [False, True])  # whole numbers give parallel lines
def test_line_search_equals_a_dense_grid(whole_numbers):
    rng, equal = np.random.default_rng(3), 0
    steps = np.tan(np.linspace(-1, 1, 20_001)[1:-1] * np.pi / 2)
    for _ in range(60):
        lists, weights = random_lists(rng, whole_numbers), rng.normal(size=4)
        direction = np.eye(4)[0] if whole_numbers else rng.normal(size=4)
        step, value = best_step(*lists.along(weights, direction))
        winners = (lists.features @ (weights + steps[:, None] * direction).T).argmax(axis=1)
        on_grid = np.take_along_axis(lists.gains, winners, 1).sum(axis=0).max()
        assert value == pytest.approx(lists.value(weights + step * direction)) and value >= on_grid - 1e-9
        equal += value == pytest.approx(on_grid)
    assert equal >= 59  # a grid can step over a narrow interval


def test_planted_weights_are_recovered_from_their_opposite():
    rng, planted = np.random.default_rng(0), np.array([2.0, -1.0, 0.5, 0.0])
    features = rng.normal(size=(60, 30, 4))
    lists = Lists(list(features), list(features @ planted), np.full(60, 1 / 60))
    found = optimise(lists, -planted, np.ones(4, bool), rng)
    assert found @ planted / np.linalg.norm(found) / np.linalg.norm(planted) > 0.99
    assert optimise(lists, -planted, np.array([True, False, True, True]), rng)[1] == 1.0
