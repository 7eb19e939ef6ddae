"""The simplex method in fractions, to finish what floating point began.

HiGHS's last basis is nearly always optimal as it stands. Where its tolerances hid something, the
basis may be neither primal nor dual feasible, so the pivots are those of Dantzig's self-dual
method: perturb both sides until the basis is optimal, then shrink the perturbation to nothing.
"""

import random
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dudo._solvers.lp.elimination import Factors, SingularError, Vector, add_multiple
from dudo._solvers.lp.highs import Inequalities


def solve_exactly(
    program: Inequalities, basic: set[int], tight: set[int], poll: Callable[[], None]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Optimal values of the columns and prices of the rows, from some basic columns and tight rows.

    The program must have an optimum. `poll` may raise to abandon the work.
    """
    basis = _Basis(program, poll)
    try:
        basis.factorise(set(basic), set(tight))
    except SingularError:
        basis.factorise(set(), set())
    primal = _Side(basis.values(_sparse(program.limit)), seed=1)
    dual = _Side(basis.costs(_sparse(program.gain)), seed=2)

    while True:
        poll()
        (primal_level, leaving), (dual_level, entering) = primal.worst(), dual.worst()
        if primal_level == dual_level == 0:
            break
        if dual_level >= primal_level:
            column = basis.column(entering)
            leaving = primal.first_to_vanish(column, dual_level)
            row = basis.row(leaving)
        else:
            row = basis.row(leaving)
            entering = dual.first_to_vanish(row, primal_level)
            column = basis.column(entering)
        primal.exchange(leaving, entering, column)
        dual.exchange(entering, leaving, row)
        basis.exchange(leaving, entering)

    values, prices = np.zeros(len(program.gain), object), np.zeros(len(program.limit), object)
    for variable, value in primal.value.items():
        if variable >= 0:
            values[variable] = Fraction(value)
    for variable, price in dual.value.items():
        if variable < 0:
            prices[~variable] = Fraction(price)
    return values, prices


def _sparse(dense: NDArray[Any]) -> Vector:
    return {index: value for index, value in enumerate(dense.tolist()) if value}


class _Basis:
    """Variable `j` is column `j`, and variable `~i` is the slack of row `i`."""

    def __init__(self, program: Inequalities, poll: Callable[[], None]) -> None:
        self._poll = poll
        self._rows: dict[int, Vector] = defaultdict(dict)
        self._columns: dict[int, Vector] = defaultdict(dict)
        entries = (program.row.tolist(), program.column.tolist(), program.value.tolist())
        for row, column, value in zip(*entries, strict=True):
            self._rows[row][column] = self._columns[column][row] = value

    def factorise(self, basic: set[int], tight: set[int]) -> None:
        if len(basic) != len(tight):
            raise SingularError
        self._basic, self._tight = basic, tight
        kernel = {i: {j: v for j, v in self._rows[i].items() if j in basic} for i in tight}
        self._factors = Factors(kernel, self._poll)

    def exchange(self, leaving: int, entering: int) -> None:
        columns = {variable for variable in (leaving, entering) if variable >= 0}
        rows = {~variable for variable in (leaving, entering) if variable < 0}
        self.factorise(self._basic ^ columns, self._tight ^ rows)

    def values(self, limit: Vector) -> Vector:
        """The basic variables, if these were the limits."""
        x, slack = self._factors.solve(limit), dict(limit)
        for column, value in x.items():
            self._poll()
            add_multiple(slack, -value, self._columns[column])
        return x | {~row: value for row, value in slack.items()}

    def costs(self, gain: Vector) -> Vector:
        """The reduced costs of the other variables, if these were the gains."""
        y = self._factors.solve_transposed(gain)
        costs = {column: -value for column, value in gain.items()}
        for row, price in y.items():
            self._poll()
            add_multiple(costs, price, self._rows[row])
        return costs | {~row: price for row, price in y.items()}

    def column(self, entering: int) -> Vector:
        """How fast each basic variable falls as this one rises."""
        return self.values(self._columns[entering] if entering >= 0 else {~entering: Fraction(1)})

    def row(self, leaving: int) -> Vector:
        """How fast each reduced cost falls as this variable's rises."""
        return self.costs({leaving: Fraction(-1)} if leaving >= 0 else self._rows[~leaving])


class _Side:
    """The basic variables or the reduced costs: each is `value + level * push`."""

    def __init__(self, value: Vector, seed: int) -> None:
        self.value = value
        self._pushes: Vector = {}
        self._random = random.Random(seed)

    def _push(self, variable: int) -> Fraction:
        # Random pushes leave no ties, and so no cycles. They are drawn when first needed.
        if variable not in self._pushes:
            self._pushes[variable] = Fraction(self._random.randint(2**40, 2**41))
        return self._pushes[variable]

    def worst(self) -> tuple[Fraction, int]:
        """The level below which some variable turns negative, and that variable."""
        levels = ((-value / self._push(key), key) for key, value in self.value.items() if value < 0)
        return max(levels, default=(Fraction(0), 0))

    def first_to_vanish(self, rates: Vector, level: Fraction) -> int:
        return min(
            (key for key, rate in rates.items() if rate > 0),
            key=lambda key: (self.value.get(key, 0) + level * self._push(key)) / rates[key],
        )

    def exchange(self, gone: int, new: int, rates: Vector) -> None:
        step, push = self.value.get(gone, 0) / Fraction(rates[gone]), self._push(gone) / rates[gone]
        if step:
            add_multiple(self.value, -step, rates)
            self.value[new] = step
        for key, rate in rates.items():
            self._pushes[key] = self._push(key) - push * rate
        self._pushes[new] = push
