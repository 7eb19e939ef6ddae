"""Random sparse strategies, for any size of round."""

import random

import numpy as np

import dudo
from models.round import RoundModel
from models.rules import ladder, random_house_rules, wild_face


def passes(model, floor):
    """The first of each group of openings below the floor that leave the same game above it."""
    groups = {}
    for opening in model.legal_actions(()):
        if opening in model.claims[:floor]:
            raises = [
                each for each in model.legal_actions((opening,)) if each in model.claims[floor:]
            ]
            after = tuple((each, wild_face(model.rules, (opening, each))) for each in raises)
            groups.setdefault(after, opening)
    return list(groups.values()) or model.claims[floor - 1 : floor]


def random_tree(game, player, rng, *, floor=0, branching=3.0, most_nodes=300):
    """The arrays of one player's tree. Some of its entries are zero, and some cannot be reached."""
    hands, model = len(game.hands(player)), RoundModel(game)
    moves = [*game.claims, *model.calls[1:]]
    ids = [game.action_id(move) for move in moves]
    nodes = [(-1, -1, 0)]  # The parent, the rung and the depth.
    lasts = passes(model, floor)  # For each pass, a claim that stands for it.
    entries = []
    for node, (_, last, depth) in enumerate(nodes):
        if node == 0:
            nodes += [(0, -1, 1)] * len(lasts)
        history = (moves[last] if last >= 0 else lasts[node - 1],) if node else ()
        legal = [] if history == ("calza",) else model.legal_actions(history)
        rungs = [rung for rung, move in enumerate(moves) if move in legal]
        if last < 0:
            rungs = [rung for rung in rungs if floor <= rung < len(game.claims)]
        must_claim = last < 0 and depth % game.players == player
        share = branching / max(1, len(rungs)) * (len(nodes) < most_nodes)
        chosen = [rung for rung in rungs if rng.random() < share] or list(rungs[:1]) * must_claim
        weights = rng.integers(1, 9, (hands, len(chosen) + 1)) * 1.0
        weights *= rng.random(weights.shape) < 0.6
        weights[:, -1] *= not must_claim
        weights[weights.sum(axis=1) == 0, 0] = 1
        weights /= weights.sum(axis=1, keepdims=True)
        for column, rung in enumerate(chosen):
            if depth % game.players == player:
                kept = np.flatnonzero((weights[:, column] > 0) | (rng.random(hands) < 0.1))
                entries.append((np.full(len(kept), len(nodes)), kept, weights[kept, column]))
            nodes.append((node, rung, depth + 1))
    parts = [np.concatenate(part) for part in zip(*entries, strict=True)] or [[], [], []]
    arrays = dict(zip(("node", "hand", "probability"), parts, strict=True)) | {
        "parent": [parent for parent, _, _ in nodes],
        "action": [ids[rung] if rung >= 0 else -1 for _, rung, _ in nodes],
        "floor": floor,
    }
    name = ("opener", "responder")[player] if game.players == 2 else f"seat{player}"
    return {f"{name}_{key}": value for key, value in arrays.items()}


def random_strategy(game, seed, *, floor=None, **options):
    """With `floor=None`, the responder has a random floor half of the time."""
    rng = np.random.default_rng(seed)
    if floor is None:
        floor = int(rng.integers(len(game.claims))) * (rng.random() < 0.5)
    arrays = random_tree(game, 0, rng, **options) | random_tree(
        game, 1, rng, floor=floor, **options
    )
    return dudo.Strategy.from_arrays(game, arrays)


def random_multiway_round(seed, most_claims=9):
    """Three to six players under random rules, small enough for the plain models."""
    rng = random.Random(seed)
    while True:
        dice = [1] * (3 + seed % 4)
        dice[rng.randrange(len(dice))] += len(dice) < 5 and rng.random() < 0.5
        rules = random_house_rules(rng, most_faces=3)
        if len(ladder(rules, sum(dice))) <= max(most_claims, 2 * len(dice)):
            return dudo.Round(dice, rules)


def random_multiway_strategy(game, seed, **options):
    """Each seat but the opener's has a floor of its own half of the time, mostly the same one."""
    rng = np.random.default_rng(seed)
    shared = int(rng.integers(len(game.claims))) * (rng.random() < 0.5)
    arrays = random_tree(game, 0, rng, **options)
    for seat in range(1, game.players):
        floor = shared if rng.random() < 0.7 else int(rng.integers(len(game.claims)))
        arrays |= random_tree(game, seat, rng, floor=floor, **options)
    return dudo.MultiwayStrategy.from_arrays(game, arrays)
