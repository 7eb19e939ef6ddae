"""The targets for rounds of three to six players, under `perudo`."""

import argparse
import math
import sys
from typing import NamedTuple

from harness import measure_in_child, report


class Row(NamedTuple):
    dice: tuple[int, ...]
    seconds: float
    target: float | None = None
    gigabytes: float = 8
    speedup: float | None = None  # Over commit 2b7c893.


class Result(NamedTuple):
    exploitability: float
    largest_gain: float
    openers_value: float
    cpu_seconds: float
    seconds: float
    megabytes: float


SHORT = {
    "3x1": Row((1,) * 3, 10, 1e-5),
    "4x1": Row((1,) * 4, 60, 1e-4),
    "3x2": Row((2,) * 3, 60, 1e-3),
    "3x5": Row((5,) * 3, 300, 1e-2, gigabytes=4),
}
LONG = {
    "3x5-tight": Row((5,) * 3, 1800, 3e-3, speedup=3),
    "4x5": Row((5,) * 4, 1800),
    "6x5": Row((5,) * 6, 1800),
}


def solve(row: Row, threads: int, python: str = sys.executable) -> Result:
    code = f"""if True:
        import time, dudo
        game = dudo.Round({row.dice}, "perudo")
        limits = dict(time_limit={row.seconds}, memory_limit={row.gigabytes}e9, threads={threads})
        table = dudo.solve(game, target={row.target}, **limits)
        print(table.exploitability, max(table.gains), table.values[0], time.process_time())"""
    output, seconds, megabytes = measure_in_child(code, python=python)
    reached, worst, value, busy = map(float, output.split())
    return Result(reached, worst, value, busy, seconds, megabytes)


def describe(result: Result) -> str:
    return (
        f"{result.exploitability:.2e} in {result.seconds:.1f} s "
        f"({result.cpu_seconds:.1f} CPU seconds) and {result.megabytes:,.0f} MB; "
        f"largest gain {result.largest_gain:.2e}, opener's value {result.openers_value:.4f}"
    )


def compare(row: Row, ours: Result, theirs: Result) -> None:
    """Reports the speedup in CPU time, which needs us to have come as far as the other."""
    goal = max(row.target or 0, theirs.exploitability)
    speedup = theirs.cpu_seconds / ours.cpu_seconds
    if ours.exploitability > goal:
        verdict = "ours stopped short of that"
    elif goal == row.target:
        verdict = f"ours is {speedup:.1f} times as fast"
    else:
        verdict = f"ours got further, in {1 / speedup:.2f} of the time"
    report(
        "The same in the other installation",
        f"{describe(theirs)}; {verdict}",
        f"{row.speedup:g} times" if row.speedup else "",
        ours.exploitability <= goal and speedup >= row.speedup if row.speedup else None,
    )


def measure(row: Row, threads: int, most_seconds: float, beside: str | None) -> None:
    cut = row._replace(seconds=min(row.seconds, most_seconds))
    ours = solve(cut, threads)
    fits = ours.megabytes <= 1000 * row.gigabytes
    report(
        f"Dice {row.dice}, threads: {threads}",
        describe(ours),
        f"{row.target:g} in {row.seconds:g} s" if row.target else f"Report {row.seconds:g} s",
        ours.exploitability <= row.target and fits if row.target else None,
    )
    if beside:
        compare(row, ours, solve(cut, threads, beside))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="run only the rows of up to 30 minutes")
    parser.add_argument("--row", choices=SHORT | LONG, help="run only this: players x dice")
    parser.add_argument("--seconds", type=float, default=math.inf, help="cut each row to this")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--beside", metavar="PYTHON", help="run each row in this installation too, and compare"
    )
    arguments = parser.parse_args()
    for name in [arguments.row] if arguments.row else LONG if arguments.long else SHORT:
        measure((SHORT | LONG)[name], arguments.threads, arguments.seconds, arguments.beside)
