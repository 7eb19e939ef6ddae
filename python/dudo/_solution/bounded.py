"""What follows from a pair of bounds."""

from typing import Protocol


class _Bounds(Protocol):
    @property
    def lower(self) -> float: ...
    @property
    def upper(self) -> float: ...


class Bounded:
    """For a class with `lower` and `upper` bounds on a game's value."""

    @property
    def value(self: _Bounds) -> float:
        return (self.lower + self.upper) / 2

    @property
    def exploitability(self: _Bounds) -> float:
        return (self.upper - self.lower) / 2
