"""A solved two-player match."""

import dataclasses
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Self, TypeAlias, cast

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._solution.bounded import Bounded
from dudo._solution.limits import StoppedBy
from dudo._solution.solution import Solution, strategy_of
from dudo._storage.archive import has_lzma
from dudo._storage.atomic import PathLike
from dudo._storage.flat import write_flat
from dudo._storage.match_file import for_rules, write_match
from dudo._strategy.exploiter import Exploiter
from dudo._strategy.measure import BestResponse
from dudo._strategy.strategy import Strategy

# The opener's dice and the responder's.
State: TypeAlias = tuple[int, int]


@dataclasses.dataclass(frozen=True)
class Bounds(Bounded):
    """Proved bounds on the value of a match from one state, for the player who opens there."""

    lower: float
    upper: float


@dataclasses.dataclass(frozen=True)
class Effort:
    """What solving a state has taken, and the exploitability of its round alone."""

    seconds: float
    exploitability: float


class MatchSolution(Bounded):
    """A strategy for every state of a match, with bounds that hold for the match as a whole."""

    match: Match
    states: Mapping[State, Bounds]
    converged: bool
    stopped_by: StoppedBy | None

    def __init__(
        self,
        match: Match,
        states: Mapping[State, Bounds],
        strategies: Mapping[State, Strategy],
        efforts: Mapping[State, Effort],
        converged: bool,
        stopped_by: StoppedBy | None = None,
    ) -> None:
        """From the parts in a pickle."""
        listed = [
            (at, bounds.lower, bounds.upper, efforts[at].seconds, efforts[at].exploitability)
            for at, bounds in states.items()
        ]
        natives = {state: strategy._native for state, strategy in strategies.items()}
        native = _core.MatchSolution(match._native, listed, natives.__getitem__, converged)
        vars(self).update(vars(self._wrap(native, stopped_by)))

    @classmethod
    def _wrap(cls, native: _core.MatchSolution, stopped_by: StoppedBy | None = None) -> Self:
        solution = cls.__new__(cls)
        states = {(at[0], at[1]): Bounds(lower, upper) for at, lower, upper, *_ in native.states()}
        solution.match = Match(list(states)[-1], rules=Rules._from_native(native.rules))
        solution.states = MappingProxyType(states)
        solution.converged, solution.stopped_by = native.converged, stopped_by
        solution._native, solution._rounds = native, {}
        return solution

    _native: _core.MatchSolution
    _rounds: dict[State, Solution]

    @property
    def game(self) -> Match:
        return self.match

    @property
    def lower(self) -> float:
        return self.states[self.match.dice[0], self.match.dice[1]].lower

    @property
    def upper(self) -> float:
        return self.states[self.match.dice[0], self.match.dice[1]].upper

    def round(self, dice: int | Iterable[int]) -> Solution:
        """The solution of one state, by the opener's and the responder's dice.

        Its bounds are the match's from there, and its payoffs are the values of the next states.
        """
        state = cast(State, Round(dice, self.match.rules).dice)
        if state not in self.states:
            raise InputError(f"{self.match!r} has no state with dice {state}")
        if state not in self._rounds:
            from_here = self._native.from_state(state)

            def prove(_: Solution) -> tuple[float, float]:
                return from_here.verify(checks.threads(None)).states()[-1][1:3]

            self._rounds[state] = Solution(
                strategy=strategy_of(self._native.strategy(state)),
                lower=self.states[state].lower,
                upper=self.states[state].upper,
                converged=self.converged,
                method="match",
            )._proved_with(prove)
        return self._rounds[state]

    def for_rules(self, rules: RulesLike) -> Self:
        """The same solution for rules that, to two players, only name the faces otherwise."""
        return self._wrap(for_rules(self._native, as_rules(rules)), self.stopped_by)

    def verify(self, *, threads: int | None = None) -> Self:
        """This solution with every bound proved afresh from the strategies alone."""
        return self._wrap(self._native.verify(checks.threads(threads)), self.stopped_by)

    def save(self, path: PathLike, *, flat: bool = False) -> None:
        """Write a file for `dudo.load`, atomically. C and C++ programs read the `flat` form."""
        if flat:
            write_flat(path, _core.match_to_flat(self._native))
            return
        try:
            write_match(self._native, path, "lzma" if has_lzma() else "deflate")
        except MemoryError:  # LZMA takes 100 MB, however small the solution.
            write_match(self._native, path, "deflate")

    def _best_response(self, player: int) -> BestResponse[Exploiter]:
        seat = checks.player(player)
        values, _, native = _core.match_response(self._native, checks.threads(None))
        return BestResponse(values[seat], Exploiter(self.match, native))

    def _exploitability(self) -> float:
        return max(0.0, sum(_core.match_response(self._native, checks.threads(None))[0]) / 2)

    def __reduce__(self) -> tuple[Any, ...]:
        strategies = {state: strategy_of(self._native.strategy(state)) for state in self.states}
        efforts = {tuple(state[0]): Effort(*state[3:]) for state in self._native.states()}
        parts = (dict(self.states), strategies, efforts, self.converged, self.stopped_by)
        return type(self), (self.match, *parts)

    def __repr__(self) -> str:
        verdict = "" if self.converged else ", not converged"
        return (
            f"<MatchSolution of {self.match!r}: value from {self.lower:.9g} to {self.upper:.9g}, "
            f"exploitability {self.exploitability:.2g}{verdict}>"
        )
