"""When a solve stops, and how it reports on the way."""

import dataclasses
import math
import os
import time
from collections.abc import Callable
from typing import TypeAlias

from dudo import _checks
from dudo._solution.bounded import Bounded

DEFAULT_TARGET = 1e-3
DEFAULT_ROUND_SECONDS = 60.0


@dataclasses.dataclass(frozen=True)
class Progress(Bounded):
    """The best proved bounds after some seconds of a solve."""

    seconds: float
    lower: float
    upper: float


ProgressFunction: TypeAlias = Callable[[Progress], object]


@dataclasses.dataclass(frozen=True)
class Limits:
    """A solve stops at whichever of these it meets first. A target of 0 is never met."""

    target: float
    seconds: float
    memory: int
    threads: int
    progress: ProgressFunction | None = None
    started: float = dataclasses.field(default_factory=time.monotonic)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.started + self.seconds - time.monotonic())

    def report(self, lower: float, upper: float) -> None:
        if self.progress is not None:
            self.progress(Progress(time.monotonic() - self.started, lower, upper))

    def met_by(self, exploitability: float) -> bool:
        """Without a target, a result is judged by the default one."""
        return exploitability <= (self.target or DEFAULT_TARGET)


def read_limits(
    target: object,
    time_limit: object,
    memory_limit: object,
    threads: object,
    progress: ProgressFunction | None,
    default_seconds: float,
) -> Limits:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    if target is None and time_limit is None:
        target, time_limit = DEFAULT_TARGET, default_seconds
    memory = _half_the_memory() if memory_limit is None else memory_limit
    return Limits(
        target=0.0 if target is None else _checks.positive("target", target),
        seconds=math.inf if time_limit is None else _checks.positive("time_limit", time_limit),
        memory=min(math.ceil(_checks.positive("memory_limit", memory)), 2**62),
        threads=_checks.threads(threads),
        progress=progress,
    )


def _half_the_memory() -> int:
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2
