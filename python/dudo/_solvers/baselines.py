"""Textbook solvers on the full tree, to measure others against."""

import time
from collections.abc import Callable

from dudo import _core
from dudo._game.round import Round
from dudo._solution.progress import Progress, StoppedBy
from dudo._solution.solution import Solution
from dudo._solvers.limits import Limits
from dudo._strategy.strategy import Strategy

BASELINES = ("vanilla-cfr", "cfr+", "dcfr", "mccfr")  # In the core's order.

_SECONDS_BETWEEN_REPORTS = 0.25


class BaselineSolver:
    """Its result is the average at the last iteration, whether or not an earlier one was better."""

    def __init__(self, game: Round, method: str, seed: int, limits: Limits) -> None:
        self._game, self._method, self.limits = game, method, limits
        number = BASELINES.index(method)
        self._native = _core.BaselineSolver(game._native, number, seed, limits.memory)
        self._measure(0, 0)

    def run(self, report: Callable[..., None]) -> StoppedBy:
        limits, reported = self.limits, time.monotonic()
        last = 2**63 if limits.iterations is None else limits.iterations
        is_watched = limits.progress is not None or limits.target > 0

        def repeat_report(_: int) -> None:
            nonlocal reported
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                report()

        while True:
            until = min(self._next_to_measure(), last) if is_watched else last
            seconds = limits.seconds_left - self._seconds_to_measure
            self._measure(*self._native.run(until, seconds, repeat_report))
            if limits.target and (self._upper - self._lower) / 2 <= limits.target:
                return "target"
            if self._iterations == last:
                return "iterations"
            if self._iterations < until or limits.seconds_left <= self._seconds_to_measure:
                return "time"
            reported = time.monotonic()
            report()

    def _next_to_measure(self) -> int:
        """The next number with two significant digits. Sampling's iterations are far cheaper than
        a measure, so below 10,000 it takes those with one."""
        power: int = 10 ** (len(str(self._iterations)) - 1)
        step = max(power // 10, min(power, 1000) if self._method == "mccfr" else 1)
        return (self._iterations // step + 1) * step

    def _measure(self, iterations: int, work: int) -> None:
        started, average = time.monotonic(), self._native.strategy()
        self._lower, self._upper = (_core.certify(average, owner, []) for owner in (0, 1))
        self._average, self._iterations, self._work = average, iterations, work
        self._seconds_to_measure = time.monotonic() - started

    def progress(self, seconds: float) -> Progress:
        return Progress(seconds, self._lower, self._upper, self._iterations, work=self._work)

    def best(self, stopped_by: StoppedBy) -> Solution:
        if (done := self._native.run(0, 0, None)) != (self._iterations, self._work):
            self._measure(*done)
        return Solution(
            strategy=Strategy._wrap(self._game, self._average),
            lower=self._lower,
            upper=self._upper,
            converged=self.limits.met_by((self._upper - self._lower) / 2),
            method=self._method,
            stopped_by=stopped_by,
            iterations=self._iterations,
            work=self._work,
        )
