"""Advice and the review: their speed, and whether they are sound, agree and are worth following."""

import argparse
import functools
import itertools
import math
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from unittest import mock

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

import dudo
from dudo._bots import native_bot
from dudo._coach import two_players
from dudo._coach.advice import analyse
from dudo._coach.analysis import chance_right, read_claims
from dudo._coach.solved import outlook_of
from dudo._solvers.limits import Limits
from harness import best_seconds, report

Player = Callable[[dudo.View], Mapping[str, float]]

PLAYED = ("dudo", "perudo")
SHIPPED = (*PLAYED, "liars-dice")
RANKED = ("random", "basic", "belief", "master")
# Each position, and the seconds allowed there.
COLD = {
    "on the solution's path": ("--hand 13356 --history 3x6", 1),
    "at the opening": ("--hand 13356", 1),
    "off the path, early in a round": ("--hand 13356 --history 1x2 1x3", 2),
    "in a search with 495 hands each": ("--hand 1335 --rules perudo --faces 9", 2),
    "at a table of three": ("--hand 13356 --dice 5 5 5 --history 1x2 --rules perudo", 2),
    "at a table of six": ("--hand 13356 --dice 5 5 5 5 5 5 --history 1x2 3x4 --rules perudo", 2),
}


def advised(view: dudo.View) -> Mapping[str, float]:
    return dudo.advise(view).actions


def bot(name: str) -> Player:
    return dudo.bot(name).probabilities


def draw(mix: Mapping[str, float], rng: random.Random) -> str:
    return rng.choices(list(mix), list(mix.values()))[0]


def play(players: Sequence[Player], rules: str, rng: random.Random) -> dudo.Table:
    match = dudo.Match(5, len(players), rules)
    table = dudo.Table(match, rng.getrandbits(32), opener=rng.randrange(len(players)))
    while not table.over:
        table.apply(draw(players[table.player](table.view()), rng))
    return table


def charges(table: dudo.Table, seat: int = 0, seed: int = 0) -> list[float]:
    """In points, for each of a seat's decisions."""
    graded = dudo.review(table.record, players=table.names[seat], seed=seed)
    return [100 * decision.given_up for decision in graded.decisions]


def interval(values: Sequence[float]) -> str:
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.2f} ± {error:.2f}"


def speed(repeats: int, rng: random.Random) -> None:
    for where, (position, target) in COLD.items():
        command = [sys.executable, "-m", "dudo", "advise", *position.split()]
        seconds = best_seconds(functools.partial(subprocess.check_output, command), repeats)
        report(
            f"A cold `dudo advise` {where}", f"{seconds:.2f} s", f"{target} s", seconds <= target
        )
    table = play([bot("belief")] * 4, "perudo", rng)
    assert table.winner is not None
    decisions = len(charges(table, table.winner))
    seconds = best_seconds(lambda: charges(table, table.winner or 0), repeats)
    work = f"The review of the winner of a match of four, with {decisions} decisions"
    report(work, f"{seconds:.1f} s", "10 s", seconds <= 10)


def after_openings() -> Iterator[dudo.View]:
    for rules in SHIPPED:
        for dice in dudo.presolved(rules).states:
            game = dudo.Round(dice, rules)
            for claim, hand in itertools.product(game.legal_actions(), game.hands(1).tolist()):
                yield dudo.View(hand, dice, [claim], game.rules)


def after_random_histories(rng: random.Random) -> Iterator[dudo.View]:
    while True:
        dice = rng.randint(1, 5), rng.randint(1, 5)
        table = dudo.Table(dudo.Match(dice, rules=rng.choice(SHIPPED)), rng.getrandbits(32))
        length = rng.randint(1, 5)
        while len(table.history) < length and (raises := table.legal_actions()[:-1]):
            table.apply(rng.choice(raises[: rng.choice((4, 20))]))
        yield table.view()


def is_unsound(view: dudo.View) -> bool:
    """It asks for the analysis, which values every raise, where the advice lists a few."""
    found, by_one = analyse(view, dudo.presolved(view.rules)), view.rules.penalty == "one"
    share = found.mix.get("dudo", 0)
    if view.claim_probability():
        raises = [found.chance(action) for action in found.estimates if action != "dudo"]
        return bool(raises) and (by_one or max(raises) > found.chance("dudo")) and share >= 0.01
    last, theirs = view.history[-1], view.dice[1 - view.seat]
    least_lost = last.quantity - view.count(last.face) - theirs
    return (by_one or least_lost >= theirs) and share <= 0.99


def soundness(views: Iterable[dudo.View], where: str) -> None:
    verdicts = list(map(is_unsound, views))
    work = f"Unsound advice in {len(verdicts):,} positions after {where}"
    report(work, str(sum(verdicts)), "0", not any(verdicts))


def settled_openings(truth: int, count: int | None, rng: random.Random) -> list[dudo.View]:
    """Where the hand proves the claim (1) or disproves it (0): all, or this many at random."""
    views = [view for view in after_openings() if view.claim_probability() == truth]
    return views if count is None else rng.sample(views, min(count, len(views)))


def openings(count: int | None, rng: random.Random) -> None:
    """Every hand after every opening in every shipped state."""
    soundness(settled_openings(0, count, rng), "a disproved opening")
    # Whole searches take hours here, as the rest of the round is still to play.
    with mock.patch.object(two_players, "SEARCH", Limits(work=1, threads=1)):
        soundness(settled_openings(1, count, rng), "a proved opening, with the shortest search")


def searched_openings(count: int, rng: random.Random) -> None:
    soundness(settled_openings(1, count, rng), "a proved opening, with the whole search")


def histories(count: int, rng: random.Random) -> None:
    """This many positions of each kind, after one to five random claims."""
    for truth, kind in enumerate(("disproved", "proved")):
        views = (view for view in after_random_histories(rng) if view.claim_probability() == truth)
        soundness(itertools.islice(views, count), f"random claims, the last one {kind}")


def following(players: int, matches: int, rng: random.Random) -> None:
    """Follow the advice for this many matches. The review gets other deals than the advice had."""
    seats = [advised, *[bot("bluffing")] * (players - 1)]
    tables = (play(seats, PLAYED[match % 2], rng) for match in range(matches))
    charged = [points for table in tables for points in charges(table, seed=1)]
    mean, most = statistics.fmean(charged), max(charged)
    report(
        f"Points charged for following the advice, {players} players, {len(charged)} decisions",
        f"{mean:.3f} each, and at most {most:.1f}",
        "Under 0.2, and under 4",
        mean < 0.2 and most < 4,
    )


def ranking(line_ups: Sequence[Sequence[str]], matches: int, rng: random.Random) -> None:
    """Review this many matches of each line-up."""
    rows = []
    for line_up in line_ups:
        result = dudo.simulate(line_up, rules="perudo", matches=4000, seed=1)
        charged: dict[str, list[float]] = {name: [] for name in line_up if name in RANKED}
        for _ in range(matches):
            seated = rng.sample(line_up, len(line_up))
            table = play(list(map(bot, seated)), "perudo", rng)
            for name, points in charged.items():
                points += charges(table, seated.index(name))
        for (name, points), player in zip(charged.items(), result.players, strict=False):
            rows.append((player.wins, statistics.fmean(points)))
            work = f"`{name}`, who wins {player.wins / result.matches:.1%} in {', '.join(line_up)}"
            report(work, f"{interval(points)} points a decision, in {len(points)}")
    agree = all(a[1] > b[1] for a, b in itertools.pairwise(sorted(rows)))
    report("The charges rank them as the wins do", "", "", agree)


def odds(matches: int, rng: random.Random) -> None:
    """How much the claims add to the odds, in this many matches of four like bots."""
    for name in ("basic", "bluffing", "belief", "master"):
        alone, informed = [], []
        for match in range(matches):
            for table, _ in play([bot(name)] * 4, PLAYED[match % 2], rng).record.replay():
                if table.history and sum(map(bool, table.dice)) > 2:
                    view, is_false = table.view(), table.copy().apply("dudo").caller_right
                    readings = read_claims(view, native_bot("master", view.match))
                    alone.append((1 - view.claim_probability() - is_false) ** 2)
                    informed.append((chance_right(view, readings, "dudo") - is_false) ** 2)
        report(
            f"Mean squared error of the odds of {len(alone):,} claims by `{name}`",
            f"{statistics.fmean(informed):.3f}, and {statistics.fmean(alone):.3f} by the hand",
        )


action_values = functools.lru_cache(maxsize=512)(dudo.Strategy.action_values)


def taken_over(table: dudo.Table, player: Player, seed: int) -> tuple[float, float]:
    """Whether seat 0 wins against `equilibrium`, and a steadier figure with the same mean: what a
    best reply would win from here, less what each mix gives up against it. Both are in points."""
    table, rng, opponent = table.copy(), random.Random(seed), bot("equilibrium")
    solution, expected = dudo.presolved(table.match.rules), None
    while not table.over:
        view = table.view()
        mix = (opponent if table.player else player)(view)
        if table.player == 0:
            strategy = solution.round((view.dice[view.opener], view.dice[1 - view.opener])).strategy
            game = strategy.game
            row = game.hand_index(len(view.history) % 2, view.hand)
            values = 50 + 50 * action_values(strategy, view.history)[row]
            best = max(values[game.action_id(action)] for action in view.legal_actions())
            lost = sum(share * (best - values[game.action_id(a)]) for a, share in mix.items())
            expected = (best if expected is None else expected) - lost
        table.apply(draw(mix, rng))
    assert expected is not None
    return 100.0 * (table.winner == 0), expected


def takeovers(count: int, rng: random.Random) -> None:
    wins, expected = [], []
    while len(wins) < count:
        table = play([bot("basic"), bot("equilibrium")], PLAYED[len(wins) % 2], rng)
        start = rng.choice([before for before, _ in table.record.replay() if before.player == 0])
        seed = rng.getrandbits(32)
        ours, masters = (taken_over(start, player, seed) for player in (advised, bot("master")))
        wins.append(ours[0] - masters[0])
        expected.append(ours[1] - masters[1])
    work = f"Points that the advice wins over `master` in {count} takeovers from `basic`"
    measured = f"{interval(expected)} expected, and {interval(wins)} counted"
    report(work, measured, "At least 0", statistics.fmean(expected) >= 0)


def fitted_weights(results: Sequence[tuple[list[int], list[float]]]) -> NDArray[np.float64]:
    """Of the roots of a seat's dice and the next one's: those that make the wins likeliest."""

    def surprise(weights: NDArray[np.float64]) -> float:
        return -sum(
            float(wins @ log_softmax(weights @ np.sqrt([dice, np.roll(dice, -1)])))
            for dice, wins in results
        )

    return minimize(surprise, np.zeros(2)).x


def outlook(tables: int, rng: random.Random) -> None:
    """The chance to win from the dice alone, against matches between `master`s."""
    for rules in (*PLAYED, dudo.Rules.preset("perudo", penalty="shed")):
        results, errors = [], []
        for _ in range(tables):
            dice = [rng.randint(1, 5) for _ in range(rng.randint(3, 6))]
            bots, seed = ["master"] * len(dice), rng.getrandbits(32)
            result = dudo.simulate(
                bots, rules=rules, dice=dice, matches=1000, seating="fixed", seed=seed
            )
            wins = [player.wins / result.matches for player in result.players]
            results.append((dice, wins))
            for seat, won in enumerate(wins):
                view = dudo.View([1] * dice[seat], dice, rules=rules, seat=seat)
                errors.append(outlook_of(None).before(view._native) - won)
        error = 100 * math.sqrt(statistics.fmean(each**2 for each in errors))
        own, following = fitted_weights(results)
        report(
            f"Error of the chance from the dice, {tables} tables, {rules}",
            f"{error:.1f} points; the best weights here are {own:.2f} and {following:.2f}",
        )


# Each measure, and the size at which the manual reports it.
MEASURES = {
    "speed": (speed, 3),
    "openings": (openings, None),
    "searched-openings": (searched_openings, 200),
    "histories": (histories, 150),
    "following-2": (functools.partial(following, 2), 30),
    "following-4": (functools.partial(following, 4), 6),
    "ranking-2": (functools.partial(ranking, [(name, "equilibrium") for name in RANKED]), 30),
    "ranking-4": (functools.partial(ranking, [RANKED]), 12),
    "takeovers": (takeovers, 200),
    "odds": (odds, 10),
    "outlook": (outlook, 15),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument(
        "--size", type=int, help="in place of each one's runs, positions or matches"
    )
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    for name in arguments.only:
        measure, size = MEASURES[name]
        measure(arguments.size or size, random.Random(arguments.seed))


if __name__ == "__main__":
    main()
