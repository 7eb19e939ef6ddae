"""How a player's sequences are numbered, and what makes a plan over them."""

import numpy as np
from numpy.typing import NDArray

from dudo._base.sparse import SparseMatrix
from dudo._game.round import PublicTree
from dudo._game.sizes import num_hands


def sequences(tree: PublicTree, player: int) -> NDArray[np.int32]:
    """A player's sequences by node and hand. The root has the empty one."""
    hands = num_hands(tree.game, player)
    numbers = np.arange(1 - hands, 1 + (len(tree) - 1) * hands, dtype=np.int32)
    return numbers.clip(min=0).reshape(len(tree), hands)


def constraints(tree: PublicTree, player: int) -> tuple[SparseMatrix, NDArray[np.float64]]:
    """Row 0 sets the empty sequence to 1. Then comes a row for each information set."""
    columns = sequences(tree, player)
    moves = tree.player == player
    turns = np.flatnonzero(moves)
    rows = np.zeros_like(columns)
    rows[turns] = np.arange(1, 1 + len(turns) * columns.shape[1]).reshape(len(turns), -1)
    # A challenge is chosen at its own node, and a claim at the node before.
    chosen_at = np.where(moves, np.arange(len(tree)), tree.parent)[1:]
    leading_here = columns[tree.parent[turns].clip(min=0)]
    matrix = SparseMatrix(
        (1 + leading_here.size, 1 + columns[1:].size),
        np.concatenate([[0], rows[chosen_at], rows[turns]], axis=None, dtype=np.int32),
        np.concatenate([[0], columns[1:], leading_here], axis=None, dtype=np.int32),
        np.repeat([1.0, -1.0], [1 + columns[1:].size, leading_here.size]),
    )
    return matrix, np.eye(1, matrix.shape[0])[0]
