"""The record of a match."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from dudo import _checks
from dudo._errors import FileError, InputError
from dudo._files.atomic import PathLike, as_path, atomic_write_text
from dudo._game.match import Match

if TYPE_CHECKING:
    from dudo._game.table import Table

FORMAT_VERSION = 1
_LARGEST_FILE = 64 * 2**20  # A thousand rounds that each climb the longest ladder fit in this.


@dataclasses.dataclass(frozen=True)
class RecordedRound:
    """A roll and the actions on it. The last action is a call, unless the round is unfinished."""

    hands: tuple[tuple[int, ...], ...]
    opener: int
    palifico: bool
    actions: tuple[str, ...]


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """A match, finished or not, from `Table.record`, `load` or `parse`. `str` gives its text."""

    match: Match
    names: tuple[str, ...]
    seed: int | None
    rounds: tuple[RecordedRound, ...]
    had_palifico: tuple[int, ...] = ()
    notes: Mapping[str, str] = dataclasses.field(default_factory=dict, hash=False)

    @staticmethod
    def parse(text: str) -> "Record":
        """Read a record, as saved or as typed. One that breaks the rules is refused by line."""
        from dudo._records.reader import read_record

        return read_record(_checks.instance("text", text, str))

    @staticmethod
    def load(path: PathLike) -> "Record":
        """`parse` for a UTF-8 file."""
        try:
            with as_path(path).open(encoding="utf-8-sig") as file:
                text = file.read(_LARGEST_FILE)
                if file.read(1):
                    raise InputError("it is over 64 MB, which no record is")
            return Record.parse(text)
        except UnicodeDecodeError:
            raise FileError(f"{path} is not UTF-8 text: if it is a record, save it so") from None
        except InputError as error:
            raise FileError(f"{path}: {error}") from None

    def save(self, path: PathLike) -> None:
        text = str(self)
        with atomic_write_text(path) as file:
            file.write(text)

    def replay(self) -> Iterator[tuple["Table", str]]:
        """Each move: a table of its own as it stood before the move, and the action."""
        table = self._first_table()
        for action in self._play(table):
            yield table.copy(), action

    def table(self) -> "Table":
        """The table after the last move. With a seed, it rolls the dice that were to come."""
        table = self._first_table()
        for _ in self._play(table):
            pass
        return table

    def _first_table(self) -> "Table":
        from dudo._game.table import Table

        if not self.rounds:
            return Table(self.match, self.seed, names=self.names, notes=self.notes)
        return Table(
            self.match,
            self.seed,
            hands=self.rounds[0].hands,
            opener=self.rounds[0].opener,
            palifico=self.rounds[0].palifico,
            had_palifico=self.had_palifico,
            names=self.names,
            notes=self.notes,
        )

    def _play(self, table: "Table") -> Iterator[str]:
        """Play the record on `table`, giving each action before it is made."""
        for number, recorded in enumerate(self.rounds, 1):
            place = f"round {number}"
            try:
                start = (len(table.results) + 1, table.opener, table.palifico)
                if start != (number, recorded.opener, recorded.palifico):
                    raise InputError("it does not follow from the round before")
                table.deal(recorded.hands)
                for move, action in enumerate(recorded.actions, 1):
                    place = f"round {number}, move {move} ({action})"
                    yield action
                    table.apply(action)
            except InputError as error:
                raise type(error)(f"{place}: {error}") from None

    def __str__(self) -> str:
        from dudo._records.writer import write_record

        return write_record(self)

    def __repr__(self) -> str:
        rounds = "1 round" if len(self.rounds) == 1 else f"{len(self.rounds)} rounds"
        return f"<Record of {self.match!r}: {', '.join(self.names)}; {rounds}>"
