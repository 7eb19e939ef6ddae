"""How large a round is, counted without building it."""

import math

from dudo._game.round import Round


def num_hands(game: Round, player: int) -> int:
    return math.comb(game.dice[player] + game.rules.faces - 1, game.dice[player])


def num_histories(game: Round) -> int:
    """How many nodes the public tree has, apart from its root."""
    below = [0] * len(game._moves)
    for spot in reversed(range(len(below))):
        below[spot] = sum(1 + below[after] for after in game._moves[spot].values())
    return below[0]


def num_sequences(game: Round) -> int:
    """Both players' together."""
    return num_histories(game) * (num_hands(game, 0) + num_hands(game, 1)) + 2


def num_payoffs(game: Round) -> int:
    """One for each deal at each end of the round."""
    return num_histories(game) * math.prod(num_hands(game, seat) for seat in range(game.players))


def in_words(count: int) -> str:
    """A count that may be too large for a float."""
    return f"{count:,}" if count < 10**12 else f"about 10^{math.log10(count):.0f}"
