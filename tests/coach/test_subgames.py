import numpy as np
import pytest

import dudo

HISTORY = "1x2 1x3 1x4 3x6"


def test_a_line_that_the_solution_never_plays_has_the_ranges_of_the_advice():
    solved = dudo.presolved("perudo").round((2, 3))
    with pytest.raises(dudo.InputError):
        solved.strategy.range(1, HISTORY)
    subgame = dudo.subgame_after(solved, HISTORY)
    advice = dudo.advise("25", (2, 3), HISTORY, "perudo")
    assert subgame.history == dudo.parse_history(HISTORY)
    for player, reading in enumerate(advice.readings):
        sixes = np.isin(solved.game.hands(player), (1, 6)).sum(axis=1)
        assert subgame.ranges[player] @ sixes == pytest.approx(reading["expected"][5])


def test_only_a_whole_round_can_be_read():
    part = dudo.solve(dudo.Subgame(dudo.Round(1), "1x6"), iterations=10)
    with pytest.raises(dudo.InputError, match="of a subgame"):
        dudo.subgame_after(part, "1x6 2x2")
    with pytest.raises(TypeError, match="solution"):
        dudo.subgame_after(dudo.presolved(), "")
