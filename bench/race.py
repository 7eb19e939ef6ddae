"""CFR's time to a target, beside another installation's and our own full-tree `dcfr`.

The targets are ratios to commit 2b7c893.
"""

import argparse
import itertools
import sys
from typing import NamedTuple

from harness import measure_in_child, report

ONE_DIE = 'dudo.Round(1, "liars-dice")'
THREE_FACES = 'dudo.Round(2, dudo.Rules.preset("liars-dice", faces=3))'
NOISE = 1.25
SECONDS_TO_REPEAT = 1.5


class Result(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s"


def solve(game: str, target: float, threads: int, python: str, method: str = "cfr") -> Result:
    """The best of as many solves as fit in a short while, which is at least one."""
    code = f"""if True:
        import time, dudo
        game, solve, times = {game}, dudo.solve, []
        while sum(times) < {SECONDS_TO_REPEAT} and len(times) < 20:
            start = time.perf_counter()
            found = solve(game, method={method!r}, target={target}, threads={threads})
            times.append(time.perf_counter() - start)
            assert found.converged
        print(min(times))"""
    seconds, _, megabytes = measure_in_child(code, python)
    return Result(float(seconds), megabytes)


def race(work: str, ours: Result, theirs: Result, goal: float | None = None) -> None:
    gain = theirs.seconds / ours.seconds
    measured = f"{ours} against {theirs}: {gain:.1f} times"
    report(work, measured, f"{goal} times" if goal else "No slower", gain >= (goal or 1 / NOISE))


def tiny_rounds(other: str) -> None:
    goals = {1e-2: None, 1.5e-3: 2, 3e-4: None, 1e-4: 10, 8e-5: None, 1e-5: None}
    ours = {target: solve(ONE_DIE, target, 1, sys.executable) for target in goals}
    for target, goal in goals.items():
        race(f"One die each to {target:g}", ours[target], solve(ONE_DIE, target, 1, other), goal)
    worst = max(a.seconds / b.seconds for a, b in itertools.combinations(ours.values(), 2))
    report(
        "A looser target's time over a tighter one's", f"{worst:.2f} at most", "1", worst < NOISE
    )

    for name, game, target in (
        ("One die each", ONE_DIE, 1.5e-3),
        ("One die each", ONE_DIE, 1e-4),
        ("Two dice each, three faces,", THREE_FACES, 1e-4),
    ):
        cfr, dcfr = (solve(game, target, 1, sys.executable, method) for method in ("cfr", "dcfr"))
        race(f"{name} to {target:g}, beside `dcfr`", cfr, dcfr)


def small_rounds(other: str) -> None:
    for dice in itertools.product((1, 2, 3), repeat=2):
        for target in (1e-2, 1e-3, 1e-4):
            both = (
                solve(f"dudo.Round({dice})", target, 2, each) for each in (sys.executable, other)
            )
            goal = 3 if (dice, target) == ((3, 2), 1e-4) else None
            race(f"Dice {dice} to {target:g}", *both, goal=goal)


def five_dice(other: str) -> None:
    ours, theirs = (solve("dudo.Round(5)", 1e-3, 2, each) for each in (sys.executable, other))
    race("Five dice each to 0.001", ours, theirs, 2)
    measured = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    report("Its memory", measured, "No more", ours.megabytes <= theirs.megabytes)


if __name__ == "__main__":
    parts = {"tiny": tiny_rounds, "small": small_rounds, "five": five_dice}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", required=True, help="the other installation")
    parser.add_argument("--only", choices=parts, help="run only this part")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.beside)
