"""Solving one state of a match. This is the task that an executor's workers run."""

import dataclasses
import math
import time
from collections.abc import Callable

from dudo import _core
from dudo._game.round import Round
from dudo._lp.limits import full_tree_is_small
from dudo._lp.solve import solve_lp
from dudo._solution.limits import Limits
from dudo._strategy.strategy import Strategy

# With this much work to spend, the LP solves a small round outright.
_EXACT_WORK = 2 * _core.WORK_PER_SECOND


@dataclasses.dataclass(frozen=True)
class StateTask:
    game: Round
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


def solve_state(task: StateTask, poll: Callable[[object], None] | None = None) -> StateResult:
    _, seconds, *_, work = task.limits
    if task.exact and _EXACT_WORK <= work < math.inf and full_tree_is_small(task.game):
        started = time.monotonic()
        solved = solve_lp(task.game, Limits(seconds=seconds, progress=poll))
        bounds = solved.lower, solved.upper
        native = _core.without_hopeless_challenges(solved.strategy._native, *bounds)
        progress, stopped_by = (
            (time.monotonic() - started, 0, work, *bounds),
            str(solved.stopped_by),
        )
    else:
        native, progress, stopped_by = _core.solve_state(task.game._native, task.limits, poll)
    return StateResult(Strategy._wrap(task.game, native), progress, stopped_by)
