"""Slow, plain values and gains in a round of three or more players."""

import functools

from models.audit import round_value


def agent_of(strategy):
    """It asks the strategy only for `probabilities`."""
    ask = functools.cache(strategy.probabilities)
    return lambda seen: ask(seen.hand, seen.history)


def values_and_gains(strategy):
    game, agent = strategy.game, agent_of(strategy)
    seats = range(game.players)
    values = [round_value(game, seat, agent, agent) for seat in seats]
    return values, [
        round_value(game, seat, agent, out_of_turn=True) - values[seat] for seat in seats
    ]
