"""What one player's moves gave up over many matches."""

import collections
import dataclasses
import math
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

from dudo._coach.grading import Decision
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._play.intervals import Estimate, rare_total

# A decision, after the source of its match.
Placed: TypeAlias = tuple[str, Decision]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Cost:
    """What one kind of decision cost a player.

    Attributes:
        kind: In a player's words, such as "challenging when a raise was better".
        moves: How many such moves were charged.
        given_up: Their charges, added up.
        worst: The dearest of them, after its match's key in `SeasonReview.reviews`.
    """

    kind: str
    moves: int
    given_up: float
    worst: tuple[str, Decision] = dataclasses.field(repr=False)


@dataclasses.dataclass(frozen=True, kw_only=True)
class PlayerReview:
    """One player's part of a `SeasonReview`.

    Attributes:
        name: Theirs, as the first record spells it.
        matches: The matches in which a move of theirs was graded.
        moves: The moves that were graded.
        charge: The chance to win the match that a move gave up on average. Its 95% interval allows
            for the luck of which positions came up, and not for errors in the advice.
        costs: By kind of decision, the dearest first.
    """

    name: str
    matches: int
    moves: int
    charge: Estimate
    costs: tuple[Cost, ...]


def player_review(name: str, made: Sequence[Placed]) -> PlayerReview:
    by_kind = collections.defaultdict(list)
    for source, decision in made:
        if decision.given_up > 0:
            by_kind[_kind(decision)].append((source, decision))
    costs = [
        Cost(
            kind=kind,
            moves=len(charged),
            given_up=sum(decision.given_up for _, decision in charged),
            worst=max(charged, key=lambda placed: placed[1].given_up),
        )
        for kind, charged in by_kind.items()
    ]
    return PlayerReview(
        name=name,
        matches=len({source for source, _ in made}),
        moves=len(made),
        charge=_mean_charge(made),
        costs=tuple(sorted(costs, key=lambda cost: -cost.given_up)),
    )


def _mean_charge(made: Sequence[Placed]) -> Estimate:
    charges = [decision.given_up for _, decision in made]
    # The moves of a round share their dice, and those of a match their opponents.
    rounds = ((source, decision.round) for source, decision in made)
    variance = max(_variance(charges, rounds), _variance(charges, (source for source, _ in made)))
    total = rare_total(math.fsum(charges), variance, max(*charges, Decision.GRADES["blunder"]))
    return Estimate(*(min(end / len(made), 1) for end in total))


def _variance(charges: Sequence[float], groups: Iterable[Hashable]) -> float:
    """That of the total, if the groups are independent. One group could be all luck."""
    mean = math.fsum(charges) / len(charges)
    excess: dict[Hashable, float] = collections.defaultdict(float)
    for charge, group in zip(charges, groups, strict=True):
        excess[group] += charge - mean
    if len(excess) == 1:
        return math.fsum(charge**2 for charge in charges)
    return math.fsum(each**2 for each in excess.values()) * len(excess) / (len(excess) - 1)


def _kind(decision: Decision) -> str:
    action, best = decision.action, decision.best
    if action == CALZA:
        return "calling calza"
    if best == CALZA:
        return "missing a calza"
    if action == CHALLENGE:
        return "challenging when a raise was better"
    if best == CHALLENGE:
        return "raising when a challenge was better"
    claiming = "raising" if decision.view.history else "opening"
    if not (isinstance(action, Claim) and isinstance(best, Claim)) or action.face != best.face:
        return "bluffing" if decision.action_kind == "bluff" else f"{claiming} on the wrong face"
    return f"{claiming} too {'high' if action.quantity > best.quantity else 'low'}"
