from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .game import Round
from .strategy import Strategy

_Integers: TypeAlias = NDArray[np.int64]

def infoset_indices(game: Round, hands: _Integers, histories: _Integers, /) -> _Integers: ...
def infosets(game: Round, player: int, indices: _Integers, /) -> tuple[_Integers, _Integers]: ...
def batch_probabilities(
    strategy: Strategy, hands: _Integers, histories: _Integers, /
) -> NDArray[np.float64]: ...
def observe_infosets(
    game: Round, hands: _Integers, histories: _Integers, /
) -> NDArray[np.uint8]: ...
def moves_by_spot(game: Round, /) -> list[dict[int, int]]: ...
