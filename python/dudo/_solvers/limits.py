"""When a solve stops, and how it reports on the way. The LP, CFR and matches all take these."""

import dataclasses
import math
import time
from collections.abc import Callable
from typing import Self, TypeAlias

from dudo import _core
from dudo._base import checks
from dudo._solution.progress import Progress
from dudo._solvers.memory import usable_memory

DEFAULT_TARGET = 1e-3

_ANY_COUNT = 2**64 - 1
# Of the memory that the process may take. The rest is for its copies of the result.
_DEFAULT_SHARE = 0.5
_LARGEST_SHARE = 0.75


ProgressFunction: TypeAlias = Callable[[Progress], object]


@dataclasses.dataclass(frozen=True)
class Limits:
    """A solve stops at whichever of these it meets first. A target of 0 is never met."""

    target: float = 0.0
    seconds: float = math.inf
    memory: int = 2**62
    threads: int = 1
    iterations: int | None = None
    work: float = math.inf  # Entries visited for each bound: effort, the same on any machine.
    progress: ProgressFunction | None = None
    started: float = dataclasses.field(default_factory=time.monotonic)

    @property
    def deadline(self) -> float:
        return self.started + self.seconds

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def with_an_end(self, seconds: float) -> Self:
        """If nothing would stop the solve, the default target or these seconds do."""
        if self.target or self.seconds < math.inf or self.iterations is not None:
            return self
        return dataclasses.replace(self, target=DEFAULT_TARGET, seconds=seconds)

    def native(self) -> "_core.Limits":
        """From now on, as the core takes them."""
        iterations = _ANY_COUNT if self.iterations is None else self.iterations
        return self.target, self.seconds_left, self.memory, self.threads, iterations, self.work

    def report(self, lower: float, upper: float, iterations: int = 0) -> None:
        if self.progress is not None:
            self.progress(Progress(self.elapsed, lower, upper, iterations))

    def met_by(self, exploitability: float) -> bool:
        """Without a target, a result is judged by the default one."""
        return exploitability <= (self.target or DEFAULT_TARGET)


def read_limits(
    *,
    target: object = None,
    time_limit: object = None,
    memory_limit: object = None,
    threads: object = None,
    iterations: object = None,
    progress: ProgressFunction | None = None,
) -> Limits:
    """From the arguments of `dudo.solve`."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    usable = usable_memory()
    memory = _DEFAULT_SHARE * usable
    if memory_limit is not None:
        memory = min(checks.positive("memory_limit", memory_limit), _LARGEST_SHARE * usable)
    return Limits(
        target=0.0 if target is None else checks.positive("target", target),
        seconds=math.inf if time_limit is None else checks.positive("time_limit", time_limit),
        memory=math.ceil(memory),
        threads=checks.threads(threads),
        iterations=None
        if iterations is None
        else checks.integer("iterations", iterations, 1, 2**63),
        progress=progress,
    )
