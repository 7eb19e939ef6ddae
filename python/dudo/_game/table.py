"""A match in play."""

import copy
import dataclasses
import threading
from collections.abc import Iterable, Mapping
from typing import Any, Self

from dudo import _checks, _core
from dudo._errors import InputError
from dudo._game import actions
from dudo._game.claim import Claim
from dudo._game.match import Match
from dudo._game.names import seat_names
from dudo._game.text import HandLike, HistoryLike, parse_hand, parse_history
from dudo._game.view import View, dice_counts


@dataclasses.dataclass(frozen=True, kw_only=True)
class RoundResult:
    """What everyone sees when a round ends. `hands` and `dice_change` have an entry per seat.

    Only in a record from memory may a die be 0, for unknown, and `count` be None.
    """

    hands: tuple[tuple[int, ...], ...]
    history: tuple[Claim, ...]
    claimants: tuple[int, ...]
    palifico: bool
    call: str  # "dudo" or "calza"
    caller: int
    caller_right: bool
    count: int | None  # The dice that counted toward the last claim.
    dice_change: tuple[int, ...]
    wild_cancelled: bool = False  # Whether a claim on the wild face left no face wild.

    @property
    def claim(self) -> Claim:
        return self.history[-1]

    @property
    def claimant(self) -> int:
        return self.claimants[-1]


class BareTable:
    """All of a `Table` but its record, so that records can be read and written by playing them."""

    def __init__(
        self,
        match: Match,
        seed: int | None = None,
        *,
        hands: Iterable[HandLike] | None = None,
        dice: Iterable[int] | None = None,
        opener: int = 0,
        history: HistoryLike = (),
        palifico: bool = False,
        had_palifico: Iterable[int] = (),
        names: Iterable[str] | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> None:
        self.match = _checks.instance("match", match, Match)
        self.seed = _checks.seed(seed)
        self.names = seat_names(names, match.players)
        self.notes = dict(notes or {})
        rolls = None if hands is None else self._rolls(hands)
        if dice is None:
            dice = match.dice if rolls is None else map(len, rolls)
        self._had_palifico = tuple(sorted({self._seat("had_palifico", s) for s in had_palifico}))
        self._native = _core.Table(
            match._native,
            self.seed,
            dice_counts(dice),
            self._seat("opener", opener),
            _checks.instance("palifico", palifico, bool),
            sum(1 << seat for seat in self._had_palifico),
        )
        if rolls is not None:
            self._native.deal(rolls)
        self._results: tuple[RoundResult, ...] = ()
        # A move changes the core's table and then the results, and no thread may come between.
        self._lock = threading.RLock()
        for claim in parse_history(history):
            self.apply(claim)

    @property
    def player(self) -> int:
        """The seat to move; once the match is won, the winner's."""
        return self._native.player() if self.winner is None else self.winner

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """Every seat's hidden dice. Show a player `view(seat)` instead."""
        return self._native.hands()

    @property
    def dice(self) -> tuple[int, ...]:
        return self.view().dice

    @property
    def history(self) -> tuple[Claim, ...]:
        """This round's claims."""
        return self.view().history

    @property
    def claimants(self) -> tuple[int, ...]:
        return self.view().claimants

    @property
    def opener(self) -> int:
        return self.view().opener

    @property
    def palifico(self) -> bool:
        return self.view().palifico

    @property
    def results(self) -> tuple[RoundResult, ...]:
        """The finished rounds."""
        with self._lock:
            return self._results

    @property
    def over(self) -> bool:
        return self._native.over()

    @property
    def truncated(self) -> bool:
        """Whether the match stopped at its 1,000th round, with no winner."""
        return self.over and self.winner is None

    @property
    def winner(self) -> int | None:
        return self._native.winner()

    @property
    def places(self) -> tuple[int | None, ...]:
        """1 for the winner, and None for those still playing. Players may share a place."""
        return tuple(place or None for place in self._native.places())

    @property
    def payoffs(self) -> tuple[float, ...]:
        """+1 for the winner and -1/(n-1) for the others; 0 while there is no winner."""
        return self._native.payoffs()

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default, the player to move."""
        seat = self.player if seat is None else self._seat("seat", seat)
        return View._wrap(self.match, self._native.view(seat))

    def legal_actions(self) -> tuple[str, ...]:
        """The claims in rising order, then "dudo", then "calza"."""
        return self.view().legal_actions()

    def apply(self, action: str, *, seat: int | None = None) -> RoundResult | None:
        """Move for `player`. A call returns the round's result, with the next round rolled.

        Under `calza_anyone`, another `seat` may call calza.
        """
        move = actions.to_native(action)
        with self._lock:
            before, hands = self.view(seat), self.hands
            reveal = self._native.apply(move, before.seat)
            if reveal is None:
                return None
            result = RoundResult(
                hands=hands,
                history=before.history,
                claimants=before.claimants,
                palifico=before.palifico,
                call=actions.from_native(move),
                caller=before.seat,
                count=reveal[0],
                caller_right=reveal[1],
                dice_change=tuple(
                    new - old for new, old in zip(self.dice, before.dice, strict=True)
                ),
                wild_cancelled=not before.palifico and before.wild != before.rules.wild,
            )
            self._results += (result,)
            return result

    def deal(self, hands: Iterable[HandLike]) -> None:
        """Replace this round's roll, as with real dice. Later rolls stay as they were."""
        rolls = self._rolls(hands)
        with self._lock:
            for name, count, roll in zip(self.names, self.dice, rolls, strict=True):
                if len(roll) != count:
                    raise InputError(f"{name} has {count} {dice_word(count)} here, not {len(roll)}")
            self._native.deal(rolls)

    def copy(self) -> Self:
        """An independent table in the same position, with the same dice to come."""
        return copy.copy(self)

    def _seat(self, name: str, seat: object) -> int:
        return _checks.integer(name, seat, 0, self.match.players - 1)

    def _rolls(self, hands: Iterable[HandLike]) -> list[tuple[int, ...]]:
        if isinstance(hands, str) or not isinstance(hands, Iterable):
            raise TypeError(f"hands must be a sequence with a hand for each seat, not {hands!r}")
        faces, players = self.match.rules.faces, self.match.players
        rolls = [parse_hand(hand, faces=faces) for hand in hands]
        if len(rolls) != players:
            raise InputError(f"{players} players need {players} hands, not {len(rolls)}")
        return rolls

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = vars(self) | {"_native": self._native.snapshot(), "notes": dict(self.notes)}
        del state["_lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        native = _core.Table.from_snapshot(state["match"]._native, state["_native"])
        vars(self).update(state, _native=native, _lock=threading.RLock())

    def __repr__(self) -> str:
        with self._lock:
            if self.over:
                state = "truncated" if self.truncated else f"won by {self.names[self.player]}"
            else:
                last = f" after {self.history[-1]}" if self.history else ""
                state = f"round {len(self._results) + 1}, {self.names[self.player]} to move{last}"
            return f"<Table of {self.match.rules}: dice {self.dice}, {state}>"


def dice_word(count: int) -> str:
    return "die" if count == 1 else "dice"
