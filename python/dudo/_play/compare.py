"""Which of two agents is better, from pairs of matches with the same luck."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.rules import RulesLike
from dudo._play.agents import AgentLike, agent_label, as_agent
from dudo._play.batches import Batch, Totals, play_all
from dudo._play.intervals import mean_difference, proportion
from dudo._play.results import Comparison
from dudo._play.simulate import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_MATCHES = 10**9  # The core's sums then fit in 64 bits.


@dataclasses.dataclass(frozen=True)
class _Pairs(Batch):
    """Its first two bots take the same seat in turn."""

    def play(self, threads: int, progress: Callable[[int], object] | None = None) -> Totals:
        return Totals(_core.compare(*self._arguments(threads), progress), [])


def compare(
    first: AgentLike,
    second: AgentLike,
    *,
    among: Iterable[AgentLike] | None = None,
    rules: RulesLike = "dudo",
    dice: int | Iterable[int] = 5,
    matches: int = 10_000,
    seating: str = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Comparison:
    """Measure how much more often one agent wins than another would in its seat.

    Each match is played twice, on the same seats, dice and draws. Where the two part, each round is
    played on three more rolls, and its luck is taken out. The estimate is unbiased for any agents.

    Args:
        first: An agent, of the kinds that `simulate` takes.
        second: The agent that it is measured against.
        among: The one to nine agents in the other seats. By default, `second` alone.
        rules: A preset's name, or a `Rules`.
        dice: How many dice each seat starts with: one number, or one for each seat.
        matches: How many each of the two plays.
        seating: "random" draws seats for each match. With "fixed" the two open, and the others
            follow in the order given.
        seed: Gives the same result for any `threads` and any `executor`. By default a fresh one is
            drawn, which the result reports.
        threads: By default every core, or one for each task of an executor.
        executor: A `concurrent.futures` executor or a Dask client, to share out the matches.
        progress: Called now and then with the matches done and their total. It stops the run if it
            raises.
    """
    rivals = as_agent(first), as_agent(second)
    if among is not None and (isinstance(among, str) or not isinstance(among, Iterable)):
        raise TypeError(f"among must be a list such as ['basic', 'belief'], not {among!r}")
    others = rivals[1:] if among is None else tuple(map(as_agent, among))
    if not 1 <= len(others) < _core.MAX_PLAYERS:
        raise InputError(f"among needs 1 to {_core.MAX_PLAYERS - 1} agents, not {len(others)}")
    pairs = _Pairs(
        Match(dice, 1 + len(others), rules),
        rivals + others,
        checks.one_of("seating", seating, ("fixed", "random")),
        checks.seed(seed),
        checks.integer("matches", matches, 1, _MOST_MATCHES),
    )
    total, total_of_squares, *wins = play_all([pairs], threads, executor, progress)[0].table
    scale = _core.COMPARISON_SCALE
    return Comparison(
        match=pairs.match,
        matches=pairs.matches,
        seed=pairs.seed,
        seating=pairs.seating,
        names=(agent_label(rivals[0]), agent_label(rivals[1])),
        among=tuple(map(agent_label, others)),
        difference=mean_difference(total / scale, total_of_squares / scale**2, pairs.matches),
        win_rates=(proportion(wins[0], pairs.matches), proportion(wins[1], pairs.matches)),
    )
