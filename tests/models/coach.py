"""Slow, plain models of what advice is made of."""

import collections
import itertools
import math

import dudo


def chance_from_dice(dice, seat, shedding=False):
    """Where no state is solved, and the match goes on."""
    seats = [each for each, count in enumerate(dice) if count]

    def strength(each):
        following = dice[seats[(seats.index(each) + 1) % len(seats)]] if len(seats) > 2 else 0
        own = math.sqrt(dice[each])
        return math.exp(-2.1 * own if shedding else 3.4 * own - 0.3 * math.sqrt(following))

    return strength(seat) / sum(map(strength, seats)) if dice[seat] else 0


def careless_chance(view, claim):
    claims = [action for action in view.legal_actions() if isinstance(action, dudo.Claim)]
    lowest = {each.face: each.quantity for each in reversed(claims)}
    blind = {c: 0.5 ** (c.quantity - lowest[c.face]) if view.history else 1 for c in claims}
    appeal = {each: blind[each] * view.claim_probability(each) ** 3 for each in claims}
    total = sum(appeal.values())
    return (blind[claim] / sum(blind.values()) + (appeal[claim] / total if total else 0)) / 2


def plain_reading(view, seat, bot, doubt=0.4):
    """The chance of each hand of a seat, by trying every roll."""
    weights = collections.Counter()
    for roll in itertools.product(range(1, view.rules.faces + 1), repeat=view.dice[seat]):
        weight = 1
        for turn, (maker, claim) in enumerate(zip(view.claimants, view.history, strict=True)):
            if maker == seat:
                changes = {"hand": roll, "history": view.history[:turn], "seat": seat}
                theirs = dudo.View(**view._arguments() | changes)
                chosen = bot.probabilities(theirs).get(claim, 0)
                weight *= (1 - doubt) * chosen + doubt * careless_chance(theirs, claim)
        weights[tuple(sorted(roll))] += weight
    return {hand: weight / weights.total() for hand, weight in weights.items()}
