"""Exact values, against those that others found."""

from fractions import Fraction

import pytest

import dudo
from dudo._solvers.lp.solve import solve_lp

VARIANTS = [("dudo", {}), ("perudo", {}), ("liars-dice", {}), ("dudo", {"wild": None})]
# From a separate full-tree LP: dice, faces, and a value for each variant.
TABLE = [
    ((1, 1), 3, "1/9 1/9 1/9 -1/9"),
    ((1, 1), 4, "1/16 0 1/16 -1/8"),
    ((1, 1), 5, "1/125 -1/25 1/125 -3/25"),
    ((1, 1), 6, "-7/258 -1/18 -7/258 -1/9"),
    ((2, 1), 3, "4/27 1/27 7/27 1/9"),
    ((1, 2), 3, "1/27 -7/27 -5/27 -1/27"),
    ((2, 2), 3, "5/81 -1/27 5/81 1/81"),
    ((2, 1), 4, "59/336 1/8 33/152 345/1696"),
    ((1, 2), 4, "-229/1856 -43/224 -13/80 -1/8"),
]
NO_WILD = dudo.Rules(order="quantity", wild=None)
WILD_NEVER_CLAIMED = dudo.Rules(order="quantity", wild_claims="never")
CASES = [
    (dudo.Round(dice, dudo.Rules.preset(name, faces=faces, **changes)), value)
    for dice, faces, values in TABLE
    for (name, changes), value in zip(VARIANTS, values.split(), strict=True)
] + [
    (dudo.Round(1, dudo.Rules.preset("liars-dice", order="face")), "-1/18"),
    # Published by Thomas Ahle, github.com/thomasahle/snyd.
    (dudo.Round((1, 1), NO_WILD), "-1/9"),
    (dudo.Round((1, 2), NO_WILD), "-22/81"),
    (dudo.Round((1, 1), WILD_NEVER_CLAIMED), "-7/327"),
    (dudo.Round((2, 1), WILD_NEVER_CLAIMED), "7/27"),
    (dudo.Round((1, 2), WILD_NEVER_CLAIMED), "-5/54"),
]
# From a separate full-tree LP in floating point.
HOUSE_RULES = [
    (dudo.Round(2, dudo.Rules(faces=3, wild=None, order="strict")), "5/81"),
    (dudo.Round(1, dudo.Rules(order="quantity", wild_claims="cancel")), "-7/327"),
    (dudo.Round(1, dudo.Rules(wild_claims="cancel")), "0"),
    (dudo.Round((2, 1), dudo.Rules(faces=4, wild=None, min_opening=2)), "-1/4"),
    (dudo.Round(1, dudo.Rules.preset("perudo", min_opening=2)), "-2/3"),
    (dudo.Round(1, dudo.Rules(wild=None, calza=True, calza_players=2)), "0"),
]


@pytest.mark.parametrize(("game", "value"), HOUSE_RULES, ids=str)
def test_the_bounds_of_cfr_hold_the_values_of_house_rules(game, value):
    solution = dudo.solve(game, method="cfr", target=1e-4)
    assert solution.converged
    assert solution.lower <= Fraction(value) <= solution.upper


@pytest.mark.parametrize(("game", "value"), CASES + HOUSE_RULES, ids=str)
def test_exact_value(game, value):
    solution = solve_lp(game)
    assert solution.exact_value == Fraction(value)
    assert solution.lower <= solution.exact_value <= solution.upper
    assert solution.exploitability < 1e-9
    assert solution.converged


@pytest.mark.parametrize(
    ("dice", "rules"), [((1, 2), "bluff"), ((1, 2), "perudo"), ((2, 1), "perudo-boxed")]
)
def test_two_dice_against_one_are_proved_and_the_proof_survives_a_file(tmp_path, dice, rules):
    solution = solve_lp(dudo.Round(dice, rules))
    solution.save(tmp_path / "solution")
    assert solution.lower <= dudo.load(tmp_path / "solution").verify().exact_value <= solution.upper
    assert dudo.exploitability(solution.strategy) < 1e-12


def test_the_value_that_was_published_to_three_places():
    assert float(solve_lp(dudo.Round((2, 1), NO_WILD)).exact_value) == pytest.approx(
        0.275, abs=5e-4
    )
