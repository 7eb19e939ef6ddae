"""Feeding a match's solution to the core's equilibrium bot."""

from dudo import _core
from dudo._files.atomic import PathLike
from dudo._game.rules import Rules
from dudo._solution.match_files import load_match
from dudo._solution.presolved import presolved


def native_bot(rules: Rules, path: PathLike | None) -> _core.Bot:
    solution = presolved(rules) if path is None else load_match(path).for_rules(rules)

    def load(opener: int, responder: int) -> _core.Strategy | None:
        state = opener, responder
        return solution.round(state).strategy._native if state in solution.states else None

    return _core.equilibrium_bot(load)
