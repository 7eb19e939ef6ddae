"""The core's numbering of histories (see infosets.hpp), in integers of any size."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo._base.errors import InputError


class HistoryNumbering:
    """Numbers the histories after which a player moves. `moves` is `Round._moves`."""

    def __init__(self, moves: Sequence[Mapping[int, int]], calza_rung: int) -> None:
        self._moves = moves
        # By whether it is the player's turn and by spot: how many of the player's histories go
        # through there, and how many of those come before the ones with each claim next.
        counts = [[0] * len(moves), [1] * len(moves)]
        self._before: list[list[dict[int, int]]] = [[{} for _ in moves] for _ in range(2)]
        for spot, own_turn in itertools.product(reversed(range(len(moves))), (0, 1)):
            for rung in sorted(moves[spot].keys() - {calza_rung}, reverse=spot > 0):
                self._before[own_turn][spot][rung] = counts[own_turn][spot]
                counts[own_turn][spot] += counts[1 - own_turn][moves[spot][rung]]
        self.sizes = counts[1][0], counts[0][0]

    def number(self, rungs: Sequence[int]) -> int:
        number, spot, own_turn = 0, 0, len(rungs) % 2 == 0
        for rung in rungs:
            number += self._before[own_turn][spot][rung]
            spot, own_turn = self._moves[spot][rung], not own_turn
        return number

    def rungs(self, player: int, number: int) -> list[int]:
        rungs, spot, own_turn = [], 0, player == 0
        while number or not own_turn:
            before = self._before[own_turn][spot]
            rung = next(rung for rung in reversed(before) if before[rung] <= number)
            rungs.append(rung)
            number -= before[rung]
            spot, own_turn = self._moves[spot][rung], not own_turn
        return rungs


def is_batch(hand: object) -> bool:
    return isinstance(hand, np.ndarray) and hand.ndim == 2


def integer_array(name: str, values: ArrayLike, dimensions: int, dtype: Any = np.int64) -> Any:
    """`values` as an array of `dtype`, if that changes none of them."""
    try:
        array: NDArray[Any] = np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} must be equally long") from None
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be an array of 64-bit or smaller integers, not {array.dtype}")
    if array.ndim != dimensions:
        raise InputError(f"{name} must have {dimensions} dimensions, not the shape {array.shape}")
    limits = np.iinfo(dtype)
    if array.size and not limits.min <= int(array.min()) <= int(array.max()) <= limits.max:
        raise InputError(f"{name} must lie from {limits.min} to {limits.max}")
    return np.ascontiguousarray(array, dtype=dtype)


def read_batch(hands: Any, histories: Any) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A batch as the core takes it. An empty `histories` puts every hand at the opening."""
    if isinstance(histories, tuple | list) and not histories:
        histories = np.empty((len(hands), 0), dtype=np.int64)
    return integer_array("hands", hands, 2), integer_array("histories", histories, 2)
