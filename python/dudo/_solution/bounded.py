"""What the types of results share."""

from collections.abc import Callable
from typing import Any, Protocol, Self

_FUNCTIONS = ("_check_source", "_certified")


class _Bounds(Protocol):
    @property
    def lower(self) -> float: ...
    @property
    def upper(self) -> float: ...


class Bounded:
    """For a class with `lower` and `upper` bounds on a game's value."""

    @property
    def value(self: _Bounds) -> float:
        """The middle of the bounds."""
        return (self.lower + self.upper) / 2

    @property
    def exploitability(self: _Bounds) -> float:
        """Half of the distance between the bounds."""
        return (self.upper - self.lower) / 2


class Sourced:
    """A frozen result that may carry functions, for `verify`, which know where it came from."""

    _check_source: Callable[[], None] = staticmethod(lambda: None)

    def _with(self, **functions: Callable[..., object]) -> Self:
        vars(self).update(functions)
        return self

    def _replace(self, **changes: Any) -> Self:
        copied = type(self).__new__(type(self))
        vars(copied).update(vars(self), **changes)
        return copied

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _FUNCTIONS}
