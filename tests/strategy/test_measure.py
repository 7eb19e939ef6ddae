import random
from fractions import Fraction

import pytest

import dudo
from dudo import _core
from dudo._game.pins import native_pins
from models.round import RoundModel, random_policy, random_round
from models.trees import random_strategy


def close(value):
    return pytest.approx(value, abs=1e-12)


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize("seed", range(40))
def test_best_responses_to_sparse_trees_agree_with_the_model(seed):
    game = random_round(seed)
    model, strategy = RoundModel(game), random_strategy(game, seed)
    values = [model.best_response_value(strategy.probabilities, player) for player in (0, 1)]
    assert dudo.exploitability(strategy) == close(sum(values) / 2)
    for player, sign in enumerate((1, -1)):
        response = dudo.best_response(strategy, player)
        assert response.value == close(values[player])
        assert sign * dudo.expected_value(response.strategy) == close(values[player])


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize("dice", [(9, 1), (1, 8), (4, 5)])
def test_best_responses_with_many_dice(dice):
    rules = dudo.Rules(faces=2, wild_claims="never")
    payoffs = [[-1 - lost / 8 for lost in range(dice[0])], [lost / 4 for lost in range(dice[1])]]
    game = dudo.Round(dice, rules, payoffs=payoffs)
    strategy = random_strategy(game, 1, floor=3)
    expected = RoundModel(game).exploitability(strategy.probabilities)
    assert dudo.exploitability(strategy) == close(expected)


@pytest.mark.parametrize("seed", range(60))
def test_best_responses_obey_pins(seed):
    game, rng = random_round(seed, most_claims=8), random.Random(seed)
    model, strategy = RoundModel(game), random_strategy(game, seed)
    mixes = random_policy(game, seed)
    pins = {
        (hand, history): {action: Fraction(p) for action, p in mixes(hand, history).items()}
        for history in model.histories()
        for hand in model.hands[len(history) % 2]
        if rng.random() < 0.3 and (history or seed % 2)
    }
    lower, upper = model.bounds(strategy.probabilities, pins)
    found = [_core.certify(strategy._native, owner, native_pins(game, pins)) for owner in (0, 1)]
    assert lower - 1e-9 < found[0] <= lower
    assert upper <= found[1] < upper + 1e-9


@pytest.mark.parametrize("seed", range(20))
def test_expected_values_agree_with_the_model(seed):
    game = random_round(seed, most_claims=8)
    model, uniform = RoundModel(game), dudo.Strategy.uniform(game)
    first, second = random_strategy(game, seed), random_strategy(game, seed + 100)
    for opener, responder in ((first, second), (uniform, second), (first, uniform)):
        expected = model.expected_value(opener.probabilities, responder.probabilities)
        assert dudo.expected_value(opener, responder) == close(expected)


@pytest.mark.parametrize("seed", range(20))
def test_the_uniform_strategy_needs_no_tree(seed):
    game = random_round(seed, most_claims=8)
    model, uniform = RoundModel(game), dudo.Strategy.uniform(game)
    written_out = dudo.Strategy.from_function(game, uniform.probabilities)
    assert dudo.expected_value(uniform) == close(dudo.expected_value(written_out))
    assert dudo.exploitability(uniform) == close(model.exploitability(uniform.probabilities))
    assert dudo.best_response(uniform, 1).value == close(dudo.best_response(written_out, 1).value)


def test_the_uniform_strategys_published_exploitability():
    uniform = dudo.Strategy.uniform(dudo.Round(1, "liars-dice"))
    assert dudo.exploitability(uniform) == close(0.78074432319224)


def test_a_best_response_to_a_large_uniform_strategy_is_refused():
    with pytest.raises(dudo.TooLargeError, match="limit"):
        dudo.best_response(dudo.Strategy.uniform(dudo.Round(5)), 0)


def test_a_large_best_response_earns_its_value():
    strategy = random_strategy(dudo.Round((5, 4)), 1, floor=14, most_nodes=2000)
    for player, sign in enumerate((1, -1)):
        response = dudo.best_response(strategy, player)
        assert sign * dudo.expected_value(response.strategy) == close(response.value)


def test_rules_that_share_a_solution_can_meet():
    ours, bluff = dudo.Round((2, 1), "dudo"), dudo.Round((2, 1), "bluff")
    strategy = random_strategy(ours, 3, floor=4)
    renamed = strategy.for_game(bluff)
    assert list(renamed.probabilities((6, 2)).values()) == list(
        strategy.probabilities((1, 3)).values()
    )
    assert dudo.exploitability(renamed) == close(dudo.exploitability(strategy))
    assert dudo.expected_value(strategy, renamed) == close(dudo.expected_value(strategy))


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (dudo.Round(1, "perudo"), "other rules"),
        (dudo.Round((1, 2)), "other dice"),
        (dudo.Round(1, payoffs=(-1, 2)), "different payoffs"),
    ],
)
@pytest.mark.parametrize("measure", [dudo.expected_value, dudo.self_play])
def test_strategies_for_different_games_cannot_meet(measure, other, words):
    with pytest.raises(dudo.InputError, match=words):
        measure(dudo.Strategy.uniform(dudo.Round(1)), dudo.Strategy.uniform(other))
