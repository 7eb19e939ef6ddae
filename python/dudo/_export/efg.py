"""A round in Gambit's extensive-form format."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import TextIO

import numpy as np

from dudo._game.claim import CHALLENGE
from dudo._game.round import PublicTree, Round
from dudo._game.sizes import num_payoffs
from dudo._storage.spreadsheet import listed

_LAYOUT = 1


def estimate_bytes(game: Round) -> int:
    return num_payoffs(game) * (60 + 2 * len(game.claims))


def is_of(path: Path, game: Round) -> bool:
    with path.open("rb") as file:
        return f'"{game!r}"'.encode() in file.readline()


def write(file: TextIO, game: Round) -> None:
    """One move of chance deals both hands. An information set is named by its hand and history."""
    tree = game.tree()
    showdowns = tree.showdowns()
    labels = [list(map(listed, game.hands(player))) for player in (0, 1)]
    deals = list(itertools.product(*(range(len(each)) for each in labels)))
    weights = np.outer(*(game._native.multiplicities(player) for player in (0, 1)))
    chances = " ".join(
        f'"{labels[0][first]} {labels[1][second]}" '
        f"{Fraction(int(weights[first, second]), int(weights.sum()))}"
        for first, second in deals
    )
    file.write(f'EFG 2 R "{game!r}" {{ "opener" "responder" }}\n"dudo layout {_LAYOUT}"\n\n')
    file.write(f'c "" 1 "deal" {{ {chances} }} 0\n')

    turns = list(_turns(tree, 0, ""))
    counts = np.bincount(tree.player[tree.rung < len(game.claims)]).tolist()
    outcomes: dict[float, str] = {}
    for hands in deals:
        infosets = [hands[player] * counts[player] for player in (0, 1)]
        payoffs = showdowns[:, :, hands[0], hands[1]].tolist()
        for player, ending, history, actions in turns:
            if actions:
                infosets[player] += 1
                name = labels[player][hands[player]] + history
                file.write(f'p "" {player + 1} {infosets[player]} "{name}" {{ {actions} }} 0\n')
            if history:
                payoff = payoffs[1 - player][ending]
                if payoff not in outcomes:
                    pair = f"{_decimal(payoff)} {_decimal(-payoff)}"
                    outcomes[payoff] = f't "" {len(outcomes) + 1} "" {{ {pair} }}\n'
                file.write(outcomes[payoff])


def _turns(tree: PublicTree, node: int, history: str) -> Iterator[tuple[int, int, str, str]]:
    """Depth first: who moves, the ending, the history, and the actions, the challenge first.

    After calza there are no actions.
    """
    children = range(tree.first_child[node], tree.first_child[node + 1])
    moves = [tree.game._actions[tree.rung[child]] for child in children]
    challenge = [CHALLENGE] if 0 <= tree.rung[node] < len(tree.game.claims) else []
    actions = " ".join(f'"{action}"' for action in challenge + moves)
    yield int(tree.depth[node]) % 2, int(tree.ending[node]), history, actions
    for child, move in zip(children, moves, strict=True):
        yield from _turns(tree, child, f"{history} {move}")


def _decimal(number: float) -> str:
    return np.format_float_positional(number + 0.0, trim="-")
