"""Sparse matrices as plain arrays, so that they need no SciPy."""

import dataclasses
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo._base.errors import InputError, MissingExtraError


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class SparseMatrix:
    """The matrix with `value[k]` at `(row[k], column[k])`, each place once, and zeros elsewhere.

    Attributes:
        shape: Its numbers of rows and columns.
        row: Each entry's row.
        column: Each entry's column.
        value: Each entry's value.
    """

    shape: tuple[int, int]
    row: NDArray[np.int32]
    column: NDArray[np.int32]
    value: NDArray[np.float64]

    __array_ufunc__ = None  # Makes NumPy leave `vector @ matrix` to `__rmatmul__`.

    @property
    def nnz(self) -> int:
        """The number of entries."""
        return len(self.value)

    def transpose(self) -> Self:
        """The matrix with rows and columns swapped. It shares this one's arrays."""
        return type(self)(self.shape[::-1], self.column, self.row, self.value)

    def to_scipy(self) -> Any:
        """A `scipy.sparse.csr_array`."""
        with MissingExtraError.unless_installed("scipy"):
            from scipy.sparse import csr_array
        return csr_array((self.value, (self.row, self.column)), shape=self.shape)

    def __matmul__(self, vector: ArrayLike) -> NDArray[np.float64]:
        numbers = np.asarray(vector, dtype=float)
        if numbers.shape != self.shape[1:]:
            raise InputError(f"the vector needs shape {self.shape[1:]}, not {numbers.shape}")
        return np.bincount(self.row, self.value * numbers[self.column], self.shape[0]).astype(float)

    def __rmatmul__(self, vector: ArrayLike) -> NDArray[np.float64]:
        return self.transpose() @ vector

    def __repr__(self) -> str:
        return f"<SparseMatrix: {self.shape[0]:,} by {self.shape[1]:,}, {self.nnz:,} entries>"
