"""A solved round."""

import dataclasses
from fractions import Fraction
from pathlib import Path
from typing import Self

from dudo import _core
from dudo._game.claim import CHALLENGE
from dudo._game.pins import Pins, native_pins
from dudo._game.round import Round
from dudo._game.subgame import Subgame
from dudo._game.text import HandLike, HistoryLike, native_history
from dudo._solution.bounded import Bounded, Sourced
from dudo._solution.progress import StoppedBy
from dudo._solution.proof import prove_value
from dudo._storage.paths import PathLike
from dudo._storage.round_file import Fractions, StoredRound
from dudo._storage.solutions import round_of, save_solution
from dudo._strategy.strategy import Strategy

# How far two floating-point routes to one bound may differ.
_ROUNDING = 1e-9


def strategy_of(native: _core.Strategy) -> Strategy:
    return Strategy._wrap(round_of(_core.round_played(native)), native)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Bounded, Sourced):
    """A strategy, with bounds on the game's value that exact best responses prove for it.

    `value` is the middle of the bounds, and `exploitability` half of their distance.

    Attributes:
        strategy: The play of both seats.
        lower: What the opener's half of it earns at least, against any play.
        upper: What its responder concedes at most.
        converged: Whether the solve met its target.
        method: That of the solve, such as "lp" or "cfr"; "match" for a state of a match, "flat" if
            read from that form, and "exploit" if saved by `dudo.exploit`.
        exact_value: The value as a fraction, if that was proved.
        fixed: The pinned choices, by hand and history.
        stopped_by: "target", "time", "memory", "iterations" or "interrupt". None if it was loaded.
        iterations: Those of CFR that the solve took. 0 if it was loaded, or solved by the LP.
        work: The nodes that they visited, each counted once for every hand there.
    """

    strategy: Strategy
    lower: float
    upper: float
    converged: bool
    method: str
    exact_value: Fraction | None = None
    fixed: Pins = dataclasses.field(default_factory=dict, hash=False)
    stopped_by: StoppedBy | None = dataclasses.field(default=None, compare=False)
    iterations: int = dataclasses.field(default=0, compare=False)
    work: int = dataclasses.field(default=0, compare=False)
    _fractions: Fractions | None = None  # Behind `exact_value`.

    @classmethod
    def _from_stored(cls, stored: StoredRound) -> Self:
        fields = stored._asdict()
        strategy = Strategy._wrap(fields.pop("scope"), fields.pop("strategy"))
        return cls(strategy=strategy, _fractions=fields.pop("fractions"), **fields)

    def _stored(self) -> StoredRound:
        proved = self.lower, self.upper, self.converged, self.method, self.fixed, self.exact_value
        return StoredRound(self.strategy._scope, self.strategy._native, *proved, self._fractions)

    @property
    def game(self) -> Round:
        """The round that was solved."""
        return self.strategy.game

    @property
    def subgame(self) -> Subgame | None:
        """The part of `game` that the bounds are about, unless that is the whole round."""
        return self.strategy.subgame

    def exact_probabilities(
        self, hand: HandLike, history: HistoryLike = ()
    ) -> dict[str, Fraction] | None:
        """`strategy.probabilities` as fractions, or None if the solution has no exact value.

        Args:
            hand: The dice of the player to move.
            history: The claims so far.
        """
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
        self._check_source()
        lower, upper = self._certified()
        exact_value = None
        if self._fractions is not None:
            exact_value = prove_value(self.game, self.strategy, self._fractions, self.fixed)
        scale = max(abs(payoff) for row in self.game.payoffs for payoff in row)
        as_stated = (upper - lower) / 2 <= self.exploitability + _ROUNDING * scale
        return self._replace(
            lower=lower,
            upper=upper,
            converged=self.converged and as_stated,
            exact_value=exact_value,
            _fractions=None if exact_value is None else self._fractions,
        )

    def save(self, path: PathLike, *, flat: bool = False, force: bool = False) -> Path:
        """Write a file for `dudo.load`, atomically, and return where it is.

        Args:
            path: The file. If it holds a better solution, this one goes beside it with a
                `SaveWarning`. So it does if that holds another game or no solution, with a
                `FileError`.
            flat: Write the form that C and C++ programs read, which has the strategy and its bounds
                alone.
            force: Replace the file whatever it holds.
        """
        return save_solution(self._stored(), path, flat=flat, force=force)

    def _certified(self) -> tuple[float, float]:
        scope, pins = self.strategy._scope._native, native_pins(self.game, self.fixed)
        lower, upper = (scope.certify(self.strategy._native, owner, pins) for owner in (0, 1))
        if self.method != "match":
            return lower, upper
        # The payoffs are midpoints. Without the later states, nothing tighter holds of the match.
        return min(lower, self.lower), max(upper, self.upper)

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
