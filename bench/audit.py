"""The tables of docs/library/audit.md, with five dice each under `perudo`."""

import argparse
import math
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import dudo

Policy = Callable[[dudo.InfosetBatch], NDArray[np.float64]]
PAPER = ("basic", "extended", "foreseeing", "bluffing")
# The target: a match's bounds come this close, in this time.
TOLERANCE, SECONDS = 0.01, 60
OPEN_ENDED_BYTES = 250_000_000
ROUND, MATCH = dudo.Round(5, "perudo"), dudo.Match(5, rules="perudo")


def between(result: dudo.AuditResult, digits: int = 4) -> str:
    if result.exact:
        return f"{result.lower:.6f}, exact"
    scale = 10**digits
    lower, upper = math.floor(result.lower * scale), math.ceil(result.upper * scale)
    return f"{lower / scale:.{digits}f} to {upper / scale:.{digits}f}"


def match_row(name: str) -> list[str]:
    started = time.process_time()
    result = dudo.audit(MATCH, name, tolerance=TOLERANCE, time_limit=SECONDS)
    verdict = "met" if result.stopped_by == "target" else "MISSED"
    seconds = f"{time.process_time() - started:.1f}"
    return [between(result), f"{result.queries:,}", seconds, f"{verdict} in {result.seconds:.1f} s"]


def round_row(name: str) -> list[str]:
    # The `random` bot is the uniform strategy, which needs no search.
    agent = dudo.Strategy.uniform(ROUND) if name == "random" else name
    mixes = name in ("bluffing", "belief")
    result = dudo.audit(ROUND, agent, tolerance=TOLERANCE if mixes else 0, time_limit=600)
    return [between(result), f"{result.queries:,}"]


def softmax(batch: dudo.InfosetBatch) -> NDArray[np.float64]:
    """It scores each action by how likely its hand makes the claim, and leaves none out."""
    dice, faces = sum(batch.game.dice), batch.game.rules.faces
    shown = batch.observation[:, :faces].astype(float)
    expected = shown + shown[:, :1] + dice / 6  # Ones are wild.
    expected[:, 0] /= 2
    quantity, face = batch.observation[:, faces + 5], batch.observation[:, faces + 6]
    excess = quantity - expected[np.arange(len(batch)), face.astype(int) - 1]
    room = (expected[:, None, :] - np.arange(1, dice + 1)[:, None]).reshape(len(batch), -1)
    odds = np.exp(np.column_stack([-2.5 * np.abs(room - 0.7), 3 * excess - 1])) * batch.action_mask
    shares: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
    return shares


def open_ended_row(game: dudo.Round, agent: str | Policy) -> list[str]:
    """It goes by memory and CPU time, so that a busy machine gives the same figures."""
    started, searching = time.process_time(), []

    def watch(result: dudo.AuditResult) -> None:
        if not result.samples:
            searching.append((time.process_time() - started, result))

    last = dudo.audit(
        game,
        agent,
        time_limit=3600,
        memory_limit=OPEN_ENDED_BYTES,
        progress=watch,
        threads=1,
        sample_time=3600,
        seed=1,
    )
    searched, late = searching[-1]
    early = next(result for seconds, result in searching if seconds >= searched / 10)
    estimate = "{:.3f} ({:.3f} to {:.3f})".format(*last.estimate) if last.estimate else "-"
    return [
        f"{searched:.0f} s, {late.queries / 1e6:.1f} million queries",
        between(early, 3),
        between(late, 3),
        f"{time.process_time() - started - searched:.0f} s, {last.samples} samples",
        estimate,
    ]


def network_row(name: str) -> list[str]:
    return open_ended_row(ROUND, softmax if name == "softmax" else name)


def players_row(players: str) -> list[str]:
    return open_ended_row(dudo.Round((5,) * int(players), "perudo"), "bluffing")


TABLES: dict[str, tuple[Callable[[str], list[str]], tuple[str, ...]]] = {
    "matches": (match_row, PAPER),
    "rounds": (round_row, ("random", *PAPER, "belief")),
    "networks": (network_row, ("softmax", "master")),
    "players": (players_row, ("3", "4", "6")),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", default="matches", choices=TABLES)
    parser.add_argument("rows", nargs="*", help="default: all of the table's")
    arguments = parser.parse_args()
    cells, rows = TABLES[arguments.table]
    for row in arguments.rows or rows:
        print(f"| `{row}` | {' | '.join(cells(row))} |", flush=True)
