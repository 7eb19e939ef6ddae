"""Solutions from files: the user's own, the shipped ones and the cache."""

import functools
from typing import Any

from dudo import _core
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._solution.match_solution import MatchSolution
from dudo._solution.multiway import MultiwaySolution
from dudo._solution.solution import Solution
from dudo._storage.checkpoint import check_it_resumes
from dudo._storage.kinds import file_kind
from dudo._storage.paths import PathLike, as_path
from dudo._storage.presolved import find_match, solved_rules
from dudo._storage.round_file import StoredRound
from dudo._storage.solutions import read_solution

# So that the states which one caller has unpacked serve the next.
_wrapped = functools.lru_cache(maxsize=16)(MatchSolution._wrap)


def load(path: PathLike) -> Any:
    """The `Solution`, `MultiwaySolution` or `MatchSolution` in a file.

    Its bounds are the stored ones; its `verify` method proves them afresh.

    Args:
        path: A saved solution of either form, or a checkpoint, which gives its best one so far.
    """
    stored = read_solution(path)
    if isinstance(stored, _core.MatchSolution):
        return MatchSolution._wrap(stored)
    solution = (
        Solution._from_stored(stored)
        if isinstance(stored, StoredRound)
        else MultiwaySolution._from_stored(stored)
    )
    if file_kind(path) == "a solve's checkpoint":
        solution._with(_check_source=functools.partial(check_it_resumes, as_path(path).absolute()))
    return solution


def presolved(rules: RulesLike = "dudo") -> MatchSolution:
    """The solved two-player match that is shipped or cached, or in each state the better of both.

    States load when they are used. With neither, it raises `NoSolutionError`.

    Args:
        rules: The rules, or a preset's name.
    """
    return _wrapped(find_match(as_rules(rules)))


def presolved_rules() -> tuple[Rules, ...]:
    """The presets that are shipped, and then the rules of each match in the cache.

    A file of the cache that cannot be used is left out, with a warning that names it.
    """
    return solved_rules()
