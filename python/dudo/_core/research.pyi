from collections.abc import Callable, Sequence
from typing import TypeAlias

from .game import Round
from .play import Bot, BotInRound, Match
from .strategy import Strategy

_Poll: TypeAlias = Callable[[int], object] | None

COMPARISON_SCALE: int

class BaselineSolver:
    def __init__(self, game: Round, method: int, seed: int, memory: int, /) -> None: ...
    def run(self, iterations: int, seconds: float, poll: _Poll, /) -> tuple[int, int]: ...
    def strategy(self) -> Strategy: ...

class RestrictedResponse:
    def __init__(self, opponent: BotInRound, player: int, threads: int, /) -> None: ...
    def step(self, odds: float, settling: bool, poll: _Poll, /) -> tuple[float, int, float]: ...
    def strategy(self) -> Strategy: ...
    def value(self, strategy: Strategy, least_reach: float, poll: _Poll, /) -> float: ...

def mixture(first: Strategy, second: Strategy, player: int, share: float, /) -> Strategy: ...
def compare(
    match: Match,
    bots: Sequence[Bot],
    first_match: int,
    matches: int,
    seed: int,
    random_seating: bool,
    threads: int,
    progress: _Poll,
    /,
) -> list[int]: ...
