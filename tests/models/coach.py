"""Slow, plain models of what advice is made of."""

import collections
import itertools

import dudo


def plain_reading(view, seat, bot):
    """The chance of each hand of a seat that plays as `bot`, by trying every roll."""
    weights = collections.Counter()
    for roll in itertools.product(range(1, view.rules.faces + 1), repeat=view.dice[seat]):
        weight = 1
        for turn, (maker, claim) in enumerate(zip(view.claimants, view.history, strict=True)):
            if maker == seat:
                changes = {"hand": roll, "history": view.history[:turn], "seat": seat}
                weight *= bot.probabilities(dudo.View(**view._arguments() | changes)).get(claim, 0)
        weights[tuple(sorted(roll))] += weight
    return {hand: weight / weights.total() for hand, weight in weights.items()}


def plain_ending(table, action, seat, bots, worth):
    """The mean of `worth(table)` once the round is over, where `seat` first plays `action`."""
    table = table.copy()
    if action is not None and table.apply(action, seat=seat):
        return worth(table)
    mix = bots[table.player].probabilities(table.view())
    return sum(p * plain_ending(table, a, table.player, bots, worth) for a, p in mix.items())
