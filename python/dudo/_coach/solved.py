"""Which solution, if any, speaks for a position at a table."""

import dataclasses
import os
from typing import TypeAlias

from dudo import _core
from dudo._base.errors import InputError, NoSolutionError
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._game.view import View
from dudo._solution import MatchSolution, Solution, load, presolved
from dudo._storage.paths import PathLike
from dudo._storage.presolved import PLAYABLE

Solved: TypeAlias = MatchSolution | Solution
SolutionLike: TypeAlias = Solved | PathLike | None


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


def state_of(dice: tuple[int, ...], opener: int) -> tuple[int, ...]:
    """The dice of those still in, from the opener on."""
    return tuple(count for count in dice[opener:] + dice[:opener] if count)


def round_solution(solution: Solved | None, view: View) -> Solution | None:
    """None unless the view's state is solved, and well enough."""
    state = state_of(view.dice, view.opener)
    if isinstance(solution, Solution):
        is_playable = solution.exploitability <= PLAYABLE * stake_of(solution.game)
        return solution if solution.game.dice == state and is_playable else None
    if solution is None or state not in solution.playable_states:
        return None
    return solution.round(state)


def is_too_rough(solution: Solved | None, view: View) -> bool:
    """Whether the solution has the view's state, and yet `round_solution` does not give it."""
    if solution is None or round_solution(solution, view) is not None:
        return False
    states = [solution.game.dice] if isinstance(solution, Solution) else solution.states
    return state_of(view.dice, view.opener) in states


def stake_of(game: Round) -> float:
    """The payoff that stands for a won match."""
    return max(1, *(abs(payoff) for by_loss in game.payoffs for payoff in by_loss))


def outlook_of(solution: Solved | None) -> _core.Outlook:
    """Each seat's chance to win the match between rounds: solved where it can be."""
    if not isinstance(solution, MatchSolution):
        return _core.Outlook({})
    return _core.Outlook({at: solution.states[at].value for at in solution.playable_states})
