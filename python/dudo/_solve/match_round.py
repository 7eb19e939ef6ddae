"""Solving one state of a match. This is the task that an executor's workers run."""

import time

from dudo import _core
from dudo._game.round import Round
from dudo._lp.limits import full_tree_is_small
from dudo._lp.solve import solve_lp
from dudo._solution.limits import Limits, ProgressFunction
from dudo._solution.match_solution import Effort
from dudo._solve.cfr import solve_cfr
from dudo._strategy.strategy import Strategy

# Raising instead of challenging a proved claim may add this many entries to a tree, and may cost
# this share of the round's exploitability.
_MENDED_SHARE = 0.05
_MENDED_AT_LEAST = 2000
_MENDING_COST = 0.05
_MENDING_COST_AT_LEAST = 2e-6

_EXACT_SECONDS = 2.0


def solve_state(
    game: Round,
    target: float,
    seconds: float,
    memory: int,
    threads: int,
    exact: bool,
    progress: ProgressFunction | None = None,
) -> tuple[Strategy, Effort]:
    started = time.monotonic()
    if exact and seconds >= _EXACT_SECONDS and full_tree_is_small(game):
        solution = solve_lp(game, time_limit=seconds)
    else:
        solution = solve_cfr(game, Limits(target, seconds, memory, threads, progress))
    allowance = max(_MENDING_COST * solution.exploitability, _MENDING_COST_AT_LEAST)
    native = _mended(solution.strategy._native, 0, solution.lower, allowance)
    native = _mended(native, 1, solution.upper, allowance)
    effort = Effort(time.monotonic() - started, solution.exploitability)
    return Strategy._wrap(game, native), effort


def _mended(strategy: _core.Strategy, owner: int, bound: float, allowance: float) -> _core.Strategy:
    """The strategy with the fewest hopeless challenges that costs at most `allowance`."""
    most = max(int(_MENDED_SHARE * strategy.tree(owner).entries), _MENDED_AT_LEAST)
    for only_off_tree in (False, True):
        mended = _core.raise_proved_claims(strategy, owner, most, only_off_tree)
        change = _core.certify(mended, owner, ()) - bound
        if (change if owner else -change) <= allowance:
            return mended
    return strategy
