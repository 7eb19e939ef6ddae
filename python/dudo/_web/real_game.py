"""A match with real dice, as one of its players enters it.

All of it is in its record, from which each entry makes a new one. So nothing else is saved, and
undoing an entry is taking the record's last line away.
"""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, Self

import dudo
from dudo._front.sitting import PERSON

UNKNOWN = 0  # A die that the person has not seen.
CALLS = ("dudo", "calza")

# The note that holds a call until it is known who lost, as a record's own lines cannot.
_OPEN_CALL = "open call"


@dataclasses.dataclass(frozen=True)
class RealGame:
    """The record's last round is the one in play, unless the match is over."""

    record: dudo.Record

    @classmethod
    def start(
        cls, match: dudo.Match, names: Sequence[str], opener: int, notes: Mapping[str, str]
    ) -> Self:
        table = dudo.Table(match, opener=opener, names=names, notes=notes)
        game = cls(dataclasses.replace(table.record, seed=None))
        return game.with_round(hands=_unseen(match.dice))

    @classmethod
    def of(cls, record: dudo.Record) -> Self:
        """For a saved record, which somebody may have edited."""
        if record.typed is not None:
            raise dudo.InputError("this game has a gap, so it can be reviewed but not carried on")
        game = cls(record)
        # One that stops between two rounds only looks as if it were over.
        return game.dealt_again() if game.over else game

    @property
    def round(self) -> dudo.RecordedRound:
        return self.record.rounds[-1]

    @property
    def over(self) -> bool:
        return any(action in CALLS for action in self.round.actions[-1:])

    @functools.cached_property
    def results(self) -> tuple[dudo.RoundResult, ...]:
        return self.record.results

    @functools.cached_property
    def turn(self) -> dudo.View:
        """The round as everybody sees it: the view of the player to move, with any dice."""
        self._check_in_play()
        dice = [len(hand) for hand in self.round.hands]
        seats = [seat for seat, count in enumerate(dice) if count]
        mover = seats[(seats.index(self.round.opener) + len(self.round.actions)) % len(seats)]
        return self._view(mover, (1,) * dice[mover])

    @property
    def open_call(self) -> tuple[str, int] | None:
        """The call that has been made and its caller, while its outcome is not entered."""
        call, _, seat = self.record.notes.get(_OPEN_CALL, "").partition(" by seat ")
        return (call, int(seat)) if call in CALLS and seat.isdecimal() and not self.over else None

    @property
    def may_cut_in(self) -> list[int]:
        """The seats that may call calza out of turn."""
        turn = self.turn
        if not turn.rules.calza_anyone or "calza" not in turn.legal_actions():
            return []
        busy = (turn.player, turn.claimants[-1])
        return [seat for seat, count in enumerate(turn.dice) if count and seat not in busy]

    @property
    def decision(self) -> dudo.View | None:
        """What the person knows, if they have a move to choose and have entered their dice."""
        hand = self.round.hands[PERSON]
        if self.over or self.open_call or UNKNOWN in hand:
            return None
        return self._view(PERSON, hand) if PERSON in (self.turn.player, *self.may_cut_in) else None

    @functools.cached_property
    def endings(self) -> dict[dudo.RoundResult, dudo.Record]:
        """What may have come of the open call."""
        if self.open_call is None:
            raise dudo.InputError("nobody has called")
        call, seat = self.open_call
        return self.with_call(None).record.endings(call, seat=seat)

    @property
    def can_undo(self) -> bool:
        return bool(self.record.rounds[1:] or self.round.actions or any(self.round.hands[PERSON]))

    def with_hand(self, seat: int, faces: Sequence[int]) -> Self:
        """With no `faces`, the seat's dice are unknown again."""
        self._check_in_play()
        hands = list(self.round.hands)
        if not 0 <= seat < len(hands):
            raise dudo.InputError(f"seat must be from 0 to {len(hands) - 1}")
        if len(faces) not in (0, len(hands[seat])):
            raise dudo.InputError(f"that hand must have {len(hands[seat])} dice, not {len(faces)}")
        hand = dudo.parse_hand(faces, faces=self.record.match.rules.faces)
        hands[seat] = hand or (UNKNOWN,) * len(hands[seat])
        return self.with_round(hands=tuple(hands))

    def with_move(self, action: str, seat: int | None = None) -> Self:
        """A move of the player whose turn it is, or the calza of a `seat` that cuts in."""
        turn, action = self.turn, dudo.parse_action(action)
        if self.open_call:
            raise dudo.InputError("say first what came of the call")
        if seat is not None and (action != "calza" or seat not in self.may_cut_in):
            raise dudo.IllegalMoveError("that move cannot be made out of turn")
        if action not in turn.legal_actions():
            raise dudo.IllegalMoveError(f"the rules do not allow {action} here")
        if action in CALLS:
            return self.with_call((action, turn.player if seat is None else seat))
        return self.with_round(actions=(*self.round.actions, action))

    def with_outcome(self, changes: Sequence[int], count: int | None) -> Self:
        """End the round. The count is kept if it is given, or if only one fits the `changes`."""
        fitting = [
            record
            for result, record in self.endings.items()
            if result.dice_change == tuple(changes) and count in (None, result.count)
        ]
        if not fitting:
            raise dudo.InputError("by the rules and the dice entered, the call cannot end so")
        rounds, ended = list(fitting[0].rounds), len(self.record.rounds) - 1
        if fitting[1:]:
            rounds[ended] = dataclasses.replace(rounds[ended], count=None)
        return type(self)(dataclasses.replace(fitting[0], rounds=tuple(rounds)))

    def corrected(self, dice: Sequence[int], opener: int, palifico: bool) -> Self:
        """The round starts again with these dice, whatever the round before left."""
        self._check_in_play()
        names, most = self.record.names, self.record.match.dice
        if len(dice) != len(names):
            raise dudo.InputError(f"give the dice of all {len(names)} players")
        for name, count, full in zip(names, dice, most, strict=True):
            if not 0 <= count <= full:
                raise dudo.InputError(f"{name} can have 0 to {full} dice, not {count}")
        if sum(map(bool, dice)) < 2:
            raise dudo.InputError("a round needs two players with dice")
        if not (0 <= opener < len(dice) and dice[opener]):
            raise dudo.InputError("whoever opens the round must have dice")
        own, *others = _unseen(dice)
        if len(own) == len(self.round.hands[PERSON]):
            own = self.round.hands[PERSON]
        return self.with_call(None).with_round(
            hands=(own, *others),
            opener=opener,
            palifico=palifico,
            actions=(),
            picked_up=len(self.record.rounds) > 1,
        )

    def undone(self) -> Self:
        """Without the last of: a call, a claim, the person's dice, a correction, an outcome."""
        if not self.can_undo:
            raise dudo.InputError("there is nothing to undo")
        if self.over:
            return self.reopened()
        if self.open_call:
            return self.with_call(None)
        if self.round.actions:
            return self.with_round(actions=self.round.actions[:-1])
        if any(self.round.hands[PERSON]):
            return self.with_hand(PERSON, ())
        earlier = type(self)(dataclasses.replace(self.record, rounds=self.record.rounds[:-1]))
        return earlier.dealt_again() if self.round.picked_up else earlier.reopened()

    def reopened(self) -> Self:
        """The last round, which has ended, as it stood just after the call."""
        last, claims = self.results[-1], self.round.actions[:-1]
        game = self.with_round(actions=claims, caller=None, count=None, dice_change=None)
        return game.with_call((last.call, last.caller))

    def dealt_again(self) -> Self:
        """With the round that the rules put after the last one, which has ended."""
        return self.reopened().with_outcome(self.results[-1].dice_change, self.results[-1].count)

    def with_round(self, **changes: Any) -> Self:
        rounds = (*self.record.rounds[:-1], dataclasses.replace(self.round, **changes))
        return type(self)(dataclasses.replace(self.record, rounds=rounds))

    def with_call(self, call: tuple[str, int] | None) -> Self:
        notes = {key: text for key, text in self.record.notes.items() if key != _OPEN_CALL}
        if call:
            notes[_OPEN_CALL] = f"{call[0]} by seat {call[1]}"
        return type(self)(dataclasses.replace(self.record, notes=notes))

    def _check_in_play(self) -> None:
        if self.over:
            raise dudo.InputError("the match is over")

    def _view(self, seat: int, hand: Sequence[int]) -> dudo.View:
        return dudo.View(
            hand,
            map(len, self.round.hands),
            self.round.actions,
            self.record.match.rules,
            opener=self.round.opener,
            palifico=self.round.palifico,
            seat=seat,
            starting_dice=self.record.match.dice,
            had_palifico=self.record.had_palifico,
            past=self.results,
        )


def _unseen(dice: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple((UNKNOWN,) * count for count in dice)
