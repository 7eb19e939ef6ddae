"""What a record holds, and how that follows from a table and leads back to one."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, TypeVar

from dudo._base.errors import InputError
from dudo._game.claim import CALZA, CHALLENGE
from dudo._game.match import Match
from dudo._game.past import RoundResult
from dudo._game.table import BareTable
from dudo._records.memory import UNKNOWN, endings, filled, unknown_dice

FORMAT_VERSION = 1

AnyTable = TypeVar("AnyTable", bound=BareTable)


@dataclasses.dataclass(frozen=True)
class RecordedRound:
    """A roll and the actions on it. The last action is a call, unless the round is unfinished.

    Args:
        hands: By seat. A die that is not remembered is 0.
        opener: The seat that made the first claim.
        palifico: Whether it is a palifico round.
        actions: The moves, as far as they can be trusted.
        caller: The seat that made the call, if it was out of turn.
        count: The dice that counted, where the hands do not show it and the record tells.
        dice_change: By seat, where the hands do not show it and the record tells.
        skipped: Why the moves after `actions` are left out, with the lines at fault.
        picked_up: Whether it starts from its own dice and opener, and not from the round before.
    """

    hands: tuple[tuple[int, ...], ...]
    opener: int
    palifico: bool
    actions: tuple[str, ...]
    caller: int | None = None
    count: int | None = None
    dice_change: tuple[int, ...] | None = None
    skipped: str | None = None
    picked_up: bool = False

    def mover(self, table: BareTable) -> int:
        """The seat that moves next in this round.

        Args:
            table: One that has got so far, as `Record.replay` gives.
        """
        if self.caller is not None and len(table.history) + 1 == len(self.actions):
            return self.caller
        return table.player

    @property
    def _has_call(self) -> bool:
        return self.actions[-1:] in ((CHALLENGE,), (CALZA,))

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


def had_palifico_after(
    match: Match, at_first: Iterable[int], rounds: Iterable[RecordedRound]
) -> set[int]:
    """The seats that have used their palifico, by dropping to one die."""
    sizes = (pair for recorded in rounds for pair in enumerate(map(len, recorded.hands)))
    return {*at_first, *(seat for seat, size in sizes if size == 1 < match.dice[seat])}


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
    rules_assumed: bool = dataclasses.field(default=False, compare=False)
    # The whole text, if the rounds could not take in all of it.
    typed: str | None = dataclasses.field(default=None, compare=False)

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

    @property
    def _hidden_seats(self) -> set[int]:
        """Those of bots and of people who share a table, in a round that can be resumed."""
        if self.seed is None or not self.rounds or self.rounds[-1]._has_call:
            return set()
        seats = range(len(self.names))
        return {seat for seat in seats if {f"bot {seat}", f"person {seat}"} & self.notes.keys()}

    def _concealed(self) -> Self:
        """As the person knows it: without the hidden seats' dice, or the seed that gives them."""
        if not (hidden := self._hidden_seats):
            return self
        *earlier, last = self.rounds
        hands = tuple(
            (UNKNOWN,) * len(hand) if seat in hidden else hand
            for seat, hand in enumerate(last.hands)
        )
        rounds = (*earlier, dataclasses.replace(last, hands=hands))
        return dataclasses.replace(self, seed=None, rounds=rounds)

    def _table_for(self, index: int, kind: type[AnyTable]) -> AnyTable:
        """For a round that starts the record, or starts afresh."""
        recorded = self.rounds[index]
        return kind(
            self.match,
            None if index else self.seed,
            dice=map(len, recorded.hands),
            opener=recorded.opener,
            palifico=recorded.palifico,
            had_palifico=had_palifico_after(self.match, self.had_palifico, self.rounds[:index]),
            names=self.names,
            notes=self.notes,
        )

    def _last_table(self, kind: type[AnyTable]) -> AnyTable:
        last = None
        for _, table, _ in self._play(kind):
            last = table
        return last or kind(self.match, self.seed, names=self.names, notes=self.notes)

    def _results(self) -> dict[int, RoundResult]:
        """By the number of the round."""
        return {n: step for n, _, step in self._play(BareTable) if isinstance(step, RoundResult)}

    def _play(
        self, kind: type[AnyTable]
    ) -> Iterator[tuple[int, AnyTable, str | RoundResult | None]]:
        """A round's number and the table: with each action before it is made, and then the result.

        The result is None for a round that does not have one.
        """
        table = None
        for number, recorded in enumerate(self.rounds, 1):
            if recorded.skipped and not recorded.actions:
                continue
            place, result = place_of(number), None
            try:
                if table is None or recorded.picked_up:
                    table = self._table_for(number - 1, kind)
                if table.history or (table.opener, table.palifico) != (
                    recorded.opener,
                    recorded.palifico,
                ):
                    raise InputError("it does not follow from the round before")
                table.deal(filled(recorded.hands))
                for move, action in enumerate(recorded.actions, 1):
                    place = f"{place_of(number, move=move)} ({action})"
                    yield number, table, action
                    if action in (CHALLENGE, CALZA) and unknown_dice(recorded.hands):
                        if recorded.dice_change is None:
                            break
                        table.deal(recorded._stand_ins(table))
                    result = table.apply(action, seat=recorded.mover(table))
            except InputError as error:
                raise type(error)(f"{place}: {error}") from None
            yield number, table, result and recorded._as_known(result)
