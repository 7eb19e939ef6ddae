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
from dudo._solution.limits import Limits, StoppedBy
from dudo._solution.match_solution import MatchSolution
from dudo._solution.solution import round_of
from dudo._solvers.saving import keeping_on_ctrl_c
from dudo._solvers.state_task import StateResult, StateTask, solve_state
from dudo._storage import cache
from dudo._storage.match_file import for_rules, read_match, write_match
from dudo._storage.output import SideFile
from dudo._strategy.strategy import Strategy

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # For the results of states that the time limit has just stopped.
_CHECKPOINT_SECONDS = 20.0


def solve_match(
    match: Match,
    limits: Limits,
    checkpoint: Path | None,
    start: MatchSolution | None,
    executor: object,
    *,
    exact: bool,
    cached: bool,
) -> MatchSolution:
    solver = _core.MatchSolver(match._native)
    known = cache.prepare(match) if cached else None
    resumed = _resumed(checkpoint, match) if checkpoint is not None else None
    for earlier in filter(None, (known, resumed, None if start is None else start._native)):
        solver.offer(for_rules(earlier, match.rules))
    solver.begin(limits.native())

    def best(stopped_by: StoppedBy | None = None) -> MatchSolution:
        native = solver.solution()
        return MatchSolution._wrap(native, stopped_by or native.stopped_by)

    def write_checkpoint() -> None:
        if checkpoint is not None:
            write_match(solver.solution(), checkpoint, "stored")

    def store() -> None:
        if cached and (found := _worth_caching(solver.solution())) is not None:
            cache.store(found)

    if resumed is None:
        write_checkpoint()  # So that a bad path fails at once.
    saved = SideFile(f"the checkpoint {checkpoint}", write_checkpoint)
    try:
        with keeping_on_ctrl_c(best), _workers(executor, solver.workers, limits) as submit:
            _run(solver, limits, submit, saved, exact)
    except StopIteration:
        pass
    except MemoryError:
        return best("memory")
    finally:
        saved.write()
        SideFile("the cache", store).write()
    return best()


def _resumed(checkpoint: Path, match: Match) -> _core.MatchSolution | None:
    if not checkpoint.exists():
        return None
    found = MatchSolution._wrap(read_match(checkpoint))
    if found.match != match:
        raise FileError(f"{checkpoint} is a checkpoint of {found.match!r}, not {match!r}")
    return found._native


def _worth_caching(solution: _core.MatchSolution) -> _core.MatchSolution | None:
    """If it was interrupted before every state had been tried, the largest part that had."""
    states = solution.states()
    untried = [max(dice) for dice, _, _, seconds, _ in states if not seconds]
    if solution.stopped_by != "interrupt" or not untried:
        return solution
    most = min(min(untried) - 1, min(states[-1][0]))
    return solution.from_state((most, most)) if most else None


def _run(
    solver: _core.MatchSolver,
    limits: Limits,
    submit: Callable[[StateTask], Future[StateResult]],
    saved: SideFile,
    exact: bool,
) -> None:
    def report(_: int = 0) -> None:
        limits.relay(solver.progress())

    report()
    saved_at, saved_in = time.monotonic(), 1
    while tasks := solver.next_tasks(report):
        pending = {
            submit(StateTask(Strategy._wrap(round_of(game), start), work, own, exact))
            for game, own, start, work in tasks
        }
        while pending:
            if solver.passes > saved_in or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                saved.write()
                saved_at, saved_in = time.monotonic(), solver.passes
            done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
            for result in (future.result() for future in done):
                solver.take(
                    result.strategy._native, result.progress, result.stopped_by, result.work
                )
            report()
            if time.monotonic() > limits.deadline + _GRACE_SECONDS:
                return
    report()


class _AbandonedError(Exception):
    """Nobody waits for this task any more."""


@contextlib.contextmanager
def _workers(
    given: object, count: int, limits: Limits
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
        own = given is None
        executor = stack.enter_context(ThreadPoolExecutor(count)) if own else _as_executor(given)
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
