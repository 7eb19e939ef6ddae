"""What to do with a hand."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from dudo._coach import words
from dudo._coach.analysis import WAIT, Analysis, analyse
from dudo._coach.opponents import OpponentsLike, opponents_of
from dudo._coach.solved import SolutionLike, solution_for
from dudo._game.rules import RulesLike
from dudo._game.text import HandLike, HistoryLike
from dudo._game.view import View
from dudo._profiles import shown


class Reading(TypedDict):
    """What one seat's `claims` of this round suggest about its hand.

    For each face from 1, `expected` has how many of its dice count toward it on average, and
    `usual` the same for any hand. `likeliest` has the chances of a few hands, such as "1 4 4".
    `shown` is what stands out in an opponent's finished rounds, such as "has won none of 6
    challenges", or None.
    """

    seat: int
    claims: list[str]
    expected: list[float]
    usual: list[float]
    likeliest: dict[str, float]
    shown: str | None


@dataclasses.dataclass(frozen=True, kw_only=True)
class Advice:
    """What to do in a position, and why.

    Its odds and chances are against the table as it is read: each opponent may be an expert or one
    of many naive kinds of player, by what their claims and the finished rounds have shown.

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
        loss_probability: For the actions of `values`, the chance to lose dice in this round.
        expert_values: As `values`, if every opponent is an expert.
        remarks: Sentences on what may puzzle a player, such as what a bluff is for.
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
    loss_probability: Mapping[str, float] = dataclasses.field(default_factory=dict)
    expert_values: Mapping[str, float] = dataclasses.field(default_factory=dict)
    remarks: Sequence[str] = dataclasses.field(default_factory=list)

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
    opponents: OpponentsLike = "unknown",
) -> Advice:
    """Advice for the player to move, who holds `hand` after the claims of `history`.

    Args:
        hand: The player's dice, or a `View`, which takes the place of `dice`, `history`, `rules`
            and `palifico`. The advice learns from its `past`. A view may be of a seat that can call
            calza out of turn, which is advised to call or to "wait".
        dice: Every player's count, from the round's opener on. Calza wins a die back up to five,
            or the largest count if that is more; for any other start, give a `View`.
        history: The claims of the round so far.
        rules: A preset's name, or a `Rules`; by default "dudo".
        palifico: Whether this is a palifico round.
        solution: A solved match or round, or its file, to use instead of the shipped or cached one.
        opponents: "unknown", "perfect", a bot or a `Profile`; or one of those for each other seat,
            from the next to play on. Against a bot or a profile, the mix goes further from safe
            play, and may leave a certified one.
    """
    if isinstance(hand, View):
        if dice is not None or history or rules is not None or palifico:
            raise TypeError("a View already has its dice, history, rules and palifico")
        view = hand
    elif dice is None:
        raise TypeError("advise needs dice: every player's count, such as (5, 5)")
    else:
        view = View(hand, dice, history, "dudo" if rules is None else rules, palifico=palifico)
    seated = opponents_of(opponents, view.match, view.seat)
    return advice_from(analyse(view, solution_for(view.rules, solution), seated))


def advice_from(found: Analysis) -> Advice:
    view, moves = found.view, found.moves
    return Advice(
        actions={move.action: move.share for move in moves if move.share},
        claim_probability=view.claim_probability() if view.history else None,
        source=found.source,
        exploitability=found.exploitability if found.source == "equilibrium" else None,
        reason=words.reason(found),
        basis=words.basis(found),
        win_probability=found.win,
        informed_probability=found.claim_odds,
        values={move.action: move.win for move in moves},
        odds={move.action: move.odds for move in moves if move.action != WAIT},
        kinds={move.action: move.kind for move in moves},
        readings=[_reading(found, seat) for seat, dice in enumerate(view.dice) if dice],
        loss_probability={move.action: move.loss for move in moves},
        expert_values={move.action: move.expert_win for move in moves},
        remarks=words.remarks(found),
    )


def _reading(found: Analysis, seat: int) -> Reading:
    view, (expected, likeliest) = found.view, found.readings[seat]
    faces, wild = view.rules.faces, view.wild
    return Reading(
        seat=seat,
        claims=[c for c, maker in zip(view.history, view.claimants, strict=True) if maker == seat],
        expected=expected,
        usual=[view.dice[seat] * len({face, wild or face}) / faces for face in range(1, faces + 1)],
        likeliest={" ".join(map(str, hand)): chance for hand, chance in likeliest},
        shown=None if seat == view.seat else shown(view, seat),
    )
