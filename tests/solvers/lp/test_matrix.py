from fractions import Fraction

import numpy as np
import pytest

import dudo


def test_rock_paper_scissors():
    solution = dudo.solve_matrix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert solution.value == pytest.approx(0)
    assert solution.row == pytest.approx([1 / 3] * 3)
    assert solution.column == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("scale", [0, 1e-300, 1, 1e300])
@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (9, 30)])
def test_neither_player_has_a_better_response(shape, scale):
    payoffs = np.random.default_rng(1).normal(size=shape) * scale
    solution = dudo.solve_matrix(payoffs)
    guarantees = (solution.row @ payoffs).min(), (payoffs @ solution.column).max()
    assert guarantees == pytest.approx([solution.value] * 2, rel=1e-9, abs=0)
    assert (solution.row.sum(), solution.column.sum()) == pytest.approx([1, 1])


def assert_proved(payoffs, solution):
    exact = np.vectorize(Fraction, otypes=[object])
    matrix, row, column = map(exact, (np.asarray(payoffs, float), solution.row, solution.column))
    lower, upper = min(row @ matrix) / sum(row), max(matrix @ column) / sum(column)
    assert solution.lower <= lower <= upper <= solution.upper
    assert (solution.lower, solution.upper) == pytest.approx((lower, upper), rel=1e-15, abs=0)
    assert solution.lower <= solution.value <= solution.upper


@pytest.mark.parametrize(
    ("payoffs", "value", "row"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0], [-1e10] * 3], 0, [1 / 3, 1 / 3, 1 / 3, 0]),
        ([[1e9, 0], [0, 1]], 10**9 / (10**9 + 1), [1 / (10**9 + 1), 10**9 / (10**9 + 1)]),
        ([[1e15 + 1, 1e15], [1e15, 1e15 + 3], [0, 0]], 1e15 + 0.75, [0.75, 0.25, 0]),
        ([[1.7e308, -1.7e308], [-1.7e308, 1.7e308]], 0, [0.5, 0.5]),
    ],
)
def test_a_huge_payoff_does_not_hide_the_small_ones(payoffs, value, row):
    solution = dudo.solve_matrix(payoffs)
    assert (solution.value, solution.row.tolist()) == (value, row)
    assert_proved(payoffs, solution)


@pytest.mark.parametrize("seed", range(12))
def test_payoffs_of_every_size(seed):
    random = np.random.default_rng(seed)
    shape = (3, 150) if seed % 3 == 0 else random.integers(2, 8, 2)
    payoffs = random.normal(size=shape) * 10.0 ** random.integers(-15, 15, shape)
    solution = dudo.solve_matrix(payoffs)
    assert_proved(payoffs, solution)
    stakes = solution.row @ abs(payoffs) @ solution.column
    rounding = 1e-15 * max(*solution.row @ abs(payoffs), *abs(payoffs) @ solution.column)
    assert solution.upper - solution.lower <= 2e-9 * stakes + rounding


def test_a_large_game_with_forbidden_moves_needs_no_fractions(monkeypatch):
    monkeypatch.setattr("dudo._solvers.lp.matrix._EXACT_SECONDS", -1)
    payoffs = np.random.default_rng(2).normal(size=(60, 60))
    plain = dudo.solve_matrix(payoffs[1:, 1:])
    payoffs[0], payoffs[1:, 0] = -1e12, 1e15
    solution = dudo.solve_matrix(payoffs)
    assert solution.value == pytest.approx(plain.value, abs=1e-9)
    assert_proved(payoffs, solution)


def test_a_matrix_that_cannot_be_proved_in_time_is_refused(monkeypatch):
    monkeypatch.setattr("dudo._solvers.lp.matrix._EXACT_SECONDS", -1)
    with pytest.raises(dudo.TooLargeError, match="differ too widely"):
        dudo.solve_matrix(np.diag(10.0 ** np.arange(30)))


@pytest.mark.parametrize("payoffs", [[], [[]], [1, 2], [[1], [2, 3]], [[1, np.nan]], [[np.inf]]])
def test_bad_matrices_are_refused(payoffs):
    with pytest.raises(dudo.InputError, match="payoffs"):
        dudo.solve_matrix(payoffs)


@pytest.mark.parametrize("payoffs", ["rock", [["1"]], [[1j]]])
def test_other_types_are_refused(payoffs):
    with pytest.raises(TypeError, match="real numbers"):
        dudo.solve_matrix(payoffs)
