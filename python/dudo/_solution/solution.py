"""A solved round."""

import dataclasses
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Self

from dudo import _core
from dudo._base.errors import InputError
from dudo._game.claim import CHALLENGE
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._game.subgame import Subgame
from dudo._game.text import HandLike, HistoryLike, native_history
from dudo._solution.bounded import Bounded
from dudo._solution.limits import StoppedBy
from dudo._solution.pins import Pins, native_pins
from dudo._solution.proof import prove_value
from dudo._solution.solution_file import write_solution
from dudo._storage.atomic import PathLike
from dudo._storage.flat import write_flat
from dudo._strategy.strategy import Strategy

# How far two floating-point routes to one bound may differ.
_ROUNDING = 1e-9


def round_of(fields: "_core.RoundFields") -> Round:
    rules, dice, payoffs, calza = fields
    return Round(dice, Rules._from_native(rules), payoffs=payoffs, calza_payoffs=calza)


def strategy_of(native: _core.Strategy) -> Strategy:
    return Strategy._wrap(round_of(_core.round_played(native)), native)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Bounded):
    """A strategy, with bounds on the game's value that exact best responses prove for it."""

    strategy: Strategy
    lower: float
    upper: float
    converged: bool
    method: str
    exact_value: Fraction | None = None
    fixed: Pins = dataclasses.field(default_factory=dict, hash=False)
    stopped_by: StoppedBy | None = dataclasses.field(default=None, compare=False)
    # Behind `exact_value`: for each player, the exact probability of each entry of the tree.
    _fractions: tuple[tuple[Fraction, ...], tuple[Fraction, ...]] | None = None

    @property
    def game(self) -> Round:
        return self.strategy.game

    @property
    def subgame(self) -> Subgame | None:
        """The part of `game` that the bounds are about, unless that is the whole round."""
        return self.strategy.subgame

    def exact_probabilities(
        self, hand: HandLike, history: HistoryLike = ()
    ) -> dict[str, Fraction] | None:
        """`strategy.probabilities` as fractions, or None if the solution has no exact value."""
        faces, claims = self.game._faces(hand), native_history(history)
        entries = self.strategy._native.entries(faces, claims)
        if self._fractions is None:
            return None
        fractions = self._fractions[len(claims) % 2]
        mix = {self.game._actions[rung]: fractions[at] for rung, at in entries}
        mix[CHALLENGE] = Fraction(1) - sum(mix.values())
        return {action: probability for action, probability in mix.items() if probability}

    def verify(self) -> Self:
        """This solution with its bounds and exact value proved afresh, trusting no stored number.

        `exact_value` becomes None if the stored fractions do not prove one, and `converged`
        becomes false if the strategy is more exploitable than was stated.
        """
        prove = vars(self).get("_prove", Solution._certified)
        lower, upper = prove(self)
        exact_value = None
        if self._fractions is not None:
            exact_value = prove_value(self.game, self.strategy, self._fractions, self.fixed)
        scale = max(abs(payoff) for row in self.game.payoffs for payoff in row)
        as_stated = (upper - lower) / 2 <= self.exploitability + _ROUNDING * scale
        return dataclasses.replace(
            self,
            lower=lower,
            upper=upper,
            converged=self.converged and as_stated,
            exact_value=exact_value,
            _fractions=None if exact_value is None else self._fractions,
        )._proved_with(prove)

    def save(self, path: PathLike, *, flat: bool = False) -> None:
        """Write a file for `dudo.load`, atomically.

        C and C++ programs read the `flat` form, which has the strategy and its bounds alone.
        """
        if not flat:
            write_solution(path, vars(self))
        elif self.fixed:
            raise InputError("the flat form cannot hold pinned choices, and the bounds need them")
        else:
            native = self.strategy._in_whole_round("the flat form")
            write_flat(path, _core.round_to_flat(native, self.lower, self.upper, self.converged))

    def _certified(self) -> tuple[float, float]:
        scope, pins = self.strategy._scope._native, native_pins(self.game, self.fixed)
        lower, upper = (scope.certify(self.strategy._native, owner, pins) for owner in (0, 1))
        if self.method != "match":
            return lower, upper
        # The payoffs are midpoints. Without the later states, nothing tighter holds of the match.
        return min(lower, self.lower), max(upper, self.upper)

    def _proved_with(self, prove: Callable[["Solution"], tuple[float, float]]) -> Self:
        """Have `verify` get its bounds from `prove`, which knows where the solution came from."""
        vars(self)["_prove"] = prove
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_prove"}

    def __repr__(self) -> str:
        exact = self.exact_value
        short = exact is not None and exact.denominator < 10**30
        value = f"exactly {exact}" if short else f"from {self.lower:.9g} to {self.upper:.9g}"
        pins = f", {len(self.fixed)} pinned" if self.fixed else ""
        unmet = "" if self.converged else ", not converged"
        return (
            f"<Solution of {self.subgame or self.game!r} by {self.method}{pins}: value {value}, "
            f"exploitability {self.exploitability:.2g}{unmet}>"
        )
