"""Solving a round by CFR on growing trees: for two players, a subgame, or three to six."""

import abc
import statistics
from collections.abc import Callable
from pathlib import Path

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.pins import read_pins
from dudo._game.round import Round
from dudo._game.subgame import Subgame, as_subgame
from dudo._game.text import parse_action
from dudo._solution.multiway import MultiwayProgress, MultiwaySolution
from dudo._solution.progress import Progress, StoppedBy
from dudo._solution.solution import Solution
from dudo._solvers.driver import Checkpoints, drive
from dudo._solvers.limits import Limits
from dudo._storage import checkpoint
from dudo._storage.round_file import Problem
from dudo._strategy.multiway import MultiwayStrategy
from dudo._strategy.strategy import Strategy

RUNS = 2  # One for each bound, and the core counts the work of one.


def solve_cfr(game: Round | Subgame, limits: Limits) -> Solution:
    return drive(TwoPlayerSolver(game, limits))


class _RoundSolver(abc.ABC):
    longest_unsaved = 120.0

    def __init__(self, problem: Problem, floor: int | None, limits: Limits) -> None:
        self._problem, self._floor, self.limits = problem, floor, limits
        self._native = checkpoint.native_solver(problem, floor)

    @abc.abstractmethod
    def best(self, stopped_by: StoppedBy) -> Solution | MultiwaySolution: ...

    def run(self, report: Callable[..., None], checkpoints: Checkpoints) -> StoppedBy:
        while not (
            end := self._native.run(self.limits.native(), checkpoints.seconds_to_next, report)
        ):
            checkpoints.write()
            report()
        return end

    def write_checkpoint(self, path: Path) -> None:
        best = self.best("interrupt")._stored()
        checkpoint.write_checkpoint(path, best, self._floor, self._native)

    def resume(self, path: Path) -> bool:
        return checkpoint.resume(path, self._problem, self._floor, self._native, self.limits.memory)


class TwoPlayerSolver(_RoundSolver):
    _native: _core.CfrSolver

    def __init__(
        self,
        game: Round | Subgame,
        limits: Limits,
        fixed: object = None,
        floor: str | None = "auto",
        start: Solution | None = None,
    ) -> None:
        self._scope = scope = as_subgame(game)
        problem = Problem(scope, read_pins(scope, fixed))
        super().__init__(problem, _floor_rung(scope.game, floor), limits)
        if start is not None:
            try:
                self._native.offer(start.strategy.for_game(scope)._native)
            except InputError as error:
                raise InputError(f"start cannot be used: {error}") from None

    def progress(self, seconds: float) -> Progress:
        _, iterations, work, lower, upper = self._native.progress()
        return Progress(seconds, lower, upper, iterations, work=round(RUNS * work))

    def best(self, stopped_by: StoppedBy) -> Solution:
        last = self.progress(0)
        return Solution(
            strategy=Strategy._wrap(self._scope, self._native.strategy()),
            lower=last.lower,
            upper=last.upper,
            converged=self.limits.met_by(last.exploitability),
            method="cfr",
            fixed=self._problem.fixed,
            stopped_by=stopped_by,
            iterations=last.iterations,
            work=last.work,
        )


class MultiwaySolver(_RoundSolver):
    _native: _core.MultiwaySolver

    def __init__(
        self, game: Round, limits: Limits, floor: str | None, start: MultiwaySolution | None
    ) -> None:
        self._game = game
        super().__init__(Problem(game, {}), _floor_rung(game, floor), limits)
        if start is not None:
            if start.game != game:
                raise InputError(f"start cannot be used: it is for {start.game!r}, not {game!r}")
            self._native.offer(start.strategy._native)

    def progress(self, seconds: float) -> Progress:
        values, gains = map(tuple, self._native.certificate())
        opener = values[0], values[0] + gains[0]
        return MultiwayProgress(seconds, *opener, self._native.iterations(), values, gains)

    def best(self, stopped_by: StoppedBy) -> MultiwaySolution:
        values, gains = map(tuple, self._native.certificate())
        return MultiwaySolution(
            strategy=MultiwayStrategy._wrap(self._game, self._native.strategy()),
            values=values,
            gains=gains,
            converged=self.limits.met_by(statistics.fmean(gains)),
            stopped_by=stopped_by,
            iterations=self._native.iterations(),
        )


def _floor_rung(game: Round, floor: str | None) -> int | None:
    word = "none" if floor is None else checks.instance("floor", floor, str).strip().lower()
    if word == "auto":
        return None
    openings = game.legal_actions()
    try:
        claim = openings[0] if word == "none" else parse_action(word)
    except InputError:
        claim = word
    if claim not in openings:
        raise InputError(
            f"floor must be auto, none or an opening claim such as {openings[0]}, not {floor!r}"
        )
    return [str(listed) for listed in game.claims].index(claim)
