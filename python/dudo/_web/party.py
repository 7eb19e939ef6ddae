"""A table of friends: who may sit, move and hand over a seat.

A change is a function from a table to a new one, which the store then saves.
"""

import dataclasses

import dudo
from dudo._front.seats import Seat, is_shared, people, reseated, seats_of
from dudo._front.sitting import PERSON, can_cut_in, moves_made
from dudo._web.refusal import Refusal
from dudo._web.secret import new_secret

HOST = PERSON
OPEN_SEAT = Seat("Friend", digest="")
STAND_IN = "master"  # It plays any rules, and needs no file.
_PRONOUNS = ("you", "me", "i")


def is_waiting(table: dudo.Table) -> bool:
    """Play starts once every seat has somebody to play it."""
    is_empty = (seat.is_open and not seat.stand_in for seat in seats_of(table))
    return not moves_made(table) and any(is_empty)


def bot_to_move(table: dudo.Table) -> bool:
    return not (table.over or is_waiting(table)) and bool(seats_of(table)[table.player].played_by)


def is_playing(table: dudo.Table, seat: int) -> bool:
    """Whether the match is on, and this seat's person makes its moves."""
    return not (table.over or is_waiting(table) or seats_of(table)[seat].played_by)


def may_move(table: dudo.Table, seat: int) -> bool:
    return table.player == seat and is_playing(table, seat)


def may_cut_in(table: dudo.Table, seat: int) -> bool:
    return can_cut_in(table, seat) and is_playing(table, seat)


def awaits_calza(table: dudo.Table) -> bool:
    """Among friends nobody may tell a bot to go on, as that would take the others' chance."""
    return is_shared(table) and any(may_cut_in(table, seat) for seat in people(table))


def hints(table: dudo.Table) -> str:
    """They are "on", "off", or "were on": a hint taken between two switches must not go unseen."""
    return table.notes.get("hints", "off") if is_shared(table) else "on"


def may_review(table: dudo.Table, seat: int) -> bool:
    """In the middle of a match, a review would do for a hint."""
    return hints(table) == "on" or table.over or table.places[seat] is not None


def with_hints(table: dudo.Table, wanted: bool) -> dudo.Table:
    if wanted == (hints(table) == "on") or table.over or not is_shared(table):
        return table
    return _noted(table, "hints", "on" if wanted else "were on")


def invitation(table: dudo.Table) -> str | None:
    return table.notes.get("invitation")


def check_name(name: str) -> None:
    if name.casefold() in _PRONOUNS:
        raise dudo.InputError(f"your friends will see your name, so give one other than “{name}”")


def open_seat(table: dudo.Table, name: str = "") -> int | None:
    """The one that had this name, or else the first that still has dice."""
    seats = seats_of(table)
    return min(
        (number for number, seat in enumerate(seats) if seat.is_open and not table.over),
        key=lambda n: (seats[n].name.casefold() != name.casefold(), not table.dice[n]),
        default=None,
    )


def joined(table: dudo.Table, name: str, digest: str) -> dudo.Table:
    if (number := open_seat(table, name)) is None:
        raise Refusal(409, "every seat is taken. If one was yours, ask the host to open it again")
    check_name(name)
    others = [other for seat, other in enumerate(table.names) if seat != number]
    # A table numbers a name that it cannot tell from another.
    if dudo.Table(table.match, names=[*others, name]).names[-1] != name:
        raise Refusal(409, f"there is a player called {name} at this table: choose another name")
    seat = dataclasses.replace(seats_of(table)[number], name=name, digest=digest, stand_in=None)
    return reseated(table, number, seat)


def with_stand_in(table: dudo.Table, number: int, wanted: bool) -> dudo.Table:
    seat = dataclasses.replace(_persons_seat(table, number), stand_in=STAND_IN if wanted else None)
    return reseated(table, number, seat)


def reopened(table: dudo.Table, number: int) -> dudo.Table:
    """The seat's secret stops working, and so does the link that its holder came by."""
    if number == HOST:
        raise Refusal(409, "the host keeps their seat")
    seat = dataclasses.replace(_persons_seat(table, number), digest="")
    return _noted(reseated(table, number, seat), "invitation", new_secret())


def _persons_seat(table: dudo.Table, number: int) -> Seat:
    if not is_shared(table) or number not in people(table):
        raise Refusal(404, "that is no person's seat at a table of friends")
    if table.over:
        raise Refusal(409, "the match is over")
    return seats_of(table)[number]


def _noted(table: dudo.Table, key: str, text: str) -> dudo.Table:
    table = table.copy()
    table.notes = table.notes | {key: text}
    return table
