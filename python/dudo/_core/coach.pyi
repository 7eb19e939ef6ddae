from collections.abc import Sequence
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from .game import Rules
from .match import MatchSolution
from .play import Bot, View
from .strategy import Strategy

PLAYABLE: float

# The action or None, the kind, and then the figures of the core's `MoveAdvice`.
_Move: TypeAlias = tuple[Any, ...]
# The expected counts, and the likeliest hands with their chances.
_Reading: TypeAlias = tuple[list[float], list[tuple[list[int], float]]]

class Coach:
    @overload
    def __init__(self, known: Rules | MatchSolution, /) -> None: ...
    @overload
    def __init__(self, strategy: Strategy, lower: float, upper: float, /) -> None: ...
    # The source, why it is uncertified, the exploitability, the mix's chance to win, the last
    # claim's odds, the moves, the one that was played, and the readings.
    def advise(
        self,
        view: View,
        opponents: Sequence[tuple[bool, Bot | None, float | None]],
        played: tuple[int, int] | None,
        seed: int,
        /,
    ) -> tuple[int, int, float, float, float | None, list[_Move], _Move | None, list[_Reading]]: ...
    def read(self, view: View, /) -> list[NDArray[np.float64]]: ...
