import math
from fractions import Fraction

import pytest

import dudo

GAME = dudo.Round((1, 2), dudo.Rules(faces=3))


def test_ranges_are_scaled_however_they_are_given():
    spot = dudo.Subgame(GAME, "one two", ([Fraction(1, 2), 0, 1.5], {"31": 1e308, (1, 1): 1e308}))
    assert (spot.history, spot.player) == (("1x2",), 1)
    assert [each.tolist() for each in spot.ranges] == [[0.25, 0, 0.75], [0.5, 0, 0.5, 0, 0, 0]]
    for player, weights in enumerate(dudo.Subgame(GAME, ["1x2"]).ranges):
        assert weights == pytest.approx(GAME.hand_probabilities(player))


@pytest.mark.parametrize(
    ("history", "ranges", "error", "message"),
    [
        ((), ([1, -1, 1], None), dudo.InputError, "opener's range has a negative .* the hand 2"),
        ((), (None, [0] * 6), dudo.InputError, "responder's range is empty"),
        ((), ({}, None), dudo.InputError, "opener's range is empty"),
        ((), ([], None), dudo.InputError, "opener's range has the wrong length: it needs 3"),
        ((), (None, [1] * 3), dudo.InputError, "responder's range has the wrong length.* 6 .* 3"),
        ((), ([1, math.nan, 1], None), dudo.InputError, "opener's range .* not a finite number"),
        ((), ([1, 1, math.inf], None), dudo.InputError, "not a finite number: inf for the hand 3"),
        ((), ([[1, 1, 1]], None), dudo.InputError, r"opener's range .* shape \(1, 3\)"),
        ((), (["1", "1", "1"], None), TypeError, "opener's range must be a list of numbers"),
        ((), ({"12": 1}, None), dudo.InputError, "opener's range, at '12'"),
        ((), (None, {"12": 1, "21": 1}), dudo.InputError, "given twice"),
        ((), [1, 1, 1], dudo.InputError, "needs two ranges"),
        ((), 1, TypeError, "pair of ranges"),
        (["2x2", "1x3"], None, dudo.IllegalMoveError, "1x3"),
        (["9x2"], None, dudo.IllegalMoveError, "9x2"),
        (["1x2", "dudo"], None, dudo.InputError, "only claims"),
    ],
)
def test_bad_subgames_are_refused_by_name(history, ranges, error, message):
    with pytest.raises(error, match=message):
        dudo.Subgame(GAME, history, ranges)
