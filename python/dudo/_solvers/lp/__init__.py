"""Linear programs: a round's sequence form, its exact solver, and matrix games."""

from dudo._base.sparse import SparseMatrix
from dudo._solvers.lp.form import ScipyForm, SequenceForm, sequence_form
from dudo._solvers.lp.linear_program import LinearProgram
from dudo._solvers.lp.matrix import MatrixSolution, solve_matrix

__all__ = [
    "LinearProgram",
    "MatrixSolution",
    "ScipyForm",
    "SequenceForm",
    "SparseMatrix",
    "sequence_form",
    "solve_matrix",
]
