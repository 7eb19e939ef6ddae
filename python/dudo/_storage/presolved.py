"""The solved match that serves some rules when the user names none."""

import functools
import warnings

from dudo import _core
from dudo._base.errors import FileError, InputError, NoSolutionError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._storage import cache
from dudo._storage.match_file import bounds_by_state, for_rules, match_of, read_match


def playable_states(solution: _core.MatchSolution) -> list[tuple[int, int]]:
    bounds = bounds_by_state(solution).items()
    return [
        (at[0], at[1]) for at, (lower, upper) in bounds if (upper - lower) / 2 <= _core.PLAYABLE
    ]


def find_match(rules: Rules) -> _core.MatchSolution:
    """The shipped one and the cached one together."""
    if found := _known(rules):
        return found
    try:
        _core.match_states(Match(rules=rules)._native)
    except InputError as error:
        raise NoSolutionError(f"there is no solution for {rules}: {error}") from None
    served = ", ".join(map(str, _shipped_presets()))
    raise NoSolutionError(
        f"no solution is cached for {rules}, and one is shipped only for {served}. "
        f"Make it with `dudo solve --match --dice 5 {_flags(rules)} --cache`"
    )


def solved_rules() -> tuple[Rules, ...]:
    """The presets that a shipped solution serves, and then the rules of each cached one."""
    return tuple(dict.fromkeys((*_shipped_presets(), *cache.cached_rules())))


def known_before_solving(match: Match) -> _core.MatchSolution | None:
    """What a solve into the cache starts from. It refuses one that could not be used after."""
    cached = cache.cached(match.rules)
    cache.check_writable(match.rules)
    for known in filter(None, (cached, _shipped(match.rules))):
        cache.larger(match, match_of(known))
    return _known(match.rules)


def _known(rules: Rules) -> _core.MatchSolution | None:
    if (shipped := _shipped(rules)) is None:
        return cache.cached(rules)
    try:
        cached = cache.cached(rules)
    except FileError as error:
        warnings.warn(str(error), stacklevel=1)
        return shipped
    return shipped if cached is None else _best_of(shipped, cached)


@functools.lru_cache(maxsize=8)
def _best_of(shipped: _core.MatchSolution, cached: _core.MatchSolution) -> _core.MatchSolution:
    """Each player takes, in each state, the tree with the better bound.

    That bound was proved for later play that is no better than this, so it still holds.
    """
    if cache.at_least_as_good(shipped, cached):
        return shipped
    try:
        match = cache.larger(match_of(shipped), match_of(cached))
    except InputError:  # As from six dice against one, which earlier releases would cache.
        return shipped
    rows = {each: {tuple(row[0]): row for row in each.states()} for each in (shipped, cached)}
    owners, states = {}, []
    for state in map(tuple, _core.match_states(match._native)):
        found = {each: rows[each][state] for each in rows if state in rows[each]}
        opener = max(found, key=lambda each: found[each][1])
        responder = min(found, key=lambda each: found[each][2])
        owners[state] = opener, responder
        states.append((state, found[opener][1], *found[responder][2:]))

    def strategy(state: tuple[int, int]) -> _core.Strategy:
        played = {each: each.strategy(state) for each in set(owners[state])}
        trees = (played[each].tree(player) for player, each in enumerate(owners[state]))
        return _core.Strategy(Round(state, match.rules)._native, *trees)

    converged = (shipped if match == match_of(shipped) else cached).converged
    return _core.MatchSolution(match._native, states, strategy, converged)


def _shipped_presets() -> list[Rules]:
    return list(filter(_is_shipped, map(Rules.preset, Rules.preset_names())))


def _is_shipped(rules: Rules) -> bool:
    return _core.shipped_file(rules._native) is not None


@functools.cache
def _shipped(rules: Rules) -> _core.MatchSolution | None:
    path = _core.shipped_file(rules._native)
    return None if path is None else for_rules(read_match(path, snapshot=False), rules)


def _flags(rules: Rules) -> str:
    name, changes = rules._changes()
    flags = [f"--rules {name}"]
    for option, value in changes.items():
        flag = option.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            flags.append(f"--{flag} {str(value).lower()}")
    return " ".join(flags)
