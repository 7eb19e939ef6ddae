"""The best that a solve has certified so far, so that it can stop at any time."""

import dataclasses
import math
import time
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from numpy.typing import NDArray

from dudo import _core
from dudo._game.pins import Pins, native_pins
from dudo._game.round import Round
from dudo._solution.progress import StoppedBy
from dudo._solution.proof import prove_value
from dudo._solution.solution import Solution
from dudo._solvers.limits import Limits
from dudo._solvers.lp.restricted import RestrictedProgram
from dudo._strategy.strategy import Strategy


class StoppedError(Exception):
    """The target, or a limit on time or memory, was reached."""

    def __init__(self, reason: StoppedBy) -> None:
        self.reason: StoppedBy = reason


@dataclasses.dataclass
class Best:
    game: Round
    fixed: Pins
    limits: Limits

    def __post_init__(self) -> None:
        self._pins = native_pins(self.game, self.fixed)
        self._trees: dict[int, _core.Tree] = {}
        self._lower, self._upper = -math.inf, math.inf
        self._exact_value: Fraction | None = None
        self._fractions: tuple[tuple[Fraction, ...], tuple[Fraction, ...]] | None = None

    @property
    def exploitability(self) -> float:
        return (self._upper - self._lower) / 2

    @property
    def deadline(self) -> float:
        return self.limits.deadline

    def poll(self) -> None:
        if time.monotonic() > self.deadline:
            raise StoppedError("time")

    def stop_at_target(self) -> None:
        if self.limits.target and self.exploitability <= self.limits.target:
            raise StoppedError("target")

    def offer(self, program: RestrictedProgram, plans: Sequence[NDArray[Any]]) -> None:
        """Keep each plan that proves a better bound than any before it."""
        self.keep_if_better([program.tree(player, plans[player])[0] for player in (0, 1)])

    def prove(self, program: RestrictedProgram, plans: Sequence[NDArray[Any]]) -> bool:
        """Offer two plans of fractions, and say whether they are an exact equilibrium."""
        trees, chances = zip(*(program.tree(p, plans[p]) for p in (0, 1)), strict=True)
        strategy = Strategy._from_trees(self.game, *trees)
        fractions = tuple(chances[0]), tuple(chances[1])
        value = prove_value(self.game, strategy, fractions, self.fixed, self.poll)
        if value is not None:
            # All at once, so that Ctrl-C cannot leave fractions without their trees.
            lower, upper = self._bounds(trees)
            vars(self).update(
                _trees=dict(enumerate(trees)),
                _lower=lower,
                _upper=upper,
                _exact_value=value,
                _fractions=fractions,
            )
        self.keep_if_better(trees)
        return value is not None

    def solution(self, stopped_by: StoppedBy) -> Solution:
        proved = self._exact_value is not None
        return Solution(
            strategy=Strategy._from_trees(self.game, self._trees[0], self._trees[1]),
            lower=self._lower,
            upper=self._upper,
            converged=self.limits.met_by(self.exploitability) if self.limits.target else proved,
            method="lp",
            exact_value=self._exact_value,
            fixed=self.fixed,
            stopped_by=stopped_by,
            _fractions=self._fractions,
        )

    def _bounds(self, trees: Sequence[_core.Tree]) -> list[float]:
        strategy = _core.Strategy(self.game._native, *trees)
        return [_core.certify(strategy, owner, self._pins) for owner in (0, 1)]

    def keep_if_better(self, trees: Sequence[_core.Tree]) -> None:
        lower, upper = self._bounds(trees)
        if lower > self._lower:
            self._trees[0], self._lower = trees[0], lower
        if upper < self._upper:
            self._trees[1], self._upper = trees[1], upper
        self.limits.report(self._lower, self._upper)
