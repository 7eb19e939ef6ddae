"""Dice that are not remembered.

A table needs every die, so others stand in for them. Only the count depends on those, so trying
each count shows all that a call may have led to, and no rule is stated a second time here.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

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


def changes(tables: Sequence[BareTable]) -> list[tuple[int, ...]]:
    """The different things that the last call did to the dice at these tables."""
    return list(dict.fromkeys(table.results[-1].dice_change for table in tables))
