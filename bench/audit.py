"""Audits with five dice each under `perudo`: the tables of docs/audit.md.

By default, the whole match against each of the paper's bots. The target is bounds within 0.01 of
each other in 60 seconds.
"""

import argparse
import math

import numpy as np
from numpy.typing import NDArray

import dudo

PAPER = ("basic", "extended", "foreseeing", "bluffing")
TOLERANCE, SECONDS = 0.01, 60
ROUND, MATCH = dudo.Round(5, "perudo"), dudo.Match(5, rules="perudo")


def between(result: dudo.AuditResult) -> str:
    if result.exact:
        return f"{result.lower:.6f}, exact"
    lower, upper = math.floor(result.lower * 1e4) / 1e4, math.ceil(result.upper * 1e4) / 1e4
    return f"{lower:.4f} to {upper:.4f}"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def matches() -> None:
    for name in PAPER:
        result = dudo.audit(MATCH, name, tolerance=TOLERANCE, time_limit=SECONDS)
        met = "met" if result.stopped_by == "target" else "MISSED"
        row(f"`{name}`", between(result), f"{result.queries:,}", f"{result.seconds:.1f} s", met)


def rounds(seconds: float) -> None:
    for name in ("random", *PAPER, "belief"):
        # The `random` bot is the uniform strategy, which needs no search.
        agent = dudo.Strategy.uniform(ROUND) if name == "random" else name
        result = dudo.audit(ROUND, agent, time_limit=seconds)
        row(f"`{name}`", between(result), f"{result.queries:,}")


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


def networks(seconds: float) -> None:
    for label, game, agent in (
        ("NumPy softmax, one round", ROUND, softmax),
        ("`master`, one round", ROUND, "master"),
        ("`master`, the match", MATCH, "master"),
    ):
        seen: list[dudo.AuditResult] = []
        last = dudo.audit(
            game, agent, time_limit=seconds, sample_time=seconds / 2, seed=1, progress=seen.append
        )
        early = next(result for result in seen if result.seconds >= seconds / 10)
        late = [result for result in seen if not result.samples][-1]
        estimate = "{:.3f} ({:.3f} to {:.3f})".format(*last.estimate) if last.estimate else "-"
        row(label, between(early), between(late), f"{late.queries:,}", estimate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=float, metavar="S", help="one round of each bot instead")
    parser.add_argument("--networks", type=float, metavar="S", help="softmax networks instead")
    arguments = parser.parse_args()
    if arguments.rounds:
        rounds(arguments.rounds)
    elif arguments.networks:
        networks(arguments.networks)
    else:
        matches()
