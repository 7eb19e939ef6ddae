"""An analysis in a player's words."""

import decimal
import functools

from dudo._coach.analysis import WAIT, Analysis, Move
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._percent import percent
from dudo._solution import Solution

_CALLS = {CHALLENGE: "a challenge", CALZA: "calza", WAIT: "waiting"}
_UNCERTIFIED = {
    "many players": "only two-player games are solved",
    "unsolvable": "a match under these rules cannot be solved",
    "no solution": "no solution is shipped or cached for these rules "
    "(dudo solve --match --cache, with their flags and --dice, makes one)",
    "too rough": "the solution is still too rough for dice of {} against {}",
    "not covered": "the solution does not cover dice of {} against {}",
    "rare line": "the solved game seldom or never goes this way",
    "all alike": "no move matters against a perfect player, so this one allows for a mistake",
    "known opponent": "it is aimed at this opponent, and another could take advantage of it",
}
_ABOUT_EQUAL = 0.005
_CLEARLY_MORE = 0.1
_PROBABLY = 0.6
_ALL_BUT_DECIDED = 0.03
_NOTHING_TOLD = 0.01
_ROUNDING = 1e-9

_percent = functools.partial(percent, in_prose=True)


def reason(found: Analysis) -> str:
    """One sentence on the advised move: its odds, and its worth beside the other way to go."""
    move, rival = found.moves[0], _rival(found)
    if move.action == CHALLENGE and move.win > 1 - _ROUNDING:
        return f"{_odds(found, move)}, so a challenge wins the match."
    start = f"{_odds(found, move)}; with {_CALLS.get(move.action, 'it')}, "
    wins = f"{start}your chance to win the match is {_percent(move.win)}"
    if rival is None:
        return f"{wins}."
    name = _CALLS.get(rival.action, rival.action)
    if rival.share:
        return f"{wins}, and {name} is worth mixing in."
    if min(move.win, 1 - move.win) < _ALL_BUT_DECIDED:
        return (
            f"{start}you {_lose(found)} {_percent(move.loss)} of the time, "
            f"against {_percent(rival.loss)} with {name}."
        )
    if abs(rival.win - move.win) < _ABOUT_EQUAL or _percent(rival.win) == _percent(move.win):
        return f"{wins}, much as with {name}."
    if rival.win < move.win:
        return f"{wins}, against {_percent(rival.win)} with {name}."
    if rival.expert_win < move.expert_win:
        return f"{wins}, and {name} does better only if an opponent is careless."
    return f"{wins}, and {name} may do a little better."


def _rival(found: Analysis) -> Move | None:
    """What a player would think of instead: a call for a raise, and otherwise the safest claim."""
    move, *others = found.moves
    calls = [other for other in others if other.action in _CALLS]
    if calls and move.action != CHALLENGE:
        return max(calls, key=lambda call: call.win + _ABOUT_EQUAL * (call.action == CHALLENGE))
    return _safest(found) or next(iter(calls), None)


def _safest(found: Analysis) -> Move | None:
    return max(_other_claims(found), key=lambda move: (round(move.odds, 2), move.win), default=None)


def _other_claims(found: Analysis) -> list[Move]:
    return [move for move in found.moves[1:] if isinstance(move.action, Claim)]


def _lose(found: Analysis) -> str:
    penalty = found.view.rules.penalty
    return {"shed": "shed a die", "difference": "lose dice"}.get(penalty, "lose a die")


def _odds(found: Analysis, move: Move) -> str:
    view, action = found.view, move.action
    if move.kind == "blind":
        if move.told < _NOTHING_TOLD:
            return f"{action} is claimed with every hand, to give nothing away"
        return f"{action} is claimed with almost every hand, to give little away"
    if isinstance(action, Claim):
        return {
            "proved": f"Your own dice prove {action}",
            "bluff": f"{action} is a bluff, true {_percent(move.odds)} of the time",
            "claim": f"{action} is true {_percent(move.odds)} of the time",
        }[move.kind]
    last = view.history[-1]
    if action != CHALLENGE:
        exact = next(each.odds for each in found.moves if each.action == CALZA)
        return f"{last} is exact {_percent(exact)} of the time"
    if not view.claim_probability():
        return f"{last} cannot be true"
    if move.odds >= 0.5:
        return f"{last} is false {_percent(move.odds)} of the time"
    trouble = "a raise is no safer" if _safest(found) else "there is no higher claim"
    return f"{last} is true {_percent(1 - move.odds)} of the time, but {trouble}"


def remarks(found: Analysis) -> list[str]:
    """Sentences on what may puzzle a player about the advised move."""
    move, said = found.moves[0], []
    if move.kind == "bluff" and move.odds < 0.5 and move.challenged < 0.75:
        said.append(
            f"The bluff is meant to squeeze the next player, who lets it pass about "
            f"{_percent(1 - move.challenged)} of the time and then has to claim even more."
        )
    is_cornered = len(found.moves) > 1 and all(each.loss > _PROBABLY for each in found.moves)
    if is_cornered and found.view.rules.penalty != "shed":
        said.append(f"You will probably {_lose(found)} whatever you do.")
    safer = [each for each in _other_claims(found) if each.odds > move.odds + _CLEARLY_MORE]
    if isinstance(move.action, Claim) and safer:
        safest = max(safer, key=lambda each: each.win)
        likelier = f"{safest.action} is likelier to be true, but"
        if safest.win > move.win + _ABOUT_EQUAL:
            said.append(f"{likelier} a player who always makes the safest claim is easy to read.")
        elif safest.comes_back > move.comes_back + _CLEARLY_MORE:
            said.append(
                f"{likelier} it is easy to raise: the turn then comes back to you "
                f"{_percent(safest.comes_back)} of the time, against {_percent(move.comes_back)}."
            )
        else:
            said.append(f"{likelier} it wins the match no more often.")
    return said


def basis(found: Analysis) -> str:
    """What stands behind the advice."""
    if found.uncertified is None:
        whole = "round" if isinstance(found.solution, Solution) else "match"
        return (
            f"The mix is certified for the {whole}: play this way from the round's start, and in "
            f"the long run nobody takes more than {_rounded_up(100 * found.exploitability)} "
            "points of your fair chance. The odds and chances are estimates."
        )
    dice, opener = found.view.dice, found.view.opener
    why_not = _UNCERTIFIED[found.uncertified].format(*filter(None, dice[opener:] + dice[:opener]))
    how = "a search of the round" if found.source == "search" else "playing the round out"
    return f"An estimate from {how}, not certified: {why_not}."


def _rounded_up(bound: float) -> str:
    """An upper bound in hundredths, which is still one."""
    hundredth = decimal.Decimal("0.01")
    return str(max(decimal.Decimal(bound), hundredth).quantize(hundredth, decimal.ROUND_CEILING))
