"""The targets for rounds of three to six players, under `perudo`."""

import argparse
import math
from typing import NamedTuple

from harness import measure_in_child, report


class Row(NamedTuple):
    dice: tuple[int, ...]
    seconds: float
    target: float | None = None
    gigabytes: float = 8


SHORT = {
    "3x1": Row((1,) * 3, 10, 1e-5),
    "4x1": Row((1,) * 4, 60, 1e-4),
    "3x2": Row((2,) * 3, 60, 1e-3),
    "3x5": Row((5,) * 3, 300, 1e-2, gigabytes=4),
}
LONG = {
    "3x5-tight": Row((5,) * 3, 1800, 3e-3),
    "4x5": Row((5,) * 4, 1800),
    "6x5": Row((5,) * 6, 1800),
}


def measure(row: Row, threads: int, most_seconds: float) -> None:
    seconds = min(row.seconds, most_seconds)
    code = f"""if True:
        import time, dudo
        game = dudo.Round({row.dice}, "perudo")
        limits = dict(time_limit={seconds}, memory_limit={row.gigabytes}e9, threads={threads})
        table = dudo.solve(game, target={row.target}, **limits)
        print(table.exploitability, max(table.gains), table.values[0], time.process_time())"""
    output, taken, megabytes = measure_in_child(code)
    reached, worst, value, busy = map(float, output.split())
    met = row.target and reached <= row.target and megabytes <= 1000 * row.gigabytes
    report(
        f"Dice {row.dice}, threads: {threads}",
        f"{reached:.2e} in {taken:.1f} s ({busy:.1f} CPU seconds) and {megabytes:,.0f} MB; "
        f"largest gain {worst:.2e}, opener's value {value:.4f}",
        f"{row.target:g} in {row.seconds:g} s" if row.target else f"Report {row.seconds:g} s",
        met,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="run only the rows of 30 minutes")
    parser.add_argument("--row", choices=SHORT | LONG, help="run only this: players x dice")
    parser.add_argument("--seconds", type=float, default=math.inf, help="cut each row to this")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    for name in [arguments.row] if arguments.row else LONG if arguments.long else SHORT:
        measure((SHORT | LONG)[name], arguments.threads, arguments.seconds)
