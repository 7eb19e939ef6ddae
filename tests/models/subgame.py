"""A slow, plain model of a subgame, and its value by a sequence-form LP."""

import itertools
import random
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

import dudo
from models.round import RoundModel, random_round
from models.rules import CALLS

# HiGHS drops coefficients under 1e-9, which two rare hands can have between them.
LP_SCALE = 1e5


def ending_value(model, ranges, history, call):
    """The opener's payoffs by both hands, times the chance of the deal."""
    payoffs = [[model.payoff(a, b, history, call) for b in model.hands[1]] for a in model.hands[0]]
    return np.outer(*(np.divide(each, sum(each)) for each in ranges)) * payoffs


def sequence_form(game, start, ranges, fixed):
    """Each player's sequences, the payoffs times `LP_SCALE`, and each player's constraints."""
    model = RoundModel(game)
    sequences, constraints = [{None: 0}, {None: 0}], [[{0: 1}], [{0: 1}]]
    payoffs = []

    def walk(history, last):
        player, actions = len(history) % 2, model.legal_actions(history)
        own = sequences[player]
        for hand, parent in zip(model.hands[player], last[player], strict=True):
            mine = {a: own.setdefault((hand, history, a), len(own)) for a in actions}
            if pin := fixed.get((hand, history), fixed.get((None, history))):
                rows = [{at: 1, parent: -float(pin.get(a, 0))} for a, at in mine.items()]
            else:
                rows = [dict.fromkeys(mine.values(), 1) | {parent: -1}]
            constraints[player] += rows
        for action in actions:
            after = list(last)
            after[player] = [own[hand, history, action] for hand in model.hands[player]]
            if action in CALLS:
                payoffs.append((after, ending_value(model, ranges, history, action)))
            else:
                walk((*history, action), after)

    walk(tuple(start), [[0] * len(hands) for hands in model.hands])
    a = np.zeros([len(each) for each in sequences])
    for (rows, columns), table in payoffs:
        np.add.at(a, np.ix_(rows, columns), LP_SCALE * table)
    e, f = (
        np.array([[row.get(at, 0) for at in range(len(own))] for row in rows])
        for own, rows in zip(sequences, constraints, strict=True)
    )
    return sequences, a, e, f


def lp_value(game, start, ranges, fixed):
    """Maximise the least that the opener earns, over plans that obey `fixed`."""
    _, a, e, f = sequence_form(game, start, ranges, fixed)
    result = linprog(
        -np.eye(1, len(a) + len(f), len(a))[0],
        A_ub=np.hstack([-a.T, f.T]),
        b_ub=np.zeros(a.shape[1]),
        A_eq=np.hstack([e, np.zeros((len(e), len(f)))]),
        b_eq=np.eye(1, len(e))[0],
        bounds=[(0, None)] * len(a) + [(None, None)] * len(f),
    )
    assert result.success
    return -result.fun / LP_SCALE


def pinned_to(strategy, player, start):
    """Pins that hold a player to the strategy at every turn from `start` on."""
    model = RoundModel(strategy.game)
    turns = [history for history in model.histories(tuple(start)) if len(history) % 2 == player]
    keys = itertools.product(model.hands[player], turns)
    return {key: strategy.probabilities(*key) for key in keys}


def action_values(game, policy, history, their_odds):
    """By action: what each hand of the player to move earns, going on with the best replies."""
    model, player = RoundModel(game), len(history) % 2
    sign, ones = 1 - 2 * player, [np.ones(len(hands)) for hands in model.hands]

    def after(history, action, reach):
        if action in CALLS:
            payoffs = ending_value(model, ones, history, action) * ones[0].size * ones[1].size
            return sign * (payoffs.T if player else payoffs) @ reach
        history = (*history, action)
        actions = model.legal_actions(history)
        if len(history) % 2 == player:
            return np.max([after(history, each, reach) for each in actions], axis=0)
        mixes = [policy(hand, history) for hand in model.hands[1 - player]]
        parts = {each: reach * [mix.get(each, 0) for mix in mixes] for each in actions}
        return sum(after(history, each, part) for each, part in parts.items() if part.any())

    return {action: after(history, action, their_odds) for action in model.legal_actions(history)}


def random_ranges(model, rng):
    """They have zeros, and weights of very different sizes."""
    ranges = [[rng.choice([0, 1e-4, 1, 1, 5]) * rng.random() for _ in h] for h in model.hands]
    for weights in ranges:
        weights[rng.randrange(len(weights))] = 1
    return ranges


def random_subgame(seed, most_claims=6):
    game = random_round(seed, most_claims, house=seed % 2 == 1)
    rng, model = random.Random(seed), RoundModel(game)
    history = ()
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        claims = [action for action in model.legal_actions(history) if action not in CALLS]
        history += tuple(rng.sample(claims[:2], min(1, len(claims))))
    return dudo.Subgame(game, history, random_ranges(model, rng))


def late_subgame(game, seed, claims_left=4):
    """Its ranges lean hard to hands with wilds, so that these claims are in doubt."""
    rng, model = random.Random(seed), RoundModel(game)
    history = [game.legal_actions()[0], model.claims[-1 - claims_left]]
    ranges = [
        [weight * 30.0 ** hand.count(game.rules.wild) for weight, hand in zip(*pair, strict=True)]
        for pair in zip(random_ranges(model, rng), model.hands, strict=True)
    ]
    return dudo.Subgame(game, history, ranges)


def random_pins(game, start, seed, count=5, below=None):
    """Some for one hand, and some for all. With `below`, they follow only lower claims."""
    rng, model, pins = random.Random(seed), RoundModel(game), {}
    early = list(itertools.filterfalse(lambda h: h[len(start) + 3 :], model.histories(start)))
    if below:
        low = {*start, *model.claims[: model.claims.index(below)]}
        early = [history for history in early if low.issuperset(history)]
    odds = [1 if below else 3.0 ** -len(each) for each in early]
    for history in rng.choices(early, odds, k=count):
        legal = model.legal_actions(history)
        weights = {action: rng.randint(1, 9) for action in rng.choices(legal, k=2)}
        hand = rng.choice([None, rng.choice(list(model.hands[len(history) % 2]))])
        pins[hand, history] = {a: Fraction(w, sum(weights.values())) for a, w in weights.items()}
    return pins
