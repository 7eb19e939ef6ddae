"""The record of a match, and the table that keeps one."""

import copy
import dataclasses
import warnings
from collections.abc import Iterator

from dudo._base import checks
from dudo._base.errors import FileError, InputError, RecordWarning
from dudo._game.table import BareTable, RoundResult
from dudo._game.view import View
from dudo._records.lines import whose
from dudo._records.memory import UNKNOWN, unknown_dice
from dudo._records.reader import read_record
from dudo._records.transcript import Transcript
from dudo._records.writer import write_record
from dudo._storage.atomic import PathLike, as_path, atomic_write_text
from dudo._storage.text import decode_text

_LARGEST_FILE = 64 * 2**20  # A thousand rounds that each climb the longest ladder fit in this.


@dataclasses.dataclass(frozen=True, kw_only=True)
class RecordedMove:
    """Rounds and moves count from 1. `view` is what `seat` saw, if all its dice are remembered."""

    round: int
    move: int
    seat: int
    action: str
    view: View | None


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Record(Transcript):
    """A match, finished or not, from `Table.record`, `load` or `parse`. `str` gives its text."""

    @staticmethod
    def parse(text: str) -> "Record":
        """Read a record, as saved or as typed. One that breaks the rules is refused by line.

        A line that may have been meant otherwise gives a `RecordWarning`.
        """
        return _read(checks.instance("text", text, str), "")

    @staticmethod
    def load(path: PathLike) -> "Record":
        """`parse` for a text file."""
        try:
            with as_path(path).open("rb") as file:
                content = file.read(_LARGEST_FILE + 1)
            if len(content) > _LARGEST_FILE:
                raise InputError("it is over 64 MB, which no record is")
            return _read(decode_text(content), f"{path}: ")
        except InputError as error:
            raise FileError(f"{path}: {error}") from None

    def save(self, path: PathLike) -> None:
        text = str(self)
        with atomic_write_text(path) as file:
            file.write(text)

    @property
    def from_memory(self) -> bool:
        """Whether some dice are unknown, so that it has `moves` and `results`, but no table."""
        return any(unknown_dice(recorded.hands) for recorded in self.rounds)

    @property
    def results(self) -> tuple[RoundResult, ...]:
        """The finished rounds."""
        return self._results(self._last_table(BareTable))

    @property
    def winner(self) -> int | None:
        return self._last_table(BareTable).winner

    @property
    def truncated(self) -> bool:
        return self._last_table(BareTable).truncated

    def moves(self) -> Iterator[RecordedMove]:
        """Each move, with what its player knew."""
        table = self._first_table(BareTable)
        for action in self._play(table):
            recorded = self.rounds[len(table.results)]
            seat = recorded.mover(table)
            yield RecordedMove(
                round=len(table.results) + 1,
                move=len(table.history) + 1,
                seat=seat,
                action=action,
                view=None if UNKNOWN in recorded.hands[seat] else table.view(seat),
            )

    def replay(self) -> Iterator[tuple["Table", str]]:
        """Each move: a table of its own as it stood before the move, and the action.

        The mover is the table's `player`, but for a call out of turn: see `RecordedRound.mover`.
        """
        self._check_every_die_is_known()
        table = self._first_table(Table)
        return ((table.copy(), action) for action in self._play(table))

    def table(self) -> "Table":
        """The table after the last move. With a seed, it rolls the dice that were to come."""
        self._check_every_die_is_known()
        return self._last_table(Table)

    def _check_every_die_is_known(self) -> None:
        for number, recorded in enumerate(self.rounds, 1):
            for name, hand in zip(self.names, recorded.hands, strict=True):
                if UNKNOWN in hand:
                    raise InputError(
                        f"a record from memory can be reviewed, but has no table to replay or "
                        f"resume: {whose(name)} dice in round {number} are unknown"
                    )

    def __str__(self) -> str:
        return write_record(self)

    def __repr__(self) -> str:
        rounds = "1 round" if len(self.rounds) == 1 else f"{len(self.rounds)} rounds"
        memory = ", from memory" * self.from_memory
        return f"<Record of {self.match!r}: {', '.join(self.names)}; {rounds}{memory}>"


def _read(text: str, source: str) -> Record:
    doubts: list[str] = []
    try:
        return Record(**vars(read_record(text, doubts.append)))
    finally:  # A doubt may explain a refusal.
        for doubt in doubts:
            warnings.warn(source + doubt, RecordWarning, stacklevel=3)


class Table(BareTable):
    """A match in play: the dice, whose turn it is, and what has happened so far.

    To start from some later position, give `hands` (empty for a player who is out) or only `dice`
    counts, with `opener`, the `history` of claims, and whether it is a `palifico` round. Players
    who are down to one die have used their palifico, as have the seats in `had_palifico`.
    `notes` is text by key, for the caller's own use; it is saved with the record.

    Given a `Round`, the table plays only that, and stays as it was at the call.
    """

    @property
    def record(self) -> Record:
        """The match so far. It has the seed and the hands in play, so keep it from the players."""
        return Record._of(copy.copy(self))
