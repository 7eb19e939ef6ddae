"""How large a round is, counted without building it."""

import math

from dudo._game.round import Round


def num_hands(game: Round, player: int) -> int:
    return math.comb(game.dice[player] + game.rules.faces - 1, game.dice[player])


def num_histories(game: Round) -> int:
    """How many legal histories there are, apart from the empty one."""
    return sum(1 << (len(game.claims) - 1 - rung) for rung in game._native.ladder.openings())


def num_sequences(game: Round) -> int:
    """Both players' together."""
    return num_histories(game) * (num_hands(game, 0) + num_hands(game, 1)) + 2


def num_payoffs(game: Round) -> int:
    return num_histories(game) * num_hands(game, 0) * num_hands(game, 1)


def in_words(count: int) -> str:
    """A count that may be too large for a float."""
    return f"{count:,}" if count < 10**12 else f"about 10^{math.log10(count):.0f}"
