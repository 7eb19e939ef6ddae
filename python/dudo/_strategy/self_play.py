"""Playing strategies against each other, many rounds at a time."""

import dataclasses
from collections.abc import Callable

from dudo import _core
from dudo._base import checks
from dudo._strategy.measure import matched_pair
from dudo._strategy.strategy import Strategy

_MOST_ROUNDS = 2**62


@dataclasses.dataclass(frozen=True, kw_only=True)
class SelfPlayResult:
    """What `self_play` counted.

    Attributes:
        mean: The opener's mean payoff.
        stderr: Its standard error.
        rounds: The rounds that were played.
        seed: The seed that plays them again.
        wins: Each player's won rounds.
        challenged: The rounds by their last claim, whether a challenge or calza answered it.
    """

    mean: float
    stderr: float
    rounds: int
    seed: int
    wins: tuple[int, int]
    challenged: dict[str, int] = dataclasses.field(repr=False, hash=False)


def self_play(
    strategy: Strategy,
    responder_strategy: Strategy | None = None,
    *,
    rounds: int = 1_000_000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SelfPlayResult:
    """Play a strategy against itself, or against another.

    Args:
        strategy: The opener's play.
        responder_strategy: The responder's; by default, the same.
        rounds: How many rounds to play.
        seed: It gives the same rounds for any number of threads and any instruction set.
        threads: By default, every core.
        progress: Called as `progress(done, rounds)` now and then, and once at the end.
    """
    pair = matched_pair(strategy, responder_strategy)
    opener, responder = (each._in_whole_round("self-play") for each in pair)
    rounds, seed = checks.integer("rounds", rounds, 1, _MOST_ROUNDS), checks.seed(seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    report = None if progress is None else lambda done: progress(done, rounds)
    mean, stderr, wins, challenged = _core.self_play(
        opener, responder, rounds, seed, checks.threads(threads), report
    )
    if report is not None:
        report(rounds)
    return SelfPlayResult(
        mean=mean,
        stderr=stderr,
        rounds=rounds,
        seed=seed,
        wins=(wins[0], wins[1]),
        challenged=dict(zip(strategy.game.claims, challenged, strict=True)),
    )


def instruction_set() -> str:
    """The set that the vector kernels run on: "baseline", "avx2" or "avx512".

    It is the widest that the machine has, unless the environment variable DUDO_SIMD names another.
    """
    return _core.instruction_set()
