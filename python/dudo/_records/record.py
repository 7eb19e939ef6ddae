"""The record of a match, and the table that keeps one."""

import copy
import dataclasses
import warnings
from collections.abc import Iterator

from dudo._base import checks
from dudo._base.errors import FileError, InputError, RecordWarning
from dudo._game.claim import Claim
from dudo._game.names import whose
from dudo._game.past import RoundResult
from dudo._game.table import BareTable
from dudo._game.text import parse_action
from dudo._game.view import View
from dudo._records.memory import UNKNOWN, endings, unknown_dice
from dudo._records.transcript import RecordedRound, Transcript
from dudo._storage.atomic import PathLike, as_path, atomic_write_text
from dudo._storage.kinds import file_kind
from dudo._storage.text import decode_text

_LARGEST_FILE = 64 * 2**20  # A thousand rounds that each climb the longest ladder fit in this.


@dataclasses.dataclass(frozen=True, kw_only=True)
class RecordedMove:
    """One move of a record.

    Args:
        round: The number of its round, from 1.
        move: Its number in that round, from 1.
        seat: Who made it.
        action: A claim, "dudo" or "calza".
        view: What that seat saw, if all of its dice are remembered.
    """

    round: int
    move: int
    seat: int
    action: str
    view: View | None


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Record(Transcript):
    """A match, finished or not, from `Table.record`, `load` or `parse`. `str` gives its text.

    Args:
        match: The rules and the starting dice.
        names: The players, by seat.
        seed: What rolls the dice that are not written, or None.
        rounds: A `RecordedRound` for each round, also for one that is skipped.
        had_palifico: The seats that had used their palifico before the first round.
        notes: Text by key, as in `Table.notes`.
        comments: The text's comments, by the place that each follows.
        rules_assumed: Whether the text named no rules, so that they are the default.
        typed: The text itself, if it has a fault or a forgotten claim.
    """

    @staticmethod
    def parse(text: str, *, strict: bool = True) -> "Record":
        """Read a record, as saved, typed, or exported from a chat or a sheet.

        A refusal has a line for each fault. A line that may have been meant otherwise gives a
        `RecordWarning`.

        Args:
            text: The record.
            strict: Whether any fault refuses it. If not, as in a review, a round with a fault is
                `skipped`, and the record goes on from the next round's hands or dice.
        """
        return _read(checks.instance("text", text, str), "", strict)

    @staticmethod
    def load(path: PathLike, *, strict: bool = True) -> "Record":
        """`parse` for a file.

        Args:
            path: A text file in UTF-8, UTF-16 or Windows-1252.
            strict: As for `parse`.
        """
        try:
            with as_path(path).open("rb") as file:
                content = file.read(_LARGEST_FILE + 1)
            if len(content) > _LARGEST_FILE:
                raise InputError("it is over 64 MB, which no record is")
            return _read(decode_text(content), f"{path}: ", strict)
        except InputError as error:
            raise FileError(f"{path}: {error}") from None

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write its text. While a seed still gives dice to come, only the owner may read the file.

        Args:
            path: The file. One that holds a solution, a network or the like is refused.
            force: Replace the file whatever it holds.
        """
        text, target = str(self), as_path(path)
        is_guarded = not checks.instance("force", force, bool) and target.is_file()
        if is_guarded and (kind := file_kind(target)) not in ("a match's record", "other data"):
            raise FileError(
                f"will not write over {path}: it holds {kind}. Name another file, or give "
                "force=True to replace it"
            )
        in_play = self.seed is not None and not (self.rounds and self.rounds[-1]._has_call)
        with atomic_write_text(path, private=in_play) as file:
            file.write(text)

    @property
    def from_memory(self) -> bool:
        """Whether some dice are unknown, so that it has `moves` and `results`, but no table."""
        return any(unknown_dice(recorded.hands) for recorded in self.rounds)

    @property
    def results(self) -> tuple[RoundResult, ...]:
        """Those of the finished rounds. A skipped round has none."""
        return tuple(self._results().values())

    def result_of(self, round: int) -> RoundResult | None:
        """How a round ended, or None if it is unfinished or skipped, or the record does not tell.

        Args:
            round: Its number, from 1.
        """
        return self._results().get(checks.integer("round", round, 1, len(self.rounds)))

    @property
    def winner(self) -> int | None:
        """The seat that won the match, if the record goes so far."""
        return self._last_table(BareTable).winner

    @property
    def truncated(self) -> bool:
        """Whether the match stopped at its 1,000th round, with no winner."""
        return self._last_table(BareTable).truncated

    def moves(self) -> Iterator[RecordedMove]:
        """Each move that is not skipped, with what its player knew."""
        past: list[RoundResult] = []
        is_whole = self.typed is None and not self.from_memory
        is_whole &= not any(recorded.picked_up for recorded in self.rounds)
        for number, table, step in self._play(BareTable):
            if isinstance(step, RoundResult):
                past.append(step)
            elif step:
                recorded = self.rounds[number - 1]
                seat = recorded.mover(table)
                view = None if UNKNOWN in recorded.hands[seat] else table.view(seat)
                if view and not is_whole:  # The table's own past has stand-ins, or gaps.
                    view = view._with_past(past)
                move = len(table.history) + 1
                yield RecordedMove(round=number, move=move, seat=seat, action=step, view=view)

    def endings(self, call: str, *, seat: int | None = None) -> dict[RoundResult, "Record"]:
        """Each way in which a call can end the last round, by the dice that are known.

        This serves a game with real dice. There is a result for each count, from the lowest. Its
        record goes on into the next round, of which no die is known, unless the match is over.

        Args:
            call: "dudo" or "calza".
            seat: The caller, if the call is out of turn.
        """
        if self.typed is not None or not self.rounds or self.rounds[-1]._has_call:
            raise InputError("only a record that has no gap and stops in a round can be ended")
        if isinstance(parse_action(call), Claim):
            raise InputError(f"call must be 'dudo' or 'calza', not {call!r}")
        table, (*earlier, last), found = self._last_table(BareTable), self.rounds, {}
        for after in endings(table, last.hands, call, seat):
            result = after.results[-1]
            caller = None if result.caller == table.player else result.caller
            ended = dataclasses.replace(last, actions=(*last.actions, result.call), caller=caller)
            if unknown_dice(last.hands):
                ended = dataclasses.replace(
                    ended, count=result.count, dice_change=result.dice_change
                )
            hands = tuple((UNKNOWN,) * count for count in after.dice)
            following = [RecordedRound(hands, after.opener, after.palifico, ())] * (not after.over)
            rounds = (*earlier, ended, *following)
            found[ended._as_known(result)] = dataclasses.replace(self, rounds=rounds, seed=None)
        return found

    def replay(self) -> Iterator[tuple["Table", str]]:
        """Each move: a table of its own as it stood before the move, and the action.

        The mover is the table's `player`, but for a call out of turn: see `RecordedRound.mover`.
        """
        self._check_is_whole()
        steps = self._play(Table)
        return ((table.copy(), step) for _, table, step in steps if isinstance(step, str))

    def table(self) -> "Table":
        """The table after the last move. With a seed, it rolls the dice that were to come."""
        self._check_is_whole()
        return self._last_table(Table)

    def _check_is_whole(self) -> None:
        no_table = "can be reviewed, but has no table to replay or resume"
        for number, recorded in enumerate(self.rounds, 1):
            if recorded.skipped or recorded.picked_up:
                why = recorded.skipped or f"round {number} does not follow from the one before"
                raise InputError(f"a record with a gap {no_table}: {why}")
            for name, hand in zip(self.names, recorded.hands, strict=True):
                if UNKNOWN in hand:
                    raise InputError(
                        f"a record from memory {no_table}: {whose(name)} dice in round {number} "
                        "are unknown"
                    )

    def __str__(self) -> str:
        from dudo._records.writer import write_record

        return write_record(self)

    def __repr__(self) -> str:
        rounds = "1 round" if len(self.rounds) == 1 else f"{len(self.rounds)} rounds"
        memory = ", from memory" * self.from_memory
        return f"<Record of {self.match!r}: {', '.join(self.names)}; {rounds}{memory}>"


def _read(text: str, source: str, strict: bool) -> Record:
    # The grammar takes a moment to compile, and a program that only plays never needs it.
    from dudo._records.reader import read_record

    doubts: list[str] = []
    try:
        checks.instance("strict", strict, bool)
        return Record(**vars(read_record(text, doubts.append, strict=strict)))
    finally:  # A doubt may explain a refusal.
        for doubt in doubts:
            warnings.warn(source + doubt, RecordWarning, stacklevel=3)


class Table(BareTable):
    """A match in play: the dice, whose turn it is, and what has happened so far.

    A `Table` starts a match, or with the keywords any later position of one.

    Args:
        match: A `Match`. Given a `Round`, it plays only that, and stays as it was at the call.
        seed: For the dice; by default, a fresh one.
        hands: This round's, by seat, and empty for a player who is out.
        dice: Only each seat's number of dice, to be rolled.
        opener: The seat that opens this round.
        history: The claims of this round so far.
        palifico: Whether this is a palifico round.
        had_palifico: The seats that have used their palifico, besides those down to one die.
        names: The players, by seat.
        notes: Text by key, for the caller's own use. It is saved with the record.
    """

    @property
    def record(self) -> Record:
        """The match so far. It has the seed and the hands in play, so keep it from the players."""
        return Record._of(copy.copy(self))
