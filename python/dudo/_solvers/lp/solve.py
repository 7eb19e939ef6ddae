"""Solving a round by linear programming, and proving its value."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dudo._base import checks
from dudo._base.rationals import rounded_to_fractions
from dudo._game.pins import numbered, read_pins
from dudo._game.round import Round
from dudo._solution.solution import Solution
from dudo._solvers.limits import Limits
from dudo._solvers.lp.best import Best, StoppedError
from dudo._solvers.lp.exact_simplex import solve_exactly
from dudo._solvers.lp.highs import Basis, Simplex
from dudo._solvers.lp.restricted import RestrictedProgram
from dudo._solvers.lp.sizes import bytes_needed, check_size, full_tree_is_small
from dudo._solvers.lp.warm_start import warm_start

__all__ = ["full_tree_is_small", "solve_lp"]

_WORTH_ADDING = 1e-8
_SAME_OPTIMUM = 1e-11


class _Vertex(NamedTuple):
    """Where HiGHS ended, on the program as large as it then was. `plans` is empty if it failed."""

    plans: Sequence[NDArray[np.float64]]
    optimum: float
    shape: tuple[int, int]
    basis: Basis


def solve_lp(game: Round, limits: Limits | None = None, *, fixed: object = None) -> Solution:
    """Solve until the value is proved. Only beyond the full tree does a target end it sooner.

    The simplex method uses one thread, whatever the limits allow. It has no checkpoint, so Ctrl-C
    returns the best result so far.
    """
    game, limits = checks.instance("game", game, Round), limits or Limits()
    memory = limits.memory
    check_size(game, memory)

    best = Best(game, read_pins(game, fixed), limits)
    program = RestrictedProgram(game, numbered(game, best.fixed))
    try:
        best.offer(program, [program.first_plan(player) for player in (0, 1)])
        if full_tree_is_small(game):
            program.native.allow_all()
            vertices = [_solve(program, Simplex(), best, memory)] * 2
        else:
            warm_start(program, best)
            vertices = _grow(program, best, memory)
        _prove(program, vertices, best)
    except StoppedError as stop:
        return best.solution(stop.reason)
    except (StopIteration, KeyboardInterrupt, MemoryError) as stop:
        if best.exploitability == math.inf:
            raise
        return best.solution("memory" if isinstance(stop, MemoryError) else "interrupt")
    return best.solution("target")


def _solve(
    program: RestrictedProgram,
    simplex: Simplex,
    best: Best,
    memory: float,
    *,
    opener_grew: bool = False,
) -> _Vertex:
    best.poll()
    inequalities = program.program()
    if bytes_needed(len(inequalities.value)) > memory:
        raise StoppedError("memory")
    lines = simplex.solve(inequalities, best.deadline, still_feasible=opener_grew)
    if lines is None:
        best.poll()
        return _Vertex((), math.nan, inequalities.shape, simplex.basis())
    plans = [program.plan(player, lines[player]) for player in (0, 1)]
    best.offer(program, plans)
    return _Vertex(plans, inequalities.gain @ lines[0], inequalities.shape, simplex.basis())


def _grow(program: RestrictedProgram, best: Best, memory: float) -> list[_Vertex]:
    """For each player, a vertex whose plan is optimal in the whole round.

    Best responses to one player are added until none is missing. That player's plan is then safe:
    the optimum is a true bound. Then it is the other's turn, until the two bounds meet.
    """
    simplex, player = Simplex(), 0
    safe: dict[int, _Vertex] = {}
    vertex = _solve(program, simplex, best, memory)
    while vertex.plans:
        best.stop_at_target()
        if program.grow(1 - player, vertex.plans[player], _WORTH_ADDING):
            vertex = _solve(program, simplex, best, memory, opener_grew=player == 1)
            continue
        safe[player] = vertex
        player = 1 - player
        if player in safe and math.isclose(safe[0].optimum, safe[1].optimum, rel_tol=_SAME_OPTIMUM):
            return [safe[0], safe[1]]
    return [vertex, vertex]


def _prove(program: RestrictedProgram, vertices: Sequence[_Vertex], best: Best) -> None:
    """Round each player's plan to fractions or, failing that, solve its basis exactly."""
    if vertices[0].plans:
        guesses = [rounded_to_fractions(vertices[player].plans[player]) for player in (0, 1)]
        if best.prove(program, guesses):
            return
    exact, lines = program.program(exact=True), {}
    for _, _, shape, basis in vertices:
        if shape not in lines:
            lines[shape] = solve_exactly(exact.cut_to(shape), *basis.read(), best.poll)
    best.prove(program, [program.plan(p, lines[vertices[p].shape][p]) for p in (0, 1)])
