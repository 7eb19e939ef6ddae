"""`dudo compare`."""

import argparse
from typing import Any

import dudo
from dudo._cli import runs
from dudo._percent import percent_interval


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_arguments(parser, "how many each of the two plays", bots=2)
    parser.add_argument(
        "--among", nargs="+", metavar="BOT", help="the other seats (default: the second bot alone)"
    )


def run(arguments: argparse.Namespace) -> None:
    among = arguments.among and list(map(runs.read_entrant, arguments.among))

    def play(bots: list[Any], **settings: Any) -> dudo.Comparison:
        return dudo.compare(*bots, among=among, **settings)

    runs.run(arguments, play, _show)


def _show(result: dudo.Comparison) -> None:
    first, second = result.names
    rates = zip(result.names, map(percent_interval, result.win_rates), strict=True)
    title = f"{result.matches:,} matches each among {', '.join(result.among)}, with 95% intervals"
    runs.print_table(title, [("bot", "win rate"), *rates])
    value, lower, upper = (100 * share for share in result.difference)
    print(
        f"\nWith luck taken out, {first} less {second} is {value:+.2f} points "
        f"({lower:+.2f} to {upper:+.2f})."
    )
    if lower > 0 or upper < 0:
        print(f"So {first if value > 0 else second} is better at this table.")
    else:
        print("So these matches do not tell them apart.")
