"""The tree of claims as flat arrays."""

import dataclasses

import numpy as np
from numpy.typing import NDArray

from dudo import _checks, _core
from dudo._game.claim import Claim
from dudo._game.round import Round


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class PublicTree:
    """Every legal history of claims, level by level. Node 0 is the empty history.

    The children of node `n` are `range(first_child[n], first_child[n + 1])`, by rising claim.
    At every node but the root the player to move may also challenge.
    """

    game: Round
    parent: NDArray[np.int32]  # -1 at the root, as are `rung` and `action`.
    first_child: NDArray[np.int32]
    rung: NDArray[np.int16]  # The last claim's place in `game.claims`.
    action: NDArray[np.int16]  # The last claim's action id.
    depth: NDArray[np.int8]

    @property
    def player(self) -> NDArray[np.int8]:
        """Who is to move at each node."""
        return self.depth % 2

    def showdowns(self) -> NDArray[np.float64]:
        """The opener's payoff at a challenge: by claimant, rung, opener's and responder's hand."""
        return _core.showdowns(self.game._native)

    def history(self, node: int) -> tuple[Claim, ...]:
        node = _checks.integer("node", node, 0, len(self) - 1)
        if node == 0:
            return ()
        return (*self.history(self.parent[node]), self.game.claims[self.rung[node]])

    def __len__(self) -> int:
        return len(self.parent)

    def __repr__(self) -> str:
        return f"<PublicTree of {self.game!r}: {len(self):,} nodes>"


def public_tree(game: Round) -> PublicTree:
    parent, rung, depth, first_child = _core.public_tree(game._native)
    ids = np.array([*map(game.action_id, game.claims), -1], dtype=np.int16)
    return PublicTree(game, parent, first_child, rung, ids[rung], depth)
