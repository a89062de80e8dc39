import numpy as np
import pytest

from mdsgui.training.logistic_fit import fit_logistic


@pytest.mark.parametrize("start", [0.0, 8.0])  # from 8, full Newton steps never come back
def test_an_intercept_is_the_log_odds_of_the_weighted_mean(start):
    targets = np.array([1.0, 0.0])
    weights = np.array([0.25, 0.75])
    found = fit_logistic(np.ones((2, 1)), targets, weights, np.array([start]), pull=1e-9)
    assert found == pytest.approx([np.log(1 / 3)])


def test_planted_coefficients_are_recovered_and_an_unseen_signal_keeps_its_prior():
    signals = np.random.default_rng(0).normal(size=(200, 3))
    signals[:, 2] = 0
    targets = 1 / (1 + np.exp(-signals @ [2.0, -1.0, 0.0]))
    found = fit_logistic(signals, targets, np.full(200, 1 / 200), np.array([0.0, 0.0, 0.7]), pull=1e-9)
    assert found == pytest.approx([2.0, -1.0, 0.7])


def test_the_pull_balances_the_error():
    (found,) = fit_logistic(np.ones((1, 1)), np.ones(1), np.ones(1), np.array([-1.0]), pull=0.5)
    error = 1 - 1 / (1 + np.exp(-found))
    assert 0.5 * (found + 1) == pytest.approx(error)
