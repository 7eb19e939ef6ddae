"""What one player knows."""

import functools
from collections.abc import Iterable
from typing import Any, Self

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import actions
from dudo._game.claim import Claim
from dudo._game.match import Match
from dudo._game.past import RoundResult, checked_results, native_game, native_past, seat_bits
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._game.text import HandLike, HistoryLike, native_history, parse_action, parse_hand

_USUAL_DICE = 5


class View:
    """One seat's hand, everyone's dice counts, the round's claims and the finished rounds.

    It holds no other hand of this round. Views that differ only in their `past` are equal, so that
    one position is one key of a dict.

    Args:
        hand: The viewer's dice, such as `(1, 3, 3)` or "133".
        dice: A count for each seat, with 0 for one that is out.
        history: The claims of the round so far.
        rules: A preset's name, or a `Rules`.
        opener: The seat that opened the round.
        palifico: Whether this is a palifico round.
        seat: Whose hand it is; by default, the player to move.
        starting_dice: The dice at the start of the match, for all or by seat, beyond which calza
            wins none back. By default it is the largest count, now or in `past`. Under rules with
            calza or with veterans it is at least five.
        had_palifico: Seats that have had their palifico round, besides those with one die now or
            in `past`. It matters only under `palifico_change="veterans"`.
        past: The match's finished rounds, oldest first, such as the `results` of a table or record.
    """

    match: Match
    _native: _core.View

    def __init__(
        self,
        hand: HandLike,
        dice: Iterable[int],
        history: HistoryLike = (),
        rules: RulesLike = "dudo",
        *,
        opener: int = 0,
        palifico: bool = False,
        seat: int | None = None,
        starting_dice: int | Iterable[int] | None = None,
        had_palifico: Iterable[int] = (),
        past: Iterable[RoundResult] = (),
    ) -> None:
        counts, results = dice_counts(dice), checked_results(past)
        earlier = [(who, len(held)) for done in results for who, held in enumerate(done.hands)]
        if starting_dice is None:
            rules = as_rules(rules)
            least = _USUAL_DICE if rules.calza or rules.palifico_change == "veterans" else 1
            starting_dice = max((least, *counts, *(held for _, held in earlier)))
        self.match = Match(starting_dice, len(counts), rules)
        finished = native_past(self.match, results)
        dropped = {1 << who for who, held in earlier if held == 1 < self.match.dice[who]}
        self._native = _core.View(
            self.match._native,
            counts,
            checks.integer("opener", opener, 0, len(counts) - 1),
            checks.instance("palifico", palifico, bool),
            seat_bits("had_palifico", had_palifico, self.match) | sum(dropped),
            native_history(history),
            None if seat is None else checks.integer("seat", seat, 0, len(counts) - 1),
            parse_hand(hand, faces=self.rules.faces),
            finished,
        )

    @classmethod
    def _wrap(cls, match: Match, native: _core.View) -> Self:
        view = cls.__new__(cls)
        view.match, view._native = match, native
        return view

    @property
    def rules(self) -> Rules:
        """The match's rules."""
        return self.match.rules

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._native.seat

    @property
    def hand(self) -> tuple[int, ...]:
        """That seat's dice, in rising order."""
        return self._native.hand()

    @property
    def dice(self) -> tuple[int, ...]:
        """Each seat's count."""
        return self._native.dice()

    @property
    def opener(self) -> int:
        """The seat that opened this round."""
        return self._native.opener()

    @property
    def player(self) -> int:
        """The seat to move."""
        return self._native.player()

    @property
    def palifico(self) -> bool:
        """Whether this is a palifico round."""
        return self._native.palifico()

    @property
    def veterans(self) -> tuple[int, ...]:
        """The seats that may change the face of this palifico round. Other rounds have none."""
        return self._native.veterans()

    @property
    def past(self) -> tuple[RoundResult, ...]:
        """The match's finished rounds, oldest first, with their claims and every hand."""
        return self._native.past(native_game(self.match))

    @property
    def wild(self) -> int | None:
        """The face that is wild now: none in a palifico round, or once it has been cancelled."""
        return self._native.wild()

    @functools.cached_property
    def history(self) -> tuple[Claim, ...]:
        """This round's claims."""
        return tuple(actions.claim_of(claim) for _, claim in self._native.claims())

    @property
    def claimants(self) -> tuple[int, ...]:
        """The seat that made each claim of `history`."""
        return tuple(seat for seat, _ in self._native.claims())

    def legal_actions(self) -> tuple[str, ...]:
        """Those of the player to move: the claims in rising order, then "dudo", then "calza"."""
        return tuple(map(actions.from_native, self._native.legal_actions()))

    def count(self, face: int) -> int:
        """How many of this hand's dice count toward a claim.

        Args:
            face: The claim's face.
        """
        counted = (checks.integer("face", face, 1, self.rules.faces), self.wild)
        return sum(die in counted for die in self.hand)

    def claim_probability(self, claim: str | None = None) -> float:
        """The chance that a claim is true, given this hand alone.

        Args:
            claim: Such as "3x4"; by default, the last one.
        """
        if claim is None and not self.history:
            raise InputError("there is no claim yet")
        if not isinstance(
            parsed := parse_action(self.history[-1] if claim is None else claim), Claim
        ):
            raise InputError(f"{claim!r} is not a claim")
        return self._native.claim_probability((parsed.quantity, parsed.face))

    def _with_past(self, past: Iterable[RoundResult]) -> Self:
        return type(self)(**self._this_round(), past=past)

    def _this_round(self) -> dict[str, Any]:
        names = ("hand", "dice", "history", "rules", "opener", "palifico", "seat")
        renamed = {"starting_dice": self.match.dice, "had_palifico": self.veterans}
        return {name: getattr(self, name) for name in names} | renamed

    def _arguments(self) -> dict[str, Any]:
        return self._this_round() | {"past": self.past}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._this_round() == other._this_round()

    def __hash__(self) -> int:
        return hash(tuple(self._this_round().values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._arguments()), ()

    def __repr__(self) -> str:
        return f"<View: {self._native.describe()}>"


def dice_counts(dice: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(dice, Iterable):
        raise TypeError(f"dice must have a count for each seat, such as (5, 5), not {dice!r}")
    return tuple(checks.integer("dice", count, 0, _core.MAX_DICE) for count in dice)
