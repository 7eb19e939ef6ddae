from collections.abc import Callable, Sequence
from pathlib import Path

from .play import Bot, Match

SHIPPED_UPDATES: int

def data_file(name: str, /) -> Path: ...

class Trainer:
    def __init__(
        self,
        matches: Sequence[Match],
        opponents: Sequence[Bot],
        start: Path | None,
        width: int,
        seed: int,
        /,
    ) -> None: ...
    def update(
        self, progress: float, threads: int, gradient: Callable[..., object] | None, /
    ) -> tuple[int, int, float, float, float]: ...
    def updates(self) -> int: ...
    def network(self) -> bytes: ...
    def checkpoint(self) -> bytes: ...
    def resume(self, checkpoint: bytes, /) -> None: ...
