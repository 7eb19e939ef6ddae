"""A proof must fail whenever its claim is false, however slightly."""

from fractions import Fraction

import numpy as np
import pytest

import dudo
from dudo._solution.proof import prove_value
from dudo._solvers.lp.exact_simplex import solve_exactly
from dudo._solvers.lp.highs import Inequalities
from dudo._solvers.lp.solve import solve_lp

GAME = dudo.Round(1, dudo.Rules(faces=5))
HAIR = Fraction(1, 10**40)


@pytest.fixture(scope="module")
def solution():
    return solve_lp(GAME)


def prove(solution, fractions=None, fixed=None):
    return prove_value(GAME, solution.strategy, fractions or solution._fractions, fixed or {})


def test_moving_a_hair_of_an_opening_spoils_the_proof(solution):
    opener, responder = solution._fractions
    assert prove(solution) == Fraction(1, 125)
    tree = solution.strategy._native.tree(0)
    openings = range(tree.first_entry[tree.first_child[1]])
    for entry in openings:
        for change in (HAIR, -HAIR):
            changed = [*opener[:entry], opener[entry] + change, *opener[entry + 1 :]]
            assert prove(solution, (changed, responder)) is None

    def moved(source, target):
        changed = list(opener)
        changed[source] -= HAIR
        changed[target] += HAIR
        return prove(solution, (changed, responder))

    pairs = [(a, b) for a in openings for b in openings if a != b and tree.hand[a] == tree.hand[b]]
    assert None in {moved(*pair) for pair in pairs}


def test_fractions_of_another_strategy_prove_nothing(solution):
    opener, responder = solution._fractions
    assert prove(solution, (opener, responder[1:])) is None
    assert prove(solution, (opener, [p / 2 for p in responder])) is None
    assert prove_value(GAME, dudo.Strategy.uniform(GAME), ((), ()), {}) is None


def test_pins_must_be_obeyed_and_may_not_be_dropped(solution):
    bad_opening = {((2,), ()): {"2x1": Fraction(1)}}
    pinned = solve_lp(GAME, fixed=bad_opening)
    assert prove(pinned, fixed=bad_opening) < Fraction(1, 125)
    assert prove(pinned) is None
    assert prove(solution, fixed=bad_opening) is None


@pytest.mark.parametrize("seed", range(25))
def test_the_exact_simplex_reaches_an_optimum_from_any_basis(seed):
    rng = np.random.default_rng(seed)
    matrix = np.vstack([np.ones(7, int), rng.integers(-2, 3, (7, 7))]).astype(object)
    gain, limit = rng.integers(-3, 4, 7).astype(object), rng.integers(0, 3, 8).astype(object)
    program = Inequalities(gain, limit, *np.nonzero(matrix), matrix[np.nonzero(matrix)])
    basic, tight = (set(rng.choice(7, seed % 6, replace=False).tolist()) for _ in range(2))
    x, y = solve_exactly(program, basic, tight, lambda: None)
    assert min(*x, *y, *(limit - matrix @ x), *(y @ matrix - gain)) >= 0
    assert gain @ x == limit @ y
