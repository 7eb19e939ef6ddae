"""The solved match that serves some rules when the user names none."""

import functools

from dudo import _core
from dudo._base.errors import InputError, NoSolutionError
from dudo._game.match import Match
from dudo._game.rules import Rules
from dudo._storage.cache import cached, cached_rules
from dudo._storage.match_file import for_rules, read_match


def find_match(rules: Rules) -> _core.MatchSolution:
    """The shipped one, or else the cached one."""
    if found := _shipped(rules) or cached(rules):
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
    return tuple(dict.fromkeys((*_shipped_presets(), *cached_rules())))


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
