"""A saved match between people and bots, as the terminal and the browser both play it."""

import contextlib
import dataclasses
import functools
import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

import dudo
from dudo._front.seats import Seat, people, reseated, seat_notes, seats_of

PERSON = 0
OPENERS = ("you", "bot", "random")


class Sitting:
    """Whoever starts it has seat 0. Its file is an ordinary record, whose notes tell the seats.

    The file leaves out the others' dice of the round in play. They follow from its seed, which
    resuming needs, so only its owner may read it.
    """

    def __init__(self, table: dudo.Table, path: Path) -> None:
        self.table = table
        self.path = path
        self.comments: Mapping[str, str] = {}
        self._stamp = _stamp(path)

    @property
    def bots(self) -> dict[int, dudo.BuiltinBot]:
        """Those that have a seat of their own."""
        seats = seats_of(self.table)
        return {number: bot for number, bot in _bots(self.table).items() if seats[number].bot}

    @property
    def saved_at(self) -> float:
        """When its file was last written, in seconds."""
        return self._stamp[0] / 1e9 if self._stamp else 0

    @classmethod
    def start(
        cls,
        path: Path,
        match: dudo.Match,
        seats: Sequence[Seat],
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
            names=[seat.name for seat in seats],
            notes=seat_notes(seats, notes or {}),
        )
        sitting = cls(table, path)
        _try_bots(table)
        sitting.keep(table)
        return sitting

    @classmethod
    def resume(cls, path: Path) -> Self:
        stamp, record = _stamp(path), dudo.Record.load(path)
        if record.from_memory:
            raise dudo.FileError(
                f"{path} cannot be resumed: it is from memory, and some of its dice are unknown. "
                "dudo review can grade it"
            )
        others = seats_of(record)[1:]
        if record.seed is None or any(not seat.bot and seat.digest is None for seat in others):
            raise dudo.FileError(
                f"{path} cannot be resumed: it does not name its seed and its bots"
            )
        try:
            sitting = cls(record.table(), path)
            sitting.comments, sitting._stamp = record.comments, stamp
            _bots(sitting.table)
        except dudo.InputError as error:
            raise dudo.FileError(f"{path} cannot be resumed: {error}") from None
        return sitting

    @property
    def lost_solution(self) -> str | None:
        """The solution's file that the match was started with, if it is no longer there."""
        files = [bot.parameters.get("solution") for bot in self.bots.values()]
        files.append(self.table.notes.get("solution"))
        return next((file for file in files if file and not os.path.isfile(file)), None)

    def replace_solution(self, offered: Path | None) -> str:
        """Go on without the lost solution, and say how. If there is no way, nothing changes.

        Its place is taken by the one offered, a file of its name beside the match, or else the
        shipped or cached one.
        """
        lost = self.lost_solution or ""
        beside = self.path.parent / os.path.basename(lost)
        found = offered or (beside if os.path.isfile(beside) else None)
        file = found and os.path.realpath(found)
        table = self.table.copy()
        for seat, bot in self.bots.items():
            if bot.parameters.get("solution") == lost:
                table.notes[f"bot {seat}"] = str(dudo.bot(bot.name, solution=file))
        table.notes.pop("solution", None)
        try:
            if file:
                table.notes["solution"] = file
                dudo.advise(table.view(), solution=file)
            _try_bots(table)
        except dudo.InputError as error:
            raise self._stranded(error if found else None) from None
        self.table = table
        return f"{self.path}: {lost} is gone. Going on {f'with {file}' if file else 'without it'}."

    def save_afresh(self) -> None:
        """Save an unfinished match without waiting for a move, and keep its file's date.

        That keeps what `replace_solution` found, and takes the bots' dice out of an older file.
        """
        if not self.table.over and self._stamp and _stamp(self.path) == self._stamp:
            written = self._stamp[0]
            self.keep(self.table)
            os.utime(self.path, ns=(written, written))
            self._stamp = _stamp(self.path)

    def _stranded(self, fault: Exception | None) -> dudo.FileError:
        return dudo.FileError(
            f"{self.path} is played from the solution {self.lost_solution}, which is gone: "
            f"{fault or 'give its new place with --solution'}"
        )

    @property
    def persons_turn(self) -> bool:
        return not self.table.over and self.table.player == PERSON

    def bots_choice(self) -> str:
        """What the bot to move plays. It is the same after a restart, so that gives no retry."""
        return self._choice(self.table)

    @property
    def may_cut_in(self) -> bool:
        """Whether the person may call calza, though it is a bot's turn."""
        return can_cut_in(self.table, PERSON)

    def move(self, action: str, seat: int | None = None) -> dudo.RoundResult | None:
        """`Table.apply`. If the move is illegal or cannot be saved, nothing changes."""
        table = self.table.copy()
        result = table.apply(action, seat=seat)
        self.keep(table)
        return result

    def let_bot_move(self) -> None:
        """Or all of them to the match's end, once every person is out."""
        table = self.table
        if not any(table.dice[seat] for seat in people(table)):
            return self.play_out()
        seat = seats_of(table)[table.player]
        if seat.stand_in:
            moves = (*seat.stand_in_moves, moves_made(table))
            seat = dataclasses.replace(seat, stand_in_moves=moves)
        table = reseated(table, table.player, seat)
        table.apply(self._choice(table))
        return self.keep(table)

    def play_out(self) -> None:
        """Let the bots finish a match that every person has left."""
        table = self.table.copy()
        while not table.over:
            table.apply(self._choice(table))
        self.keep(table)

    def _choice(self, table: dudo.Table) -> str:
        seed = random.Random(f"{table.seed} {moves_made(table)}").getrandbits(64)
        try:
            return _bots(table)[table.player].act(table.view(), seed)
        except (OSError, dudo.FileError):
            if self.lost_solution:
                raise self._stranded(None) from None
            raise

    def keep(self, table: dudo.Table) -> None:
        """Go on with this table, once it is saved."""
        if _stamp(self.path) not in (None, self._stamp):
            self._take_in_edits()
        dataclasses.replace(table.record, comments=self.comments).save(self.path)
        self.table, self._stamp = table, _stamp(self.path)

    def _take_in_edits(self) -> None:
        """Somebody else has written the file. Their comments are kept, and so are their moves."""
        saved = Sitting.resume(self.path)
        self.comments, self._stamp = saved.comments, _stamp(self.path)
        if saved.table.record.rounds != self.table.record.rounds:
            self.table = saved.table
            raise dudo.FileError(
                f"{self.path} has moves that were made elsewhere, so this one was not made"
            )


def saved_sittings(folder: Path, pattern: str, warn: Callable[[str], None]) -> Iterator[Sitting]:
    """The matches in a folder, the latest first. Any other entry gets a warning."""
    for path in sorted(folder.glob(pattern), key=lambda path: _stamp(path) or (), reverse=True):
        try:
            if not os.path.isfile(path):  # Opening a pipe would wait for ever.
                raise dudo.FileError(f"{path} is not a file")
            sitting = Sitting.resume(path)
        except (dudo.InputError, OSError) as error:
            warn(f"Passing over a saved match: {error}")
        else:
            yield sitting


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What changes when a file is written. None if there is no file to lose."""
    with contextlib.suppress(OSError):
        if path.is_file() and (status := path.stat()).st_size:
            return status.st_mtime_ns, status.st_size
    return None


@functools.lru_cache(maxsize=64)
def _shared_bot(text: str, _solution: object) -> dudo.BuiltinBot:
    """Sittings share their bots, and so their data, until the cache has another solution."""
    return dudo.bot(text)


def _bots(table: dudo.Table) -> dict[int, dudo.BuiltinBot]:
    """With those that stand in for a person."""
    texts = {n: seat.played_by for n, seat in enumerate(seats_of(table)) if seat.played_by}
    solution = None
    if "equilibrium" in texts.values():
        with contextlib.suppress(dudo.InputError):  # The bot says so itself, if it has to move.
            solution = dudo.presolved(table.match.rules)
    return {seat: _shared_bot(text, solution) for seat, text in texts.items()}


def _try_bots(table: dudo.Table) -> None:
    """One that cannot play these rules says so before the first move."""
    for bot in _bots(table).values():
        bot.probabilities(table.view())


def can_cut_in(table: dudo.Table, seat: int) -> bool:
    """Whether the rules let this seat call calza now, though it is another's turn."""
    if table.over or seat == table.player or not table.match.rules.calza_anyone:
        return False
    try:
        table.copy().apply("calza", seat=seat)
    except dudo.IllegalMoveError:
        return False
    return True


def moves_made(table: dudo.Table) -> int:
    return sum(len(result.history) + 1 for result in table.results) + len(table.history)
