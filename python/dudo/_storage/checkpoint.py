"""A round's solve in progress: the best solution so far, and CFR's work behind it."""

import contextlib
from pathlib import Path
from typing import TypeAlias

from dudo import _core
from dudo._base.errors import FileError
from dudo._game.pins import native_pins
from dudo._game.subgame import Subgame
from dudo._storage import archive
from dudo._storage.packing import PLAYER_NAMES
from dudo._storage.round_file import Problem, StoredMultiway, StoredRound

NativeSolver: TypeAlias = _core.CfrSolver | _core.MultiwaySolver

_TWO, _MORE = "checkpoint", "multiway checkpoint"
_STATES = {_TWO: [f"{name}/state" for name in PLAYER_NAMES], _MORE: ["state"]}
_VERSION = 2
_WORD_BYTES = 4


def native_solver(problem: Problem, floor: int | None) -> NativeSolver:
    game, fixed = problem
    if isinstance(game, Subgame):
        return _core.CfrSolver(game._native, native_pins(game.game, fixed), floor)
    return _core.MultiwaySolver(game._multiway, floor)


def write_checkpoint(
    path: Path, best: StoredRound | StoredMultiway, floor: int | None, solver: NativeSolver
) -> None:
    if isinstance(solver, _core.CfrSolver):
        kind, states = _TWO, [solver.state(player) for player in (0, 1)]
    else:
        kind, states = _MORE, [solver.state()]
    header, arrays = best.parts()
    arrays |= dict(zip(_STATES[kind], states, strict=True))
    header |= {"converged": False, "floor": floor}
    archive.write(path, kind, header, arrays, "stored", _VERSION)


def resume(
    path: Path, problem: Problem, floor: int | None, solver: NativeSolver, memory: int
) -> bool:
    """Take up the file's best strategy, and say whether its work fitted in `memory` too."""
    file = archive.Archive(path, _TWO if isinstance(solver, _core.CfrSolver) else _MORE)
    best = _read_best(file)
    if best.problem != problem:
        raise FileError(f"{path} is a checkpoint of {best.problem.contrasted_with(problem)}")
    with file.interpreting():
        if file.header["floor"] != floor:
            raise FileError(f"{path} is a checkpoint of a solve with another floor")
        solver.offer(best.strategy)  # type: ignore[arg-type]  # The file's kind is the solver's.
        words = sum(map(file.size, _STATES[file.kind])) // _WORD_BYTES
        if fits := solver.bytes_to_resume(words) <= memory:
            _restore(file, solver)
    return fits


def check_it_resumes(path: Path) -> None:
    """If the file is still there, and is a checkpoint."""
    with contextlib.suppress(FileNotFoundError):
        if (file := archive.Archive(path)).kind in _STATES:
            with file.interpreting():
                _restore(file, native_solver(_read_best(file).problem, file.header["floor"]))


def _read_best(file: archive.Archive) -> StoredRound | StoredMultiway:
    return StoredRound.read(file) if file.kind == _TWO else StoredMultiway.read(file)


def _restore(file: archive.Archive, solver: NativeSolver) -> None:
    for player, name in enumerate(_STATES[file.kind]):
        if isinstance(solver, _core.CfrSolver):
            solver.restore(player, file[name])
        else:
            solver.restore(file[name])
