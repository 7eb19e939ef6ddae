"""What to do with a hand."""

import dataclasses
import decimal
from collections.abc import Iterable, Mapping

from dudo import _core
from dudo._bots import bot
from dudo._coach.solved import SolutionLike, Solved, round_solution, solution_for, state_of
from dudo._errors import InputError
from dudo._game.match import Match
from dudo._game.rules import RulesLike
from dudo._game.text import HandLike, HistoryLike
from dudo._game.view import View


@dataclasses.dataclass(frozen=True, kw_only=True)
class Advice:
    """`actions` says how often to play each action, the likeliest first.

    `claim_probability` is the chance that the last claim is true, given the hand alone, and None
    before the opening. `source` is "equilibrium", with the certified `exploitability` of the
    strategy from this round on, or "belief", which is a guess and has none. `reason` says why.
    """

    actions: Mapping[str, float]
    claim_probability: float | None
    source: str
    exploitability: float | None
    reason: str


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

    `dice` has every player's count, from the round's opener on, and `rules` defaults to "dudo".
    A `View` takes the place of all these. `solution` is a solved match or round, or its file, to
    use instead of the shipped or cached one.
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
    if view.seat != view.player:
        raise InputError(f"it is seat {view.player}'s turn, but this is seat {view.seat}'s view")
    return advice_from(solution_for(view.rules, solution), view)


def advice_from(solution: Solved | None, view: View) -> Advice:
    solved = round_solution(solution, view)
    if solved is not None and solved.strategy.is_stored(view.hand, view.history):
        mix = solved.strategy.probabilities(view.hand, view.history)
        source, exploitability = "equilibrium", solved.exploitability
        whole = "round" if solved is solution else "match from this round on"
        reason = f"Certified: exploitability at most {_rounded_up(exploitability)} for the {whole}."
    else:
        mix = bot("belief").probabilities(view)
        source, exploitability = "belief", None
        reason = f"A guess, not certified: {_why_not(view, solution, solved is not None)}."
    return Advice(
        actions=dict(sorted(mix.items(), key=lambda item: -item[1])),
        claim_probability=view.claim_probability() if view.history else None,
        source=source,
        exploitability=exploitability,
        reason=reason,
    )


def advice_out_of_turn(view: View, action: str) -> Advice:
    """No bot or solution calls out of turn, so the advice is the `action` that did best."""
    return Advice(
        actions={action: 1.0},
        claim_probability=view.claim_probability(),
        source="belief",
        exploitability=None,
        reason="A guess, not certified: out of turn, this did best when the round was played out.",
    )


def _why_not(view: View, solution: Solved | None, round_is_solved: bool) -> str:
    state = state_of(view.dice, view.opener)
    if len(state) > 2:
        return "only two-player games are solved"
    if solution is None:
        try:
            _core.match_states(Match(1, rules=view.rules)._native)
        except InputError:
            return "a match under these rules cannot be solved"
        return (
            "no solution is shipped or cached for these rules "
            "(dudo solve --match --cache, with their flags and --dice, makes one)"
        )
    if not round_is_solved:
        return f"the solution does not cover dice of {state[0]} against {state[1]}"
    return "with this hand, these claims are outside the solution's stored play"


def _rounded_up(bound: float) -> str:
    """Two digits of an upper bound, which is still one."""
    digits = decimal.Context(prec=2, rounding=decimal.ROUND_CEILING)
    return f"{float(digits.create_decimal(bound)):.2g}"
