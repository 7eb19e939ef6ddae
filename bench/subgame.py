"""Subgames and pins: short solves, pins with five dice each, and bounds against a plain LP."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np

import dudo
from dudo._solvers.cfr import solve_cfr
from dudo._solvers.limits import Limits
from harness import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from models.subgame import late_subgame, lp_value, random_pins, random_subgame

HISTORIES = ("1x2", "2x5", "3x4", "3x6 4x2", "3x2 4x6")
PINS = {
    "no pin": {},
    "every hand challenges 3x6": {(None, "3x6"): {"dudo": 1}},
    "22345 challenges 3x6": {("22345", "3x6"): {"dudo": 1}},
    "22345 challenges 1x2": {("22345", "1x2"): {"dudo": 1}},
}
LP_TOLERANCE = 1e-7
# As in the search of the advice.
OWN_HAND = 0.005
SEARCH_WORK = 1e7


def search(game: dudo.Round, history: tuple[str, ...], row: int) -> tuple[float, float]:
    """CPU seconds, and the exploitability reached."""
    ranges = [game.hand_probabilities(player) for player in (0, 1)]
    ranges[len(history) % 2][row] += OWN_HAND
    start = time.process_time()
    solution = solve_cfr(dudo.Subgame(game, history, ranges), Limits(work=SEARCH_WORK))
    return time.process_time() - start, solution.exploitability


def short_solves(hands: int) -> None:
    game, rng = dudo.presolved("perudo").round((5, 5)).game, np.random.default_rng(0)
    for text in HISTORIES:
        rows = rng.choice(len(game.hands(0)), hands, p=game.hand_probabilities(0))
        seconds, gap = np.max([search(game, dudo.parse_history(text), row) for row in rows], 0)
        report(f"After {text}, the worst of {hands} hands", f"{gap:.1e} in {seconds:.2f} CPU s")


def pinned_rounds(target: float) -> None:
    for name, fixed in PINS.items():
        start = time.process_time()
        solution = dudo.solve(dudo.Round(5), fixed=fixed, target=target, threads=1)
        seconds = time.process_time() - start
        report(f"Five dice each, {name}", f"{solution.exploitability:.1e} in {seconds:.1f} CPU s")


def against_the_lp(cases: int) -> None:
    """On other seeds than the tests'. A tenth are the last claims of a match's state."""
    held = converged = 0
    for seed in range(1000, 1000 + cases):
        if seed % 10:
            spot = random_subgame(seed, most_claims=8)
        else:
            match = dudo.presolved(("dudo", "perudo")[seed // 10 % 2])
            spot = late_subgame(match.round((3, 3)).game, seed)
        fixed = random_pins(spot.game, spot.history, seed, count=seed % 7)
        solution = dudo.solve(spot, fixed=fixed, target=1e-4, iterations=50_000, threads=1)
        value = lp_value(spot.game, spot.history, spot.ranges, fixed)
        held += solution.lower - LP_TOLERANCE <= value <= solution.upper + LP_TOLERANCE
        converged += solution.converged
    measured = f"{held} hold its value, and {converged} reach 1e-4"
    report(f"{cases} random subgames against a plain LP", measured, "All hold it", held == cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=f"{__doc__} A 0 leaves those rows out.")
    parser.add_argument("--hands", type=int, default=4, help="short solves after each history")
    parser.add_argument("--target", type=float, default=1e-2, help="of the pinned rounds")
    parser.add_argument("--cases", type=int, default=500, help="subgames to check against the LP")
    sizes = parser.parse_args()
    for measure, size in (
        (short_solves, sizes.hands),
        (pinned_rounds, sizes.target),
        (against_the_lp, sizes.cases),
    ):
        if size:
            measure(size)


if __name__ == "__main__":
    main()
