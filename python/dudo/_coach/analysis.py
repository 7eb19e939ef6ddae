"""What is found out about a position. Advice, hints and the review all show this."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._game import actions
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.view import View

Mix: TypeAlias = Mapping[str, float]
Floats: TypeAlias = NDArray[np.float64]

WAIT = "wait"  # What a player may do instead of calling out of turn.

# How often a claim is taken to be careless, and not the choice of the solution or of `master`.
# The second gave the best odds over the claims of five bots: less is far too sure of simple ones.
_SOLUTION_DOUBT = 0.1
_MASTER_DOUBT = 0.4
# Below this share, an estimated mix drops an action. A certified one is never altered.
_LEAST_SHARE = 0.02

_STANDARD_ERRORS = 2
_LIKELY_CLAIMS = 3
_ROUNDING = 1e-9
# A claim gives nothing away if it is a real part of the mix, and moves little of the range.
_LEAST_BLIND_SHARE = 0.1
_MOST_TOLD = 0.1


@dataclasses.dataclass(frozen=True, kw_only=True)
class Analysis:
    """`estimates` has each action's chance to win the match: one figure, or one for each deal.

    It covers `candidates`, the actions worth a look, and any that was asked for besides.
    """

    view: View
    source: str
    readings: Sequence[_core.Reading]  # By seat.
    mix: Mix
    candidates: Sequence[str]
    estimates: Mapping[str, Floats]
    blind: Mapping[str, float]  # As `blind_claims` gives them.
    exploitability: float = 0.0  # Of the solution or the search.

    def chance(self, action: str) -> float:
        return chance_of(self.estimates[action])

    @property
    def advised_chance(self) -> float:
        return math.fsum(share * self.chance(action) for action, share in self.mix.items())

    def given_up(self, action: str) -> float:
        """Against the mix, and beyond what the error of the estimates could explain."""
        if action in self.mix:
            return 0.0
        advised = sum(share * self.estimates[choice] for choice, share in self.mix.items())
        error = sampling_error(advised - self.estimates[action]) + self.exploitability / 2
        return max(0.0, self.advised_chance - self.chance(action) - error)


def chance_of(estimates: Floats) -> float:
    return min(1.0, max(0.0, float(estimates.mean())))


def sampling_error(differences: Floats) -> float:
    return _STANDARD_ERRORS * float(differences.std()) / math.sqrt(differences.size)


def read_claims(view: View, model: _core.Bot | _core.Strategy) -> list[_core.Reading]:
    doubt = _MASTER_DOUBT if isinstance(model, _core.Bot) else _SOLUTION_DOUBT
    return [_core.read_claims(view._native, seat, model, doubt) for seat in range(len(view.dice))]


def chance_right(view: View, readings: Sequence[_core.Reading], action: str) -> float:
    """That a claim is true, a challenge succeeds, or calza is exact."""
    return _core.chance_right(view._native, readings, actions.to_native(action))


def distance(first: Floats, second: Floats) -> float:
    """The part of one range that would have to move to make the other."""
    return float(np.abs(first - second).sum()) / 2


def blind_claims(
    view: View, mix: Mix, own_range: Callable[[Sequence[str]], Floats]
) -> dict[str, float]:
    """Those of the mix that nearly every hand makes, and how far each moves the player's range.

    `own_range` gives that range after any history.
    """
    if len({claim.face for claim in view.legal_actions() if isinstance(claim, Claim)}) < 2:
        return {}  # With no choice of face, there is little to give away.
    before = own_range(view.history)
    told = {
        action: distance(before, own_range((*view.history, action)))
        for action, share in mix.items()
        if isinstance(action, Claim) and share >= _LEAST_BLIND_SHARE
    }
    return {claim: moved for claim, moved in told.items() if moved < _MOST_TOLD}


def worth_a_look(view: View, readings: Sequence[_core.Reading], mix: Mix) -> list[str]:
    """The mix, the calls, and the likeliest claims on a few faces: of equals, the highest."""
    legal = view.legal_actions()
    by_face: dict[int, tuple[float, int, str]] = {}
    for rung, claim in enumerate(legal):
        if isinstance(claim, Claim) and (
            claim.face not in by_face or claim.quantity <= view.count(claim.face)
        ):
            by_face[claim.face] = chance_right(view, readings, claim), rung, claim
    likeliest = [claim for *_, claim in sorted(by_face.values(), reverse=True)[:_LIKELY_CLAIMS]]
    calls = [action for action in legal if action in (CHALLENGE, CALZA)]
    return list(dict.fromkeys((*mix, *calls, *likeliest)))


def ruled_out(view: View, chances: Mapping[str, float]) -> set[str]:
    """The actions that the hand alone shows to be wrong, however close their values may be."""
    if not view.history or view.seat != view.player:
        return set()
    last, one_die = view.history[-1], view.rules.penalty != "difference"
    held, unseen = view.count(last.face), sum(view.dice) - len(view.hand)
    raises = [chance for action, chance in chances.items() if isinstance(action, Claim)]
    # By the difference, a raise can lose more dice than the challenge, or win more.
    if last.quantity <= held and raises and (one_die or max(raises) > chances[CHALLENGE]):
        return {CHALLENGE}
    if last.quantity > held + unseen and (one_die or chances[CHALLENGE] > 1 - _ROUNDING):
        return set(chances) - {CHALLENGE}
    return set()


def restricted(mix: Mix, kept: Iterable[str]) -> dict[str, float]:
    """The part of a mix that is kept, scaled to add up to one."""
    shares = {action: mix[action] for action in kept if action in mix}
    return {action: share / math.fsum(shares.values()) for action, share in shares.items()}


def main_part(mix: Mix, most: int) -> dict[str, float]:
    """The likeliest few actions."""
    first, *others = sorted(mix, key=lambda action: -mix[action])[:most]
    return restricted(mix, (first, *(action for action in others if mix[action] >= _LEAST_SHARE)))
