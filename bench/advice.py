"""Advice and the review: their speed, and whether they are sound, agree and are worth following."""

import argparse
import functools
import itertools
import math
import random
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence

import dudo
from dudo._coach.solved import outlook_of
from harness import best_seconds, report

Player = Callable[[dudo.View], Mapping[str, float]]

SHIPPED = ("dudo", "perudo")
COLD = {
    "on the solution's path": ("--dice 5 5 --history 3x6", 1),
    "off it, early in a round": ("--dice 5 5 --history 1x2 1x3", 2),
    "under unsolved rules": ("--dice 5 5 --rules liars-dice", 2),
    "at a table of six": ("--dice 5 5 5 5 5 5 --history 1x2 3x4 4x4 --rules perudo-boxed", 2),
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
        command = [sys.executable, "-m", "dudo", "advise", "--hand", "13356", *position.split()]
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


def is_settled(view: dudo.View) -> bool:
    """Whether the hand alone proves or disproves the last claim."""
    return view.claim_probability() in (0, 1)


def after_openings() -> Iterator[tuple[tuple[int, ...], tuple[int, int], list[str], str]]:
    for rules in SHIPPED:
        for dice in dudo.presolved(rules).states:
            game = dudo.Round(dice, rules)
            for claim, hand in itertools.product(game.legal_actions(), game.hands(1).tolist()):
                yield hand, dice, [claim], rules


def after_longer_histories(rng: random.Random) -> Iterator[dudo.View]:
    while True:
        dice = rng.randint(1, 5), rng.randint(1, 5)
        table = dudo.Table(dudo.Match(dice, rules=rng.choice(SHIPPED)), rng.getrandbits(32))
        length = rng.randint(2, 5)
        while len(table.history) < length and (raises := table.legal_actions()[:-1]):
            table.apply(rng.choice(raises[: rng.choice((4, 20))]))
        if len(table.history) > 1:
            yield table.view()


def is_unsound(view: dudo.View) -> bool:
    advice, by_one = dudo.advise(view), view.rules.penalty == "one"
    share, worth = advice.actions.get("dudo", 0), advice.values["dudo"]
    if advice.claim_probability:
        raises = [value for action, value in advice.values.items() if action != "dudo"]
        can_raise = len(view.legal_actions()) > 1
        return can_raise and (by_one or max(raises) > worth) and share >= 0.01
    last = view.history[-1]
    least_lost = last.quantity - view.count(last.face) - view.dice[1 - view.seat]
    return (by_one or least_lost >= view.dice[1 - view.seat]) and share <= 0.99


def soundness(openings: int, histories: int, rng: random.Random) -> None:
    every = list(filter(is_settled, itertools.starmap(dudo.View, after_openings())))
    chosen = rng.sample(every, min(openings, len(every)))
    longer = list(itertools.islice(filter(is_settled, after_longer_histories(rng)), histories))
    for where, views in ((f"of the {len(every):,} after an opening", chosen), ("later", longer)):
        wrong = sum(map(is_unsound, views))
        work = f"Unsound advice on a proved or disproved claim, in {len(views):,} positions {where}"
        report(work, str(wrong), "0", not wrong)


def following(matches: int, rng: random.Random) -> None:
    """The review gets other deals than the advice had, so that their agreement is not a given."""
    for players in (2, 4):
        seats = [advised, *[bot("bluffing")] * (players - 1)]
        tables = (play(seats, SHIPPED[match % 2], rng) for match in range(matches))
        charged = [points for table in tables for points in charges(table, seed=1)]
        mean, most = statistics.fmean(charged), max(charged)
        report(
            f"Points charged for following the advice, {players} players, {len(charged)} decisions",
            f"{mean:.3f} each, and at most {most:.1f}",
            "Under 0.2, and under 4",
            mean < 0.2 and most < 4,
        )


def ranking(matches: int, rng: random.Random) -> None:
    names = ("random", "basic", "belief", "master")
    tables = {
        "against `equilibrium`": [(name, "equilibrium") for name in names],
        "at one table": [names],
    }
    for where, line_ups in tables.items():
        rows = []
        for line_up in line_ups:
            result = dudo.simulate(line_up, rules="perudo", matches=2000, seed=1)
            charged: dict[str, list[float]] = {name: [] for name in line_up if name in names}
            for _ in range(matches):
                seated = rng.sample(line_up, len(line_up))
                table = play(list(map(bot, seated)), "perudo", rng)
                for name, points in charged.items():
                    points += charges(table, seated.index(name))
            for (name, points), player in zip(charged.items(), result.players, strict=False):
                rows.append((player.wins, statistics.fmean(points)))
                work = f"`{name}` {where}, who wins {player.wins / result.matches:.1%}"
                report(work, f"{interval(points)} points a decision, in {len(points)}")
        agree = all(a[1] > b[1] for a, b in itertools.pairwise(sorted(rows)))
        report(f"The charges rank them as the wins do, {where}", "", "", agree)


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
        table = play([bot("basic"), bot("equilibrium")], SHIPPED[len(wins) % 2], rng)
        start = rng.choice([before for before, _ in table.record.replay() if before.player == 0])
        seed = rng.getrandbits(32)
        ours, masters = (taken_over(start, player, seed) for player in (advised, bot("master")))
        wins.append(ours[0] - masters[0])
        expected.append(ours[1] - masters[1])
    work = f"Points that the advice wins over `master` in {count} takeovers from `basic`"
    measured = f"{interval(expected)} expected, and {interval(wins)} counted"
    report(work, measured, "At least 0", statistics.fmean(expected) >= 0)


def outlook(tables: int, rng: random.Random) -> None:
    for rules in (*SHIPPED, dudo.Rules.preset("perudo", penalty="shed")):
        errors = []
        for _ in range(tables):
            dice = [rng.randint(1, 5) for _ in range(rng.randint(3, 6))]
            bots, seed = ["master"] * len(dice), rng.getrandbits(32)
            result = dudo.simulate(
                bots, rules=rules, dice=dice, matches=1000, seating="fixed", seed=seed
            )
            for seat, player in enumerate(result.players):
                view = dudo.View([1] * dice[seat], dice, rules=rules, seat=seat)
                errors.append(outlook_of(None).before(view._native) - player.wins / result.matches)
        error = 100 * math.sqrt(statistics.fmean(each**2 for each in errors))
        report(
            f"Error of the chance from the dice, {tables} tables, {rules}", f"{error:.1f} points"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=f"{__doc__} A size of 0 leaves its rows out.")
    for flag, default, meaning in (
        ("--repeats", 3, "runs of each timing"),
        ("--openings", 100, "settled positions after an opening; 100000 takes them all"),
        ("--histories", 100, "settled positions after longer histories"),
        ("--followed", 4, "matches in which the advice is followed, for each size of table"),
        ("--ranked", 4, "matches reviewed for each line-up of bots"),
        ("--takeovers", 60, "matches taken over from basic"),
        ("--tables", 3, "tables at which master plays, for the error of the chance from the dice"),
    ):
        parser.add_argument(flag, type=int, default=default, help=f"{meaning} (default: {default})")
    parser.add_argument("--seed", type=int, default=2)
    sizes = parser.parse_args()
    for measure, *counts in (
        (speed, sizes.repeats),
        (soundness, sizes.openings, sizes.histories),
        (following, sizes.followed),
        (ranking, sizes.ranked),
        (takeovers, sizes.takeovers),
        (outlook, sizes.tables),
    ):
        if any(counts):
            measure(*counts, random.Random(sizes.seed))


if __name__ == "__main__":
    main()
