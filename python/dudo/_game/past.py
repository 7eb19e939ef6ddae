"""The finished rounds of a match."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import actions
from dudo._game.claim import Claim
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.text import native_history, parse_hand


@dataclasses.dataclass(frozen=True, kw_only=True)
class RoundResult:
    """What everyone sees when a round ends.

    Attributes:
        hands: Each seat's dice. Only in a record from memory may a die be 0, for unknown.
        history: The round's claims.
        claimants: The seat that made each claim.
        palifico: Whether it was a palifico round.
        call: "dudo" or "calza".
        caller: The seat that called.
        caller_right: Whether the call was right.
        count: The dice that counted toward the last claim, or None if too few are remembered.
        dice_change: The dice that each seat won or lost.
        wild_cancelled: Whether a claim on the wild face left no face wild.
        veterans: The seats that were allowed to change the face of this palifico round.
    """

    # The core fills these in, in this order.
    hands: tuple[tuple[int, ...], ...]
    history: tuple[Claim, ...]
    claimants: tuple[int, ...]
    palifico: bool
    call: str
    caller: int
    caller_right: bool
    count: int | None
    dice_change: tuple[int, ...]
    wild_cancelled: bool = False
    veterans: tuple[int, ...] = dataclasses.field(default=(), repr=False)

    @property
    def claim(self) -> Claim:
        """The claim that was called."""
        return self.history[-1]

    @property
    def claimant(self) -> int:
        """The seat that made it."""
        return self.claimants[-1]


@functools.lru_cache(maxsize=64)
def native_game(game: Match | Round) -> _core.TableGame:
    """What the core needs to name a game's actions and to make its results."""
    moves = tuple(map(game.action, range(game.num_actions)))
    ids: dict[str | int, int] = {}
    for action_id, action in enumerate(moves):
        ids[action_id] = ids[action] = action_id
    fields = tuple(field.name for field in dataclasses.fields(RoundResult))
    lone_round = game._index if isinstance(game, Round) else None
    match = Match(game.dice, rules=game.rules)._native
    return _core.TableGame(match, lone_round, moves, ids, RoundResult, fields)


def checked_results(past: Iterable[RoundResult]) -> tuple[RoundResult, ...]:
    if not isinstance(past, Iterable):
        raise TypeError(f"past must be a sequence of RoundResult, not {type(past).__name__}")
    return tuple(checks.instance("each round of past", result, RoundResult) for result in past)


def native_past(match: Match, results: Sequence[RoundResult]) -> _core.Past:
    """Each round must be one of `match`. They need not follow on, as a record may lack some."""
    past = _core.Past()
    for number, result in enumerate(results, 1):
        try:
            past = _followed_by(past, match, result)
        except InputError as error:
            raise InputError(f"round {number} of the past is not from {match!r}: {error}") from None
    return past


def seat_bits(name: str, seats: Iterable[int], match: Match) -> int:
    """A set of seats, as the core takes it."""
    if not isinstance(seats, Iterable):
        raise TypeError(f"{name} must be a list of seats, not {seats!r}")
    return sum({1 << checks.integer(name, seat, 0, match.players - 1) for seat in seats})


def _followed_by(past: _core.Past, match: Match, result: RoundResult) -> _core.Past:
    if not result.claimants:
        raise InputError("it has no claim")
    last_seat, most = match.players - 1, _core.MAX_DICE
    known = ([die for die in hand if die] for hand in result.hands)
    return past.then(
        match._native,
        [len(hand) for hand in result.hands],
        [parse_hand(hand, faces=match.rules.faces) for hand in known],
        checks.integer("its opener", result.claimants[0], 0, last_seat),
        checks.instance("palifico", result.palifico, bool),
        seat_bits("veterans", result.veterans, match),
        native_history(result.history),
        actions.to_native(result.call),
        checks.integer("caller", result.caller, 0, last_seat),
        checks.instance("caller_right", result.caller_right, bool),
        None if result.count is None else checks.integer("count", result.count, 0, sum(match.dice)),
        [checks.integer("dice_change", change, -most, 1) for change in result.dice_change],
    )
