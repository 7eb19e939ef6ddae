"""The course of any solve by CFR: resuming, reporting, saving on the way, and stopping."""

import contextlib
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from dudo._solution.progress import Progress, StoppedBy
from dudo._solvers.limits import Limits
from dudo._storage.output import SideFile

Result = TypeVar("Result", covariant=True)

_FIRST_CHECKPOINT_SECONDS = 1.0


class Reporting(Protocol[Result]):
    limits: Limits

    def progress(self, seconds: float) -> Progress: ...

    def best(self, stopped_by: StoppedBy) -> Result: ...


class Solver(Reporting[Result], Protocol[Result]):
    """A round, a round of three or more, or a match, as `drive` sees it."""

    longest_unsaved: float  # In seconds.

    def run(self, report: Callable[..., None], checkpoints: "Checkpoints") -> StoppedBy:
        """Work until a limit, calling `report` often and writing checkpoints when they are due."""

    def write_checkpoint(self, path: Path) -> None: ...

    def resume(self, path: Path) -> bool:
        """Take up the file's best result, and say whether its work fitted in memory too."""


class Checkpoints:
    """They come at growing intervals, so that a short solve has one and a long one few."""

    def __init__(self, solver: Solver[object], path: Path | None) -> None:
        self._solver, self._file, self._due = solver, None, math.inf
        if path is not None:
            self._file = SideFile(f"the checkpoint {path}", lambda: solver.write_checkpoint(path))
            self._schedule()

    @property
    def seconds_to_next(self) -> float:
        return max(0.0, self._due - time.monotonic())

    def write(self) -> None:
        if self._file is not None:
            self._file.write()
            self._schedule()

    def _schedule(self) -> None:
        interval = max(self._solver.limits.elapsed, _FIRST_CHECKPOINT_SECONDS)
        self._due = time.monotonic() + min(interval, self._solver.longest_unsaved)


def drive(solver: Solver[Result], checkpoint: Path | None = None) -> Result:
    """Solve, and save the work however that ends."""
    if checkpoint is not None and not _take_up(solver, checkpoint):
        # Work that does not fit in memory stays in its checkpoint, untouched.
        return supervise(solver, lambda _: "memory")
    checkpoints = Checkpoints(solver, checkpoint)
    return supervise(solver, lambda report: solver.run(report, checkpoints), checkpoints.write)


def supervise(
    solver: Reporting[Result],
    run: Callable[[Callable[..., None]], StoppedBy],
    at_the_end: Callable[[], None] = lambda: None,
) -> Result:
    """Report to `progress`, which may stop it. A KeyboardInterrupt gets the best `solution`."""
    limits = solver.limits

    def report(*_: object) -> None:
        if limits.progress is not None:
            limits.progress(solver.progress(limits.elapsed))

    stopped_by: StoppedBy = "interrupt"
    try:
        with contextlib.suppress(StopIteration):
            report()
            stopped_by = run(report)
            report()
    except MemoryError:
        stopped_by = "memory"
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["solution"] = solver.best("interrupt")
        raise
    finally:
        at_the_end()
    return solver.best(stopped_by)


def _take_up(solver: Solver[object], checkpoint: Path) -> bool:
    if checkpoint.exists():
        return solver.resume(checkpoint)
    solver.write_checkpoint(checkpoint)  # So that a bad path fails at once.
    return True
