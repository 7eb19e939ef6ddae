"""Dice and claims that are not remembered.

A table needs every die, so others stand in for them. Only the count depends on those, so trying
each count shows all that a call may have led to, and no rule is stated a second time here.
"""

import dataclasses
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.match import Match
from dudo._game.table import BareTable
from dudo._game.text import parse_hand

Hands: TypeAlias = tuple[tuple[int, ...], ...]

UNKNOWN = 0  # In place of a face.


def parse_roll(text: str, faces: int) -> tuple[int, ...]:
    """A hand in which `?` is a die that is not remembered. Those come last."""
    if "?" not in text:
        return parse_hand(text, faces=faces)
    known = (" " if faces > 9 else "").join(re.findall("[0-9]+", text))
    return parse_hand(known or (), faces=faces) + (UNKNOWN,) * text.count("?")


def unknown_dice(hands: Hands) -> int:
    return sum(hand.count(UNKNOWN) for hand in hands)


def filled(hands: Hands, stand_ins: Iterable[int] = ()) -> Hands:
    """With these faces for the unknown dice, and then ones."""
    faces = iter(stand_ins)
    return tuple(tuple(next(faces, 1) if die == UNKNOWN else die for die in hand) for hand in hands)


def endings(table: BareTable, hands: Hands, call: str, seat: int | None) -> Iterator[BareTable]:
    """A table after the call for each count that `hands` allow, from the lowest."""
    view, unknown = table.view(), unknown_dice(hands)
    claimed = view.history[-1].face if view.history else 1  # With no claim, the table refuses.
    idle = [face for face in range(1, view.rules.faces + 1) if face not in (claimed, view.wild)]
    # A die of two faces, one of them wild, may count whatever it shows.
    for hits in range(0 if idle else unknown, unknown + 1):
        ending = table.copy()
        ending.deal(filled(hands, [claimed] * hits + idle[:1] * unknown))
        ending.apply(call, seat=seat)
        yield ending


def opened_with(start: BareTable, seat: int, claim: str) -> BareTable:
    """The round at `start` as if it began with this claim, for one whose earlier moves are lost."""
    rules = start.match.rules
    lenient = dataclasses.replace(
        rules,
        min_opening=1,
        wild=start.view().wild,
        wild_claims="cancel" if rules.wild_claims == "cancel" else "always",
    )
    match = Match(start.match.dice, rules=lenient)
    had = start._had_palifico
    return BareTable(
        match, 0, dice=start.dice, opener=seat, history=[claim], had_palifico=had, names=start.names
    )


def any_endings(start: BareTable) -> Iterator[BareTable]:
    """A table for each way in which the round at `start` could end, whatever was claimed."""
    hands = tuple((UNKNOWN,) * count for count in start.dice)
    # To be further out than this costs no more dice.
    furthest = max(start.dice)
    face = 1 if start.view().wild != 1 else 2
    seats = [seat for seat, count in enumerate(start.dice) if count]
    for seat, quantity in itertools.product(seats, {1, furthest}):
        table = opened_with(start, seat, Claim(quantity, face))
        may_calza = CALZA in table.legal_actions() and not start.palifico
        for call in (CHALLENGE, CALZA)[: 1 + may_calza]:
            yield from itertools.islice(endings(table, hands, call, None), furthest + 2)


def changes(tables: Sequence[BareTable]) -> list[tuple[int, ...]]:
    """The different things that the last call did to the dice at these tables."""
    return list(dict.fromkeys(table.results[-1].dice_change for table in tables))
