"""Linear programs: a round's sequence form, its exact solver, and matrix games."""

from dudo._lp.form import SequenceForm, sequence_form
from dudo._lp.linear_program import LinearProgram
from dudo._lp.matrix import MatrixSolution, solve_matrix
from dudo._sparse import SparseMatrix

__all__ = [
    "LinearProgram",
    "MatrixSolution",
    "SequenceForm",
    "SparseMatrix",
    "sequence_form",
    "solve_matrix",
]
