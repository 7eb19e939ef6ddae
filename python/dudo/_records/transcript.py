"""What a record holds, and how that follows from a table and leads back to one."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, Self, TypeVar

from dudo._base.errors import InputError
from dudo._game.claim import CALZA, CHALLENGE
from dudo._game.match import Match
from dudo._game.table import BareTable, RoundResult
from dudo._records.memory import endings, filled, unknown_dice

FORMAT_VERSION = 1

AnyTable = TypeVar("AnyTable", bound=BareTable)


@dataclasses.dataclass(frozen=True)
class RecordedRound:
    """A roll and the actions on it. The last action is a call, unless the round is unfinished.

    `caller` is the seat that made that call, if it was out of turn. A die that is not remembered is
    0, and only a round with such dice has a `dice_change` by seat and, if it is known, a `count`.
    """

    hands: tuple[tuple[int, ...], ...]
    opener: int
    palifico: bool
    actions: tuple[str, ...]
    caller: int | None = None
    count: int | None = None
    dice_change: tuple[int, ...] | None = None

    def mover(self, table: BareTable) -> int:
        """Who moves next in this round, at a table that has got so far."""
        is_last = len(table.history) + 1 == len(self.actions)
        return self.caller if is_last and self.caller is not None else table.player

    def _as_known(self, result: RoundResult) -> RoundResult:
        """Without the dice that stood in, and what only they tell."""
        if not unknown_dice(self.hands):
            return result
        return dataclasses.replace(result, hands=self.hands, count=self.count)

    def _stand_ins(self, table: BareTable) -> tuple[tuple[int, ...], ...]:
        """Hands with which the call that `table` awaits ends as it did."""
        for ending in endings(table, self.hands, self.actions[-1], self.mover(table)):
            result = ending.results[-1]
            if result.dice_change == self.dice_change and self.count in (None, result.count):
                return result.hands
        raise InputError("no dice give the call this outcome")


def _recorded(done: RoundResult) -> RecordedRound:
    players = len(done.hands)
    following = ((done.claimant + step) % players for step in range(1, players))
    in_turn = next(seat for seat in following if done.hands[seat])
    caller = None if done.caller == in_turn else done.caller
    actions = (*done.history, done.call)
    return RecordedRound(done.hands, done.claimants[0], done.palifico, actions, caller)


def place_of(number: int, *, hand: int | None = None, move: int | None = None) -> str:
    """The name of a round's heading, of a seat's hand in it, or of one of its moves."""
    if hand is not None:
        return f"round {number}, hand {hand}"
    return f"round {number}" if move is None else f"round {number}, move {move}"


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Transcript:
    """All of a `Record` but its text."""

    match: Match
    names: tuple[str, ...]
    seed: int | None
    rounds: tuple[RecordedRound, ...]
    had_palifico: tuple[int, ...] = ()
    notes: Mapping[str, str] = dataclasses.field(default_factory=dict, hash=False)
    # By place, the text that follows it. It starts with the spaces or line ends before its mark.
    comments: Mapping[str, str] = dataclasses.field(default_factory=dict, compare=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"comments": {}} | state)  # A released pickle has none.

    @classmethod
    def _of(cls, table: BareTable) -> Self:
        rounds = list(map(_recorded, table.results))
        if not table.over:
            rounds.append(RecordedRound(table.hands, table.opener, table.palifico, table.history))
        return cls(
            match=table.match,
            names=table.names,
            seed=table.seed,
            rounds=tuple(rounds),
            had_palifico=table._had_palifico,
            notes=dict(table.notes),
        )

    def _first_table(self, kind: type[AnyTable]) -> AnyTable:
        if not self.rounds:
            return kind(self.match, self.seed, names=self.names, notes=self.notes)
        return kind(
            self.match,
            self.seed,
            hands=filled(self.rounds[0].hands),
            opener=self.rounds[0].opener,
            palifico=self.rounds[0].palifico,
            had_palifico=self.had_palifico,
            names=self.names,
            notes=self.notes,
        )

    def _last_table(self, kind: type[AnyTable]) -> AnyTable:
        table = self._first_table(kind)
        for _ in self._play(table):
            pass
        return table

    def _results(self, table: BareTable) -> tuple[RoundResult, ...]:
        return tuple(map(RecordedRound._as_known, self.rounds, table.results))

    def _play(self, table: BareTable) -> Iterator[str]:
        """Play the record on `table`, giving each action before it is made."""
        for number, recorded in enumerate(self.rounds, 1):
            place = place_of(number)
            try:
                start = (len(table.results) + 1, table.opener, table.palifico)
                if start != (number, recorded.opener, recorded.palifico):
                    raise InputError("it does not follow from the round before")
                table.deal(filled(recorded.hands))
                for move, action in enumerate(recorded.actions, 1):
                    place = f"{place_of(number, move=move)} ({action})"
                    yield action
                    if action in (CHALLENGE, CALZA) and unknown_dice(recorded.hands):
                        table.deal(recorded._stand_ins(table))
                    table.apply(action, seat=recorded.mover(table))
            except InputError as error:
                raise type(error)(f"{place}: {error}") from None
