"""The solved matches that are ready to use."""

import functools

from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._solution.match_solution import MatchSolution
from dudo._storage.presolved import find_match, solved_rules

# So that the states which one caller has unpacked serve the next.
_wrapped = functools.lru_cache(maxsize=16)(MatchSolution._wrap)


def presolved(rules: RulesLike = "dudo") -> MatchSolution:
    """The shipped solution of the two-player match from five dice each, or else the cached one.

    States load when they are used. With neither, it raises `NoSolutionError`.
    """
    return _wrapped(find_match(as_rules(rules)))


def presolved_rules() -> tuple[Rules, ...]:
    """The presets that are shipped, and then the rules of each match in the cache.

    A file of the cache that cannot be used is left out, with a warning that names it.
    """
    return solved_rules()
