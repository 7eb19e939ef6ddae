"""The match solutions that ship in the package."""

import functools
from pathlib import Path

from dudo import _core
from dudo._errors import InputError
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._solution.match_files import load_match
from dudo._solution.match_solution import MatchSolution

_SHIPPED = ("dudo", "perudo")


def presolved(rules: RulesLike = "dudo") -> MatchSolution:
    """The shipped solution of the two-player match from five dice each. States load when used."""
    return _presolved(as_rules(rules))


@functools.cache
def _presolved(rules: Rules) -> MatchSolution:
    for name in _SHIPPED:
        if _core.two_player_relabelling(Rules.preset(name)._native, rules._native) is not None:
            path = Path(__file__).parent.parent / "data" / f"{name}.dudo"
            return load_match(path, snapshot=False).for_rules(rules)
    raise InputError(
        f"no solution is shipped for {rules}, only for dudo, bluff, perudo and perudo-boxed. "
        f"Make one with `dudo solve --match --dice 5 {_flags(rules)} --out FILE`, and pass that "
        "file as the solution (for the bot, equilibrium:solution=FILE)"
    )


def _flags(rules: Rules) -> str:
    name, changes = rules._changes()
    flags = [f"--rules {name}"]
    for option, value in changes.items():
        if not isinstance(value, bool):  # Palifico and calza do not affect two players.
            flags.append(f"--{option.replace('_', '-')} {str(value).lower()}")
    return " ".join(flags)
