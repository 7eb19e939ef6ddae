"""The odds of a claim, from the dice alone."""

import dataclasses
import math
from collections.abc import Iterable

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.claim import Claim
from dudo._game.rules import RulesLike, as_rules
from dudo._game.text import HandLike, parse_action, parse_hand
from dudo._game.view import dice_counts


@dataclasses.dataclass(frozen=True, kw_only=True)
class Odds:
    """How likely a claim is, from the dice alone.

    Attributes:
        claim: The claim.
        dice: All the dice on the table.
        hand: Those of them that are known.
        wild: The other face that counts, if there is one.
        held: The dice of the hand that count.
        expected: How many of all the dice count, on average.
        at_least: The chance that the claim is true.
        exactly: The chance that it is exact.
    """

    claim: Claim
    dice: int
    hand: tuple[int, ...]
    wild: int | None
    held: int
    expected: float
    at_least: float
    exactly: float


def odds(
    claim: str,
    dice: int | Iterable[int],
    hand: HandLike | None = None,
    rules: RulesLike = "dudo",
    *,
    palifico: bool = False,
) -> Odds:
    """How likely a claim is.

    Args:
        claim: Such as "3x4".
        dice: The total, with the hand's, or a count for each seat.
        hand: Dice that are known, if any.
        rules: A preset's name, or a `Rules`.
        palifico: Whether it is a palifico round, in which no face is wild.
    """
    rules, parsed = as_rules(rules), parse_action(claim)
    if not isinstance(parsed, Claim):
        raise InputError(f"{claim!r} is not a claim: write one like 3x4")
    if parsed.face > rules.faces:
        raise InputError(f"{parsed} is not a claim here: faces run from 1 to {rules.faces}")
    given = sum(dice_counts(dice)) if isinstance(dice, Iterable) else dice
    total = checks.integer("dice", given, 1, _core.MAX_PLAYERS * _core.MAX_DICE)
    seen = () if hand is None else parse_hand(hand, faces=rules.faces)
    if len(seen) > total:
        raise InputError(f"the hand has {len(seen)} dice, but the total, with those, is {total}")
    is_alone = checks.instance("palifico", palifico, bool) or parsed.face == rules.wild
    wild = None if is_alone else rules.wild

    held, unseen = sum(die in (parsed.face, wild) for die in seen), total - len(seen)
    hits = 1 if wild is None else 2
    # Whole numbers of rolls, by the count on the table, so that each chance is rounded once.
    rolls = {
        held + k: math.comb(unseen, k) * hits**k * (rules.faces - hits) ** (unseen - k)
        for k in range(unseen + 1)
    }
    every_roll = rules.faces**unseen
    return Odds(
        claim=parsed,
        dice=total,
        hand=seen,
        wild=wild,
        held=held,
        expected=held + unseen * hits / rules.faces,
        at_least=sum(n for count, n in rolls.items() if count >= parsed.quantity) / every_roll,
        exactly=rolls.get(parsed.quantity, 0) / every_roll,
    )
