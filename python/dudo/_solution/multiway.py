"""A solved round of three to six players, and its files."""

import contextlib
import dataclasses
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from numpy.typing import NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError, InputError
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._solution.limits import Progress, StoppedBy
from dudo._storage import archive
from dudo._storage.atomic import PathLike
from dudo._storage.flat import write_flat
from dudo._strategy.multiway import MultiwayStrategy

KIND = "multiway solution"
CHECKPOINT_KIND = "multiway checkpoint"

_VERSION = 2
_STATE = "state"
_WORD_BYTES = 4
# How far two floating-point routes to one gain may differ.
_ROUNDING = 1e-9


@dataclasses.dataclass(frozen=True)
class MultiwayProgress(Progress):
    """`lower` is what the opener earns, and `upper` the most that it could by deviating."""

    values: tuple[float, ...] = ()
    gains: tuple[float, ...] = ()

    @property
    def value(self) -> float:
        return self.lower

    @property
    def exploitability(self) -> float:
        return statistics.fmean(self.gains)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class MultiwaySolution:
    """A strategy for three to six players, and what exact best responses prove of it.

    By seat, `values` has the expected payoff, and `gains` the most that the seat can add to that by
    deviating alone. They promise nothing against players who deviate together.
    """

    strategy: MultiwayStrategy
    values: tuple[float, ...]
    gains: tuple[float, ...]
    converged: bool
    stopped_by: StoppedBy | None = dataclasses.field(default=None, compare=False)
    _checkpoint: Path | None = dataclasses.field(default=None, compare=False)  # Its source, if any.

    @property
    def game(self) -> Round:
        return self.strategy.game

    @property
    def exploitability(self) -> float:
        """The mean gain."""
        return statistics.fmean(self.gains)

    def verify(self) -> Self:
        """This solution with its values and gains proved afresh, trusting no stored number.

        `converged` becomes false if the strategy is more exploitable than was stated.
        """
        if self._checkpoint is not None:
            with contextlib.suppress(FileNotFoundError):
                _check_it_resumes(archive.Archive(self._checkpoint))
        values, gains = self.strategy._certificate()
        as_stated = statistics.fmean(gains) <= self.exploitability + _ROUNDING
        converged = self.converged and as_stated
        return dataclasses.replace(self, values=values, gains=gains, converged=converged)

    def save(self, path: PathLike, *, flat: bool = False) -> None:
        """Write a file for `dudo.load`, atomically. C++ programs read the `flat` form."""
        if flat:
            native = self.strategy._native
            write_flat(
                path, _core.multiway_to_flat(native, self.values, self.gains, self.converged)
            )
        else:
            archive.write(path, KIND, self._header(), self.strategy._pack(), version=_VERSION)

    def _header(self) -> dict[str, Any]:
        proved = {"values": self.values, "gains": self.gains, "converged": bool(self.converged)}
        return {"game": self.game._describe()} | proved

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_checkpoint": None}

    def __repr__(self) -> str:
        values = ", ".join(f"{value:.6f}" for value in self.values)
        unmet = "" if self.converged else ", not converged"
        return (
            f"<MultiwaySolution of {self.game!r}: values {values}, "
            f"exploitability {self.exploitability:.2g}{unmet}>"
        )


def from_flat(
    native: _core.MultiwayStrategy, values: list[float], gains: list[float], converged: bool
) -> MultiwaySolution:
    rules, dice = native.game()
    strategy = MultiwayStrategy._wrap(Round(dice, Rules._from_native(rules)), native)
    return MultiwaySolution(
        strategy=strategy, values=tuple(values), gains=tuple(gains), converged=converged
    )


def read_solution(file: archive.Archive) -> MultiwaySolution:
    """A saved solution, or the best one in a checkpoint."""
    with file.interpreting():
        game = Round._from_description(file.header["game"])
        return MultiwaySolution(
            strategy=MultiwayStrategy._unpack(game, file),
            values=_by_seat(game, file.header, "values"),
            gains=_by_seat(game, file.header, "gains"),
            converged=checks.instance("converged", file.header["converged"], bool),
            _checkpoint=file.path.absolute() if file.kind == CHECKPOINT_KIND else None,
        )


def _by_seat(game: Round, header: Mapping[str, Any], name: str) -> tuple[float, ...]:
    if len(header[name]) != game.players:
        raise InputError(f"it has {len(header[name])} {name} for {game.players} seats")
    return tuple(checks.real(name, number) for number in header[name])


def write_checkpoint(
    path: Path, best: MultiwaySolution, floor: int | None, state: NDArray[Any]
) -> None:
    header = best._header() | {"converged": False, "floor": floor}
    arrays = best.strategy._pack() | {_STATE: state}
    archive.write(path, CHECKPOINT_KIND, header, arrays, "stored", _VERSION)


def resume(
    path: Path, game: Round, floor: int | None, solver: _core.MultiwaySolver, memory: int
) -> bool:
    """Take up the file's best strategy, and say whether its work fitted in `memory` too."""
    file = archive.Archive(path, CHECKPOINT_KIND)
    best = read_solution(file)
    if best.game != game:
        raise FileError(f"{path} is a checkpoint of {best.game!r}, not {game!r}")
    with file.interpreting():
        if file.header["floor"] != floor:
            raise FileError(f"{path} is a checkpoint of a solve with another floor")
        solver.offer(best.strategy._native)
        fits = solver.bytes_to_resume(file.size(_STATE) // _WORD_BYTES) <= memory
        if fits:
            solver.restore(file[_STATE])
    return fits


def _check_it_resumes(file: archive.Archive) -> None:
    if file.kind == CHECKPOINT_KIND:
        with file.interpreting():
            game = Round._from_description(file.header["game"])
            _core.MultiwaySolver(game._multiway, file.header["floor"]).restore(file[_STATE])
