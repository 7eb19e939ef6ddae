"""A solved two-player match."""

import dataclasses
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Protocol, Self

from dudo import _checks, _core
from dudo._errors import InputError
from dudo._files.atomic import PathLike
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import RulesLike, as_rules
from dudo._solution.bounded import Bounded
from dudo._solution.match_states import Bounds, State, first_state, proved_bound, round_between
from dudo._solution.solution import Solution
from dudo._strategy.strategy import Strategy

_ROUNDING = 1e-9


@dataclasses.dataclass(frozen=True)
class Effort:
    """What a state's latest solve took, and the exploitability of its round alone."""

    seconds: float
    exploitability: float


class Strategies(Protocol):
    def __getitem__(self, state: State, /) -> Strategy: ...


class MatchSolution(Bounded):
    """A strategy for every state of a match, with bounds that hold for the match as a whole."""

    def __init__(
        self,
        match: Match,
        states: Mapping[State, Bounds],
        strategies: Strategies,
        efforts: Mapping[State, Effort],
        converged: bool,
    ) -> None:
        self.match = match
        self.states: Mapping[State, Bounds] = MappingProxyType(dict(states))
        self.converged = converged
        self._strategies, self._efforts = strategies, dict(efforts)
        self._rounds: dict[State, Solution] = {}

    @property
    def game(self) -> Match:
        return self.match

    @property
    def lower(self) -> float:
        return self.states[first_state(self.match)].lower

    @property
    def upper(self) -> float:
        return self.states[first_state(self.match)].upper

    def round(self, dice: int | Iterable[int]) -> Solution:
        """The solution of one state, by the opener's and the responder's dice.

        Its bounds are the match's from there, and its payoffs are the values of the next states.
        """
        state = Round(dice, self.match.rules).dice
        if state not in self.states:
            raise InputError(f"{self.match!r} has no state with dice {state}")
        if state not in self._rounds:
            game = round_between(self.match.rules, state, self.states, share=0.5)
            self._rounds[state] = Solution(
                strategy=self._strategies[state].for_game(game),
                lower=self.states[state].lower,
                upper=self.states[state].upper,
                converged=self.converged,
                method="match",
            )
        return self._rounds[state]

    def for_rules(self, rules: RulesLike) -> Self:
        """The same solution for rules that, to two players, only name the faces otherwise."""
        rules = as_rules(rules)
        if _core.two_player_relabelling(self.match.rules._native, rules._native) is None:
            raise InputError(f"this is a solution of {self.match.rules}, not of {rules}")
        match = Match(self.match.dice, rules=rules)
        return type(self)(match, self.states, self._strategies, self._efforts, self.converged)

    def verify(self, *, threads: int | None = None) -> Self:
        """This solution with every bound proved afresh from the strategies alone."""
        from concurrent.futures import ThreadPoolExecutor

        proved: dict[State, Bounds] = {}
        with ThreadPoolExecutor(_checks.threads(threads)) as pool:
            for state in self.states:
                strategy = self._strategies[state]
                sides = [pool.submit(proved_bound, strategy, owner, proved) for owner in (0, 1)]
                proved[state] = Bounds(*(side.result() for side in sides))
        as_stated = (
            proved[first_state(self.match)].exploitability <= self.exploitability + _ROUNDING
        )
        converged = self.converged and as_stated
        return type(self)(self.match, proved, self._strategies, self._efforts, converged)

    def save(self, path: PathLike) -> None:
        """Write a file for `dudo.load`, atomically."""
        from dudo._solution.match_files import save_match

        save_match(self, path, "lzma")

    def __reduce__(self) -> tuple[Any, ...]:
        strategies = {state: self._strategies[state] for state in self.states}
        return type(self), (
            self.match,
            dict(self.states),
            strategies,
            self._efforts,
            self.converged,
        )

    def __repr__(self) -> str:
        verdict = "" if self.converged else ", not converged"
        return (
            f"<MatchSolution of {self.match!r}: value from {self.lower:.9g} to {self.upper:.9g}, "
            f"exploitability {self.exploitability:.2g}{verdict}>"
        )
