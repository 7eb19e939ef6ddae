from collections.abc import Callable
from typing import TypeAlias

from .multiway import MultiwayStrategy
from .strategy import Strategy

# By seat the means, their standard errors and the wins; and by rung the last claims.
_Counted: TypeAlias = tuple[list[float], list[float], list[int], list[int]]

def self_play(
    opener: Strategy,
    responder: Strategy,
    rounds: int,
    seed: int,
    threads: int,
    progress: Callable[[int], object] | None,
    /,
) -> _Counted: ...
def multiway_self_play(
    strategy: MultiwayStrategy,
    rounds: int,
    seed: int,
    threads: int,
    progress: Callable[[int], object] | None,
    /,
) -> _Counted: ...
