"""Argument checks, so that every function words its refusals alike."""

import math
import numbers
import secrets
from collections.abc import Sequence
from typing import TypeVar

from dudo import _core
from dudo._base.errors import InputError

T = TypeVar("T")

MAX_THREADS = 1024
_FRESH_SEEDS = 10**15  # A spreadsheet keeps fifteen digits of a number.


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOUaeiou" else "a"
        raise TypeError(f"{name} must be {article} {kind.__name__}, not {type(value).__name__}")
    return value


def _shown(whole: int) -> str:
    """Python refuses to print an integer of thousands of digits."""
    return str(whole) if whole.bit_length() <= 1024 else f"a number of {whole.bit_length()} bits"


def integer(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    # To ask the abstract class takes longer than a move at a table.
    if type(value) is not int and (
        isinstance(value, bool) or not isinstance(value, numbers.Integral)
    ):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    whole = int(value)
    if whole < lowest or (highest is not None and whole > highest):
        allowed = f"at least {lowest}" if highest is None else f"from {lowest} to {highest}"
        raise InputError(f"{name} must be {allowed}, not {_shown(whole)}")
    return whole


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        number = float(value)
    except OverflowError:
        raise InputError(f"{name} must fit in a float, and is too large") from None
    if not math.isfinite(number):
        raise InputError(f"{name} must be finite, not {value!r}")
    return number


def positive(name: str, value: object) -> float:
    number = real(name, value)
    if number <= 0:
        raise InputError(f"{name} must be above 0, not {value!r}")
    return number


def one_of(name: str, value: object, allowed: Sequence[str]) -> str:
    """The allowed word that `value` spells, in any case."""
    word = instance(name, value, str).strip().lower().replace("_", "-")
    if word not in allowed:
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
    return word


def player(value: object) -> int:
    return integer("player", value, 0, 1)


def threads(value: object) -> int:
    """A number of threads; None means every core."""
    return _core.available_threads() if value is None else integer("threads", value, 1, MAX_THREADS)


def seed(value: object) -> int:
    """A seed; None means a fresh one."""
    return (
        secrets.randbelow(_FRESH_SEEDS) if value is None else integer("seed", value, 0, 2**64 - 1)
    )
