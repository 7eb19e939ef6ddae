"""Strategies as plain arrays, for other programs. docs/library/strategies.md has them."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base.errors import InputError, TooLargeError
from dudo._game.infosets import integer_array
from dudo._game.round import Round
from dudo._game.sizes import in_words
from dudo._storage.packing import seat_names
from dudo._strategy.policy import BatchedPolicy, InfosetBatch

_MOST_TABLE_ROWS = 2**22
_ROWS_PER_BATCH = 2**14
_NO_CLAIM = -1


def game_description(game: Round) -> NDArray[Any]:
    return np.array(json.dumps(game._describe()))


def described_game(description: ArrayLike) -> Round:
    try:
        return Round._from_description(json.loads(str(description)))
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"arrays['game'] does not describe a round: {error}") from None


def tree_to_arrays(game: Round, tree: _core.Tree, name: str) -> dict[str, NDArray[Any]]:
    action_of_rung = np.array([*map(game.action_id, game._actions), _NO_CLAIM])
    nodes = np.arange(tree.nodes)
    arrays = {
        "parent": np.insert(np.repeat(nodes, np.diff(tree.first_child)), 0, -1),
        "action": action_of_rung[tree.rung],
        "node": np.repeat(nodes, np.diff(tree.first_entry)),
        "hand": tree.hand.astype(np.int64),
        "probability": tree.probability,
        "floor": np.array(tree.floor),
        "uniform": np.array(tree.uniform),
    }
    return {f"{name}_{part}": array for part, array in arrays.items()}


def tree_from_arrays(game: Round, arrays: Mapping[str, ArrayLike], name: str) -> _core.Tree:
    def read(part: str, dtype: Any = np.int64) -> Any:
        return integer_array(f"{name}_{part}", _required(arrays, f"{name}_{part}"), 1, dtype)

    parent, action, node = read("parent"), read("action"), read("node")
    if len(parent) != len(action) or parent[:1].tolist() != [-1]:
        raise InputError(f"{name}_parent needs a value for each {name}_action, and -1 for the root")
    for part, owners in (("parent", parent[1:]), ("node", node)):
        if np.any(np.diff(owners, prepend=0, append=len(parent) - 1) < 0):
            raise InputError(f"{name}_{part} must hold nodes' numbers in rising order")
    # The last place is for `_NO_CLAIM`.
    rung_of_action = np.full(game.num_actions + 1, _NO_CLAIM, dtype=np.int16)
    rung_of_action[list(map(game.action_id, game._actions))] = range(len(game._actions))
    unknown = ~np.isin(action, [_NO_CLAIM, *np.flatnonzero(rung_of_action >= 0)])
    if unknown.any():
        raise InputError(f"{name}_action has {action[unknown][0]}, which is no claim's id")
    bounds = np.arange(len(parent) + 1)
    return _core.Tree(
        rung_of_action[action],
        np.searchsorted(parent, bounds).astype(np.uint32),
        np.searchsorted(node, bounds).astype(np.uint32),
        read("hand", np.uint32),
        _numbers(arrays, f"{name}_probability"),
        integer_array(f"{name}_floor", arrays.get(f"{name}_floor", 0), 0, np.int16).item(),
        bool(np.all(arrays.get(f"{name}_uniform", False))),
    )


def to_tables(
    game: Round, strategy: _core.Strategy | _core.MultiwayStrategy
) -> dict[str, NDArray[Any]]:
    sizes = [game.num_infosets(player) for player in range(game.players)]
    if sum(sizes) > _MOST_TABLE_ROWS:
        raise TooLargeError(
            f"dense tables would have {in_words(sum(sizes))} rows, and the limit is "
            f"{_MOST_TABLE_ROWS:,}; the sparse arrays work at any size"
        )
    tables = {}
    for player, (name, size) in enumerate(zip(seat_names(game), sizes, strict=True)):
        tables[name] = np.empty((size, game.num_actions))
        for start in range(0, size, _ROWS_PER_BATCH):
            rows = np.arange(start, min(size, start + _ROWS_PER_BATCH))
            tables[name][rows] = _core.batch_probabilities(strategy, *game.infoset(player, rows))
    return tables


def table_policy(game: Round, arrays: Mapping[str, ArrayLike]) -> BatchedPolicy:
    tables = [_numbers(arrays, name) for name in seat_names(game)]
    for player, table in enumerate(tables):
        if table.shape != (shape := (game.num_infosets(player), game.num_actions)):
            raise InputError(
                f"the table {seat_names(game)[player]!r} has the shape {table.shape}, "
                f"but this game needs {shape}"
            )

    def policy(batch: InfosetBatch) -> NDArray[np.float64]:
        return tables[batch.player][game.infoset_index(batch.hands, batch.histories)]

    return policy


def tree_from_plan(form: _core.SequenceForm, player: int, given: ArrayLike) -> _core.Tree:
    name, shape = "xy"[player], (form.num_sequences(player),)
    try:
        plan = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an array of numbers") from None
    if plan.shape != shape:
        raise InputError(f"{name} needs shape {shape} in this round, not {plan.shape}")
    return form.from_plan(player, plan, name)


def _required(arrays: Mapping[str, ArrayLike], name: str) -> ArrayLike:
    if name not in arrays:
        raise InputError(
            f"arrays lacks {name!r}; it has {', '.join(map(str, arrays)) or 'nothing'}"
        )
    return arrays[name]


def _numbers(arrays: Mapping[str, ArrayLike], name: str) -> NDArray[np.float64]:
    array = np.asarray(_required(arrays, name))
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be an array of numbers, not of {array.dtype}")
    return np.ascontiguousarray(array, dtype=np.float64)
