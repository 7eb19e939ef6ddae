"""The rest of a solved round, as advice reads it."""

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._coach.solved import coach_for
from dudo._game.subgame import Subgame
from dudo._game.text import HistoryLike, parse_history
from dudo._game.view import View
from dudo._solution import Solution

_LEAST_WEIGHT = 1e-15  # Anyone may hold anything.


def subgame_after(solution: Solution, history: HistoryLike) -> Subgame:
    """What is left of a solved round after any legal claims, with the ranges that they suggest.

    Each player is read as advice reads an unknown one: an expert, or one of many naive kinds.

    Args:
        solution: Of a whole round of two players.
        history: The claims so far.
    """
    game, claims = checks.instance("solution", solution, Solution).game, parse_history(history)
    if solution.subgame is not None:
        raise InputError("the solution is of a subgame, so it cannot read a whole round's claims")
    # What a seat's claims suggest is the same whichever hand looks on.
    view = View(game.hands(len(claims) % 2)[0].tolist(), game.dice, claims, game.rules)
    ranges = coach_for(game.rules, solution).read(view._native)
    return Subgame(game, claims, [weights + _LEAST_WEIGHT for weights in ranges])
