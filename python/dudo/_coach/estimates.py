"""Estimates of the chance to win the match after an action, from what its player could see."""

import dataclasses
import functools
import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from dudo import _core
from dudo._bots import native_bot
from dudo._coach.solved import round_solution, state_of
from dudo._game import actions
from dudo._game.claim import CALZA, CHALLENGE
from dudo._game.text import native_history
from dudo._game.view import View
from dudo._solution import MatchSolution

WAIT = "wait"  # What a player may do instead of calling out of turn.

_ADVISED_CANDIDATES = 4
# With few dice a round is quick to play and much hangs on it, so it gets more deals.
_DICE_ROLLED_OUT = 10_000
_FEWEST_DEALS = 200


@dataclasses.dataclass(frozen=True)
class Estimate:
    method: str
    best: str
    chances: Mapping[str, float]  # At least those of `best` and of the action played.


def estimate(
    view: View, played: str, advised: Iterable[str], solution: MatchSolution | None, seed: int
) -> Estimate:
    """`advised` has the advice's actions, the likeliest first."""
    advised = list(advised)
    if chances := _against_solution(view, solution):
        # Of equally good actions, the first listed is the best.
        best = max((played, *advised, *chances), key=lambda action: round(chances[action], 9))
        return Estimate("solution", best, chances)
    calls = [action for action in view.legal_actions() if action in (CHALLENGE, CALZA)]
    candidates = list(dict.fromkeys((played, *advised[:_ADVISED_CANDIDATES], *calls)))
    trial = _roll_out(view, candidates, solution, seed)
    best = max(trial, key=trial.__getitem__)
    if best == played:
        return Estimate("roll-outs", best, trial)
    # The winner of a noisy trial has been lucky, so it is measured again on fresh deals.
    chances = _roll_out(view, (played, best), solution, seed ^ 1)
    return Estimate("roll-outs", max(chances, key=chances.__getitem__), chances)


def estimate_out_of_turn(view: View, solution: MatchSolution | None, seed: int) -> Estimate:
    """Of calling calza, and of waiting."""
    chances = _roll_out(view, (CALZA,), solution, seed)
    return Estimate("roll-outs", max(chances, key=chances.__getitem__), chances)


def _against_solution(view: View, solution: MatchSolution | None) -> dict[str, float]:
    """Empty where the solution says nothing of the opponent."""
    if (solved := round_solution(solution, view)) is None:
        return {}
    values = _core.action_values(solved.strategy._native, view.hand, native_history(view.history))
    if not values:
        return {}
    chances = (min(1.0, max(0.0, (value + 1) / 2)) for value in values)
    return dict(zip(view.legal_actions(), chances, strict=True))


def _roll_out(
    view: View, candidates: Sequence[str], solution: MatchSolution | None, seed: int
) -> dict[str, float]:
    deals = max(_FEWEST_DEALS, _DICE_ROLLED_OUT // sum(view.dice))
    moves = [actions.to_native(action) for action in candidates]
    rows = _core.roll_out(view._native, native_bot("belief", view.match), moves, deals, seed)
    return {
        action: math.fsum(
            count * _chance_after(tuple(dice), opener, view, solution)
            for (dice, opener), count in endings
        )
        / deals
        for action, endings in zip((*candidates, WAIT)[: len(rows)], rows, strict=True)
    }


def _chance_after(
    dice: tuple[int, ...], opener: int, view: View, solution: MatchSolution | None
) -> float:
    """The chance of the view's seat at the start of a round."""
    seat, shedding = view.seat, view.rules.penalty == "shed"
    if shedding and not all(dice[: len(view.dice)]):
        return float(not dice[seat])
    if not dice[seat]:
        return 0.0
    state = state_of(dice, opener)
    if solution is not None and len(state) == 2 and state in solution.states:
        value = solution.states[state].value
        return (1 + (value if seat == opener else -value)) / 2
    return race(dice[seat], tuple(sorted(state_of(dice, seat)[1:])), shedding)


@functools.lru_cache(maxsize=2**14)
def race(own: int, others: tuple[int, ...], shedding: bool = False) -> float:
    """The chance to be last in (or, when shedding, first out), if each round takes one die from a
    player drawn at random."""
    # The same race in continuous time: each player loses dice at rate one, independently.
    step = 0.05
    time = np.arange(step / 2, 50, step)
    lost = [
        np.exp(-time) * time**count / math.factorial(count) for count in range(max(own, *others, 1))
    ]
    still_in = np.cumsum(lost, axis=0)
    beaten = still_in if shedding else 1 - still_in
    all_beaten = np.prod([beaten[count - 1] for count in others], axis=0)
    return float(np.sum(lost[own - 1] * all_beaten) / np.sum(lost[own - 1]))
