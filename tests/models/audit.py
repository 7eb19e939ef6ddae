"""Slow, plain values of one seat against an agent, in a round of any size or a two-player match.

An agent here is a function of a `Seen`, which gives a dict of probabilities.
"""

import collections
import copy
import itertools
import random
from typing import NamedTuple

from models.rules import CALLS, split
from models.table import TableModel


class Seen(NamedTuple):
    """All that a player knows."""

    seat: int
    hand: tuple
    starting_dice: tuple
    dice: tuple
    opener: int
    history: tuple
    legal: tuple


def random_agent(seed):
    """Its mix depends on everything that it knows, and often leaves actions out."""
    known = {}

    def agent(seen):
        if seen not in known:
            rng = random.Random(f"{seed} {seen}")
            weights = {action: rng.random() ** 6 for action in seen.legal if rng.random() < 0.7}
            weights = weights or {seen.legal[-1]: 1}
            known[seen] = {a: weight / sum(weights.values()) for a, weight in weights.items()}
        return known[seen]

    return agent


def deals(faces, dice):
    """The odds of each way to give every seat a sorted hand."""
    rolls = [itertools.product(range(1, faces + 1), repeat=count) for count in dice]
    dealt = (tuple(tuple(sorted(roll)) for roll in deal) for deal in itertools.product(*rolls))
    return {deal: n / faces ** sum(dice) for deal, n in collections.Counter(dealt).items()}


def _fork(table):
    fork = copy.copy(table)
    for name in ("dice", "claims", "had_palifico", "places"):
        setattr(fork, name, copy.copy(getattr(table, name)))
    return fork


def _round_tree(start, seat, agent, own, ending, out_of_turn):
    """The round as nested (max or sum, parts), with the odds of each `ending` at the leaves.

    `seat` plays `own` or, if that is None, its best.
    """

    def seen(table, deal):
        history = tuple(claim for _, claim in table.claims)
        known = tuple(table.start), tuple(table.dice), start.player, history
        return Seen(table.player, deal[table.player], *known, tuple(table.legal_actions()))

    def after(table, action, odds, mover):
        if action not in CALLS:
            table = _fork(table)
            table.apply(action, None)
            return turn(table, odds)
        ends = collections.Counter()
        for deal, chance in odds.items():
            later = _fork(table)
            count = later.apply(action, deal, mover)
            claimant, claim = table.claims[-1]
            right = count == split(claim)[0] if action == "calza" else count < split(claim)[0]
            ends[ending(later, claimant if right else mover)] += chance
        return ends

    def turn(table, odds):
        mover = table.player
        if mover == seat and own is None:
            return max, [after(table, action, odds, mover) for action in table.legal_actions()]
        by_action = collections.defaultdict(dict)
        for deal, chance in odds.items():
            for action, share in (own if mover == seat else agent)(seen(table, deal)).items():
                by_action[action][deal] = chance * share
        played = sum, [after(table, action, part, mover) for action, part in by_action.items()]
        if out_of_turn and seat in table.calza_callers():
            return max, [played, after(table, "calza", odds, seat)]
        return played

    by_hand = collections.defaultdict(dict)
    for deal, chance in deals(start.rules.faces, start.dice).items():
        by_hand[deal[seat]][deal] = chance
    return sum, [turn(start, odds) for odds in by_hand.values()]


def _value(tree, worth):
    if isinstance(tree, dict):
        return sum(chance * worth(end) for end, chance in tree.items())
    return tree[0](_value(part, worth) for part in tree[1])


def round_value(game, seat, agent, own=None, *, out_of_turn=False):
    """What a seat earns in a lone round, where the loser of the call pays the others."""
    table = TableModel(game.rules, game.dice)
    tree = _round_tree(table, seat, agent, own, lambda _, loser: loser, out_of_turn)
    return _value(tree, lambda loser: -1 if loser == seat else 1 / (len(game.dice) - 1))


def match_value(match, seat, agent, own=None):
    """What a seat earns in a whole match, by working back from its 1,000th round."""
    trees = {}

    def ending(table, _):
        if table.over:
            return "won" if table.places[seat] == 1 else "lost"
        state = tuple(table.dice), table.player
        if state not in trees:
            trees[state] = None
            trees[state] = _round_tree(_fork(table), seat, agent, own, ending, False)
        return state

    first = ending(TableModel(match.rules, match.dice), None)
    values = dict.fromkeys(trees, 0)
    for _ in range(1000):
        later = (values | {"won": 1, "lost": -1}).get
        before, values = values, {state: _value(tree, later) for state, tree in trees.items()}
        if all(abs(values[state] - before[state]) < 1e-12 for state in trees):
            break
    return values[first]
