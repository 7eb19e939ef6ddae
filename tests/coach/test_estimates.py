import functools
import itertools
import random

import pytest

import dudo
from dudo import _core
from dudo._coach.estimates import estimate, race
from models.round import RoundModel, random_round
from models.rules import CALLS, split
from models.trees import random_strategy


def plain_values(strategy, hand, history, weights):
    """Each action's value to the mover, by walking the whole game. `weights` is over the
    opponent's hands."""
    game, player = strategy.game, len(history) % 2

    def payoff(theirs, claims, call):
        if player == 0:
            return game.payoff(hand, theirs, claims, call)
        return -game.payoff(theirs, hand, claims, call)

    values = {}
    for action in game.legal_actions(history):
        if action in CALLS:
            values[action] = sum(w * payoff(t, history, action) for t, w in weights.items())
            continue
        claims = (*history, action)
        mixes = {theirs: strategy.probabilities(theirs, claims) for theirs in weights}
        values[action] = 0
        for reply in game.legal_actions(claims):
            part = {t: w * mixes[t][reply] for t, w in weights.items() if reply in mixes[t]}
            if reply in CALLS:
                values[action] += sum(w * payoff(t, claims, reply) for t, w in part.items())
            elif part:
                values[action] += max(plain_values(strategy, hand, (*claims, reply), part).values())
    return values


def posterior(strategy, history):
    game, opponent = strategy.game, 1 - len(history) % 2
    hands = map(tuple, game.hands(opponent).tolist())
    weights = dict(zip(hands, game.hand_probabilities(opponent), strict=True))
    for turn in range(opponent, len(history), 2):
        for theirs in weights:
            weights[theirs] *= strategy.probabilities(theirs, history[:turn]).get(history[turn], 0)
    total = sum(weights.values())
    return {theirs: weight / total for theirs, weight in weights.items() if weight}


def check_against_the_plain_walk(strategy, histories):
    compared = 0
    for history in histories:
        weights = posterior(strategy, history)
        for hand in strategy.game.hands(len(history) % 2).tolist():
            claims = list(map(split, history))
            found = _core.action_values(strategy._native, hand, claims)
            expected = plain_values(strategy, hand, history, weights) if weights else {}
            assert found == pytest.approx(list(expected.values()), abs=1e-6)
            compared += bool(found)
    assert compared


@pytest.mark.parametrize("preset", ["dudo", "perudo", "liars-dice"])
def test_action_values_agree_with_a_plain_walk(preset):
    rules = dudo.Rules.preset(preset, faces=3, penalty="difference")
    game = dudo.Round((2, 1), rules, payoffs=((-0.3, -1), (0.8,)))

    def sparse(hand, history):
        chance = random.Random(f"{tuple(hand)} {tuple(history)}")
        legal = game.legal_actions(history)
        chosen = chance.sample(legal, min(2, len(legal)))
        return dict.fromkeys(chosen, 1 / len(chosen))

    openings = [(claim,) for claim in game.legal_actions()]
    replies = [
        (*first, claim) for first in openings[:2] for claim in game.legal_actions(first)[:-1]
    ]
    check_against_the_plain_walk(
        dudo.Strategy.from_function(game, sparse), [(), *openings, *replies]
    )


@pytest.mark.parametrize("seed", range(25))
def test_action_values_under_any_mix_of_options(seed):
    game = random_round(seed, 8, house=True)
    histories = [history for history in RoundModel(game).histories() if len(history) < 4]
    check_against_the_plain_walk(random_strategy(game, seed), histories)


def test_action_values_follow_a_floor():
    game = dudo.Round((2, 1), dudo.Rules.preset("dudo", faces=3))
    strategy = dudo.solve(game, method="cfr", floor="2x2", time_limit=0.05).strategy
    assert strategy._native.tree(1).floor > 0
    check_against_the_plain_walk(strategy, [(), *((game.claims[0], c) for c in game.claims[1:])])


def test_the_best_openings_average_to_the_best_response():
    solution = dudo.presolved("dudo")
    solved = solution.round((2, 2))
    mean = 0
    for hand, odds in zip(solved.game.hands(0), solved.game.hand_probabilities(0), strict=True):
        found = estimate(dudo.View(hand, (2, 2)), "4x6", (), solution, seed=0)
        assert found.method == "solution"
        mean += odds * (2 * found.chances[found.best] - 1)
    assert mean == pytest.approx(dudo.best_response(solved.strategy, 0).value, abs=1e-3)
    assert mean == pytest.approx(solved.value, abs=2 * solved.exploitability + 1e-6)


@functools.cache
def plain_race(dice):
    alive = [seat for seat, count in enumerate(dice) if count]
    if 0 not in alive or len(alive) == 1:
        return float(0 in alive)
    fewer = (tuple(count - (seat == loser) for seat, count in enumerate(dice)) for loser in alive)
    return sum(map(plain_race, fewer)) / len(alive)


@pytest.mark.parametrize("dice", [(1,), (1, 1), (5, 1), (1, 10), (10, 10), (2, 5, 3), (4, 1, 1, 6)])
def test_the_race_agrees_with_its_recursion(dice):
    assert race(dice[0], dice[1:]) == pytest.approx(plain_race(dice), abs=1e-3)


def test_roll_outs_agree_with_an_exact_sum():
    rules = dudo.Rules.preset("perudo-boxed", faces=3)
    match, belief = dudo.Match(1, 3, rules), dudo.bot("belief")

    def chance(table, action):
        table = table.copy()
        if table.apply(action):
            return plain_race((table.dice[1], table.dice[0], table.dice[2]))
        return sum(p * chance(table, a) for a, p in belief.probabilities(table.view()).items())

    for played in ("2x2", "dudo", "calza"):
        weights, chances = [], []
        for first, third in itertools.product((1, 2, 3), repeat=2):
            table = dudo.Table(match, hands=[[first], [2], [third]])
            weights.append(0.01 + belief.probabilities(table.view()).get("1x3", 0))
            table.apply("1x3")
            chances.append(chance(table, played))
        expected = sum(w * c for w, c in zip(weights, chances, strict=True)) / sum(weights)
        found = estimate(table.view(), played, (), None, seed=3)
        assert found.method == "roll-outs"
        assert found.chances[played] == pytest.approx(expected, abs=0.02)
