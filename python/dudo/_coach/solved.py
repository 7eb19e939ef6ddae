"""Which solution, if any, speaks for a position at a table."""

import dataclasses
import functools
import os
import weakref
from typing import TypeAlias

from dudo import _core
from dudo._base.errors import InputError, NoSolutionError
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._solution import MatchSolution, Solution, load, presolved
from dudo._storage.paths import PathLike

Solved: TypeAlias = MatchSolution | Solution
SolutionLike: TypeAlias = Solved | PathLike | None

_COACHES = weakref.WeakKeyDictionary[object, _core.Coach]()


def solution_for(rules: Rules, given: SolutionLike) -> Solved | None:
    """The given solution, which must be for these rules, or else the shipped or cached one."""
    if given is None:
        try:
            return presolved(rules)
        except NoSolutionError:
            return None
    solution = load(given) if isinstance(given, str | os.PathLike) else given
    if not isinstance(solution, Solved):
        raise TypeError(f"solution must be a solved match or round, or its file, not {given!r}")
    if isinstance(solution, MatchSolution):
        return solution if solution.match.rules == rules else solution.for_rules(rules)
    if solution.fixed:
        raise InputError("the solution has pinned choices, so it certifies nothing in real play")
    if solution.subgame is not None:
        raise InputError("the solution is of a subgame, so it holds only for that one's ranges")
    game = solution.game
    if _core.two_player_relabelling(game.rules._native, rules._native) is None:
        raise InputError(f"this is a solution of {game.rules}, not of {rules}")
    strategy = solution.strategy.for_game(Round(game.dice, rules, payoffs=game.payoffs))
    return dataclasses.replace(solution, strategy=strategy)


def coach_for(rules: Rules, solution: Solved | None) -> _core.Coach:
    """It is kept with its solution, as it holds unpacked strategies and what it has learned."""
    if solution is None:
        return _unaided_coach(rules)
    key: object
    if isinstance(solution, Solution):
        if (key := solution.strategy._native) not in _COACHES:
            _COACHES[key] = _core.Coach(solution.strategy._native, solution.lower, solution.upper)
    elif (key := solution._native) not in _COACHES:
        _COACHES[key] = _core.Coach(solution._native)
    return _COACHES[key]


@functools.lru_cache(maxsize=8)
def _unaided_coach(rules: Rules) -> _core.Coach:
    return _core.Coach(rules._native)
