"""Solving a round or a subgame by CFR on growing trees."""

import contextlib
import functools
import math
import time
from collections.abc import Callable
from pathlib import Path

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.round import Round
from dudo._game.subgame import Subgame, as_subgame
from dudo._game.text import parse_action
from dudo._solution.checkpoint import Problem, resume, write_checkpoint
from dudo._solution.limits import Limits, StoppedBy
from dudo._solution.pins import read_pins
from dudo._solution.solution import Solution
from dudo._solvers.saving import keeping_on_ctrl_c
from dudo._storage.output import SideFile
from dudo._strategy.strategy import Strategy

# Checkpoints come at growing intervals, so that a short solve has one and a long one few.
_FIRST_CHECKPOINT_SECONDS = 1.0
_MOST_CHECKPOINT_SECONDS = 120.0


def solve_cfr(
    game: Round | Subgame,
    limits: Limits,
    *,
    fixed: object = None,
    floor: str | None = "auto",
    checkpoint: Path | None = None,
    start: Solution | None = None,
) -> Solution:
    scope = as_subgame(game)
    problem = Problem(scope, read_pins(scope, fixed), floor_rung(scope.game, floor))
    solver = problem.solver()

    def best(stopped_by: StoppedBy = "interrupt") -> Solution:
        *_, lower, upper = solver.progress()
        return Solution(
            strategy=Strategy._wrap(scope, solver.strategy()),
            lower=lower,
            upper=upper,
            converged=limits.met_by((upper - lower) / 2),
            method="cfr",
            fixed=problem.fixed,
            stopped_by=stopped_by,
        )

    def report() -> None:
        limits.relay(solver.progress())

    if start is not None:
        try:
            solver.offer(start.strategy.for_game(scope)._native)
        except InputError as error:
            raise InputError(f"start cannot be used: {error}") from None
    saved = None
    if checkpoint is not None:
        write = functools.partial(write_checkpoint, checkpoint, problem, solver)
        if not checkpoint.exists():
            write()  # So that a bad path fails at once.
        elif not resume(checkpoint, problem, solver, limits.memory):
            with contextlib.suppress(StopIteration):
                report()
            return best("memory")
        saved = SideFile(f"the checkpoint {checkpoint}", write)
    with keeping_on_ctrl_c(best):
        stopped_by = run_to_the_end(solver, limits, saved, report)
    return best(stopped_by)


def run_to_the_end(
    solver: _core.CfrSolver | _core.MultiwaySolver,
    limits: Limits,
    saved: SideFile | None,
    report: Callable[[], None],
) -> StoppedBy:
    """It pauses only to save the work, and saves it however the solve ends."""

    def run() -> StoppedBy | None:
        pause_after = math.inf if saved is None else _checkpoint_interval(limits)
        return solver.run(limits.native(), pause_after, lambda _: report())

    try:
        report()
        while (stopped_by := run()) is None:
            assert saved is not None
            saved.write()
            report()
        with contextlib.suppress(StopIteration):
            report()
        return stopped_by
    except StopIteration:
        return "interrupt"
    except MemoryError:
        return "memory"
    finally:
        if saved is not None:
            saved.write()


def _checkpoint_interval(limits: Limits) -> float:
    elapsed = time.monotonic() - limits.started
    return min(max(elapsed, _FIRST_CHECKPOINT_SECONDS), _MOST_CHECKPOINT_SECONDS)


def floor_rung(game: Round, floor: str | None) -> int | None:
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
