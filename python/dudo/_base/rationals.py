"""Floats as the fractions that they stand for."""

import numbers
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dudo._base import checks

# Few floats are this near so simple a fraction by chance: about one in ten thousand.
_SIMPLE_DENOMINATOR = 10**6


def simple_fraction(name: str, value: object) -> Fraction:
    """The simple fraction that rounds to `value`, such as 1/10 for 0.1, or else `value` itself."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    number = checks.real(name, value)
    simple = Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if float(simple) == number else Fraction(number)


def objects(values: Any) -> NDArray[Any]:
    """An array of Python's own numbers, whose arithmetic is exact."""
    return np.array(values, dtype=object)


def rounded_to_fractions(values: NDArray[np.float64]) -> NDArray[Any]:
    """The nearest simple fractions: a guess, which the caller has to prove."""
    distinct, which = np.unique(values, return_inverse=True)
    guesses = [Fraction(value).limit_denominator(_SIMPLE_DENOMINATOR) or 0 for value in distinct]
    return objects(guesses)[which]
