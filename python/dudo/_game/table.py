"""A match, or a lone round, in play."""

import copy
import operator
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import actions
from dudo._game.claim import Claim
from dudo._game.match import Match
from dudo._game.names import seat_names
from dudo._game.past import RoundResult, native_game, native_past
from dudo._game.round import Round
from dudo._game.text import HandLike, HistoryLike, parse_hand, parse_history
from dudo._game.view import View, dice_counts

__all__ = ["BareTable", "RoundResult", "dice_word"]

# The defaults of `hands`, `dice`, `opener`, `palifico` and `had_palifico`.
_FROM_THE_START = (None, None, 0, False, ())


class _Setup(NamedTuple):
    """What every table of one game starts with."""

    match: Match
    names: tuple[str, ...]
    native: _core.TableGame

    @classmethod
    def of(cls, game: Match | Round) -> "_Setup":
        """It is kept with the game, as to hash the rules takes longer than to make a table."""
        kept = vars(game)
        if "_table_setup" not in kept:
            match = Match(game.dice, rules=game.rules)
            kept["_table_setup"] = cls(match, seat_names(None, match.players), native_game(game))
        setup: _Setup = kept["_table_setup"]
        return setup


class BareTable(_core.TableBase):
    """All of a `Table` but its record, so that records can be read and written by playing them.

    The base class has what a search calls at every node. Each of its calls is atomic, so to read
    several things that another thread might change, read them from a `copy()`.
    """

    if TYPE_CHECKING:  # The base class's stubs cannot name a RoundResult.

        @property
        def results(self) -> tuple[RoundResult, ...]: ...
        def apply(self, action: str | int, *, seat: int | None = None) -> RoundResult | None: ...

    def __init__(
        self,
        match: Match | Round,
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
        if not isinstance(match, (Match, Round)):
            raise TypeError(f"match must be a Match or a Round, not {type(match).__name__}")
        setup = _Setup.of(match)
        self.game = match
        self.match = match if isinstance(match, Match) else setup.match
        self.seed = checks.seed(seed)
        self.names = setup.names if names is None else seat_names(names, match.players)
        self.notes = dict(notes) if notes else {}
        self._had_palifico: tuple[int, ...] = ()
        if all(map(operator.is_, (hands, dice, opener, palifico, had_palifico), _FROM_THE_START)):
            self._start_from_seed(setup.native, self.seed)
        else:
            self._start_at(hands, dice, opener, palifico, had_palifico)
        if not isinstance(history, tuple) or history:
            for claim in parse_history(history):
                self.apply(claim)

    def _start_at(
        self,
        hands: Iterable[HandLike] | None,
        dice: Iterable[int] | None,
        opener: int,
        palifico: bool,
        had_palifico: Iterable[int],
    ) -> None:
        match = self.match
        rolls = None if hands is None else self._rolls(hands)
        if dice is None:
            dice = match.dice if rolls is None else map(len, rolls)
        self._had_palifico = tuple(sorted({self._seat("had_palifico", s) for s in had_palifico}))
        native = _core.Table(
            match._native,
            self.seed,
            dice_counts(dice),
            self._seat("opener", opener),
            checks.instance("palifico", palifico, bool),
            sum(1 << seat for seat in self._had_palifico),
        )
        if rolls is not None:
            native.deal(rolls)
        self._start(_Setup.of(self.game).native, native)
        if self.game is not match and (self.dice, opener, palifico) != (match.dice, 0, False):
            raise InputError(
                f"{self.game!r} is played with those dice, opened by seat 0 and not palifico: "
                "for another position, give a Match"
            )

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """Every seat's hidden dice. Show a player `view(seat)` instead."""
        return self._native.hands()

    @property
    def dice(self) -> tuple[int, ...]:
        """Each seat's count."""
        return self.view().dice

    @property
    def history(self) -> tuple[Claim, ...]:
        """This round's claims."""
        return self.view().history

    @property
    def claimants(self) -> tuple[int, ...]:
        """The seat that made each claim of `history`."""
        return self.view().claimants

    @property
    def opener(self) -> int:
        """The seat that opened this round."""
        return self.view().opener

    @property
    def palifico(self) -> bool:
        """Whether this is a palifico round."""
        return self.view().palifico

    @property
    def truncated(self) -> bool:
        """Whether the match stopped at its 1,000th round, with no winner."""
        return self.over and self.winner is None and isinstance(self.game, Match)

    @property
    def winner(self) -> int | None:
        """Of the match. A lone round has only `payoffs`."""
        return self._native.winner()

    @property
    def places(self) -> tuple[int | None, ...]:
        """1 for the winner, and None for those still playing. Players may share a place."""
        return tuple(place or None for place in self._native.places())

    def view(self, seat: int | None = None) -> View:
        """What a seat knows, with `results` as its `past`.

        Args:
            seat: Whose view it is; by default, that of the player to move.
        """
        seat = self.player if seat is None else self._seat("seat", seat)
        return View._wrap(self.match, self._native.view(seat))

    def deal(self, hands: Iterable[HandLike]) -> None:
        """Replace this round's roll, as with real dice. Later rolls stay as they were.

        Args:
            hands: A hand for each seat, with as many dice as that seat has.
        """
        rolls = self._rolls(hands)
        if self._round_ended:
            raise InputError("the round is over")
        for name, count, roll in zip(self.names, self.dice, rolls, strict=True):
            if len(roll) != count:
                raise InputError(f"{name} has {count} {dice_word(count)} here, not {len(roll)}")
        self._native.deal(rolls)

    def resample(self, seat: int, seed: int | None = None) -> Self:
        """A copy with all that `seat` knows. The other dice, and those to come, are drawn afresh.

        They are drawn by their odds alone, whatever was claimed. The copy has a `seed` of its own,
        and nothing in it tells of the dice that `seat` has not seen.

        Args:
            seat: Whose hand it keeps.
            seed: With what that seat knows, it decides the copy's dice. By default, a fresh one.
        """
        twin = copy.copy(self)
        twin.seed = twin._resample(self._seat("seat", seat), checks.seed(seed))
        return twin

    @property
    def _native(self) -> _core.Table:
        return self._table()

    @property
    def _round_ended(self) -> bool:
        return self.over and isinstance(self.game, Round)

    def _checked_apply(self, action: str | int, *, seat: int | None = None) -> Any:
        move = actions.to_native(action if isinstance(action, str) else self.game.action(action))
        return self._apply(move, None if seat is None else self._seat("seat", seat))

    def _checked_infoset_key(self, seat: int | None = None) -> str:
        return self._infoset_key(self.player if seat is None else self._seat("seat", seat))

    def _seat(self, name: str, seat: object) -> int:
        return checks.integer(name, seat, 0, self.match.players - 1)

    def _rolls(self, hands: Iterable[HandLike]) -> list[tuple[int, ...]]:
        if isinstance(hands, str) or not isinstance(hands, Iterable):
            raise TypeError(f"hands must be a sequence with a hand for each seat, not {hands!r}")
        faces, players = self.match.rules.faces, self.match.players
        rolls = [parse_hand(hand, faces=faces) for hand in hands]
        if len(rolls) != players:
            raise InputError(f"{players} players need {players} hands, not {len(rolls)}")
        return rolls

    def __copy__(self) -> Self:
        return super().copy()  # A subclass may build its own `copy` on this.

    def __getstate__(self) -> dict[str, Any]:
        now = super().copy()
        state = object.__getstate__(now)  # The attributes, or a pair of them and the slots.
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        played = {"_native": now._native.snapshot(), "_results": now.results, "_slots": slots}
        return {**attributes, **played}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = {"game": state["match"]} | state  # The first release's pickles have no game.
        native = _core.Table.from_snapshot(state["match"]._native, state.pop("_native"))
        results = state.pop("_results")
        for name, value in state.pop("_slots", {}).items():
            object.__setattr__(self, name, value)
        vars(self).update(state)
        if isinstance(self.game, Round) and results:  # The snapshot is from before the call.
            self._start(_Setup.of(self.game).native, native)
            self._apply(actions.to_native(results[0].call), results[0].caller)
        else:
            native.set_past(native_past(self.match, results))
            self._start(_Setup.of(self.game).native, native)

    def __repr__(self) -> str:
        now = copy.copy(self)
        if now._round_ended:
            state = f"ended by {now.names[now.results[0].caller]} with {now.results[0].call}"
        elif now.over:
            state = "truncated" if now.truncated else f"won by {now.names[now.player]}"
        else:
            last = f" after {now.history[-1]}" if now.history else ""
            state = f"round {len(now.results) + 1}, {now.names[now.player]} to move{last}"
        return f"<Table of {now.match.rules}: dice {now.dice}, {state}>"


def dice_word(count: int) -> str:
    return "die" if count == 1 else "dice"
