"""The record of a match, and the table that keeps one."""

import dataclasses
import warnings
from collections.abc import Iterator

from dudo import _checks
from dudo._errors import FileError, InputError, RecordWarning
from dudo._files.atomic import PathLike, as_path, atomic_write_text
from dudo._game.table import BareTable
from dudo._records.reader import read_record
from dudo._records.transcript import Transcript
from dudo._records.writer import write_record

_LARGEST_FILE = 64 * 2**20  # A thousand rounds that each climb the longest ladder fit in this.


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Record(Transcript):
    """A match, finished or not, from `Table.record`, `load` or `parse`. `str` gives its text."""

    @staticmethod
    def parse(text: str) -> "Record":
        """Read a record, as saved or as typed. One that breaks the rules is refused by line.

        A line that may have been meant otherwise gives a `RecordWarning`.
        """
        return _read(_checks.instance("text", text, str), "")

    @staticmethod
    def load(path: PathLike) -> "Record":
        """`parse` for a UTF-8 file."""
        try:
            with as_path(path).open(encoding="utf-8-sig") as file:
                text = file.read(_LARGEST_FILE)
                if file.read(1):
                    raise InputError("it is over 64 MB, which no record is")
            return _read(text, f"{path}: ")
        except UnicodeDecodeError:
            raise FileError(f"{path} is not UTF-8 text: if it is a record, save it so") from None
        except InputError as error:
            raise FileError(f"{path}: {error}") from None

    def save(self, path: PathLike) -> None:
        text = str(self)
        with atomic_write_text(path) as file:
            file.write(text)

    def replay(self) -> Iterator[tuple["Table", str]]:
        """Each move: a table of its own as it stood before the move, and the action.

        The mover is the table's `player`, but for a call out of turn: see `RecordedRound.mover`.
        """
        table = self._first_table(Table)
        for action in self._play(table):
            yield table.copy(), action

    def table(self) -> "Table":
        """The table after the last move. With a seed, it rolls the dice that were to come."""
        return self._last_table(Table)

    def __str__(self) -> str:
        return write_record(self)

    def __repr__(self) -> str:
        rounds = "1 round" if len(self.rounds) == 1 else f"{len(self.rounds)} rounds"
        return f"<Record of {self.match!r}: {', '.join(self.names)}; {rounds}>"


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
    """

    @property
    def record(self) -> Record:
        """The match so far. It has the seed and the hands in play, so keep it from the players."""
        with self._lock:
            return Record._of(self)
