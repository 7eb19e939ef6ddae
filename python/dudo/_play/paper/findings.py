"""Published claims, each judged against our own runs."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from dudo._game.round import Round
from dudo._percent import percent_interval as _percent
from dudo._play import intervals
from dudo._play.intervals import Estimate
from dudo._play.results import PlayerResult, SimulationResult
from dudo._solvers.lp.form import sequence_form
from dudo._solvers.lp.matrix import solve_matrix
from dudo._solvers.solve import solve

# How near a measurement must be to count as "about" a figure, and as "no difference".
_ABOUT = 0.25
_NO_DIFFERENCE = 0.02


@dataclasses.dataclass(frozen=True)
class Finding:
    """A published claim beside our result.

    Attributes:
        source: Where it is published, such as "Figure 4".
        claim: What it says.
        ours: What we found.
        holds: Whether the two agree; None if the claim cannot be rerun or compared.
    """

    source: str
    claim: str
    ours: str
    holds: bool | None


def slides_findings() -> Iterator[Finding]:
    mix = solve_matrix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]).row
    yield Finding(
        "Slides",
        "Optimal rock-paper-scissors throws each a third of the time.",
        ", ".join(f"{share:.6f}" for share in mix),
        all(math.isclose(share, 1 / 3, abs_tol=1e-7) for share in mix),
    )
    endgame = Round((1, 1), "dudo")
    rows, columns = sequence_form(endgame).lp(0).matrix.shape
    yield Finding(
        "Slides",
        "The endgame's linear program has 36,866 relations and 36,872 unknowns.",
        f"{rows:,} and {columns:,}; the slides do not show their layout",
        None,
    )
    opening = {"1x4": Fraction(18, 43), "1x5": Fraction(16, 43), "1x6": Fraction(9, 43)}
    free = solve(endgame, method="lp").exact_value
    pinned = solve(endgame, method="lp", fixed={((2,), ()): opening}).exact_value
    yield Finding(
        "Slides",
        "Opening three claims 18/43, 16/43 and 9/43 of the time is optimal for one roll.",
        f"the value is exactly {free}, and {pinned} with a 2 held to that mix of 1x4, 1x5, 1x6",
        free is not None and pinned == free,
    )


def paper_findings(runs: Mapping[str, SimulationResult]) -> Iterator[Finding]:
    yield from _figure_4(*runs["extended v basic"].players)
    yield from _figure_5(*runs["foreseeing v basic"].players)
    yield from _section_6(runs)
    yield from _figure_7(runs["fixed seats"], runs["random seats"])
    yield from _figure_8(runs)
    yield Finding(
        "Table 1", "bluffing won 23 of 45 matches against three people.", "cannot be rerun", None
    )


def _figure_4(extended: PlayerResult, basic: PlayerResult) -> Iterator[Finding]:
    odds = Estimate(*(_divided(rate, 1 - rate) for rate in extended.win_rate))
    yield Finding(
        "Figure 4",
        "extended wins about six times as often as basic.",
        f"{_times(odds)}; it wins {_percent(extended.win_rate)}",
        abs(odds.value / 6 - 1) <= _ABOUT,
    )
    # Dividing the ends of two intervals is safe however the two counts are correlated.
    own, other = _challenges_a_match(basic), _challenges_a_match(extended)
    ratio = Estimate(*map(_divided, own, (other.value, other.upper, other.lower)))
    yield Finding(
        "Figure 4",
        "basic challenges about half as often as extended.",
        _times(ratio),
        abs(ratio.value / 0.5 - 1) <= _ABOUT,
    )
    failed = _failures(basic)
    yield Finding(
        "Figure 4",
        "Nearly half of basic's challenges fail.",
        _percent(failed),
        0.5 * (1 - _ABOUT) <= failed.value <= 0.5,
    )


def _figure_5(foreseeing: PlayerResult, basic: PlayerResult) -> Iterator[Finding]:
    rate, failed = foreseeing.win_rate, _failures(basic)
    yield Finding("Figure 5", "foreseeing beats basic.", _percent(rate), rate.lower > 0.5)
    claim = "Most of basic's challenges of foreseeing fail."
    yield Finding("Figure 5", claim, _percent(failed), failed.lower > 0.5)


def _section_6(runs: Mapping[str, SimulationResult]) -> Iterator[Finding]:
    opening = runs["foreseeing opens"].players[0].win_rate
    second = runs["basic opens"].players[1].win_rate
    yield Finding(
        "Section 6",
        "Who opens makes no difference.",
        f"foreseeing wins {_percent(opening)} if it opens, {_percent(second)} if basic does",
        _level([opening, second]),
    )
    names = ("no wild claims", "one wild claim", "foreseeing v basic")
    rates = [runs[name].players[0].win_rate for name in names]
    yield Finding(
        "Section 6",
        "How many wild claims a player may start makes no difference.",
        f"with none, one or ten a round, foreseeing wins {_listed(rates)}",
        _level(rates),
    )


def _figure_7(fixed: SimulationResult, shuffled: SimulationResult) -> Iterator[Finding]:
    leader, *others = (player.win_rate for player in fixed.players)
    shuffled_leader, *shuffled_others = (player.win_rate for player in shuffled.players)
    yield Finding(
        "Figure 7",
        "One foreseeing wins most at a table with four basic.",
        f"{_percent(leader)} in fixed seats, {_percent(shuffled_leader)} in random ones",
        _above(leader, others) and _above(shuffled_leader, shuffled_others),
    )
    yield Finding(
        "Figure 7",
        "In fixed seats, basic's wins fall from the seat after foreseeing to the seat before it.",
        _listed(others),
        all(_above(first, [second]) for first, second in itertools.pairwise(others)),
    )
    first_out = [player.place_rates[-1] for player in fixed.players]
    yield Finding(
        "Figure 7",
        "The seat before foreseeing is the likeliest to drop out first.",
        f"from the seat after it: {_listed(first_out[1:])}",
        _above(first_out[-1], first_out[:-1]),
    )
    claim = "In random seats the four basic are level."
    yield Finding("Figure 7", claim, _listed(shuffled_others), _level(shuffled_others))


def _figure_8(runs: Mapping[str, SimulationResult]) -> Iterator[Finding]:
    opponents = ("basic", "extended", "foreseeing")
    rates = [runs[f"bluffing v {name}"].players[0].win_rate for name in opponents]
    yield Finding(
        "Figure 8",
        "bluffing beats basic, extended and foreseeing.",
        _listed(rates),
        all(rate.lower > 0.5 for rate in rates),
    )
    ranked = sorted(zip(rates, opponents, strict=True))
    yield Finding(
        "Figure 8",
        "It beats foreseeing by the most, and basic by the least.",
        "from the least: " + ", ".join(f"{name} {_percent(rate)}" for rate, name in ranked),
        all(_above(second, [first]) for first, second in itertools.pairwise(rates)),
    )


def _challenges_a_match(player: PlayerResult) -> Estimate:
    won_squared, lost_squared, product = player._challenge_moments
    made = player.challenges_won + player.challenges_lost
    squares = won_squared + lost_squared + 2 * product
    return intervals.mean(made, squares, player.matches, (0, math.inf))


def _failures(player: PlayerResult) -> Estimate:
    value, lower, upper = player.challenge_success or (1, 0, 1)
    return Estimate(1 - value, 1 - upper, 1 - lower)


def _divided(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.inf


def _above(rate: Estimate, others: Iterable[Estimate]) -> bool:
    return all(rate.lower > other.upper for other in others)


def _level(rates: list[Estimate]) -> bool:
    return max(rates).value - min(rates).value <= _NO_DIFFERENCE


def _listed(rates: Iterable[Estimate]) -> str:
    return ", ".join(map(_percent, rates))


def _times(ratio: Estimate) -> str:
    return "{:.3g} times ({:.3g}-{:.3g})".format(*ratio)
