"""Solving one state of a match. This is the task that an executor's workers run."""

import dataclasses
import math
import time
from collections.abc import Callable

from dudo import _core
from dudo._solvers.limits import Limits
from dudo._solvers.lp.sizes import full_tree_is_small
from dudo._solvers.lp.solve import solve_lp
from dudo._strategy.strategy import Strategy

# With this much work to spend, the LP solves a small round outright.
_EXACT_WORK = 2 * _core.WORK_PER_SECOND


@dataclasses.dataclass(frozen=True)
class StateTask:
    start: Strategy  # The best so far, in the round to solve.
    work: list[bytes]  # CFR's, from the last pass.
    limits: "_core.Limits"
    exact: bool  # Whether it may use the LP.

    def within(self, seconds: float) -> "StateTask":
        limits = (self.limits[0], min(self.limits[1], seconds), *self.limits[2:])
        return dataclasses.replace(self, limits=limits)


@dataclasses.dataclass(frozen=True)
class StateResult:
    strategy: Strategy
    progress: "_core.Progress"
    stopped_by: str
    work: list[bytes]


def solve_state(task: StateTask, poll: Callable[[object], None] | None = None) -> StateResult:
    game, (_, seconds, *_, work) = task.start.game, task.limits
    if task.exact and _EXACT_WORK <= work < math.inf and full_tree_is_small(game):
        started = time.monotonic()
        solved = solve_lp(game, Limits(seconds=seconds, progress=poll))
        mended = Strategy._wrap(game, _core.without_blunders(solved.strategy._native))
        spent = (time.monotonic() - started, 0, work, solved.lower, solved.upper)
        return StateResult(mended, spent, str(solved.stopped_by), task.work)
    native, spent, stopped_by, saved = _core.solve_state(
        task.start._native, task.work, task.limits, poll
    )
    return StateResult(Strategy._wrap(game, native), spent, stopped_by, saved)
