"""Short solves of subgames with five dice each and the match's payoffs, as advice makes them."""

import time

import numpy as np

import dudo
from dudo._solution.limits import Limits
from dudo._solve.cfr import solve_cfr
from harness import report

HISTORIES = ("1x2", "2x5", "3x4", "3x6 4x2", "3x2 4x6")
HANDS = 4
OWN_HAND = 0.05
WORK = 3e7


def search(game: dudo.Round, history: tuple[str, ...], row: int) -> tuple[float, float, float]:
    """CPU seconds, the exploitability, and what the hand's best action gains over its mix."""
    ranges = [game.hand_probabilities(player) for player in (0, 1)]
    ranges[len(history) % 2][row] += OWN_HAND
    start = time.process_time()
    solution = solve_cfr(dudo.Subgame(game, history, ranges), Limits(work=WORK))
    values = solution.strategy.action_values(history)[row]
    seconds = time.process_time() - start
    mix = solution.strategy.probabilities(game.hands(0)[row], history)
    played = sum(chance * values[game.action_id(action)] for action, chance in mix.items())
    return seconds, solution.exploitability, float(np.nanmax(values) - played)


if __name__ == "__main__":
    game, rng = dudo.presolved("perudo").round((5, 5)).game, np.random.default_rng(0)
    for text in HISTORIES:
        rows = rng.choice(len(game.hands(0)), HANDS, p=game.hand_probabilities(0))
        seconds, gap, gain = np.max([search(game, dudo.parse_history(text), r) for r in rows], 0)
        report(
            f"After {text}, the worst of {HANDS} hands",
            f"{seconds:.2f} s to {gap:.1e}; an action gains {gain:.1e} over the mix",
            "1 s",
            bool(seconds <= 1),
        )
