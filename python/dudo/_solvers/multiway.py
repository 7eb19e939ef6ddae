"""Solving a round of three to six players."""

import contextlib
import statistics
import time
from pathlib import Path

from dudo import _core
from dudo._base.errors import InputError
from dudo._game.round import Round
from dudo._solution.limits import Limits, StoppedBy
from dudo._solution.multiway import MultiwayProgress, MultiwaySolution, resume, write_checkpoint
from dudo._solvers.cfr import floor_rung, run_to_the_end
from dudo._solvers.saving import keeping_on_ctrl_c
from dudo._storage.output import SideFile
from dudo._strategy.multiway import MultiwayStrategy


def solve_multiway(
    game: Round,
    limits: Limits,
    *,
    floor: str | None,
    checkpoint: Path | None,
    start: MultiwaySolution | None,
) -> MultiwaySolution:
    rung = floor_rung(game, floor)
    solver = _core.MultiwaySolver(game._multiway, rung)

    def best(stopped_by: StoppedBy = "interrupt") -> MultiwaySolution:
        values, gains = solver.certificate()
        return MultiwaySolution(
            strategy=MultiwayStrategy._wrap(game, solver.strategy()),
            values=tuple(values),
            gains=tuple(gains),
            converged=limits.met_by(statistics.fmean(gains)),
            stopped_by=stopped_by,
        )

    def report() -> None:
        if limits.progress is not None:
            values, gains = map(tuple, solver.certificate())
            opener = values[0], values[0] + gains[0]
            seconds = time.monotonic() - limits.started
            limits.progress(MultiwayProgress(seconds, *opener, solver.iterations(), values, gains))

    if start is not None:
        if start.game != game:
            raise InputError(f"start cannot be used: it is for {start.game!r}, not {game!r}")
        solver.offer(start.strategy._native)
    saved = None
    if checkpoint is not None:

        def write() -> None:
            write_checkpoint(checkpoint, best(), rung, solver.state())

        if not checkpoint.exists():
            write()  # So that a bad path fails at once.
        elif not resume(checkpoint, game, rung, solver, limits.memory):
            with contextlib.suppress(StopIteration):
                report()
            return best("memory")
        saved = SideFile(f"the checkpoint {checkpoint}", write)
    with keeping_on_ctrl_c(best):
        stopped_by = run_to_the_end(solver, limits, saved, report)
    return best(stopped_by)
