"""Opening any saved solution."""

from typing import Any

from dudo import _core
from dudo._base.errors import FileError
from dudo._solution import checkpoint, multiway, solution_file
from dudo._solution.match_solution import MatchSolution
from dudo._solution.solution import Solution, strategy_of
from dudo._storage import match_file
from dudo._storage.archive import Archive
from dudo._storage.atomic import PathLike
from dudo._storage.flat import is_flat, read_flat


def load(path: PathLike) -> Any:
    """The solution of a round or a match in a saved file, or the best one so far in a checkpoint.

    Its bounds are the stored ones; its `verify` method proves them afresh.
    """
    if is_flat(path):
        if isinstance(found := read_flat(path), _core.MatchSolution):
            return MatchSolution._wrap(found)
        if isinstance(found[0], _core.MultiwayStrategy):
            return multiway.from_flat(*found)
        native, lower, upper, converged = found
        strategy = strategy_of(native)
        return Solution(
            strategy=strategy, lower=lower, upper=upper, converged=converged, method="flat"
        )
    file = Archive(path)
    if file.kind == solution_file.KIND:
        return Solution(**solution_file.read_solution(file))
    if file.kind == match_file.KIND:
        return MatchSolution._wrap(match_file.read_match(path))
    if file.kind == checkpoint.KIND:
        return checkpoint.read_best(file)
    if file.kind in (multiway.KIND, multiway.CHECKPOINT_KIND):
        return multiway.read_solution(file)
    raise FileError(f"{file.path} holds a {file.kind}, not a solution or a checkpoint")
