"""A person's match against bots, as the terminal and the browser both play it."""

import functools
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import dudo

PERSON = 0
OPENERS = ("you", "bot", "random")

# Sittings share their bots, and so the equilibrium's data.
_bot = functools.lru_cache(maxsize=64)(dudo.bot)


class Sitting:
    """The person has seat 0. Its file is an ordinary record, whose notes name the bots."""

    def __init__(self, table: dudo.Table, path: Path) -> None:
        self.table = table
        self.path = path
        self.bots = {
            seat: _bot(table.notes[f"bot {seat}"]) for seat in range(1, table.match.players)
        }

    @classmethod
    def start(
        cls,
        path: Path,
        match: dudo.Match,
        name: str,
        bots: Sequence[dudo.BuiltinBot],
        *,
        opener: str = "you",
        seed: int | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> Self:
        first = {"you": PERSON, "bot": 1, "random": random.Random(seed).randrange(match.players)}
        table = dudo.Table(
            match,
            seed,
            opener=first[opener],
            names=[name, *(bot.name for bot in bots)],
            notes={f"bot {seat}": str(bot) for seat, bot in enumerate(bots, 1)} | dict(notes or {}),
        )
        sitting = cls(table, path)
        for bot in sitting.bots.values():
            bot.probabilities(table.view())  # One that cannot play these rules says so now.
        table.record.save(path)
        return sitting

    @classmethod
    def resume(cls, path: Path) -> Self:
        record = dudo.Record.load(path)
        seats = range(1, record.match.players)
        if record.seed is None or any(f"bot {seat}" not in record.notes for seat in seats):
            raise dudo.FileError(
                f"{path} cannot be resumed: it does not name its seed and its bots"
            )
        return cls(record.table(), path)

    @property
    def persons_turn(self) -> bool:
        return not self.table.over and self.table.player == PERSON

    def bots_choice(self) -> str:
        """What the bot to move plays. It is the same after a restart, so that gives no retry."""
        return self._choice(self.table)

    def move(self, action: str) -> dudo.RoundResult | None:
        """Move for whoever's turn it is. If that is illegal or cannot be saved, nothing changes."""
        table = self.table.copy()
        result = table.apply(action)
        self._keep(table)
        return result

    def play_out(self) -> None:
        """Let the bots finish a match that the person has left."""
        table = self.table.copy()
        while not table.over:
            table.apply(self._choice(table))
        self._keep(table)

    def _choice(self, table: dudo.Table) -> str:
        seed = random.Random(f"{table.seed} {moves_made(table)}").getrandbits(64)
        return self.bots[table.player].act(table.view(), seed)

    def _keep(self, table: dudo.Table) -> None:
        table.record.save(self.path)
        self.table = table


def moves_made(table: dudo.Table) -> int:
    return sum(len(result.history) + 1 for result in table.results) + len(table.history)
