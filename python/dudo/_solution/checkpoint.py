"""A round's solve in progress: the best strategy so far, and the work behind it."""

import contextlib
from pathlib import Path
from typing import NamedTuple, Self

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError
from dudo._game.subgame import Subgame, shown
from dudo._solution.pins import Pins, native_pins
from dudo._solution.solution import Solution
from dudo._solution.solution_file import describe_pins, pins_described
from dudo._storage import archive
from dudo._storage.packing import PLAYER_NAMES
from dudo._strategy.strategy import Strategy

KIND = "checkpoint"

_STATES = [f"{name}/state" for name in PLAYER_NAMES]
_WORD_BYTES = 4


class Problem(NamedTuple):
    """What CFR is asked to solve. A checkpoint serves only the same again."""

    scope: Subgame
    fixed: Pins
    floor: int | None

    @classmethod
    def of(cls, file: archive.Archive) -> Self:
        with file.interpreting():
            scope = Subgame._from_description(file.header)
            fixed = pins_described(scope, file.header.get("fixed", []))
            return cls(scope, fixed, file.header["floor"])

    def solver(self) -> _core.CfrSolver:
        pins = native_pins(self.scope.game, self.fixed)
        return _core.CfrSolver(self.scope._native, pins, self.floor)


def write_checkpoint(path: Path, problem: Problem, solver: _core.CfrSolver) -> None:
    *_, lower, upper = solver.progress()
    header = problem.scope._describe() | {"floor": problem.floor, "lower": lower, "upper": upper}
    if problem.fixed:
        header["fixed"] = describe_pins(problem.fixed)
    arrays = Strategy._wrap(problem.scope, solver.strategy())._pack()
    arrays |= {name: solver.state(player) for player, name in enumerate(_STATES)}
    archive.write(path, KIND, header, arrays, "stored", archive.FORMAT_VERSION)


def resume(path: Path, problem: Problem, solver: _core.CfrSolver, memory: int) -> bool:
    """Take up the file's best strategy, and say whether its work fitted in `memory` too."""
    file = archive.Archive(path, KIND)
    saved = Problem.of(file)
    if saved.scope != problem.scope:
        theirs, ours = shown(saved.scope), shown(problem.scope)
        what = "a subgame with other ranges" if theirs == ours else f"{theirs}, not {ours}"
        raise FileError(f"{path} is a checkpoint of {what}")
    if saved != problem:
        what = "other pins" if saved.floor == problem.floor else "another floor"
        raise FileError(f"{path} is a checkpoint of a solve with {what}")
    with file.interpreting():
        solver.offer(Strategy._unpack(saved.scope, file)._native)
        fits = solver.bytes_to_resume(sum(map(file.size, _STATES)) // _WORD_BYTES) <= memory
    if fits:
        _restore(file, solver)
    return fits


def read_best(file: archive.Archive) -> Solution:
    """The best solution that a checkpoint holds. Verifying it also checks that it can resume."""
    path, problem = file.path.absolute(), Problem.of(file)

    def prove(solution: Solution) -> tuple[float, float]:
        with contextlib.suppress(FileNotFoundError):
            _check_it_resumes(archive.Archive(path))
        return solution._certified()

    with file.interpreting():
        return Solution(
            strategy=Strategy._unpack(problem.scope, file),
            lower=checks.real("lower", file.header["lower"]),
            upper=checks.real("upper", file.header["upper"]),
            converged=False,
            method="cfr",
            fixed=problem.fixed,
        )._proved_with(prove)


def _check_it_resumes(file: archive.Archive) -> None:
    if file.kind == KIND:
        problem = Problem.of(file)
        with file.interpreting():
            _restore(file, problem.solver())


def _restore(file: archive.Archive, solver: _core.CfrSolver) -> None:
    with file.interpreting():
        for player, name in enumerate(_STATES):
            solver.restore(player, file[name])
