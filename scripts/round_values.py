"""Print the table of certified round values in docs/library/solving.md."""

import argparse
import math

import dudo

MOST_DICE = 5
TARGET = 2e-6


def cell(solution: dudo.Solution) -> str:
    """The bounds, rounded outward."""
    lower, upper = math.floor(solution.lower * 1e5), math.ceil(solution.upper * 1e5)
    return f"{lower / 1e5:.5f} to {upper / 1e5:.5f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="dudo")
    parser.add_argument("--seconds", type=float, default=1.0, help="times the product of the dice")
    arguments = parser.parse_args()
    counts = range(1, MOST_DICE + 1)
    print("| Opener \\ responder |", " | ".join(map(str, counts)), "|")
    print("| --- " * (MOST_DICE + 1) + "|")
    for opener in counts:
        print(f"| {opener} |", end="")
        for responder in counts:
            game = dudo.Round((opener, responder), arguments.rules)
            seconds = arguments.seconds * opener * responder
            print("", cell(dudo.solve(game, target=TARGET, time_limit=seconds)), "|", end="")
        print(flush=True)


if __name__ == "__main__":
    main()
