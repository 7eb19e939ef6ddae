"""Solving a two-player match. The core plans and certifies; its tasks run on any executor."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from pathlib import Path

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError
from dudo._game.match import Match
from dudo._solution.match_solution import MatchSolution
from dudo._solution.progress import Progress, StoppedBy
from dudo._solvers.cfr import RUNS
from dudo._solvers.driver import Checkpoints
from dudo._solvers.limits import Limits
from dudo._solvers.state_task import StateResult, StateTask, solve_state
from dudo._storage.match_file import for_rules, match_of, read_match, write_match
from dudo._storage.solutions import round_of
from dudo._strategy.strategy import Strategy

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # For the results of states that the time limit has just stopped.


class MatchSolver:
    longest_unsaved = 20.0

    def __init__(self, match: Match, limits: Limits, executor: object, *, exact: bool) -> None:
        """If it is `exact`, small states may go to the LP."""
        self._match, self.limits, self._exact = match, limits, exact
        self._executor = None if executor is None else _as_executor(executor)
        self.native = _core.MatchSolver(match._native)

    def offer(self, solution: _core.MatchSolution) -> None:
        """Each state keeps the better trees."""
        self.native.offer(for_rules(solution, self._match.rules))

    def run(self, report: Callable[..., None], checkpoints: Checkpoints) -> StoppedBy:
        self.native.begin(self.limits.native())
        with _workers(self._executor, self.native.workers, self.limits) as submit:
            while tasks := self.native.next_tasks(report):
                pending = {
                    submit(StateTask(Strategy._wrap(round_of(game), start), work, own, self._exact))
                    for game, own, start, work in tasks
                }
                while pending:
                    if not checkpoints.seconds_to_next:
                        checkpoints.write()
                    done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
                    for result in (future.result() for future in done):
                        native = result.strategy._native
                        self.native.take(native, result.progress, result.stopped_by, result.work)
                    report()
                    if time.monotonic() > self.limits.deadline + _GRACE_SECONDS:
                        return "time"
        return self.native.solution().stopped_by or "interrupt"

    def progress(self, seconds: float) -> Progress:
        _, iterations, work, lower, upper = self.native.progress()
        return Progress(seconds, lower, upper, iterations, work=round(RUNS * work))

    def best(self, stopped_by: StoppedBy) -> MatchSolution:
        return MatchSolution._wrap(self.native.solution(), stopped_by)

    def write_checkpoint(self, path: Path) -> None:
        write_match(self.native.solution(), path, "stored")

    def resume(self, path: Path) -> bool:
        found = read_match(path)
        if (solved := match_of(found)) != self._match:
            raise FileError(f"{path} is a checkpoint of {solved!r}, not {self._match!r}")
        self.offer(found)
        return True


class _AbandonedError(Exception):
    """Nobody waits for this task any more."""


@contextlib.contextmanager
def _workers(
    given: Executor | None, count: int, limits: Limits
) -> Iterator[Callable[[StateTask], Future[StateResult]]]:
    """A way to start tasks: on the caller's executor, or on threads of this process."""
    abandoned = threading.Event()

    def obey(_: object) -> None:
        if abandoned.is_set():
            raise _AbandonedError

    def solve_here(task: StateTask) -> StateResult:
        return solve_state(task.within(limits.seconds_left), obey)

    def submit(task: StateTask) -> Future[StateResult]:
        started[:] = [future for future in started if not future.done()]
        if given is not None:
            started.append(executor.submit(solve_state, task))
        else:
            try:
                started.append(executor.submit(solve_here, task))
            except RuntimeError as error:  # There is no room for a thread's stack.
                raise MemoryError from error
        return started[-1]

    started: list[Future[StateResult]] = []
    with contextlib.ExitStack() as stack:
        executor = given or stack.enter_context(ThreadPoolExecutor(count))
        try:
            yield submit
        finally:
            abandoned.set()
            for future in started:
                future.cancel()


def _as_executor(given: object) -> Executor:
    # A Dask client's own futures are not those of concurrent.futures.
    if get_executor := getattr(given, "get_executor", None):
        given = get_executor(pure=False)
    return checks.instance("executor", given, Executor)
