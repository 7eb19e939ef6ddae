from collections.abc import Callable

from .strategy import Strategy

def self_play(
    opener: Strategy,
    responder: Strategy,
    rounds: int,
    seed: int,
    threads: int,
    progress: Callable[[int], object] | None,
    /,
) -> tuple[float, float, list[int], list[int]]: ...
