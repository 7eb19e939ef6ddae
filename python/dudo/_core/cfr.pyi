from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .strategy import Strategy, _Pin
from .subgame import Subgame

# The target, seconds, bytes, threads, iterations and work.
Limits: TypeAlias = tuple[float, float, int, int, int, float]
# Seconds, iterations, work, and the lower and upper bound.
Progress: TypeAlias = tuple[float, int, float, float, float]
StoppedBy: TypeAlias = Literal["target", "time", "memory", "iterations", "interrupt"]

class CfrSolver:
    def __init__(self, game: Subgame, pins: Sequence[_Pin], floor: int | None, /) -> None: ...
    def run(
        self, limits: Limits, pause_after: float, poll: Callable[[int], object], /
    ) -> StoppedBy | None: ...
    def progress(self) -> Progress: ...
    @staticmethod
    def bytes_to_resume(words: int, /) -> int: ...
    def strategy(self) -> Strategy: ...
    def state(self, kept: int, /) -> NDArray[np.uint32]: ...
    def restore(self, kept: int, state: NDArray[np.uint32], /) -> None: ...
    def offer(self, strategy: Strategy, /) -> None: ...
