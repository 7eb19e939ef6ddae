"""Finding, by regret matching, most of the claims that an equilibrium needs.

The LP could find them all by itself, but its solutions are extreme and send the best responses far
astray, and each of its rounds costs as much as hundreds of these iterations.
"""

import numpy as np

from dudo import _core
from dudo._lp.best import Best
from dudo._lp.restricted import RestrictedProgram

_MOST_STEPS = 400
_ITERATIONS_PER_STEP = 20
_STEPS_PER_CERTIFICATE = 8
_AVERAGING_POWER = 5
_WORTH_ADDING = 1e-3
_NEAR_ENOUGH = 1e-4  # Exploitability, as a share of the spread of the payoffs.


def scout(program: RestrictedProgram, best: Best) -> _core.Strategy:
    """A rough equilibrium. `program` grows by many claims that it then has no use for."""
    regrets, means = _core.GrownRegrets(), [np.zeros(0), np.zeros(0)]
    near_enough = _NEAR_ENOUGH * np.ptp(np.concatenate(best.game.payoffs))
    for step in range(1, _MOST_STEPS + 1):
        best.poll()
        share = (1 + _AVERAGING_POWER) / (step + _AVERAGING_POWER)
        for player, plan in enumerate(regrets.iterate(program.native, _ITERATIONS_PER_STEP)):
            means[player] = (1 - share) * program.padded(player, means[player]) + share * plan
        if step % _STEPS_PER_CERTIFICATE == 0:
            best.offer(program, means)
            best.stop_at_target()
            if best.exploitability <= near_enough:
                break
        for player in (0, 1):
            program.grow(player, means[1 - player], _WORTH_ADDING)
    return _core.Strategy(best.game._native, *(program.tree(p, means[p])[0] for p in (0, 1)))
