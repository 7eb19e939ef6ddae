"""A solved round of three to six players."""

import dataclasses
import statistics
from pathlib import Path
from typing import Self

from dudo._game.round import Round
from dudo._solution.bounded import Sourced
from dudo._solution.progress import Progress, StoppedBy
from dudo._storage.paths import PathLike
from dudo._storage.round_file import StoredMultiway
from dudo._storage.solutions import save_solution
from dudo._strategy.multiway import MultiwayStrategy

# How far two floating-point routes to one gain may differ.
_ROUNDING = 1e-9


@dataclasses.dataclass(frozen=True)
class MultiwayProgress(Progress):
    """The `Progress` of a round of three or more.

    `lower` is what the opener earns, and `upper` the most that it could by deviating.

    Attributes:
        values: Each seat's expected payoff.
        gains: The most that each seat could add to that by deviating alone.
    """

    values: tuple[float, ...] = ()
    gains: tuple[float, ...] = ()

    @property
    def value(self) -> float:
        return self.lower

    @property
    def exploitability(self) -> float:
        return statistics.fmean(self.gains)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class MultiwaySolution(Sourced):
    """A strategy for three to six players, and what exact best responses prove of it.

    The gains promise nothing against players who deviate together.

    Attributes:
        strategy: The play of every seat.
        values: Each seat's expected payoff.
        gains: The most that each seat can add to that by deviating alone.
        converged: Whether the solve met its target.
        stopped_by: As for a `Solution`.
        iterations: Those of CFR that the solve took. 0 if it was loaded.
    """

    strategy: MultiwayStrategy
    values: tuple[float, ...]
    gains: tuple[float, ...]
    converged: bool
    stopped_by: StoppedBy | None = dataclasses.field(default=None, compare=False)
    iterations: int = dataclasses.field(default=0, compare=False)

    @classmethod
    def _from_stored(cls, stored: StoredMultiway) -> Self:
        game, native, values, gains, converged = stored
        strategy = MultiwayStrategy._wrap(game, native)
        return cls(strategy=strategy, values=values, gains=gains, converged=converged)

    def _stored(self) -> StoredMultiway:
        native = self.strategy._native
        return StoredMultiway(self.game, native, self.values, self.gains, self.converged)

    @property
    def game(self) -> Round:
        """The round that was solved."""
        return self.strategy.game

    @property
    def exploitability(self) -> float:
        """The mean gain."""
        return statistics.fmean(self.gains)

    def verify(self) -> Self:
        """This solution with its values and gains proved afresh, trusting no stored number.

        `converged` becomes false if the strategy is more exploitable than was stated.
        """
        self._check_source()
        values, gains = self.strategy._certificate()
        as_stated = statistics.fmean(gains) <= self.exploitability + _ROUNDING
        converged = self.converged and as_stated
        return self._replace(values=values, gains=gains, converged=converged)

    def save(self, path: PathLike, *, flat: bool = False, force: bool = False) -> Path:
        """Write a file for `dudo.load`, atomically, and return where it is.

        Args:
            path: The file. If it holds a better solution, this one goes beside it with a
                `SaveWarning`. So it does if that holds another game or no solution, with a
                `FileError`.
            flat: Write the form that C and C++ programs read.
            force: Replace the file whatever it holds.
        """
        return save_solution(self._stored(), path, flat=flat, force=force)

    def __repr__(self) -> str:
        values = ", ".join(f"{value:.6f}" for value in self.values)
        unmet = "" if self.converged else ", not converged"
        return (
            f"<MultiwaySolution of {self.game!r}: values {values}, "
            f"exploitability {self.exploitability:.2g}{unmet}>"
        )
