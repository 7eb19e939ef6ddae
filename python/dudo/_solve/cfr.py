"""Solving a round by CFR on growing trees."""

import contextlib
import math
import time

from dudo import _checks, _core
from dudo._errors import InputError
from dudo._files.atomic import PathLike
from dudo._game.round import Round
from dudo._game.text import parse_action
from dudo._solution.checkpoint import Checkpoint, current_solution
from dudo._solution.limits import Limits
from dudo._solution.solution import Solution

# Checkpoints come at growing intervals, so that a short solve has one and a long one few.
_FIRST_CHECKPOINT_SECONDS = 1.0
_MOST_CHECKPOINT_SECONDS = 120.0


def solve_cfr(
    game: Round,
    limits: Limits,
    *,
    floor: str | None = "auto",
    checkpoint: PathLike | None = None,
    start: Solution | None = None,
) -> Solution:
    rung = _floor_rung(game, floor)
    solver = _core.CfrSolver(game._native, rung)
    if start is not None:
        solver.offer(start.strategy.for_game(game)._native)
    saved = None if checkpoint is None else Checkpoint(checkpoint, game, rung)
    if saved is not None:
        saved.resume(solver)

    def report(_: int = 0) -> None:
        limits.report(*solver.bounds())

    def run(pause_after: float) -> bool:
        return solver.run(
            limits.target, limits.seconds_left, limits.memory, limits.threads, pause_after, report
        )

    try:
        with contextlib.suppress(StopIteration):
            report()
            while not run(math.inf if saved is None else _checkpoint_interval(limits)):
                assert saved is not None
                saved.write(solver)
                report()
            report()
    finally:
        if saved is not None:
            saved.write(solver)
    return current_solution(game, solver, limits)


def _checkpoint_interval(limits: Limits) -> float:
    elapsed = time.monotonic() - limits.started
    return min(max(elapsed, _FIRST_CHECKPOINT_SECONDS), _MOST_CHECKPOINT_SECONDS)


def _floor_rung(game: Round, floor: str | None) -> int | None:
    word = "none" if floor is None else _checks.instance("floor", floor, str).strip().lower()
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
