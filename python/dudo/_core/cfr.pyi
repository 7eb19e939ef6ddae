from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .game import Round
from .strategy import Strategy

# The target, seconds, bytes, threads, iterations and work.
Limits: TypeAlias = tuple[float, float, int, int, int, float]
# Seconds, iterations, work, and the lower and upper bound.
Progress: TypeAlias = tuple[float, int, float, float, float]

class CfrSolver:
    def __init__(self, game: Round, floor: int | None, /) -> None: ...
    def run(
        self,
        target: float,
        time_limit: float,
        memory_limit: int,
        threads: int,
        pause_after: float,
        progress: Callable[[int], object] | None,
        /,
    ) -> bool: ...
    def bounds(self) -> tuple[float, float]: ...
    def strategy(self) -> Strategy: ...
    def state(self, kept: int, /) -> NDArray[np.uint32]: ...
    def restore(self, kept: int, state: NDArray[np.uint32], /) -> None: ...
    def offer(self, strategy: Strategy, /) -> None: ...
