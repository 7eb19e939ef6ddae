"""Proved bounds on a policy's exploitability."""

import dataclasses
import time
from collections.abc import Callable
from typing import TypeAlias

from dudo import _checks, _core
from dudo._bots import BotLike, bot_in_round
from dudo._errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._strategy.policy import BatchedPolicy, NativePolicy, native_policy
from dudo._strategy.strategy import Strategy

_Bounds: TypeAlias = tuple[float, float]

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclasses.dataclass(frozen=True, kw_only=True)
class AuditResult:
    """The policy's exploitability lies from `lower` to `upper`.

    `best_responses[player]` bounds what a best response earns in that seat. `exact` says that only
    rounding separates the bounds. `queries` counts the rows that the policy answered.
    """

    lower: float
    upper: float
    exact: bool
    best_responses: tuple[_Bounds, _Bounds] = dataclasses.field(repr=False)
    queries: int
    seconds: float


def audit(
    game: Round,
    policy: BatchedPolicy | BotLike | Strategy,
    *,
    time_limit: float = 60,
    tolerance: float = 0,
    memory_limit: int = 2**31,
    progress: Callable[[AuditResult], object] | None = None,
    match: Match | None = None,
    opener: int = 0,
) -> AuditResult:
    """Bound the exploitability of a batched policy, a bot or a strategy that plays both seats.

    A batched policy maps an `InfosetBatch` to probabilities, with a row for each information set
    and a column for each action id. The search ends when the bounds meet, when they are within
    `tolerance` of each other, or at a limit. `progress` is given the bounds so far, now and then.
    `match` and `opener` tell a bot where the round is played, as in `Strategy.from_bot`.
    """
    start = reported = time.perf_counter()
    game = _checks.instance("game", game, Round)
    seconds = _checks.positive("time_limit", time_limit)
    memory = _checks.positive("memory_limit", memory_limit)
    if _checks.real("tolerance", tolerance) < 0:
        raise InputError(f"tolerance must be at least 0, not {tolerance}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")

    def result(opener: _Bounds, responder: _Bounds, exact: bool, queries: int) -> AuditResult:
        return AuditResult(
            lower=max(0.0, (opener[0] + responder[0]) / 2),
            upper=(opener[1] + responder[1]) / 2,
            exact=exact,
            best_responses=(opener, responder),
            queries=queries,
            seconds=time.perf_counter() - start,
        )

    def report(so_far: tuple[_Bounds, _Bounds, bool, int]) -> None:
        nonlocal reported
        if progress is not None and time.perf_counter() - reported >= _SECONDS_BETWEEN_REPORTS:
            progress(result(*so_far))
            reported = time.perf_counter()

    if isinstance(policy, Strategy):
        native, margin = policy.for_game(game)._native, _core.rounding_margin(game._native)
        first, second = (_core.best_response_value(native, player, ()) for player in (0, 1))
        found = result(
            (first - margin, first + margin), (second - margin, second + margin), True, 0
        )
    else:
        asked = _asked(game, policy, match, opener)
        found = result(*_core.audit(game._native, asked, seconds, memory, tolerance, report))
    if progress is not None:
        progress(found)
    return found


def _asked(
    game: Round, policy: BatchedPolicy | BotLike, match: Match | None, opener: int
) -> "NativePolicy | _core.BotInRound":
    if callable(policy) and not hasattr(policy, "probabilities"):
        return native_policy(game, policy)
    if not isinstance(policy, str) and not hasattr(policy, "probabilities"):
        raise TypeError(f"policy must be a batched function, a bot or a Strategy, not {policy!r}")
    return bot_in_round(game, policy, match, opener)
