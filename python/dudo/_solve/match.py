"""Solving a two-player match: passes over its states, by rising total, each longer than the last.

A state's tree is replaced only by one that proves a better bound. So the bounds of the states
above it stay true until they are measured again, and the solve can stop at any moment.
"""

import contextlib
import itertools
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait

from dudo import _checks, _core
from dudo._errors import FileError, InputError
from dudo._files.atomic import PathLike, as_path
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._solution.limits import Limits
from dudo._solution.match_files import load_match, save_match
from dudo._solution.match_solution import Effort, MatchSolution
from dudo._solution.match_states import Bounds, State, all_states, proved_bound, round_between
from dudo._solve.match_effort import shares, state_weights
from dudo._solve.match_round import solve_state
from dudo._strategy.strategy import Strategy

_FIRST_SECONDS = 0.15  # A state's share of the first pass.
_PASS_GROWTH = 6.0
_WORTH_REPEATING = 1.5  # A state is solved again only with this many times its last time.
_SPARE = 0.94  # Of the time left, for solving; the rest is for certificates.
# A round is good enough at this share of the target, or failing one, at the finest precision.
_TARGET_SHARE = 0.02
_FINEST = 1e-7
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # For the results of states that the time limit has just stopped.
_CHECKPOINT_SECONDS = 20.0
_THREADS_PER_ROUND = 2

_Result = tuple[Strategy, Effort]


def solve_match(
    match: Match,
    limits: Limits,
    checkpoint: PathLike | None,
    start: MatchSolution | None,
    executor: Executor | None,
    *,
    exact: bool,
) -> MatchSolution:
    for state in all_states(match)[::-1]:
        _core.check_cfr_limits(Round(state, match.rules)._native)
    if checkpoint is not None and as_path(checkpoint).exists():
        start = load_match(checkpoint)
        if start.match != match:
            raise FileError(f"{checkpoint} is a checkpoint of {start.match!r}, not {match!r}")
    search = _Search(match, limits, checkpoint, start)
    search.save()
    try:
        with _Workers(executor, limits, exact) as workers, contextlib.suppress(StopIteration):
            search.run(workers)
    finally:
        search.save()
    return search.solution()


class _Workers:
    """Where states are solved: on the caller's executor, or on threads of this process."""

    def __init__(self, executor: Executor | None, limits: Limits, exact: bool) -> None:
        if executor is not None:
            _checks.instance("executor", executor, Executor)
        self._own = executor is None
        # A caller's executor does not say how wide it is; the first pass measures that.
        self.width: float = max(1, limits.threads // _THREADS_PER_ROUND) if self._own else 1
        self._executor = executor or ThreadPoolExecutor(int(self.width))
        self._limits, self._exact = limits, exact
        self._threads = min(limits.threads, _THREADS_PER_ROUND)
        self._memory = int(limits.memory / self.width)
        self._stopping = threading.Event()
        self.pending: dict[Future[_Result], State] = {}

    def submit(self, game: Round, target: float, seconds: float) -> None:
        settings = (game, target, seconds, self._memory, self._threads, self._exact)
        future = self._executor.submit(solve_state, *settings, self._check if self._own else None)
        self.pending[future] = game.dice

    def _check(self, _: object) -> None:
        if self._stopping.is_set() or not self._limits.seconds_left:
            raise StopIteration

    def finished(self) -> list[tuple[State, _Result]]:
        """The results that arrive in a short wait."""
        done = wait(self.pending, _POLL_SECONDS, FIRST_COMPLETED).done
        return [(self.pending.pop(future), future.result()) for future in done]

    def __enter__(self) -> "_Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        for future in self.pending:
            future.cancel()
        if self._own:
            self._executor.shutdown()


class _Search:
    def __init__(
        self, match: Match, limits: Limits, checkpoint: PathLike | None, start: MatchSolution | None
    ) -> None:
        self._match, self._limits, self._checkpoint = match, limits, checkpoint
        self._states = all_states(match)
        self._strategies: dict[State, Strategy] = {}
        self._bounds: dict[State, Bounds] = {}
        self._efforts: dict[State, Effort] = {}
        self._saved_at = time.monotonic()
        known = None if start is None else start.for_rules(match.rules)
        if known is not None and not set(known.states) & set(self._states):
            raise InputError(f"{start!r} has no state of {match!r}")
        for state in self._states:
            game = Round(state, match.rules)
            if known is not None and state in known.states:
                self._strategies[state] = known._strategies[state].for_game(game)
                self._efforts[state] = known._efforts[state]
            else:
                seed = _core.CfrSolver(game._native, None).strategy()
                self._strategies[state] = Strategy._wrap(game, seed)
                self._efforts[state] = Effort(0.0, 1.0)
            self._measure(state)

    @property
    def _first(self) -> Bounds:
        return self._bounds[self._match.dice[0], self._match.dice[1]]

    def solution(self) -> MatchSolution:
        converged = self._limits.met_by(self._first.exploitability)
        return MatchSolution(
            self._match, self._bounds, dict(self._strategies), self._efforts, converged
        )

    def save(self) -> None:
        if self._checkpoint is not None:
            save_match(self.solution(), self._checkpoint, "stored")
        self._saved_at = time.monotonic()

    def run(self, workers: _Workers) -> None:
        target = max(_TARGET_SHARE * self._limits.target, _FINEST)
        self._waiting()
        untried = [state for state in self._states if not self._efforts[state].seconds]
        first = min(_FIRST_SECONDS, _SPARE * self._limits.seconds_left / (2 * len(self._states)))
        self._pass(workers, dict.fromkeys(untried, first), target)
        budget = sum(effort.seconds for effort in self._efforts.values())
        while self._first.exploitability > self._limits.target and self._limits.seconds_left:
            efforts = {s: e for s, e in self._efforts.items() if e.exploitability > target}
            if not efforts:
                return
            available = _SPARE * self._limits.seconds_left * workers.width
            budget *= _PASS_GROWTH
            # A pass that leaves no room for a longer one takes all the time there is.
            last = available < budget * (1 + _PASS_GROWTH / 2)
            times = self._plan(efforts, available if last else budget)
            self._pass(workers, times, target)
            if last and not times:
                return

    def _plan(self, efforts: dict[State, Effort], budget: float) -> dict[State, float]:
        """Seconds for each state that is worth solving again."""
        wanted = shares(state_weights(self._strategies), efforts)
        while wanted:
            total = sum(wanted.values())
            times = {state: budget * share / total for state, share in wanted.items()}
            least = min(times, key=lambda state: times[state] / efforts[state].seconds)
            if times[least] >= _WORTH_REPEATING * efforts[least].seconds:
                return times
            del wanted[least]
        return {}

    def _pass(self, workers: _Workers, times: dict[State, float], target: float) -> None:
        if not times:
            return
        started, worked = time.monotonic(), 0.0
        for _, group in itertools.groupby(self._states, key=sum):
            level = list(group)
            # Running late shortens every state that is left, not just the last.
            left = sum(seconds for state, seconds in times.items() if sum(state) >= sum(level[0]))
            room = _SPARE * self._limits.seconds_left
            for state in level:
                if state in times and room:
                    seconds = min(times[state] * min(1.0, room * workers.width / left), room)
                    game = round_between(self._match.rules, state, self._bounds, share=0.5)
                    workers.submit(game, target, max(seconds, 1e-3))
            for state in level:
                self._measure(state)
                self._waiting()
            while workers.pending:
                for state, (strategy, effort) in workers.finished():
                    self._consider(state, strategy, effort)
                    worked += effort.seconds
                self._waiting()
                if time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS:
                    self.save()
        workers.width = max(1.0, worked / (time.monotonic() - started))
        self.save()

    def _waiting(self) -> None:
        self._limits.report(self._first.lower, self._first.upper)
        if time.monotonic() > self._limits.started + self._limits.seconds + _GRACE_SECONDS:
            raise StopIteration

    def _measure(self, state: State) -> None:
        strategy = self._strategies[state]
        self._bounds[state] = Bounds(*(proved_bound(strategy, at, self._bounds) for at in (0, 1)))

    def _consider(self, state: State, found: Strategy, effort: Effort) -> None:
        """Keep the better tree of each player."""
        old, bounds = self._strategies[state], self._bounds[state]
        lower, upper = (proved_bound(found, owner, self._bounds) for owner in (0, 1))
        opener = (found if lower > bounds.lower else old)._native.tree(0)
        responder = (found if upper < bounds.upper else old)._native.tree(1)
        strategy = Strategy._from_trees(old.game, opener, responder)
        error = min(effort.exploitability, self._efforts[state].exploitability)
        self._strategies[state] = strategy
        self._bounds[state] = Bounds(max(lower, bounds.lower), min(upper, bounds.upper))
        self._efforts[state] = Effort(effort.seconds, error)
