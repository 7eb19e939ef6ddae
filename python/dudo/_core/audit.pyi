from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .game import Round
from .play import BotInRound
from .strategy import Strategy

_Policy: TypeAlias = Callable[[int, NDArray[np.int64], NDArray[np.int64]], NDArray[np.float64]]
# Bounds on each seat's best response, whether they are exact, and the rows asked.
_Audit: TypeAlias = tuple[tuple[float, float], tuple[float, float], bool, int]

def tabulate(game: Round, policy: _Policy, /) -> Strategy: ...
def audit(
    game: Round,
    policy: _Policy | BotInRound,
    seconds: float,
    memory: float,
    gap: float,
    report: Callable[[_Audit], object],
    /,
) -> _Audit: ...
