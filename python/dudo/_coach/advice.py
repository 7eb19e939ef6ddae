"""What to do with a hand."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from dudo._base.errors import InputError
from dudo._coach import two_players, words
from dudo._coach.analysis import WAIT, Analysis, chance_right
from dudo._coach.any_table import by_playing_out
from dudo._coach.solved import (
    SolutionLike,
    Solved,
    outlook_of,
    round_solution,
    solution_for,
    state_of,
)
from dudo._game.claim import CALZA, CHALLENGE
from dudo._game.rules import RulesLike
from dudo._game.text import HandLike, HistoryLike
from dudo._game.view import View

_LIKELIEST_HANDS = 5


class Reading(TypedDict):
    """What one seat's `claims` of this round suggest about its hand.

    For each face from 1, `expected` has how many of its dice count toward it on average, and
    `usual` the same for any hand. `likeliest` has the chances of a few hands, such as "1 4 4".
    """

    seat: int
    claims: list[str]
    expected: list[float]
    usual: list[float]
    likeliest: dict[str, float]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Advice:
    """What to do in a position, and why.

    Attributes:
        actions: How often to play each action, the likeliest first.
        claim_probability: The chance that the last claim is true, given the hand alone; None before
            the opening.
        source: "equilibrium", which is certified, or "search" or "master", which are estimates.
        exploitability: For "equilibrium", that of the strategy from this round on.
        reason: One sentence on why.
        basis: One sentence on what is certified, or why nothing is.
        win_probability: The chance to win the match with the mix of `actions`.
        informed_probability: The chance that the last claim is true, given the `readings` too.
        values: The chance to win the match after each action that is worth a look.
        odds: For the same actions, the chance to be right.
        kinds: For the same actions, a word such as "bluff".
        readings: What each seat's claims suggest about its hand.
    """

    actions: Mapping[str, float]
    claim_probability: float | None
    source: str
    exploitability: float | None
    reason: str
    basis: str = ""
    win_probability: float | None = None
    informed_probability: float | None = None
    values: Mapping[str, float] = dataclasses.field(default_factory=dict)
    odds: Mapping[str, float] = dataclasses.field(default_factory=dict)
    kinds: Mapping[str, str] = dataclasses.field(default_factory=dict)
    # The same position gets equal advice, however its seats are numbered.
    readings: Sequence[Reading] = dataclasses.field(default_factory=list, compare=False, repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A released pickle lacks the fields that have defaults."""
        vars(self).update(vars(Advice(**state)))


def advise(
    hand: HandLike | View,
    dice: Iterable[int] | None = None,
    history: HistoryLike = (),
    rules: RulesLike | None = None,
    *,
    palifico: bool = False,
    solution: SolutionLike = None,
) -> Advice:
    """Advice for the player to move, who holds `hand` after the claims of `history`.

    Args:
        hand: The player's dice, or a `View`, which takes the place of all but `solution`. A view
            may be of a seat that can call calza out of turn, which is advised to call or to "wait".
        dice: Every player's count, from the round's opener on. Calza wins a die back up to five,
            or the largest count if that is more; for any other start, give a `View`.
        history: The claims of the round so far.
        rules: A preset's name, or a `Rules`; by default "dudo".
        palifico: Whether this is a palifico round.
        solution: A solved match or round, or its file, to use instead of the shipped or cached one.
    """
    if isinstance(hand, View):
        if dice is not None or history or rules is not None or palifico:
            raise TypeError("a View already has its dice, history, rules and palifico")
        view = hand
    elif dice is None:
        raise TypeError("advise needs dice: every player's count, such as (5, 5)")
    else:
        view = View(hand, dice, history, "dudo" if rules is None else rules, palifico=palifico)
    if not view.legal_actions():
        raise InputError("the match is over, so there is nothing to advise")
    if view.seat != view.player and not _may_cut_in(view):
        raise InputError(f"it is seat {view.player}'s turn, but this is seat {view.seat}'s view")
    solved = solution_for(view.rules, solution)
    return advice_from(analyse(view, solved), solved)


def _may_cut_in(view: View) -> bool:
    allowed = view.rules.calza_anyone and CALZA in view.legal_actions()
    return allowed and bool(view.hand) and view.seat != view.claimants[-1]


def analyse(
    view: View, solution: Solved | None, seed: int = 0, also: Iterable[str] = ()
) -> Analysis:
    """By the soundest means that the position allows. The actions of `also` are valued too."""
    outlook = outlook_of(solution)
    if len(state_of(view.dice, view.opener)) == 2:
        solved = round_solution(solution, view)
        if solved is not None and (found := two_players.from_solution(view, solved)):
            return found
        if found := two_players.by_search(view, solved, outlook):
            return found
    return by_playing_out(view, outlook, seed, also)


def advice_from(found: Analysis, solution: Solved | None) -> Advice:
    view = found.view
    mix = dict(sorted(found.mix.items(), key=lambda item: -item[1]))
    listed = sorted(found.candidates, key=lambda a: (-mix.get(a, 0), -found.chance(a)))
    odds = {a: chance_right(view, found.readings, a) for a in listed if a != WAIT}
    informed = 1 - chance_right(view, found.readings, CHALLENGE) if view.history else None
    return Advice(
        actions=mix,
        claim_probability=view.claim_probability() if view.history else None,
        source=found.source,
        exploitability=found.exploitability if found.source == "equilibrium" else None,
        reason=words.reason(found, next(iter(mix))),
        basis=words.basis(found, solution),
        win_probability=found.advised_chance,
        informed_probability=informed,
        values={action: found.chance(action) for action in listed},
        odds=odds,
        kinds={action: words.kind_of(found, action) for action in listed},
        readings=[_reading(found, seat) for seat, dice in enumerate(view.dice) if dice],
    )


def _reading(found: Analysis, seat: int) -> Reading:
    view, reading = found.view, found.readings[seat]
    faces, weights = range(1, view.rules.faces + 1), reading.weights
    counts = np.array([reading.counts(view._native, face) for face in faces])
    likeliest = np.argsort(-weights, kind="stable")[:_LIKELIEST_HANDS].tolist()
    return Reading(
        seat=seat,
        claims=[c for c, maker in zip(view.history, view.claimants, strict=True) if maker == seat],
        expected=(counts @ np.arange(view.dice[seat] + 1)).tolist(),
        usual=[words.usual_count(view, seat, face) for face in faces],
        likeliest={
            " ".join(map(str, reading.hand(at))): float(weights[at])
            for at in likeliest
            if weights[at]
        },
    )
