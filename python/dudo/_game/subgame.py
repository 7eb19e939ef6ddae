"""The rest of a round, from any history and any two ranges."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.claim import Claim
from dudo._game.round import Round
from dudo._game.text import HistoryLike, parse_history

RangeLike: TypeAlias = ArrayLike | Mapping[Any, float] | None

_NAMES = ("the opener's range", "the responder's range")


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Subgame:
    """What is left of `game` after `history`, if the players hold their hands by these odds.

    Args:
        game: A round of two players.
        history: The claims so far, such as "1x2 2x5".
        ranges: The opener's and the responder's, whoever is to move. Each is a weight for each of
            `game.hands(player)`, a mapping from some hands to their weights, or None for the odds
            of the rolls.
    """

    game: Round
    history: tuple[Claim, ...]
    # As given, since scaling them twice could change their last bits.
    _weights: tuple[tuple[float, ...] | None, ...]
    _native: _core.Subgame = dataclasses.field(compare=False)

    def __init__(
        self, game: Round, history: HistoryLike = (), ranges: Iterable[RangeLike] | None = None
    ) -> None:
        game, claims = checks.instance("game", game, Round), parse_history(history)
        if isinstance(ranges, Mapping) or not isinstance(ranges, Iterable | None):
            raise TypeError(f"ranges must be a pair of ranges, not a {type(ranges).__name__}")
        given = (None, None) if ranges is None else tuple(ranges)
        if len(given) != 2:
            raise InputError(
                f"ranges needs two ranges, the opener's and the responder's, not {len(given)}"
            )
        weights = tuple(_read_range(game, player, each) for player, each in enumerate(given))
        if claims or weights != (None, None):
            both = [
                game.hand_probabilities(player).tolist() if each is None else each
                for player, each in enumerate(weights)
            ]
            native = _core.Subgame(game._native, game._rungs(claims), both)
        else:
            native = _core.Subgame(game._native)
        vars(self).update(game=game, history=claims, _weights=weights, _native=native)

    @property
    def ranges(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The opener's and the responder's weights, each scaled to add up to one."""
        return self._native.weights(0), self._native.weights(1)

    @property
    def player(self) -> int:
        """Who moves first."""
        return len(self.history) % 2

    @property
    def _is_whole(self) -> bool:
        return not self.history and self._weights == (None, None)

    def _describe(self) -> dict[str, Any]:
        """Plain data for a file's header."""
        rest = {"subgame": {"history": self.history, "ranges": self._weights}}
        return {"game": self.game._describe()} | ({} if self._is_whole else rest)

    @classmethod
    def _from_description(cls, description: Mapping[str, Any]) -> Self:
        rest = description.get("subgame", {"history": (), "ranges": None})
        return cls(Round._from_description(description["game"]), rest["history"], rest["ranges"])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.history, self._weights)

    def __repr__(self) -> str:
        after = f" after {' '.join(self.history)}" if self.history else ""
        opener, responder = map(np.count_nonzero, self.ranges)
        return f"<Subgame of {self.game!r}{after}, with {opener} and {responder} hands>"


def as_subgame(game: Round | Subgame) -> Subgame:
    if not isinstance(game, Round | Subgame):
        raise TypeError(f"game must be a Round or a Subgame, not {type(game).__name__}")
    return game if isinstance(game, Subgame) else Subgame(game)


def shown(subgame: Subgame) -> str:
    """For messages, in which a whole round is just that."""
    return repr(subgame.game if subgame._is_whole else subgame)


def _read_range(game: Round, player: int, given: RangeLike) -> tuple[float, ...] | None:
    if given is None:
        return None
    if isinstance(given, Mapping):
        return _read_by_hand(game, player, given)
    shape = (
        f"{_NAMES[player]} must be a list of numbers, one for each hand, "
        "or a mapping from hands to numbers"
    )
    try:
        weights = np.asarray(given)
        if weights.dtype.kind in "SUc":
            raise TypeError
        weights = weights.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(shape) from None
    if weights.ndim != 1:
        raise InputError(f"{shape}, not an array of the shape {weights.shape}")
    return tuple(weights.tolist())


def _read_by_hand(game: Round, player: int, given: Mapping[Any, float]) -> tuple[float, ...]:
    weights: dict[int, float] = {}
    for hand, weight in given.items():
        try:
            if (index := game.hand_index(player, hand)) in weights:
                raise InputError("this hand is given twice")
            weights[index] = checks.real("its weight", weight)
        except (InputError, TypeError) as error:
            raise type(error)(f"{_NAMES[player]}, at {hand!r}: {error}") from None
    return tuple(weights.get(index, 0.0) for index in range(len(game._hands[player])))
