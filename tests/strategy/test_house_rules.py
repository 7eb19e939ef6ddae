"""Every measure of a round against the full-tree model, under random mixes of all the options."""

import random

import pytest

import dudo
from models.round import RoundModel, random_policy, random_round
from models.trees import random_strategy


def close(value):
    return pytest.approx(value, abs=1e-9)


def assert_measured_as(strategy, policy):
    model = RoundModel(strategy.game)
    for player, sign in enumerate((1, -1)):
        value = model.best_response_value(policy, player)
        response = dudo.best_response(strategy, player)
        assert response.value == close(value)
        assert sign * dudo.expected_value(response.strategy) == close(value)
    assert dudo.expected_value(strategy) == close(model.expected_value(policy, policy))


def assert_audited_as(game, asked, policy):
    model, result = RoundModel(game), dudo.audit(game, asked)
    assert result.exact
    for player, bounds in enumerate(result.best_responses):
        assert bounds == close((model.best_response_value(policy, player),) * 2)


@pytest.mark.parametrize("seed", range(40))
def test_a_policy_that_mixes_everywhere(seed):
    game = random_round(seed, 8, house=True)
    policy = random_policy(game, seed)
    strategy = dudo.Strategy.from_function(game, policy)
    assert_measured_as(strategy, policy)
    assert_audited_as(game, lambda at: strategy.probabilities(at.hands, at.histories), policy)


@pytest.mark.parametrize("seed", range(40, 100))
def test_sparse_trees_and_the_uniform_strategy(seed):
    game = random_round(seed, 8, house=True)
    sparse, uniform = random_strategy(game, seed), dudo.Strategy.uniform(game)
    for first, second in ((sparse, uniform), (uniform, sparse)):
        assert_measured_as(first, first.probabilities)
        expected = RoundModel(game).expected_value(first.probabilities, second.probabilities)
        assert dudo.expected_value(first, second) == close(expected)


@pytest.mark.parametrize("seed", range(100, 140))
def test_a_bot(seed):
    game = random_round(seed, 8, house=True)
    bot = dudo.bot(("random", "belief", "bluffing", "belief:temperature=3")[seed % 4])

    def policy(hand, history):
        view = dudo.View(hand, game.dice, history, game.rules, starting_dice=game.dice)
        return bot.probabilities(view)

    assert_measured_as(dudo.Strategy.from_bot(game, bot), policy)
    assert_audited_as(game, bot, policy)


@pytest.mark.parametrize("seed", range(140, 170))
@pytest.mark.parametrize("floor", ["auto", None, "forced"])
def test_the_bounds_of_cfr(seed, floor):
    game = random_round(seed, house=True)
    forced = floor == "forced"
    if forced:
        floor = random.Random(seed).choice(game.legal_actions())
    limits = {"iterations": 200} if forced else {"target": 2e-3, "iterations": 1_000_000}
    solution = dudo.solve(game, method="cfr", floor=floor, threads=1, **limits)
    assert forced or solution.converged
    lower, upper = RoundModel(game).bounds(solution.strategy.probabilities)
    assert 0 <= lower - solution.lower < 1e-9
    assert 0 <= solution.upper - upper < 1e-9
