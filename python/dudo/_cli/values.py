"""`dudo values`: a solved match's win probabilities by dice."""

import argparse
import math

import dudo
from dudo._cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a solved match (default: the shipped or cached one)",
    )
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.file is None:
        solution = dudo.presolved(options.read_rules(arguments))
    else:
        solution = dudo.load(arguments.file)
        if not isinstance(solution, dudo.MatchSolution):
            raise dudo.InputError(f"{arguments.file} is a solution of one round, not of a match")
        if options.has_rules(arguments):
            solution = solution.for_rules(options.read_rules(arguments))
    states = solution.states
    if arguments.json:
        listed = [{"dice": dice, **vars(bounds)} for dice, bounds in sorted(states.items())]
        options.print_json({"rules": str(solution.match.rules), "states": listed})
        return

    counts = range(1, max(solution.match.dice) + 1)
    print(f"The opener's chance to win the match under {solution.match.rules}, in percent.")
    print("Each range is proved. Rows are the opener's dice, and columns the responder's.\n")
    print("  ", *(f"{responder:^17}" for responder in counts))
    for opener in counts:
        found = (states.get((opener, responder)) for responder in counts)
        cells = ("-" if known is None else _percent(known.lower, known.upper) for known in found)
        print(f"{opener:>2}", *(f"{cell:^17}" for cell in cells))


def _percent(lower: float, upper: float) -> str:
    """Rounded outward."""
    return f"{math.floor(5e4 * (lower + 1)) / 1e3:.3f}-{math.ceil(5e4 * (upper + 1)) / 1e3:.3f}"
