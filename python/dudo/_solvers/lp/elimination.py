"""Sparse linear equations in exact arithmetic."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeAlias

# Absent keys stand for zeros.
Vector: TypeAlias = dict[int, Fraction]


class SingularError(ArithmeticError):
    pass


def add_multiple(target: Vector, factor: Fraction, source: Mapping[int, Fraction]) -> None:
    for key, value in source.items():
        if total := target.get(key, 0) + factor * value:
            target[key] = total
        else:
            target.pop(key, None)


class Factors:
    """The LU factors of a square matrix, which is given as rows and consumed."""

    def __init__(self, rows: dict[int, Vector], poll: Callable[[], None]) -> None:
        # Each step: the pivot's row, column and value, the rest of its row, the rows' multipliers.
        self._steps: list[tuple[int, int, Fraction, Vector, Vector]] = []
        rows_of = defaultdict(set)
        for row, entries in rows.items():
            for column in entries:
                rows_of[column].add(row)
        # Taking the shortest column first, and its shortest row, keeps the factors sparse.
        queue = sorted((len(members), column) for column, members in rows_of.items())
        while queue:
            length, column = heapq.heappop(queue)
            if length == 0 or length != len(rows_of[column]):
                continue
            poll()
            members = rows_of.pop(column)
            row = min(members, key=lambda member: len(rows[member]))
            rest = rows.pop(row)
            pivot = Fraction(rest.pop(column))
            multipliers = {other: rows[other].pop(column) / pivot for other in members - {row}}
            for other, multiplier in multipliers.items():
                add_multiple(rows[other], -multiplier, rest)
            for changed in rest:
                rows_of[changed] -= members
                rows_of[changed].update(other for other in multipliers if changed in rows[other])
                heapq.heappush(queue, (len(rows_of[changed]), changed))
            self._steps.append((row, column, pivot, rest, multipliers))
        if rows:
            raise SingularError

    def solve(self, right: Mapping[int, Fraction]) -> Vector:
        """The `x`, by column, with `M x = right`."""
        left = dict(right)
        for row, _, _, _, multipliers in self._steps:
            if row in left:
                add_multiple(left, -left[row], multipliers)
        x: Vector = {}
        for row, column, pivot, rest, _ in reversed(self._steps):
            if total := left.get(row, 0) - _dot(rest, x):
                x[column] = total / pivot
        return x

    def solve_transposed(self, right: Mapping[int, Fraction]) -> Vector:
        """The `y`, by row, with `y M = right`."""
        left = dict(right)
        y: Vector = {}
        for row, column, pivot, rest, _ in self._steps:
            if column in left:
                y[row] = left[column] / pivot
                add_multiple(left, -y[row], rest)
        for row, _, _, _, multipliers in reversed(self._steps):
            if total := _dot(multipliers, y):
                add_multiple(y, Fraction(total), {row: Fraction(-1)})
        return y


def _dot(short: Vector, other: Vector) -> Fraction | int:
    return sum(value * other[key] for key, value in short.items() if key in other)
