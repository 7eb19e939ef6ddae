"""Estimates with 95% intervals."""

import math
from typing import NamedTuple

Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    """A measured value and its 95% interval.

    Attributes:
        value: What was measured.
        lower: The interval's lower end.
        upper: Its upper end.
    """

    value: float
    lower: float
    upper: float


def proportion(successes: float, trials: float) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    share = successes / trials
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = Z_95 * math.sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    lower = max(0.0, centre - margin) if successes > 0 else 0.0
    return Estimate(share, lower, min(1.0, centre + margin) if successes < trials else 1.0)


def clustered_proportion(won: int, lost: int, moments: tuple[int, int, int]) -> Estimate | None:
    """The share won of trials that come in matches, within which they may be correlated.

    `moments` are the sums over matches of won^2, lost^2 and won * lost. They give the variance of
    the ratio, and so the number of independent trials that these are worth.
    """
    trials = won + lost
    if trials == 0:
        return None
    won_squared, lost_squared, product = moments
    spread = lost**2 * won_squared + won**2 * lost_squared - 2 * won * lost * product
    worth = (
        won * lost * trials**2 / spread
        if spread
        else trials**2 / (won_squared + lost_squared + 2 * product)
    )
    return proportion(won / trials * worth, worth)._replace(value=won / trials)


def mean(total: int, total_of_squares: int, samples: int, limits: tuple[float, float]) -> Estimate:
    """The normal interval for the mean of values that lie within `limits`."""
    value = total / samples
    if samples == 1:
        return Estimate(value, *limits)
    margin = Z_95 * math.sqrt((samples * total_of_squares - total**2) / (samples - 1)) / samples
    return Estimate(value, max(limits[0], value - margin), min(limits[1], value + margin))


def mean_difference(total: float, total_of_squares: float, pairs: int) -> Estimate:
    """The interval for a difference between two chances, from estimates of it by pairs of matches.

    Most pairs of similar agents give 0, and the rare others may not have come up yet. So the spread
    counts a few made-up pairs that went wholly each way, as Wilson's interval does for one chance.
    """
    value = total / pairs
    spread = max(0.0, total_of_squares - total * value) * pairs / max(pairs - 1, 1)
    margin = Z_95 * math.sqrt(spread + Z_95**2) / pairs
    return Estimate(value, max(value - margin, min(value, -1)), min(value + margin, max(value, 1)))


def rare_total(total: float, variance: float, largest: float) -> Estimate:
    """Fay and Feuer's gamma interval, for a sum of rare amounts such as the costs of mistakes.

    Its upper end allows for one more of the `largest` amount, so a total of 0 still has room.
    """
    lower = _gamma_quantile(total, variance, -Z_95) if total and variance else total
    return Estimate(total, lower, _gamma_quantile(total + largest, variance + largest**2, Z_95))


def _gamma_quantile(mean: float, variance: float, normal_quantile: float) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = math.sqrt(variance) / (3 * mean)
    return mean * max(0.0, 1 - spread**2 + normal_quantile * spread) ** 3
