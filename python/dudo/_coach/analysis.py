"""The core's analysis of a position, by name. Advice, hints and the review all show this."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

from dudo._coach.opponents import Opponent
from dudo._coach.solved import Solved, coach_for
from dudo._game import actions
from dudo._game.view import View

WAIT = "wait"  # What a player may do instead of calling out of turn.

# In the order of the core's enumerations.
_KINDS = (WAIT, "challenge", "calza", "blind", "proved", "bluff", "claim")
_SOURCES = ("equilibrium", "search", "master")
_UNCERTIFIED = (
    None,
    "many players",
    "unsolvable",
    "no solution",
    "too rough",
    "not covered",
    "rare line",
    "all alike",
    "known opponent",
)


class Move(NamedTuple):
    """As the core's `MoveAdvice`."""

    action: str
    kind: str
    share: float
    odds: float
    win: float
    expert_win: float
    loss: float
    challenged: float
    comes_back: float
    told: float
    given_up: float
    provable_blunder: bool


@dataclasses.dataclass(frozen=True, kw_only=True)
class Analysis:
    view: View
    solution: Solved | None
    source: str
    uncertified: str | None
    exploitability: float
    win: float
    claim_odds: float | None
    moves: Sequence[Move]  # The mix from its likeliest on, and then the others.
    played: Move | None
    readings: Sequence[tuple[list[float], list[tuple[list[int], float]]]]  # By seat.


def analyse(
    view: View,
    solution: Solved | None,
    opponents: Sequence[Opponent] = (),
    seed: int = 0,
    played: str | None = None,
) -> Analysis:
    """`opponents` has one for each seat, or none. `played` is an action to judge as well."""
    action = None if played is None else actions.to_native(played)
    found = coach_for(view.rules, solution).advise(view._native, opponents, action, seed)
    source, uncertified, exploitability, win, claim_odds, moves, judged, readings = found
    return Analysis(
        view=view,
        solution=solution,
        source=_SOURCES[source],
        uncertified=_UNCERTIFIED[uncertified],
        exploitability=exploitability,
        win=win,
        claim_odds=claim_odds,
        moves=[_move(*move) for move in moves],
        played=_move(*judged) if judged else None,
        readings=readings,
    )


def _move(action: tuple[int, int] | None, kind: int, *figures: Any) -> Move:
    return Move(WAIT if action is None else actions.from_native(action), _KINDS[kind], *figures)
