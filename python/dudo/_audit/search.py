"""Proved bounds on an agent's exploitability."""

import contextlib
import dataclasses
import math
import statistics
import time
from collections.abc import Callable
from typing import cast

from dudo import _core
from dudo._audit.result import AuditResult
from dudo._audit.stored import exact_audit
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._play.agents import Agent, AgentLike, as_agent, is_python_bot, native_agent
from dudo._play.intervals import Z_95, Estimate
from dudo._solution.progress import StoppedBy
from dudo._solvers.limits import Limits, read_limits
from dudo._strategy.exploiter import Exploiter

_SECONDS_BETWEEN_REPORTS = 0.1
# Sampled games grow the same trees, so the search leaves them this share of the memory.
_SAMPLES_SHARE = 0.25
# Fewer samples say too little about their own spread.
_SAMPLES_FOR_AN_INTERVAL = 10


def audit(
    game: Round | Match,
    policy: AgentLike,
    *,
    time_limit: float = 60,
    tolerance: float = 0,
    memory_limit: int = 2**31,
    progress: Callable[[AuditResult], object] | None = None,
    threads: int | None = None,
    sample_time: float = 0,
    seed: int | None = None,
    match: Match | None = None,
    opener: int = 0,
) -> AuditResult:
    """Bound the exploitability of any agent, in a two-player match or a round of two to six.

    The search ends when the bounds meet, or at the first limit. They are proved however it ends.

    Args:
        game: The `Match` or `Round` to audit. A bot that plays for the match can look poor in a
            lone round, which counts only who loses the call.
        policy: The agent: a bot or its name, a strategy, a solution or a batched policy.
        time_limit: The most seconds of search.
        tolerance: Stop when the bounds are this close.
        memory_limit: Stop when the search takes about this many bytes.
        progress: Called with the result so far. It may raise `StopIteration` to stop and keep it.
        threads: By default, every core. An agent in Python is asked on one.
        sample_time: Seconds to spend after the search on the result's `estimate`.
        seed: For the estimate's games.
        match: The match that a round is played in, for an agent that heeds its starting dice.
        opener: The seat of that match that opens the round.
    """
    if not isinstance(game, Round | Match):
        raise TypeError(f"game must be a Round or a Match, not {type(game).__name__}")
    if isinstance(game, Match) and (match is not None or opener != 0):
        raise InputError("match and opener say where a round is played, so they need a Round")
    opener = checks.integer("opener", opener, 0, len(game.dice) - 1)
    if match is not None:
        checks.instance("match", match, Match)
    for name, value in (("tolerance", tolerance), ("sample_time", sample_time)):
        if checks.real(name, value) < 0:
            raise InputError(f"{name} must be at least 0, not {value}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    agent, seed = as_agent(policy), checks.seed(seed)
    limits = read_limits(
        target=tolerance or None,
        time_limit=checks.positive("time_limit", time_limit),
        memory_limit=memory_limit,
        threads=threads,
    )
    if is_python_bot(agent):
        limits = dataclasses.replace(limits, threads=1)

    found = exact_audit(game, agent, limits)
    if found is None:
        search = _Search(_auditor(game, agent, match, opener), limits, progress)
        found = search.run(game, sample_time, seed)
    if progress is not None:
        with contextlib.suppress(StopIteration):
            progress(found)
    return found


def _auditor(game: Round | Match, agent: Agent, match: Match | None, opener: int) -> _core.Auditor:
    if isinstance(game, Match):
        return _core.Auditor(game._native, native_agent(agent, game))
    if match is None and opener != 0:
        match = Match(game.dice[-opener:] + game.dice[:-opener], rules=game.rules)
    table = Match(game.dice, rules=game.rules) if match is None else match
    native = native_agent(agent, game if match is None else match)
    return _core.Auditor(game._any_native, native, table._native, opener)


class _Search:
    def __init__(
        self,
        auditor: _core.Auditor,
        limits: Limits,
        progress: Callable[[AuditResult], object] | None,
    ) -> None:
        self._auditor, self._limits, self._progress = auditor, limits, progress
        self._reported = limits.started
        self._interrupted = False
        self._samples: list[float] = []

    def run(self, game: Round | Match, sample_time: float, seed: int) -> AuditResult:
        limits = self._limits
        if sample_time:
            limits = dataclasses.replace(limits, memory=int(limits.memory * (1 - _SAMPLES_SHARE)))
        reason = cast(StoppedBy, self._auditor.run(limits.native(), self._report))
        if sample_time and not self._so_far().exact:
            self._sample(time.monotonic() + sample_time, seed)
        exploiter = Exploiter(game, self._auditor.exploiter())
        reason = "interrupt" if self._interrupted else reason
        return dataclasses.replace(self._so_far(), exploiter=exploiter, stopped_by=reason)

    def _sample(self, deadline: float, seed: int) -> None:
        auditor, limits = self._auditor, self._limits
        while not self._interrupted and (
            len(self._samples) < 2
            or (time.monotonic() < deadline and auditor.bytes() < limits.memory)
        ):
            self._samples.append(auditor.sample(seed, len(self._samples), limits.threads))
            self._report()
        # What those games found out tightens the bounds too.
        auditor.run(dataclasses.replace(limits, seconds=0).native(), None)

    def _report(self, _queries: int = 0) -> None:
        if self._progress is None or time.monotonic() - self._reported < _SECONDS_BETWEEN_REPORTS:
            return
        try:
            self._progress(self._so_far())
        except StopIteration:
            self._interrupted = True
            self._auditor.stop()
        self._reported = time.monotonic()

    def _so_far(self) -> AuditResult:
        lower, upper, exact, responses, gains, queries = self._auditor.bounds()
        return AuditResult(
            lower=lower,
            upper=upper,
            exact=exact,
            best_responses=tuple(responses),
            gains=tuple(gains) or None,
            queries=queries,
            seconds=time.monotonic() - self._limits.started,
            estimate=_estimate(self._samples, lower, upper),
            samples=len(self._samples),
        )


def _estimate(samples: list[float], lower: float, upper: float) -> Estimate | None:
    """The mean and its normal interval, kept within the proved bounds."""
    if len(samples) < 2:
        return None
    mean = statistics.fmean(samples)
    margin = math.inf
    if len(samples) >= _SAMPLES_FOR_AN_INTERVAL:
        margin = Z_95 * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(*(min(upper, max(lower, end)) for end in (mean, mean - margin, mean + margin)))
