"""Playing strategies against each other, many rounds at a time."""

import dataclasses
import functools
from collections.abc import Callable

from dudo import _core
from dudo._base import checks
from dudo._strategy.measure import matched_pair
from dudo._strategy.multiway import MultiwayStrategy, seated_together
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
        wins: By seat, the rounds whose call it did not lose.
        challenged: The rounds by their last claim, whether a challenge or calza answered it.
    """

    mean: float
    stderr: float
    rounds: int
    seed: int
    wins: tuple[int, ...]
    challenged: dict[str, int] = dataclasses.field(repr=False, hash=False)
    # The means and the standard errors by seat, for three or more players.
    _by_seat: tuple[tuple[float, ...], ...] = dataclasses.field(default=(), repr=False)

    @property
    def means(self) -> tuple[float, ...]:
        """Each seat's mean payoff."""
        return self._by_seat[0] if self._by_seat else (self.mean, -self.mean)

    @property
    def stderrs(self) -> tuple[float, ...]:
        """Their standard errors."""
        return self._by_seat[1] if self._by_seat else (self.stderr, self.stderr)


def self_play(
    strategy: Strategy | MultiwayStrategy,
    responder_strategy: Strategy | MultiwayStrategy | None = None,
    *later_strategies: MultiwayStrategy,
    rounds: int = 1_000_000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SelfPlayResult:
    """Play a strategy against itself, or against others.

    Args:
        strategy: The opener's play, and everyone's if it is the only one given.
        responder_strategy: The play of seat 1.
        *later_strategies: The play of each later seat.
        rounds: How many rounds to play.
        seed: It gives the same rounds for any number of threads and any instruction set.
        threads: By default, every core.
        progress: Called as `progress(done, rounds)` now and then, and once at the end.
    """
    if isinstance(strategy, MultiwayStrategy):
        table = seated_together(strategy, responder_strategy, later_strategies)
        play = functools.partial(_core.multiway_self_play, table._native)
    else:
        pair = matched_pair(strategy, responder_strategy, later_strategies)
        opener, responder = (each._in_whole_round("self-play") for each in pair)
        play = functools.partial(_core.self_play, opener, responder)
    rounds, seed = checks.integer("rounds", rounds, 1, _MOST_ROUNDS), checks.seed(seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    report = None if progress is None else lambda done: progress(done, rounds)
    means, stderrs, wins, challenged = play(rounds, seed, checks.threads(threads), report)
    if report is not None:
        report(rounds)
    return SelfPlayResult(
        mean=means[0],
        stderr=stderrs[0],
        rounds=rounds,
        seed=seed,
        wins=tuple(wins),
        challenged=dict(zip(strategy.game.claims, challenged, strict=True)),
        _by_seat=(tuple(means), tuple(stderrs)) if len(wins) > 2 else (),
    )


def instruction_set() -> str:
    """The set that the vector kernels run on: "baseline", "avx2" or "avx512".

    It is the widest that the machine has, unless the environment variable DUDO_SIMD names another.
    """
    return _core.instruction_set()
