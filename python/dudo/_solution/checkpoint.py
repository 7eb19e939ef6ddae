"""A round's solve in progress: the best strategy so far, and the work behind it."""

import contextlib
from pathlib import Path

from dudo import _checks, _core
from dudo._errors import FileError
from dudo._files import archive
from dudo._files.packing import PLAYER_NAMES
from dudo._game.round import Round
from dudo._solution.solution import Solution
from dudo._strategy.strategy import Strategy

KIND = "checkpoint"

_STATES = [f"{name}/state" for name in PLAYER_NAMES]
_WORD_BYTES = 4


def write_checkpoint(path: Path, game: Round, floor: int | None, solver: _core.CfrSolver) -> None:
    *_, lower, upper = solver.progress()
    header = {"game": game._describe(), "floor": floor, "lower": lower, "upper": upper}
    arrays = Strategy._wrap(game, solver.strategy())._pack()
    arrays |= {name: solver.state(player) for player, name in enumerate(_STATES)}
    archive.write(path, KIND, header, arrays, "stored", archive.FORMAT_VERSION)


def resume(
    path: Path, game: Round, floor: int | None, solver: _core.CfrSolver, memory: int
) -> bool:
    """Take up the file's best strategy, and say whether its work fitted in `memory` too."""
    file = archive.Archive(path, KIND)
    best = read_best(file)
    if best.game != game:
        raise FileError(f"{path} is a checkpoint of {best.game!r}, not {game!r}")
    with file.interpreting():
        if file.header["floor"] != floor:
            raise FileError(f"{path} is a checkpoint of a solve with another floor")
        solver.offer(best.strategy._native)
        fits = solver.bytes_to_resume(sum(map(file.size, _STATES)) // _WORD_BYTES) <= memory
    if fits:
        _restore(file, solver)
    return fits


def read_best(file: archive.Archive) -> Solution:
    """The best solution that a checkpoint holds. Verifying it also checks that it can resume."""
    path = file.path.absolute()

    def prove(solution: Solution) -> tuple[float, float]:
        with contextlib.suppress(FileNotFoundError):
            _check_it_resumes(archive.Archive(path))
        return solution._certified()

    with file.interpreting():
        return Solution(
            strategy=Strategy._unpack(Round._from_description(file.header["game"]), file),
            lower=_checks.real("lower", file.header["lower"]),
            upper=_checks.real("upper", file.header["upper"]),
            converged=False,
            method="cfr",
        )._proved_with(prove)


def _check_it_resumes(file: archive.Archive) -> None:
    if file.kind == KIND:
        with file.interpreting():
            game = Round._from_description(file.header["game"])
            _restore(file, _core.CfrSolver(game._native, file.header["floor"]))


def _restore(file: archive.Archive, solver: _core.CfrSolver) -> None:
    with file.interpreting():
        for player, name in enumerate(_STATES):
            solver.restore(player, file[name])
