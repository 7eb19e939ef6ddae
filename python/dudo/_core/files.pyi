from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .game import Rules
from .match import MatchSolution
from .multiway import MultiwayStrategy
from .strategy import Strategy, Tree

_Numbers: TypeAlias = NDArray[np.uint32]
Flat: TypeAlias = (
    MatchSolution
    | tuple[Strategy, float, float, bool]
    | tuple[MultiwayStrategy, list[float], list[float], bool]
)

def shipped_file(rules: Rules, /) -> Path | None: ...
def pack_tree(tree: Tree, /) -> tuple[_Numbers, _Numbers, int, _Numbers, int, _Numbers]: ...
def unpack_tree(
    floor: int,
    uniform: bool,
    rung: NDArray[np.int16],
    children: NDArray[Any],
    entries: NDArray[Any],
    hand_bits: int,
    hand_step: NDArray[Any],
    probability_bits: int,
    probability: NDArray[Any],
    /,
) -> Tree: ...
def from_flat(data: bytes, name: str, /) -> Flat: ...
def multiway_to_flat(
    strategy: MultiwayStrategy, values: Sequence[float], gains: Sequence[float], converged: bool, /
) -> bytes: ...
def match_to_flat(solution: MatchSolution, /) -> bytes: ...
def round_to_flat(strategy: Strategy, lower: float, upper: float, converged: bool, /) -> bytes: ...
