"""The sequence form of a whole round, for other solvers."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.sparse import SparseMatrix
from dudo._game.round import PublicTree, Round
from dudo._solvers.lp.linear_program import LinearProgram


class ScipyForm(NamedTuple):
    """The payoff matrix and each player's constraints, with matrices as SciPy's CSR arrays.

    Attributes:
        payoff: As `SequenceForm.payoff`.
        opener_matrix: The opener's plans are all `x >= 0` with `opener_matrix @ x == opener_rhs`.
        opener_rhs: The right-hand side of those constraints.
        responder_matrix: The same matrix for the responder.
        responder_rhs: Its right-hand side.
    """

    payoff: Any
    opener_matrix: Any
    opener_rhs: NDArray[np.float64]
    responder_matrix: Any
    responder_rhs: NDArray[np.float64]


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class SequenceForm:
    """With realization plans `x` and `y`, the opener expects `x @ payoff @ y / scale`.

    Sequence 0 is empty. Sequence `1 + (node - 1) * hands + hand` ends in the last claim of that
    node of `tree` if the claim is the player's own, and otherwise in the challenge of it. Calza
    counts as a claim that can only be challenged. `tree.sequences` and `tree.infoset_indices` map
    this order to that of `game.infoset_index`.

    Attributes:
        game: The round.
        tree: Its histories.
        payoff: By the opener's and the responder's sequence, times `scale`.
        scale: The number of equally likely rolls.
    """

    game: Round
    tree: PublicTree
    payoff: SparseMatrix
    scale: int

    def constraints(self, player: int) -> tuple[SparseMatrix, NDArray[np.float64]]:
        """`matrix` and `rhs`: a plan is any `x >= 0` with `matrix @ x == rhs`.

        Args:
            player: 0 for the opener, or 1 for the responder.
        """
        return self.tree.constraints(player)

    def lp(self, player: int) -> LinearProgram:
        """The LP whose first columns are a player's plan. Its optimum is the opener's value.

        Args:
            player: 0 for the opener, or 1 for the responder.
        """
        own, rhs = self.constraints(player)
        other, _ = self.constraints(1 - player)
        payoff = self.payoff.transpose() if player == 0 else self.payoff
        (first_row, first_column), (values, sequences) = own.shape, other.shape
        matrix = SparseMatrix(
            (first_row + sequences, first_column + values),
            np.concatenate([own.row, payoff.row + first_row, other.column + first_row]),
            np.concatenate([own.column, payoff.column, other.row + first_column]),
            np.concatenate([own.value, payoff.value, -other.value]),
        )
        cost = np.zeros(matrix.shape[1])
        cost[first_column] = 1 / self.scale
        lowest, highest = (0, np.inf) if player == 0 else (-np.inf, 0)
        return LinearProgram(
            maximize=player == 0,
            cost=cost,
            matrix=matrix,
            row_lower=np.concatenate([rhs, np.full(sequences, lowest)]),
            row_upper=np.concatenate([rhs, np.full(sequences, highest)]),
            column_lower=np.repeat([0, -np.inf], [first_column, values]),
            column_upper=np.full(matrix.shape[1], np.inf),
        )

    def to_scipy(self) -> ScipyForm:
        """The payoff matrix and both players' constraints, as SciPy's CSR arrays."""
        (opener, opener_rhs), (responder, responder_rhs) = map(self.constraints, (0, 1))
        return ScipyForm(
            self.payoff.to_scipy(),
            opener.to_scipy(),
            opener_rhs,
            responder.to_scipy(),
            responder_rhs,
        )

    def __repr__(self) -> str:
        opener, responder = self.payoff.shape
        return (
            f"<SequenceForm of {self.game!r}: {opener:,} by {responder:,} sequences, "
            f"{self.payoff.nnz:,} payoffs>"
        )


def sequence_form(game: Round) -> SequenceForm:
    """The payoff matrix and constraints of a round, over every legal history.

    Args:
        game: A round of two players, with at most 2**25 payoffs.
    """
    form = _core.SequenceForm(checks.instance("game", game, Round)._native)
    payoff = SparseMatrix(*form.payoff())
    return SequenceForm(game, game.tree(), payoff, form.scale())
