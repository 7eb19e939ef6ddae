"""Payoffs that floating-point tolerances can tell apart."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._game.round import Round

_HARMLESS_RANGE = 1e6
_NARROWED_RANGE = 1e4
_RATIO_CAPS = (1e4, 1e3, 100, 30, 10, 3, 1)


def payoff_range(game: Round) -> tuple[float, float]:
    """The opener's least and greatest payoff."""
    payoffs = [each for row in (*game.payoffs, *(game.calza_payoffs or ())) for each in row]
    return min(payoffs), max(payoffs)


def rescaled(game: Round) -> Round:
    """The round with its payoffs shifted and scaled to run from 0 to 1."""
    lowest, highest = payoff_range(game)
    return _with_payoffs(game, lambda row: (np.array(row) - lowest) / (highest - lowest or 1))


def conditioned(game: Round) -> Round:
    """The round for HiGHS to solve: its payoffs run from 0 to 1, in the same order.

    Usually they are only shifted and scaled. Where one gap between payoffs dwarfs another, it is
    made less extreme: the optimal basis seldom notices, and exact pivots make good any change.
    """
    payoffs = np.unique(_core.showdowns(game._native))
    gaps, which = np.unique(np.log(np.diff(payoffs)), return_inverse=True)
    ratios = np.diff(gaps, prepend=gaps[:1])
    if ratios.sum() > np.log(_HARMLESS_RANGE):
        capped = (np.minimum(ratios, np.log(cap)) for cap in _RATIO_CAPS)
        ratios = next(each for each in capped if each.sum() <= np.log(_NARROWED_RANGE))
    levels = np.cumsum([0.0, *np.exp(np.cumsum(ratios))[which]])
    levels /= levels[-1] or 1
    last = len(levels) - 1
    return _with_payoffs(game, lambda row: levels[np.searchsorted(payoffs, row).clip(max=last)])


def _with_payoffs(game: Round, changed: Callable[[Sequence[float]], NDArray[np.float64]]) -> Round:
    payoffs = list(map(changed, game.payoffs))
    calza = None if game.calza_payoffs is None else list(map(changed, game.calza_payoffs))
    return Round(game.dice, game.rules, payoffs=payoffs, calza_payoffs=calza)
