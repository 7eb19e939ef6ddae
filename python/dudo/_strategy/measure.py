"""Exact best responses, and the bounds that they prove."""

import dataclasses
import statistics
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar, overload, runtime_checkable

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.subgame import shown
from dudo._strategy.multiway import MultiwayStrategy, seated_together
from dudo._strategy.strategy import Strategy

Play_co = TypeVar("Play_co", covariant=True)


@dataclasses.dataclass(frozen=True)
class BestResponse(Generic[Play_co]):
    """The best that one player can do against the rest.

    Attributes:
        value: What the responding player earns.
        strategy: The strategy with that player's part replaced. Against a solved match, it is an
            agent that plays the best response in either seat.
    """

    value: float
    strategy: Play_co


@runtime_checkable
class _MeasuresItself(Protocol[Play_co]):
    """Stored play of another kind than `Strategy`."""

    def _best_response(self, player: int, /) -> BestResponse[Play_co]: ...
    def _exploitability(self) -> float: ...


@overload
def best_response(strategy: Strategy, player: int) -> BestResponse[Strategy]: ...
@overload
def best_response(strategy: MultiwayStrategy, player: int) -> BestResponse[MultiwayStrategy]: ...
@overload
def best_response(strategy: _MeasuresItself[Play_co], player: int) -> BestResponse[Play_co]: ...
def best_response(
    strategy: Strategy | MultiwayStrategy | _MeasuresItself[Any], player: int
) -> BestResponse[Any]:
    """The best that `player` can do against the rest of a strategy, or of a solved match.

    Args:
        strategy: A strategy for a round, or a solved match.
        player: A seat, counted from the opener's 0.
    """
    if isinstance(strategy, _MeasuresItself):
        return strategy._best_response(player)
    if isinstance(strategy, MultiwayStrategy):
        value, changed = strategy._native.best_response(strategy.game._seat(player))
        return BestResponse(value, MultiwayStrategy._wrap(strategy.game, changed))
    strategy = _for_two(strategy)
    strategy._check_plays("this best response", 1 - checks.player(player))
    value, native = strategy._scope._native.best_response(strategy._native, checks.player(player))
    return BestResponse(value, Strategy._wrap(strategy._scope, native))


def exploitability(strategy: Strategy | MultiwayStrategy | _MeasuresItself[Any]) -> float:
    """The mean gain of a best response over the seats; 0 at an equilibrium.

    Args:
        strategy: A strategy for a round, or a solved match.
    """
    if isinstance(strategy, _MeasuresItself):
        return strategy._exploitability()
    if isinstance(strategy, MultiwayStrategy):
        return statistics.fmean(strategy._certificate()[1])
    _for_two(strategy)._check_plays("exploitability", 0, 1)
    scope = strategy._scope._native
    gains = (scope.best_response_value(strategy._native, player) for player in (0, 1))
    return max(0.0, sum(gains) / 2)


def expected_value(
    opener_strategy: Strategy | MultiwayStrategy,
    responder_strategy: Strategy | MultiwayStrategy | None = None,
    *later_strategies: MultiwayStrategy,
    player: int = 0,
) -> float:
    """The exact expected payoff of the opener, or of another `player`.

    Args:
        opener_strategy: The opener's play, and everyone's if it is the only one given.
        responder_strategy: The play of seat 1.
        *later_strategies: The play of each later seat.
        player: Whose payoff it is.
    """
    if isinstance(opener_strategy, MultiwayStrategy):
        table = seated_together(opener_strategy, responder_strategy, later_strategies)
        return table._native.values()[table.game._seat(player)]
    opener, responder = matched_pair(opener_strategy, responder_strategy, later_strategies)
    value = opener._scope._native.expected_value(opener._native, responder._native)
    return -value if checks.player(player) else value


def _for_two(given: object) -> Strategy:
    if hasattr(given, "strategy"):
        raise TypeError(f"this needs the .strategy of the {type(given).__name__}")
    return checks.instance("strategy", given, Strategy)


def matched_pair(
    opener: Strategy, responder: object, later: Sequence[object] = ()
) -> tuple[Strategy, Strategy]:
    """Two strategies for the game of the first."""
    if later:
        raise InputError(f"two players need one strategy or two, not {2 + len(later)}")
    game = _for_two(opener).game
    if responder is None:
        return opener, opener
    responder = checks.instance("responder_strategy", responder, Strategy)
    fitted = responder.for_game(opener._scope)
    if responder.game.payoffs != game.payoffs:
        raise InputError(
            f"the strategies are for different payoffs, {game.payoffs} and "
            f"{responder.game.payoffs}; choose one with strategy.for_game(game)"
        )
    if responder.subgame != opener.subgame:
        raise InputError(
            f"the strategies are for different histories or ranges, {shown(opener._scope)} and "
            f"{shown(responder._scope)}; choose one with strategy.for_game(subgame)"
        )
    return opener, fitted
