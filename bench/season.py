"""Profiles and reviews of a season: whom they tell apart, and how long they take."""

import math
import sys
import time
from pathlib import Path
from typing import Any

import dudo
from harness import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from models import people

FIVE = ["master", "basic", "extended", "bluffing", "belief"]
_ANY_MOVE = 1e-3


def season(bots: list[Any], seeds: range) -> list[dudo.Record]:
    """The seats move round from match to match."""
    turns = ((seed, seed % len(bots)) for seed in seeds)
    return [people.play(bots[turn:] + bots[:turn], seed=seed) for seed, turn in turns]


def tell_apart(bots: list[Any], new_matches: int = 30) -> None:
    profiles = dudo.profile(season(bots, range(10)))
    totals = {name: dict.fromkeys(profiles, 0.0) for name in profiles}
    recognised = 0
    for record in season(bots, range(100, 100 + new_matches)):
        scores = {name: dict.fromkeys(profiles, 0.0) for name in profiles}
        for move in record.moves():
            assert move.view is not None
            for name, profile in profiles.items():
                score = math.log(profile.probabilities(move.view).get(move.action, 0) + _ANY_MOVE)
                for table in (scores, totals):
                    table[record.names[move.seat]][name] += score
        recognised += sum(row[name] == max(row.values()) for name, row in scores.items())
    own = sum(row[name] == max(row.values()) for name, row in totals.items())
    work = f"Profiles of {', '.join(profiles)} from 10 matches"
    found = f"{own} of {len(bots)}; match by match, {recognised / new_matches / len(bots):.0%}"
    report(f"{work}: likeliest under their own", found, "all", own == len(bots))


def main() -> None:
    tell_apart(["basic", "bluffing", "belief", "master"])
    tell_apart(list(people.PEOPLE[:4]))

    records = season(FIVE, range(30))
    start = time.perf_counter()
    dudo.profile(records)
    seconds = time.perf_counter() - start
    report("Profiling 30 matches of five", f"{seconds:.1f} s", "10 s", seconds <= 10)

    start = time.perf_counter()
    reviewed = dudo.review(records[:20])
    dudo.review(records[20:])
    seconds = time.perf_counter() - start
    report("Reviewing them", f"{seconds:.0f} s", "60 s", seconds <= 60)
    for name, player in reviewed.players.items():
        points = "{:.2f} ({:.2f}-{:.2f})".format(*(100 * each for each in player.charge))
        report(f"Points that `{name}` is charged for a move, over 20 of them", points)
    least = min(reviewed.players.values(), key=lambda player: player.charge.value).name
    report("Charged least", f"`{least}`", "`master`", least == "master")
    is_clear = ("master", "basic") in reviewed.clearly_better
    report("`basic` is charged clearly more", "yes" if is_clear else "no", "yes", is_clear)


if __name__ == "__main__":
    main()
