"""An analysis in a player's words."""

import decimal
import functools

from dudo import _core
from dudo._base.errors import InputError
from dudo._coach.analysis import WAIT, Analysis, chance_right
from dudo._coach.solved import Solved, is_too_rough, round_solution, state_of
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.match import Match
from dudo._game.view import View
from dudo._percent import percent

_CALLS = {CHALLENGE: "a challenge", CALZA: "calza", WAIT: "waiting"}
_NEARLY_SURE = 0.9
_ABOUT_EQUAL = 0.005
_NOTHING_TOLD = 0.01
_ROUNDING = 1e-9

_percent = functools.partial(percent, in_prose=True)


def kind_of(found: Analysis, action: str) -> str:
    if not isinstance(action, Claim):
        return "challenge" if action == CHALLENGE else action
    if action in found.blind:
        return "blind"
    view, held = found.view, found.view.count(action.face)
    if action.quantity <= held:
        return "proved"
    is_short = held < usual_count(view, view.seat, action.face)
    # The fewer you hold, the likelier a claim must be to pass for an honest one.
    honest = _NEARLY_SURE if not held else 0.5 if is_short else 1 - _NEARLY_SURE
    return "bluff" if chance_right(view, found.readings, action) < honest else "claim"


def usual_count(view: View, seat: int, face: int) -> float:
    """How many of a seat's dice count toward a face, on average."""
    return view.dice[seat] * len({face, view.wild or face}) / view.rules.faces


def reason(found: Analysis, action: str) -> str:
    """One sentence on an advised action: its odds, and its worth beside the other way to go."""
    chance = found.chance(action)
    if action == CHALLENGE and chance > 1 - _ROUNDING:
        return f"{_odds(found, action)}, so a challenge wins the match."
    name = _CALLS.get(action, "it")
    sentence = f"{_odds(found, action)}; with {name}, your chance to win the match is "
    if (rival := _rival(found, action)) is None:
        return f"{sentence}{_percent(chance)}."
    rival_name, rival_chance = _CALLS.get(rival, rival), found.chance(rival)
    if rival in found.mix:
        return f"{sentence}{_percent(chance)}, and {rival_name} is worth mixing in."
    if rival_chance > chance - _ABOUT_EQUAL or _percent(rival_chance) == _percent(chance):
        return f"{sentence}{_percent(chance)}, much as with {rival_name}."
    return f"{sentence}{_percent(chance)}, against {_percent(rival_chance)} with {rival_name}."


def _rival(found: Analysis, action: str) -> str | None:
    """What a player would weigh it against: a call for a raise, or the safest other opening."""
    view, others = found.view, [other for other in found.candidates if other != action]
    if not view.history:
        return max(others, key=lambda a: (view.claim_probability(a), found.chance(a)), default=None)
    if isinstance(action, Claim):
        others = [other for other in others if other in _CALLS]
    return max(
        others, key=lambda a: found.chance(a) + _ABOUT_EQUAL * (a == CHALLENGE), default=None
    )


def _odds(found: Analysis, action: str) -> str:
    view = found.view
    odds = chance_right(view, found.readings, CALZA if action == WAIT else action)
    if action in found.blind:
        if found.blind[action] < _NOTHING_TOLD:
            return f"{action} is claimed with every hand, to give nothing away"
        return f"{action} is claimed with almost every hand, to give little away"
    if isinstance(action, Claim):
        return {
            "proved": f"Your own dice prove {action}",
            "bluff": f"{action} is a bluff, true {_percent(odds)} of the time",
            "claim": f"{action} is true {_percent(odds)} of the time",
        }[kind_of(found, action)]
    last = view.history[-1]
    if action != CHALLENGE:
        return f"{last} is exact {_percent(odds)} of the time"
    if not view.claim_probability():
        return f"{last} cannot be true"
    if odds >= 0.5:
        return f"{last} is false {_percent(odds)} of the time"
    can_raise = isinstance(view.legal_actions()[0], Claim)
    trouble = "raising looks no better" if can_raise else "there is no higher claim"
    return f"{last} is true {_percent(1 - odds)} of the time, but {trouble}"


def basis(found: Analysis, solution: Solved | None) -> str:
    """What stands behind the advice."""
    view = found.view
    if found.source == "equilibrium":
        whole = "round" if round_solution(solution, view) is solution else "match"
        return (
            f"Certified: played from the round's start, it is within "
            f"{_rounded_up(100 * found.exploitability)} points of perfect play for the {whole}."
        )
    how = "a search of the round" if found.source == "search" else "playing the round out"
    return f"An estimate from {how}, not certified: {_why_not(view, solution)}."


def _why_not(view: View, solution: Solved | None) -> str:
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
    if is_too_rough(solution, view):
        return f"the solution is still too rough for dice of {state[0]} against {state[1]}"
    if round_solution(solution, view) is None:
        return f"the solution does not cover dice of {state[0]} against {state[1]}"
    return "the solved game seldom or never goes this way"


def _rounded_up(bound: float) -> str:
    """An upper bound in hundredths, which is still one."""
    hundredth = decimal.Decimal("0.01")
    return str(max(decimal.Decimal(bound), hundredth).quantize(hundredth, decimal.ROUND_CEILING))
