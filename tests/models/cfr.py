"""CFR as the papers give it: one deal at a time, with a table for each information set."""

import itertools
from collections import defaultdict

from models.round import CALLS, RoundModel

# What iteration t keeps of positive and of negative regrets, and its weight in the average.
WEIGHTS = {
    "vanilla-cfr": lambda t: (1, 1, 1),
    "cfr+": lambda t: (1, 0, t),
    "dcfr": lambda t: (t**1.5 / (t**1.5 + 1), 1 / 2, t**2),
}


def average_policy(game, method, iterations):
    model = RoundModel(game)
    regrets, average, gained = defaultdict(float), defaultdict(float), defaultdict(float)

    def matched(table, hand, history):
        shares = {a: max(table[hand, history, a], 0) for a in model.legal_actions(history)}
        total = sum(shares.values())
        return {a: share / total if total else 1 / len(shares) for a, share in shares.items()}

    def walk(player, hands, history, own, others, weight):
        mover = len(history) % 2
        mix, values = matched(regrets, hands[mover], history), {}
        for action, p in mix.items():
            reaches = (own * p, others) if mover == player else (own, others * p)
            values[action] = (
                (1 - 2 * player) * model.payoff(*hands, history, action)
                if action in CALLS
                else walk(player, hands, (*history, action), *reaches, weight)
            )
        value = sum(p * values[action] for action, p in mix.items())
        for action, p in mix.items() if mover == player else ():
            gained[hands[mover], history, action] += others * (values[action] - value)
            average[hands[mover], history, action] += weight * own * p
        return value

    for t, player in itertools.product(range(1, iterations + 1), (0, 1)):
        positive, negative, weight = WEIGHTS[method](t)
        for hands in itertools.product(*model.hands):
            walk(player, hands, (), 1, model.hands[1 - player][hands[1 - player]], weight)
        while gained:
            key, gain = gained.popitem()
            regrets[key] += gain
            regrets[key] *= positive if regrets[key] > 0 else negative
    return lambda hand, history: matched(average, tuple(hand), tuple(history))
