"""A round in Gambit's extensive-form format."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import TextIO

import numpy as np

from dudo._game.claim import CHALLENGE
from dudo._game.round import PublicTree, Round
from dudo._game.sizes import num_payoffs
from dudo._storage.packing import seat_names
from dudo._storage.spreadsheet import listed

_LAYOUT = 1


def estimate_bytes(game: Round) -> int:
    return num_payoffs(game) * (48 + 6 * game.players + 2 * len(game.claims))


def is_of(path: Path, game: Round) -> bool:
    with path.open("rb") as file:
        return f'"{game!r}"'.encode() in file.readline()


def write(file: TextIO, game: Round) -> None:
    """One move of chance deals all hands. An information set is named by its hand and history."""
    tree, seats = game.tree(), range(game.players)
    # By who moved last, ending, deal and seat.
    showdowns = np.stack([tree.showdowns(player) for player in seats], axis=-1)
    showdowns = showdowns.reshape(*showdowns.shape[:2], -1, game.players)
    labels = [list(map(listed, game.hands(player))) for player in seats]
    deals = itertools.product(*(range(len(each)) for each in labels))
    players = " ".join(f'"{name}"' for name in seat_names(game))
    file.write(f'EFG 2 R "{game!r}" {{ {players} }}\n"dudo layout {_LAYOUT}"\n\n')
    file.write(f'c "" 1 "deal" {{ {" ".join(_deals(game, labels))} }} 0\n')

    turns = list(_turns(tree, 0, ""))
    counts = np.bincount(tree.player[tree.rung < len(game.claims)], minlength=game.players).tolist()
    outcomes: dict[tuple[float, ...], str] = {}
    for deal, hands in enumerate(deals):
        infosets = [hands[player] * counts[player] for player in seats]
        by_ending = showdowns[:, :, deal].tolist()
        for player, ending, history, actions in turns:
            if actions:
                infosets[player] += 1
                name = labels[player][hands[player]] + history
                file.write(f'p "" {player + 1} {infosets[player]} "{name}" {{ {actions} }} 0\n')
            if history:
                payoffs = tuple(by_ending[player - 1][ending])
                if payoffs not in outcomes:
                    numbers = " ".join(_number(game, payoff) for payoff in payoffs)
                    outcomes[payoffs] = f't "" {len(outcomes) + 1} "" {{ {numbers} }}\n'
                file.write(outcomes[payoffs])


def _deals(game: Round, labels: list[list[str]]) -> Iterator[str]:
    rolls = [game._any_native.multiplicities(player).tolist() for player in range(game.players)]
    for hands, ways in zip(itertools.product(*labels), itertools.product(*rolls), strict=True):
        chance = Fraction(math.prod(ways), game.rules.faces ** sum(game.dice))
        yield f'"{" ".join(hands)}" {chance}'


def _turns(tree: PublicTree, node: int, history: str) -> Iterator[tuple[int, int, str, str]]:
    """Depth first: who moves, the ending, the history, and the actions, the challenge first.

    After calza there are no actions.
    """
    children = range(tree.first_child[node], tree.first_child[node + 1])
    moves = [tree.game._actions[tree.rung[child]] for child in children]
    challenge = [CHALLENGE] if 0 <= tree.rung[node] < len(tree.game.claims) else []
    actions = " ".join(f'"{action}"' for action in challenge + moves)
    yield int(tree.depth[node]) % tree.game.players, int(tree.ending[node]), history, actions
    for child, move in zip(children, moves, strict=True):
        yield from _turns(tree, child, f"{history} {move}")


def _number(game: Round, payoff: float) -> str:
    if game.players > 2:  # No decimal is a third, and the payoffs must add up to 0.
        return str(Fraction(payoff).limit_denominator(game.players))
    return np.format_float_positional(payoff + 0.0, trim="-")
