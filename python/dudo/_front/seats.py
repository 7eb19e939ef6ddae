"""Who sits in each seat of a saved match. It is kept in the record's notes."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from typing import Self

import dudo

_SEAT_NOTE = re.compile(r"(bot|person|stand-in|stand-in moves) \d+")


@dataclasses.dataclass(frozen=True)
class Seat:
    """A bot's, or else a person's.

    Args:
        name: What the table calls it.
        bot: The bot whose seat it is, as `dudo.bot` reads it.
        digest: That of the person's secret, or empty while the seat is open. A person who plays
            alone against bots has none.
        stand_in: The bot that plays while the person is away.
        stand_in_moves: The match's moves that such a bot has made here, counted from 0.
    """

    name: str
    bot: str | None = None
    digest: str | None = None
    stand_in: str | None = None
    stand_in_moves: tuple[int, ...] = ()

    @classmethod
    def of(cls, bot: dudo.BuiltinBot) -> Self:
        return cls(bot.name, str(bot))

    @property
    def is_open(self) -> bool:
        return self.digest == ""

    @property
    def played_by(self) -> str | None:
        """The bot that makes this seat's moves now, if one does."""
        return self.bot or self.stand_in


def seats_of(game: dudo.Table | dudo.Record) -> list[Seat]:
    def seat(number: int, name: str) -> Seat:
        moves = game.notes.get(f"stand-in moves {number}", "").split()
        return Seat(
            name,
            game.notes.get(f"bot {number}") if number else None,
            game.notes.get(f"person {number}"),
            game.notes.get(f"stand-in {number}"),
            tuple(map(int, filter(str.isdecimal, moves))),
        )

    return [seat(*pair) for pair in enumerate(game.names)]


def seat_notes(seats: Sequence[Seat], others: Mapping[str, str]) -> dict[str, str]:
    """The notes from which `seats_of` reads these seats, and then the `others`."""
    notes = {}
    for number, seat in enumerate(seats):
        moves = " ".join(map(str, seat.stand_in_moves)) or None
        parts = {"bot": seat.bot, "person": seat.digest, "stand-in": seat.stand_in}
        for key, text in (parts | {"stand-in moves": moves}).items():
            if text is not None:
                notes[f"{key} {number}"] = text
    return notes | {key: text for key, text in others.items() if not _SEAT_NOTE.fullmatch(key)}


def reseated(table: dudo.Table, number: int, seat: Seat) -> dudo.Table:
    """A copy of the table, with one seat changed."""
    seats, table = seats_of(table), table.copy()
    seats[number] = seat
    table.names = tuple(each.name for each in seats)
    table.notes = seat_notes(seats, table.notes)
    return table


def people(game: dudo.Table | dudo.Record) -> list[int]:
    return [number for number, seat in enumerate(seats_of(game)) if not seat.bot]


def is_shared(game: dudo.Table | dudo.Record) -> bool:
    """Whether more than one seat is a person's."""
    return len(people(game)) > 1
