"""What every hand does at one turn of a solved round, as the explorer shows it.

Each turn's ranges follow from the table of the turn before, so that stepping into a claim leads
to the very hands that were shown to make it.
"""

import dataclasses
import functools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import dudo
from dudo._web import limits

History: TypeAlias = tuple[dudo.Claim, ...]
Floats: TypeAlias = NDArray[np.float64]
Ranges: TypeAlias = tuple[Floats, ...]

_SEARCH_TARGET = 2e-3
_SEARCH_EFFORT = 75_000  # Iterations times hands.
_LEAST_ITERATIONS = 300
_SEARCHED_TRACE = 0.02  # A short search leaves a trace of every claim that it has tried.
_STORED_TRACE = 1e-3
# In the chance to win the match. A solver neglects a rare hand, whose play can then lose far more.
_MOST_LOSS = 0.02
# A sparse tree challenges every claim that it has not met, which flatters one by up to about this.
_FLATTERY = 0.08
_ROUNDING = 1e-9


@dataclasses.dataclass(frozen=True)
class Turn:
    """`mixes` and `chances` have a row for each hand, and a column for each of `actions`."""

    actions: tuple[str, ...]
    ranges: Ranges
    mixes: Floats
    chances: Floats
    corrected: frozenset[int]  # The hands whose mix is not the solver's.
    error: float | None  # That of a search. None for the stored solution.


@functools.lru_cache(maxsize=128)
def turn_after(match: dudo.MatchSolution, dice: tuple[int, ...], claims: History) -> Turn:
    """The stored solution for as long as it makes the claims, and from then on a search."""
    solved = match.round(dice)
    game, strategy = solved.game, solved.strategy
    if not claims:
        return _turn(strategy, claims, dudo.Subgame(game).ranges, None)
    before = turn_after(match, dice, claims[:-1])
    ranges = _ranges_after(solved, claims, before)
    if before.error is None and _is_stored(strategy, claims):
        return _turn(strategy, claims, ranges, None)
    found = dudo.solve(
        dudo.Subgame(game, claims, ranges),
        method="cfr",
        target=_SEARCH_TARGET,
        iterations=max(_LEAST_ITERATIONS, _SEARCH_EFFORT // max(map(len, ranges))),
        time_limit=limits.SEARCH_SECONDS,
    )
    return _turn(found.strategy, claims, ranges, found.exploitability)


def _is_stored(strategy: dudo.Strategy, claims: History) -> bool:
    player = len(claims) % 2
    return any(strategy.reach(None, claims, 1 - player)) and any(
        strategy.is_stored(hand, claims) for hand in strategy.game.hands(player).tolist()
    )


def _ranges_after(solved: dudo.Solution, claims: History, before: Turn) -> Ranges:
    """By Bayes' rule. A claim that no hand was shown to make is read as advice reads it."""
    claimant = 1 - len(claims) % 2
    weights = before.ranges[claimant] * before.mixes[:, before.actions.index(claims[-1])]
    if not weights.any():
        then, now = (dudo.subgame_after(solved, h).ranges[claimant] for h in (claims[:-1], claims))
        weights = before.ranges[claimant] * now / then
    weights = weights / weights.sum()
    return tuple(weights if player == claimant else before.ranges[player] for player in (0, 1))


def _turn(strategy: dudo.Strategy, claims: History, ranges: Ranges, error: float | None) -> Turn:
    game, player = strategy.game, len(claims) % 2
    hands, actions = game.hands(player).tolist(), tuple(game.legal_actions(claims))
    values = strategy.action_values(claims)[:, [game.action_id(action) for action in actions]]
    chances = ((1 + values) / 2).clip(0, 1)
    mixes, held = np.zeros_like(chances), np.flatnonzero(ranges[player]).tolist()
    for row in held:
        mix = strategy.probabilities(hands[row], claims)
        mixes[row] = [mix.get(action, 0) for action in actions]
        if error is not None:
            mixes[row] = _kept(mixes[row], mixes[row] > _SEARCHED_TRACE, mixes[row])
    is_untried = ~mixes.any(axis=0) & np.isin(actions, ("dudo", "calza"), invert=True)
    corrected = set()
    for row in held:
        worth = chances[row] - _FLATTERY * is_untried
        view = dudo.View(hands[row], game.dice, claims, game.rules)
        worth[_ruled_out(view, actions, chances[row])] = -np.inf
        is_sound = worth >= worth.max() - _MOST_LOSS - (error or 0) / 2
        if mixes[row, ~is_sound].max(initial=0) > _STORED_TRACE:
            mixes[row] = _kept(mixes[row], is_sound & (mixes[row] > _STORED_TRACE), worth)
            corrected.add(row)
    return Turn(actions, ranges, mixes, chances, frozenset(corrected), error)


def _kept(mix: Floats, is_kept: NDArray[np.bool_], merit: Floats) -> Floats:
    """That part of the mix, scaled to add up to one. If it is nothing, the action of most merit."""
    part: Floats = mix * is_kept if is_kept.any() else np.eye(len(mix))[merit.argmax()]
    return part / float(part.sum())


def _ruled_out(view: dudo.View, actions: tuple[str, ...], chances: Floats) -> NDArray[np.bool_]:
    """What the hand alone shows to be wrong, even where every move is worth the same."""
    is_challenge = np.isin(actions, ["dudo"])
    if view.history and len(actions) > 1:
        lead = chances[is_challenge].max() - chances[~is_challenge].max()
        truth = view.claim_probability()
        if truth == 1 and lead < _ROUNDING:
            return is_challenge
        if truth == 0 and lead > -_ROUNDING:
            return ~is_challenge
    return np.zeros_like(is_challenge)
