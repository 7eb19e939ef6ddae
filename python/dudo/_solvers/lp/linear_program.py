"""A linear program as plain arrays."""

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dudo._base.sparse import SparseMatrix
from dudo._solvers.lp.highs import compressed


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class LinearProgram:
    """Optimise `cost @ z`, with `matrix @ z` and `z` between their lower and upper bounds.

    Attributes:
        maximize: Whether the optimum is the largest, and not the smallest.
        cost: By column.
        matrix: The constraints, one to a row.
        row_lower: The least that each row may come to, which may be `-inf`.
        row_upper: The most.
        column_lower: The least value of each variable.
        column_upper: The most.
    """

    maximize: bool
    cost: NDArray[np.float64]
    matrix: SparseMatrix
    row_lower: NDArray[np.float64]
    row_upper: NDArray[np.float64]
    column_lower: NDArray[np.float64]
    column_upper: NDArray[np.float64]

    def to_highs(self) -> Any:
        """A `highspy.HighsLp`, for `Highs.passModel`."""
        import highspy

        lp: Any = highspy.HighsLp()
        lp.sense_ = highspy.ObjSense.kMaximize if self.maximize else highspy.ObjSense.kMinimize
        lp.num_row_, lp.num_col_ = self.matrix.shape
        lp.col_cost_, lp.col_lower_, lp.col_upper_ = self.cost, self.column_lower, self.column_upper
        lp.row_lower_, lp.row_upper_ = self.row_lower, self.row_upper
        lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_ = compressed(
            lp.num_col_, self.matrix.column, self.matrix.row, self.matrix.value
        )
        return lp
