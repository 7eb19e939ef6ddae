"""A solved two-player match."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType, SimpleNamespace
from typing import Any, Self, TypeAlias, cast

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._solution.bounded import Bounded
from dudo._solution.progress import StoppedBy
from dudo._solution.solution import Solution, strategy_of
from dudo._storage.match_file import for_rules
from dudo._storage.paths import PathLike
from dudo._storage.presolved import playable_states
from dudo._storage.solutions import save_solution
from dudo._strategy.exploiter import Exploiter
from dudo._strategy.measure import BestResponse
from dudo._strategy.strategy import Strategy

# The opener's dice and the responder's.
State: TypeAlias = tuple[int, int]


@dataclasses.dataclass(frozen=True)
class Bounds(Bounded):
    """Proved bounds on the value of a match from one state, for the player who opens there.

    Attributes:
        lower: The least that the value can be, where winning the match pays +1 and losing it -1.
        upper: The most.
    """

    lower: float
    upper: float


class MatchSolution(Bounded):
    """A strategy for every state of a match, with bounds that hold for the match as a whole.

    A state is the opener's and the responder's number of dice at the start of a round. `lower`,
    `upper`, `value` and `exploitability` are those of the first state.

    Attributes:
        match: The match that was solved, which is also `game`.
        states: For each state, `lower`, `upper`, `value` and `exploitability` from there on.
        converged: Whether the solve met its target.
        stopped_by: As for a `Solution`.
    """

    match: Match
    states: Mapping[State, Bounds]
    converged: bool
    stopped_by: StoppedBy | None

    def __init__(
        self,
        match: Match,
        states: Mapping[State, Bounds],
        strategies: Mapping[State, Strategy],
        efforts: Mapping[State, SimpleNamespace],
        converged: bool,
        stopped_by: StoppedBy | None = None,
    ) -> None:
        """From the parts in a pickle: by state, the `strategies` and the `efforts` so far."""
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
        """The match that was solved."""
        return self.match

    @property
    def lower(self) -> float:
        """What the first round's opener earns at least, where a win is 1 and a loss -1."""
        return self.states[self.match.dice[0], self.match.dice[1]].lower

    @property
    def upper(self) -> float:
        """What the other player concedes at most."""
        return self.states[self.match.dice[0], self.match.dice[1]].upper

    @functools.cached_property
    def playable_states(self) -> frozenset[State]:
        """Those that are solved well enough for advice: to an exploitability of 0.05."""
        return frozenset(playable_states(self._native))

    def round(self, dice: int | Iterable[int]) -> Solution:
        """The solution of one state, by the opener's and the responder's dice.

        Its bounds are the match's from there, and its payoffs are the values of the next states.

        Args:
            dice: The two numbers, or one for both.
        """
        state = cast(State, Round(dice, self.match.rules).dice)
        if state not in self.states:
            raise InputError(f"{self.match!r} has no state with dice {state}")
        if state not in self._rounds:
            from_here = self._native.from_state(state)

            def prove() -> tuple[float, float]:
                return from_here.verify(checks.threads(None)).states()[-1][1:3]

            self._rounds[state] = Solution(
                strategy=strategy_of(self._native.strategy(state)),
                lower=self.states[state].lower,
                upper=self.states[state].upper,
                converged=self.converged,
                method="match",
            )._with(_certified=prove)
        return self._rounds[state]

    def for_rules(self, rules: RulesLike) -> Self:
        """The same solution for rules that, to two players, only name the faces otherwise.

        Args:
            rules: Those rules, or a preset's name. Any others raise `InputError`.
        """
        return self._wrap(for_rules(self._native, as_rules(rules)), self.stopped_by)

    def verify(self, *, threads: int | None = None) -> Self:
        """This solution with every bound proved afresh from the strategies alone.

        Args:
            threads: By default, one for each core.
        """
        return self._wrap(self._native.verify(checks.threads(threads)), self.stopped_by)

    def save(self, path: PathLike, *, flat: bool = False, force: bool = False) -> Path:
        """Write a file for `dudo.load`, atomically, and return where it is.

        Args:
            path: The file. If it holds a better solution, this one goes beside it with a
                `SaveWarning`. So it does if that holds another game or no solution, with a
                `FileError`.
            flat: Write the form that C and C++ programs read.
            force: Replace the file whatever it holds.
        """
        return save_solution(self._native, path, flat=flat, force=force)

    def _stored(self) -> _core.MatchSolution:
        return self._native

    def _best_response(self, player: int) -> BestResponse[Exploiter]:
        seat = checks.player(player)
        values, _, native = _core.match_response(self._native, checks.threads(None))
        return BestResponse(values[seat], Exploiter(self.match, native))

    def _exploitability(self) -> float:
        return max(0.0, sum(_core.match_response(self._native, checks.threads(None))[0]) / 2)

    def __reduce__(self) -> tuple[Any, ...]:
        strategies = {state: strategy_of(self._native.strategy(state)) for state in self.states}
        efforts = {
            tuple(at): SimpleNamespace(seconds=seconds, exploitability=exploitability)
            for at, _, _, seconds, exploitability in self._native.states()
        }
        parts = (dict(self.states), strategies, efforts, self.converged, self.stopped_by)
        return type(self), (self.match, *parts)

    def __repr__(self) -> str:
        verdict = "" if self.converged else ", not converged"
        return (
            f"<MatchSolution of {self.match!r}: value from {self.lower:.9g} to {self.upper:.9g}, "
            f"exploitability {self.exploitability:.2g}{verdict}>"
        )
