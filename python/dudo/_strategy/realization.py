"""Strategies to and from realization plans over every sequence of a round."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base.errors import InputError, TooLargeError
from dudo._game.round import PublicTree, Round
from dudo._game.sizes import in_words, num_hands, num_sequences
from dudo._strategy.sequences import constraints, sequences

_MOST_SEQUENCES = 2**25
_SOLVER_TOLERANCE = 1e-6
_NEGLIGIBLE = 1e-12  # As in the core: what is left of a mix up to this much is rounding.


def to_plans(game: Round, strategy: _core.Strategy) -> list[NDArray[np.float64]]:
    """For each player and sequence, the chance that its hand takes all of its actions."""
    tree = _whole_tree(game)
    return [_plan(tree, player, strategy.explicit_tree(player)) for player in (0, 1)]


def from_plans(game: Round, x: ArrayLike, y: ArrayLike) -> list[_core.Tree]:
    """The trees that play two plans. Where a hand's own claims never lead, it challenges."""
    tree = _whole_tree(game)
    plans = (_checked(tree, player, plan) for player, plan in enumerate((x, y)))
    return [_sparse_tree(tree, *each) for each in enumerate(plans)]


def _whole_tree(game: Round) -> PublicTree:
    if num_sequences(game) > _MOST_SEQUENCES:
        raise TooLargeError(
            f"realization plans for this round have {in_words(num_sequences(game))} sequences, and "
            f"the limit is {in_words(_MOST_SEQUENCES)}; Strategy.to_arrays works at any size"
        )
    return game.tree()


def _levels(tree: PublicTree) -> list[NDArray[np.intp]]:
    """The nodes after one claim, after two, and so on."""
    return [np.flatnonzero(tree.depth == depth) for depth in range(1, tree.depth[-1] + 1)]


def _plan(tree: PublicTree, player: int, sparse: _core.Tree) -> NDArray[np.float64]:
    # One more node than the sparse tree has stands for every history that is off it.
    off, hands = sparse.nodes, num_hands(tree.game, player)
    child = np.full((off + 1, len(tree.game._actions)), off, dtype=np.int32)
    claimed = np.flatnonzero(sparse.rung >= 0)
    parents = np.repeat(np.arange(off), np.diff(sparse.first_child))
    child[parents[claimed - 1], sparse.rung[claimed]] = claimed
    child[0, : sparse.floor] = 1
    chances = np.zeros((off + 1, hands))
    chances[np.repeat(np.arange(off), np.diff(sparse.first_entry)), sparse.hand] = (
        sparse.probability
    )
    left = np.ones_like(chances)
    np.subtract.at(left, parents, chances[1:off])
    left[left <= _NEGLIGIBLE] = 0

    stored = np.zeros(len(tree), dtype=np.int32)
    plan = np.ones((len(tree), hands))
    for depth, nodes in enumerate(_levels(tree), 1):
        stored[nodes] = child[stored[tree.parent[nodes]], tree.rung[nodes]]
        if depth % 2 == player:
            plan[nodes] = plan[tree.parent[nodes]] * left[stored[nodes]]
        else:
            previous_claim = tree.parent[tree.parent[nodes]].clip(min=0)
            plan[nodes] = plan[previous_claim] * chances[stored[nodes]]
    return np.append(1.0, plan[1:])


def _checked(tree: PublicTree, player: int, given: ArrayLike) -> NDArray[np.float64]:
    name = "xy"[player]
    matrix, rhs = constraints(tree, player)
    try:
        plan = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be an array of numbers") from None
    if plan.shape != matrix.shape[1:]:
        raise InputError(f"{name} needs shape {matrix.shape[1:]} in this round, not {plan.shape}")
    if (faults := np.flatnonzero(~(np.isfinite(plan) & (plan >= -_SOLVER_TOLERANCE)))).size:
        raise InputError(f"{name}[{faults[0]}] must be a probability, not {plan[faults[0]]}")
    errors = np.abs(matrix @ plan - rhs)
    if errors.max() > _SOLVER_TOLERANCE:
        raise InputError(
            f"{name} is not a realization plan: it misses row {errors.argmax()} of "
            f"constraints({player}) by {errors.max():.3g}"
        )
    return plan.clip(min=0)


def _sparse_tree(tree: PublicTree, player: int, plan: NDArray[np.float64]) -> _core.Tree:
    by_node = plan[sequences(tree, player)]
    own_claim = (tree.player != player) & (tree.depth > 0)
    claims = by_node * own_claim[:, None]
    totals = by_node * (tree.depth > 0)[:, None]  # The challenge, and then each claim.
    np.add.at(totals, tree.parent[1:], claims[1:])

    kept = claims.any(axis=1)
    for nodes in reversed(_levels(tree)):
        kept[tree.parent[nodes[kept[nodes]]]] = True
    kept[0] = True
    kept_before = np.append(0, np.cumsum(kept))
    node, hand = np.nonzero(claims)
    nodes_and_end = np.append(np.flatnonzero(kept), len(tree))
    return _core.Tree(
        tree.rung[kept],
        kept_before[tree.first_child[nodes_and_end]].astype(np.uint32),
        np.searchsorted(node, nodes_and_end).astype(np.uint32),
        hand.astype(np.uint32),
        claims[node, hand] / totals[tree.parent[node], hand],
    )
