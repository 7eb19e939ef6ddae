"""A round's solve in progress: the best strategy so far, and the work behind it."""

from dudo import _checks, _core
from dudo._errors import FileError
from dudo._files import archive
from dudo._files.atomic import PathLike, as_path
from dudo._game.round import Round
from dudo._solution.limits import Limits
from dudo._solution.solution import Solution
from dudo._strategy.packing import PLAYER_NAMES
from dudo._strategy.strategy import Strategy

KIND = "checkpoint"


class Checkpoint:
    def __init__(self, path: PathLike, game: Round, floor: int | None) -> None:
        self._path, self._game, self._floor = as_path(path), game, floor

    def resume(self, solver: _core.CfrSolver) -> None:
        """Take up the file's work. With no file, write one, so that a bad path fails at once."""
        if not self._path.exists():
            self.write(solver)
            return
        file = archive.Archive(self._path, KIND)
        best = _read_best(file)
        if best.game != self._game:
            raise FileError(f"{self._path} is a checkpoint of {best.game!r}, not {self._game!r}")
        with file.interpreting():
            if file.header["floor"] != self._floor:
                raise FileError(f"{self._path} is a checkpoint of a solve with another floor")
            solver.offer(best.strategy._native)
            for player, name in enumerate(PLAYER_NAMES):
                solver.restore(player, file[f"{name}/state"])

    def write(self, solver: _core.CfrSolver) -> None:
        lower, upper = solver.bounds()
        header = {"game": self._game._describe(), "floor": self._floor}
        arrays = Strategy._wrap(self._game, solver.strategy())._pack()
        arrays |= {f"{name}/state": solver.state(at) for at, name in enumerate(PLAYER_NAMES)}
        archive.write(self._path, KIND, header | {"lower": lower, "upper": upper}, arrays, "stored")


def current_solution(game: Round, solver: _core.CfrSolver, limits: Limits) -> Solution:
    lower, upper = solver.bounds()
    return Solution(
        strategy=Strategy._wrap(game, solver.strategy()),
        lower=lower,
        upper=upper,
        converged=limits.met_by((upper - lower) / 2),
        method="cfr",
    )


def load_solution(path: PathLike) -> Solution:
    """The best solution that a checkpoint holds."""
    return _read_best(archive.Archive(path, KIND))


def _read_best(file: archive.Archive) -> Solution:
    with file.interpreting():
        game = Round._from_description(file.header["game"])
        return Solution(
            strategy=Strategy._unpack(game, file),
            lower=_checks.real("lower", file.header["lower"]),
            upper=_checks.real("upper", file.header["upper"]),
            converged=False,
            method="cfr",
        )
