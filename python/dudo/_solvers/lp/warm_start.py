"""Finding, by CFR, most of the claims that an equilibrium needs.

The LP could find them all by itself, but its solutions are extreme and send the best responses far
astray, and each of its rounds costs as much as hundreds of iterations.
"""

import dataclasses
import math

from dudo import _core
from dudo._base.errors import TooLargeError
from dudo._game.pins import native_pins
from dudo._game.subgame import Subgame
from dudo._solvers.lp.best import Best
from dudo._solvers.lp.restricted import RestrictedProgram

_MOST_ITERATIONS = 6000
_NEAR_ENOUGH = 1e-4  # Exploitability, where the payoffs run from 0 to 1.
_LEAST_REACH = 1e-3


def warm_start(program: RestrictedProgram, best: Best) -> None:
    """Allow the claims of a rough equilibrium, which obeys the pins."""
    best.poll()
    try:
        game = program.conditioned
        solver = _core.CfrSolver(Subgame(game)._native, native_pins(game, best.fixed), None)
    except TooLargeError:
        return  # So many dice have so few faces that the LP needs no help.
    # One thread and a count of iterations give the same start, and so the same result, everywhere.
    limits = dataclasses.replace(
        best.limits, target=_NEAR_ENOUGH, threads=1, iterations=_MOST_ITERATIONS
    )
    solver.run(limits.native(), math.inf, lambda _: None)
    rough = solver.strategy()
    best.keep_if_better([rough.tree(player) for player in (0, 1)])
    best.stop_at_target()
    for player in (0, 1):
        program.native.allow(rough, player, _LEAST_REACH)
