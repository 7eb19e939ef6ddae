from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .play import Bot, View
from .strategy import Strategy

_Action: TypeAlias = tuple[int, int]

class Reading:
    weights: NDArray[np.float64]
    def hand(self, index: int, /) -> list[int]: ...
    def counts(self, view: View, face: int, /) -> list[float]: ...

class Outlook:
    def __init__(self, values: dict[tuple[int, int], float], /) -> None: ...
    def before(self, view: View, /) -> float: ...
    # Those of a challenge, and those of calza if it may be called.
    def payoffs(self, view: View, /) -> tuple[list[list[float]], list[list[float]] | None]: ...

def read_claims(view: View, seat: int, model: Bot | Strategy, doubt: float, /) -> Reading: ...
def chance_right(view: View, readings: Sequence[Reading], action: _Action, /) -> float: ...
def play_out(
    view: View,
    readings: Sequence[Reading],
    bot: Bot,
    outlook: Outlook,
    actions: list[_Action | None],
    deals: int,
    seed: int,
    /,
) -> list[NDArray[np.float64]]: ...
