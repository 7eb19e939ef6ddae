"""Opening any saved solution."""

from typing import Any

from dudo._errors import FileError
from dudo._files.archive import Archive
from dudo._files.atomic import PathLike
from dudo._solution import solution_file
from dudo._solution.checkpoint import load_solution
from dudo._solution.match_files import load_match
from dudo._solution.solution import Solution


def load(path: PathLike) -> Any:
    """The `Solution` or `MatchSolution` in a saved file, or the best one so far in a checkpoint.

    Its bounds are the stored ones; its `verify` method proves them afresh.
    """
    file = Archive(path)
    if file.kind == solution_file.KIND:
        return Solution(**solution_file.read_solution(file))
    if file.kind == "match":
        return load_match(path)
    if file.kind == "checkpoint":
        return load_solution(path)
    raise FileError(f"{file.path} holds a {file.kind}, not a solution or a checkpoint")
