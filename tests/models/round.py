"""A slow, plain model of a two-player round. It reads only a game's options, dice and payoffs.

A policy is any function `(hand, history) -> {action: probability}`, such as
`strategy.probabilities`. Hands are sorted tuples, and histories are tuples of text like "2x4".
"""

import itertools
import random
from collections import Counter

import dudo
from models.rules import (
    CALLS,
    ladder,
    openings,
    raises,
    random_house_rules,
    random_rules,
    split,
    wild_face,
)


class RoundModel:
    def __init__(self, game):
        self.rules, self.dice, self.payoffs = game.rules, game.dice, game.payoffs
        self.claims = ladder(self.rules, sum(self.dice))
        has_calza = self.rules.calza and self.rules.calza_players <= len(self.dice)
        self.calls = CALLS if has_calza else CALLS[:1]
        self.calza_payoffs = game.calza_payoffs if "calza" in self.calls else None
        self.hands = [self._hands(dice) for dice in self.dice]  # By player: hand -> probability.

    def _hands(self, dice):
        rolls = list(itertools.product(range(1, self.rules.faces + 1), repeat=dice))
        counts = Counter(tuple(sorted(roll)) for roll in rolls)
        return {hand: counts[hand] / len(rolls) for hand in sorted(counts)}

    def legal_actions(self, history):
        if history:
            return [*raises(self.rules, self.claims, history[-1]), *self.calls]
        return openings(self.rules, sum(self.dice))

    def histories(self, history=()):
        """Every legal history that starts with `history`."""
        yield history
        for action in self.legal_actions(history):
            if action not in CALLS:
                yield from self.histories((*history, action))

    def payoff(self, opener_hand, responder_hand, history, call="dudo"):
        """The opener's, when the player to move makes this call on the last claim."""
        quantity, face = split(history[-1])
        wild = wild_face(self.rules, history)
        count = sum(die in (face, wild) for die in opener_hand + responder_hand)
        caller = len(history) % 2
        if call == "calza":
            if_wrong, if_right = self.calza_payoffs[caller]
            return if_right if count == quantity else if_wrong
        loser = caller if count >= quantity else 1 - caller
        lost = max(1, abs(count - quantity)) if self.rules.penalty == "difference" else 1
        return self.payoffs[loser][min(lost, self.dice[loser]) - 1]

    def best_response_value(self, policy, player, fixed=None):
        """The most that `player` earns against `policy`, obeying the pins in `fixed`."""
        own_hands = self.hands[player]

        def showdown(history, call, reach):
            def earned(own, theirs):
                if player == 0:
                    return self.payoff(own, theirs, history, call)
                return -self.payoff(theirs, own, history, call)

            return {own: sum(p * earned(own, h) for h, p in reach.items()) for own in own_hands}

        def after(history, action, reach):
            if not reach:
                return dict.fromkeys(own_hands, 0)
            if action in CALLS:
                return showdown(history, action, reach)
            return walk((*history, action), reach)

        def walk(history, reach):
            actions = self.legal_actions(history)
            if len(history) % 2 != player:
                mixes = {hand: self._mix(policy, hand, history) for hand in reach}
                parts = [
                    after(history, a, {h: p * mixes[h][a] for h, p in reach.items() if mixes[h][a]})
                    for a in actions
                ]
                return {own: sum(part[own] for part in parts) for own in own_hands}
            values = {action: after(history, action, reach) for action in actions}
            best = {own: max(values[action][own] for action in actions) for own in own_hands}
            for own in own_hands:
                if pin := (fixed or {}).get((own, history)):
                    best[own] = sum(float(p) * values[action][own] for action, p in pin.items())
            return best

        values = walk((), self.hands[1 - player])
        return sum(odds * values[hand] for hand, odds in own_hands.items())

    def bounds(self, policy, fixed=None):
        """What the opener's half is sure to earn, and what the responder's half can concede."""
        lower = -self.best_response_value(policy, 1, fixed)
        return lower, self.best_response_value(policy, 0, fixed)

    def exploitability(self, policy, fixed=None):
        lower, upper = self.bounds(policy, fixed)
        return (upper - lower) / 2

    def expected_value(self, opener_policy, responder_policy):
        def walk(hands, history):
            player = len(history) % 2
            mix = self._mix((opener_policy, responder_policy)[player], hands[player], history)
            return sum(
                p * (self.payoff(*hands, history, a) if a in CALLS else walk(hands, (*history, a)))
                for a, p in mix.items()
            )

        deals = itertools.product(self.hands[0].items(), self.hands[1].items())
        return sum(p * q * walk((first, second), ()) for (first, p), (second, q) in deals)

    def _mix(self, policy, hand, history):
        mix = Counter(policy(hand, history))
        assert set(mix) <= set(self.legal_actions(history)), (hand, history, mix)
        assert min(mix.values()) >= 0, (hand, history, mix)
        assert abs(sum(mix.values()) - 1) < 1e-9, (hand, history, mix)
        return mix


def random_round(seed, most_claims=9, *, house=False):
    """A small round with random rules and dice, and half of the time random payoffs.

    With `house`, the rules mix all the options.
    """
    rng = random.Random(seed)
    while True:
        rules = random_house_rules(rng) if house else random_rules(rng)
        dice = (rng.randint(1, 3), rng.randint(1, 3))
        if len(ladder(rules, sum(dice))) <= most_claims:
            break

    def rows(*sizes):
        return [[rng.randint(-16, 16) / 8 for _ in range(size)] for size in sizes]

    payoffs = {"payoffs": rows(*dice) if rules.penalty == "difference" else rows(1, 1)}
    if rules.calza and rules.calza_players == 2:
        payoffs["calza_payoffs"] = rows(2, 2)
    return dudo.Round(dice, rules, **rng.choice([{}, payoffs]))


def random_policy(game, seed, most_actions=3):
    """A fixed policy that mixes a few random actions at each information set."""
    model = RoundModel(game)

    def policy(hand, history):
        rng = random.Random(f"{seed} {tuple(hand)} {' '.join(history)}")
        legal = model.legal_actions(history)
        actions = rng.sample(legal, rng.randint(1, min(most_actions, len(legal))))
        weights = [rng.randint(1, 9) for _ in actions]
        return {a: weight / sum(weights) for a, weight in zip(actions, weights, strict=True)}

    return policy
