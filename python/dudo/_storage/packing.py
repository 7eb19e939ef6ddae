"""The core's packed trees as named arrays of the narrowest types, for files and pickles."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base.errors import InputError
from dudo._game.round import Round

PLAYER_NAMES = ("opener", "responder")

_UNSIGNED = ("uint8", "uint16", "uint32")


class NamedArrays(Protocol):
    def __getitem__(self, name: str, /) -> NDArray[Any]: ...


def seat_names(game: Round) -> list[str]:
    """Of the seats' trees and tables."""
    return [*PLAYER_NAMES] if game.players == 2 else [f"seat{at}" for at in range(game.players)]


def pack_trees(trees: Mapping[str, _core.Tree]) -> dict[str, NDArray[Any]]:
    """Each tree's arrays, under its name. Nothing is lost."""
    return {
        f"{owner}/{name}": array
        for owner, tree in trees.items()
        for name, array in _arrays(tree).items()
    }


def unpack_trees(arrays: NamedArrays, names: Iterable[str]) -> list[_core.Tree]:
    return [_tree(arrays, name) for name in names]


def pack_strategy(strategy: _core.Strategy, prefix: str = "") -> dict[str, NDArray[Any]]:
    return pack_trees({prefix + name: strategy.tree(at) for at, name in enumerate(PLAYER_NAMES)})


def unpack_strategy(game: _core.Round, arrays: NamedArrays, prefix: str = "") -> _core.Strategy:
    return _core.Strategy(game, *unpack_trees(arrays, (prefix + name for name in PLAYER_NAMES)))


def _arrays(tree: _core.Tree) -> dict[str, NDArray[Any]]:
    children, entries, hand_bits, hand_step, probability_bits, units = _core.pack_tree(tree)
    return {
        "options": np.array([tree.floor, tree.uniform], dtype=np.int16),
        "rung": tree.rung,
        "children": children.astype(np.min_scalar_type(children.max())),
        "entries": entries.astype(np.min_scalar_type(entries.max())),
        "hand_step": hand_step.astype(f"uint{hand_bits}"),
        "probability": (units - 1).astype(np.uint16)
        if probability_bits == 16
        else tree.probability,
    }


def _tree(arrays: NamedArrays, prefix: str) -> _core.Tree:
    def read(name: str, *types: str) -> NDArray[Any]:
        array = arrays[f"{prefix}/{name}"]
        if array.ndim != 1 or array.dtype.name not in types:
            raise InputError(f"{prefix}/{name} must be a list of {' or '.join(types)}")
        return array

    floor, uniform = read("options", "int16").tolist()
    hand_step = read("hand_step", *_UNSIGNED)
    probability = np.ascontiguousarray(read("probability", "uint16", "float64"))
    return _core.unpack_tree(
        floor,
        bool(uniform),
        read("rung", "int16"),
        read("children", *_UNSIGNED),
        read("entries", *_UNSIGNED),
        8 * hand_step.itemsize,
        hand_step,
        8 * probability.itemsize,
        probability + 1 if probability.dtype == np.uint16 else probability.view(np.uint32),
    )
