"""Zero-sum games in matrix form, such as rock-paper-scissors."""

import dataclasses
import math
import time
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo._base.errors import InputError, TooLargeError
from dudo._base.rationals import objects
from dudo._solvers.lp.exact_simplex import solve_exactly
from dudo._solvers.lp.highs import Inequalities, Simplex

_ALWAYS_EXACT_ENTRIES = 400
# Of the stakes: how far the payoff lies from the value, on average, when both play their mixes.
_CLOSE = Fraction(1, 10**9)
_OUTLIER = 100  # Times the median distance from the median payoff.
_EXACT_SECONDS = 30


@dataclasses.dataclass(frozen=True, eq=False)
class MatrixSolution:
    """`value` is the row player's. `row` and `column` are the two players' mixes.

    Against any reply, `row` wins at least `lower`, and `column` concedes at most `upper`.
    """

    value: float
    row: NDArray[np.float64]
    column: NDArray[np.float64]
    lower: float = -math.inf
    upper: float = math.inf


def solve_matrix(payoffs: ArrayLike) -> MatrixSolution:
    """A proved equilibrium of a zero-sum game in matrix form.

    Args:
        payoffs: The row player wins `payoffs[row][column]`, and the column player loses it.
    """
    matrix = _read(payoffs)
    whole, unit = _whole(matrix)
    for guide in _guides(matrix):
        simplex = Simplex()
        lines = simplex.solve(_program(1 + (guide - guide.min()) / (np.ptp(guide) or 1)))
        if lines and matrix.size > _ALWAYS_EXACT_ENTRIES:
            column, row = (weights / weights.sum() for weights in lines)
            lower, upper = _bounds(whole, row, column)
            value, stakes = _play(whole, row, column)
            if upper - lower <= _CLOSE * stakes:
                return _solution(value * unit, row, column, lower * unit, upper * unit)
    value, row, column = _exact_equilibrium(whole, *simplex.basis().read())
    lower, upper = _bounds(whole, row, column)
    return _solution(value * unit, row, column, lower * unit, upper * unit)


def _whole(numbers: NDArray[np.float64]) -> tuple[NDArray[Any], Fraction]:
    """Python's integers, and the unit in which they are exactly these numbers."""
    mantissas, exponents = np.frexp(numbers)
    least = int(exponents.min())
    digits = objects(np.ldexp(mantissas, 53).astype(np.int64))
    return digits << objects(exponents - least), Fraction(2) ** (least - 53)


def _guides(matrix: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
    """Games for HiGHS to solve. A few huge payoffs would hide the rest within its tolerances."""
    scaled = matrix / (np.abs(matrix).max() or 1)
    yield scaled
    centred = scaled - np.median(scaled)
    if centred.any():
        limit = _OUTLIER * np.median(np.abs(centred[centred != 0]))
        if np.abs(centred).max() > limit:
            yield centred.clip(-limit, limit)


def _program(positive: NDArray[Any]) -> Inequalities:
    """With payoffs above 0, the column mix is the largest x with `matrix @ x <= 1`, rescaled."""
    limit, gain = (np.ones(size, positive.dtype) for size in positive.shape)
    rows, columns = np.indices(positive.shape).reshape(2, -1)
    return Inequalities(gain, limit, rows, columns, positive.ravel())


def _bounds(
    whole: NDArray[Any], row: NDArray[np.float64], column: NDArray[np.float64]
) -> tuple[Fraction, Fraction]:
    """What best responses to the two mixes get, with no rounding."""
    rows, columns = (_whole(mix[mix > 0])[0] for mix in (row, column))
    lower = Fraction(min(rows @ whole[row > 0]), sum(rows))
    return lower, Fraction(max(whole[:, column > 0] @ columns), sum(columns))


def _play(
    whole: NDArray[Any], row: NDArray[np.float64], column: NDArray[np.float64]
) -> tuple[Fraction, Fraction]:
    """The mean payoff of the two mixes, and the stakes."""
    rows, columns = (_whole(mix[mix > 0])[0] for mix in (row, column))
    played, total = whole[np.ix_(row > 0, column > 0)], sum(rows) * sum(columns)
    mean = Fraction(rows @ played @ columns, total)
    return mean, Fraction(rows @ abs(played - round(mean)) @ columns, total)


def _exact_equilibrium(
    whole: NDArray[Any], basic: set[int], tight: set[int]
) -> tuple[Fraction, NDArray[np.float64], NDArray[np.float64]]:
    deadline = time.monotonic() + _EXACT_SECONDS

    def poll() -> None:
        if time.monotonic() > deadline:
            raise TooLargeError(
                f"no equilibrium of this matrix was proved in {_EXACT_SECONDS} seconds: its "
                "payoffs differ too widely in size for floating point, and it is too large for "
                "fractions; bring the extreme payoffs nearer to the rest"
            )

    shift = 1 - whole.min()
    lines = solve_exactly(_program(whole + shift), basic, tight, poll)
    total = sum(lines[0])
    column, row = ((weights / total).astype(float) for weights in lines)
    return 1 / total - shift, row, column


def _solution(
    value: Fraction,
    row: NDArray[np.float64],
    column: NDArray[np.float64],
    lower: Fraction,
    upper: Fraction,
) -> MatrixSolution:
    """The bounds are rounded outward."""
    below, above = float(lower), float(upper)
    below = below if below <= lower else math.nextafter(below, -math.inf)
    above = above if above >= upper else math.nextafter(above, math.inf)
    return MatrixSolution(float(value), row, column, below, above)


def _read(payoffs: ArrayLike) -> NDArray[np.float64]:
    try:
        if np.asarray(payoffs).dtype.kind not in "biufO":
            raise TypeError
        matrix = np.asarray(payoffs, dtype=float)
    except TypeError:
        raise TypeError("payoffs must be rows of real numbers") from None
    except (ValueError, OverflowError):
        raise InputError("payoffs must be rows of finite numbers, all of one length") from None
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(f"payoffs needs at least one row and one column, not shape {matrix.shape}")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        raise InputError(f"payoffs[{row}][{column}] must be finite, not {matrix[row, column]}")
    return matrix
