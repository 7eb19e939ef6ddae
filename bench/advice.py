"""Advice and the review: their speed, and whether they are sound, agree and are worth following."""

import argparse
import functools
import itertools
import math
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

import dudo
from dudo._coach.analysis import analyse
from harness import best_seconds, report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from models import advice_measures as measures
from models.people import PEOPLE

Player = Callable[[dudo.View], Mapping[str, float]]

PLAYED = ("dudo", "perudo")
SHIPPED = (*PLAYED, "liars-dice")
RATED = ("basic", "extended", "foreseeing", "bluffing", "belief", "master", "equilibrium", *PEOPLE)
RANKED = ("master", "belief", "bluffing", "extended", "basic")
COLD = {
    "on the solution's path": "--hand 13356 --history 3x6",
    "at the opening": "--hand 13356",
    "off the path, early in a round": "--hand 13356 --history 1x2 1x3",
    "in a search with 495 hands each": "--hand 1335 --rules perudo --faces 9",
    "with the rest of the match to solve": "--hand 13 --rules perudo --wild-claims cancel",
    "at a table of three": "--hand 13356 --dice 5 5 5 --history 1x2 --rules perudo",
    "at a table of six": "--hand 13356 --dice 5 5 5 5 5 5 --history 1x2 3x4 --rules perudo",
    "at six with ten dice": "--hand 1122334456 --dice 10 10 10 10 10 10 --history 9x2 12x4",
}


def advised(view: dudo.View) -> Mapping[str, float]:
    return dudo.advise(view).actions


def bot(name: str) -> Player:
    return dudo.bot(name).probabilities


def play(players: Sequence[Player], rules: str, rng: random.Random) -> dudo.Table:
    match = dudo.Match(5, len(players), rules)
    table = dudo.Table(match, rng.getrandbits(32), opener=rng.randrange(len(players)))
    while not table.over:
        table.apply(measures.draw(players[table.player](table.view()), rng))
    return table


def charges(table: dudo.Table, seat: int = 0, seed: int = 0) -> list[float]:
    """In points, for each of a seat's decisions."""
    graded = dudo.review(table.record, players=table.names[seat], seed=seed)
    return [100 * decision.given_up for decision in graded.decisions]


def interval(values: Sequence[float]) -> str:
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.2f} ± {error:.2f}"


def speed(repeats: int, _: random.Random) -> None:
    for where, position in COLD.items():
        command = [sys.executable, "-m", "dudo", "advise", *position.split()]
        seconds = best_seconds(functools.partial(subprocess.check_output, command), repeats)
        report(f"A cold `dudo advise` {where}", f"{seconds:.2f} s", "1 s", seconds <= 1)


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
    found, by_one = analyse(view, dudo.presolved(view.rules)), view.rules.penalty == "one"
    (challenge,) = (move for move in found.moves if move.action == "dudo")
    share = challenge.share
    if view.claim_probability():
        raises = [move.expert_win for move in found.moves if move is not challenge]
        return bool(raises) and (by_one or max(raises) > challenge.expert_win) and share >= 0.01
    last, theirs = view.history[-1], view.dice[1 - view.seat]
    least_lost = last.quantity - view.count(last.face) - theirs
    return (by_one or least_lost >= theirs) and share <= 0.99


def soundness(views: Iterable[dudo.View], where: str) -> None:
    verdicts = list(map(is_unsound, views))
    work = f"Unsound advice in {len(verdicts):,} positions after {where}"
    report(work, str(sum(verdicts)), "0", not any(verdicts))


def openings(count: int, rng: random.Random) -> None:
    """This many of each kind, from every hand after every opening in every shipped state."""
    for truth, kind in enumerate(("disproved", "proved")):
        views = [view for view in after_openings() if view.claim_probability() == truth]
        soundness(rng.sample(views, min(count, len(views))), f"a {kind} opening")


def histories(count: int, rng: random.Random) -> None:
    """This many positions of each kind, after one to five random claims."""
    for truth, kind in enumerate(("disproved", "proved")):
        views = (view for view in after_random_histories(rng) if view.claim_probability() == truth)
        soundness(itertools.islice(views, count), f"random claims, the last one {kind}")


def following(players: int, matches: int, rng: random.Random) -> None:
    """Follow the advice for this many matches. The review samples other lines than the advice."""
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


def ranking(matches: int, rng: random.Random) -> None:
    """Review this many matches of five. An interval takes each match for one draw."""
    start, match = time.perf_counter(), dudo.Match(5, len(RANKED), "perudo")
    charged = [measures.charges(RANKED, match, rng) for _ in range(matches)]
    seconds = (time.perf_counter() - start) * 30 / matches
    means = {name: [100 * statistics.fmean(each[name]) for each in charged] for name in RANKED}
    for name, points in means.items():
        report(f"Points a move charged to `{name}` in {matches} matches", interval(points))
    gaps = np.subtract(means["basic"], means["master"])
    is_least = min(means, key=lambda name: statistics.fmean(means[name])) == "master"
    is_clear = gaps.mean() > 1.96 * gaps.std(ddof=1) / math.sqrt(matches)
    target = "`master` least, and `basic` clearly more"
    report("`basic` less `master`", interval(gaps.tolist()), target, is_least and is_clear)
    report("The review of 30 such matches", f"{seconds:.0f} s", "60 s", seconds <= 60)


def bands_text(rated: np.ndarray) -> str:
    bands = measures.by_band(rated)
    return "; ".join(f"{odds:.0%} means {true:.0%} of {count}" for count, odds, true in bands)


def odds(count: int, rng: random.Random) -> None:
    """At least this many claims for each kind of opponent, at each size of table."""
    everything = []
    for opponent, players in itertools.product(RATED, (2, 4)):
        everything.append(rated := measures.rated_claims(opponent, players, count, rng))
        error, noise = measures.band_error(rated)
        report(
            f"Error of the odds of `{getattr(opponent, 'name', opponent)}`, {players} players",
            f"{100 * error:.1f} points, where chance gives {100 * noise:.1f}: {bands_text(rated)}",
            "Under 4",
            error < 0.04,
        )
    wrong, sure = measures.near_certainties(np.concatenate(everything))
    work = "Claims rated over 97% or under 3% that go the other way"
    report(work, f"{wrong} of {sure}, {wrong / sure:.1%}", "Under 4%", wrong < 0.04 * sure)


def recorded_odds(folder: Path) -> None:
    rated = []
    for path in sorted(folder.glob("*.txt")):
        record = dudo.Record.load(path, strict=False)
        for move in record.moves():
            view, hands = move.view, record.rounds[move.round - 1].hands
            dice = [die for hand in hands for die in hand]
            if view and view.history and all(dice) and 0 < view.claim_probability() < 1:
                last = view.history[-1]
                is_true = sum(die in (last.face, view.wild) for die in dice) >= last.quantity
                rated.append((measures.informed_odds(view), is_true))
    report(f"The odds of {len(rated)} recorded claims", bands_text(np.array(rated)))


def chances(matches: int, rng: random.Random) -> None:
    """The opener's chance at a random table of three or four, against this many matches."""
    for name, rules in measures.RULE_SETS.items():
        dice = [rng.randint(1, 4) for _ in range(rng.randint(3, 4))]
        chance, wins = measures.chance_and_wins(rules, dice, 24, matches, rng)
        error = 196 * math.sqrt(wins * (1 - wins) / matches)
        measured = f"{100 * chance:.1f}, against {100 * wins:.1f} ± {error:.1f}"
        work = f"The chance to win under {name}, with dice {dice}"
        report(work, measured, "Within 3", abs(chance - wins) <= 0.03)


def takeovers(counted: bool, count: int, rng: random.Random) -> None:
    """The advice less the default bot: in wins to the match's end, or in one move's worth."""
    for opponent, players in itertools.product(
        ("basic", "bluffing", "belief", "equilibrium"), (2, 4)
    ):
        gains = []
        for turn in range(count):
            start = measures.random_turn(opponent, dudo.Match(5, players, PLAYED[turn % 2]), rng)
            if counted:
                gains.append(100.0 * measures.gain_in_wins(start, opponent, rng.getrandbits(32)))
            else:
                gains.append(100 * measures.gain_in_one_move(start, opponent))
        least = -1 if opponent == "equilibrium" else 0
        work = f"Points gained {'in wins' if counted else 'by a move'} against `{opponent}`"
        if counted or not least:
            met = statistics.fmean(gains) >= least
            report(f"{work}, {players} players", interval(gains), f"At least {least}", met)
        else:
            report(f"{work}, {players} players", interval(gains))


# Each measure, and its usual size.
MEASURES = {
    "speed": (speed, 3),
    "openings": (openings, 200),
    "histories": (histories, 150),
    "following-2": (functools.partial(following, 2), 30),
    "following-4": (functools.partial(following, 4), 6),
    "ranking": (ranking, 20),
    "odds": (odds, 2000),
    "chances": (chances, 4000),
    "moves": (functools.partial(takeovers, False), 200),
    "takeovers": (functools.partial(takeovers, True), 1000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument(
        "--size", type=int, help="in place of each one's runs, positions or matches"
    )
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--records", type=Path, help="only rate the claims in this folder")
    arguments = parser.parse_args()
    if arguments.records:
        recorded_odds(arguments.records)
        return
    for name in arguments.only:
        measure, size = MEASURES[name]
        measure(arguments.size or size, random.Random(arguments.seed))


if __name__ == "__main__":
    main()
