"""The states of a two-player match, and how their bounds follow from one another."""

import dataclasses
import math
from collections.abc import Mapping
from typing import TypeAlias

from dudo import _core
from dudo._errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._solution.bounded import Bounded
from dudo._strategy.strategy import Strategy

# The opener's dice and the responder's.
State: TypeAlias = tuple[int, int]


@dataclasses.dataclass(frozen=True)
class Bounds(Bounded):
    """Proved bounds on the value of a match from one state, for the player who opens there."""

    lower: float
    upper: float


def first_state(match: Match) -> State:
    if match.players != 2:
        raise InputError(
            f"only a match of two players can be solved, not of {match.players}: with three or "
            "more, an equilibrium guarantees nothing against the others, so no certificate exists"
        )
    return match.dice[0], match.dice[1]


def all_states(match: Match) -> list[State]:
    """Every pair of dice counts that the players can hold, by rising total."""
    opener, responder = first_state(match)
    held = [(own, their) for own in range(1, opener + 1) for their in range(1, responder + 1)]
    states = {*held, *(pair[::-1] for pair in held[:-1])}
    return sorted(states, key=lambda state: (sum(state), state))


def successors(rules: Rules, state: State) -> list[list[tuple[State, bool]]]:
    """By loser and dice lost: the next state, and whether the same player opens it."""
    return _core.successors(Round(state, rules)._native)


def round_between(
    rules: Rules, state: State, bounds: Mapping[State, Bounds], share: float
) -> Round:
    """The state's round, paying the values that follow: the lower at `share` 0, the upper at 1."""

    def payoff(following: State, same_opener: bool) -> float:
        known = bounds.get(following)
        if 0 in following:
            known = Bounds(1, 1) if following[0] else Bounds(-1, -1)
        assert known is not None
        lower, upper = (known.lower, known.upper) if same_opener else (-known.upper, -known.lower)
        return (1 - share) * lower + share * upper

    table = [[payoff(*outcome) for outcome in row] for row in successors(rules, state)]
    return Round(state, rules, payoffs=table)


def proved_bound(strategy: Strategy, owner: int, bounds: Mapping[State, Bounds]) -> float:
    """The bound on the match that one player's tree proves, given those of later states."""
    game = round_between(strategy.game.rules, strategy.game.dice, bounds, share=owner)
    bound = _core.certify(strategy._native.for_round(game._native), owner, ())
    return math.copysign(min(abs(bound), 1.0), bound)
