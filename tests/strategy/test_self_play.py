import dataclasses
import itertools
import math
import os
import pickle
import statistics
import subprocess
import sys

import pytest

import dudo
from dudo import _core
from models.round import RoundModel, random_policy, random_round
from models.trees import random_strategy

HOUSE_RULES = dudo.Rules(order="strict", wild_claims="cancel", calza=True, calza_players=2)


def pairs(game, seed, **options):
    uniform = dudo.Strategy.uniform(game)
    first, second = (random_strategy(game, seed + extra, **options) for extra in (0, 100))
    return [(first, second), (uniform, second), (first, uniform), (uniform, uniform)]


def assert_agrees(opener, responder, rounds, seed):
    result = dudo.self_play(opener, responder, rounds=rounds, seed=seed)
    assert abs(result.mean - dudo.expected_value(opener, responder)) <= 4.5 * result.stderr + 1e-5
    assert sum(result.wins) == sum(result.challenged.values()) == rounds


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_the_mean_agrees_with_the_expected_value(seed, house):
    for opener, responder in pairs(random_round(seed, most_claims=20, house=house), seed):
        assert_agrees(opener, responder, 300_000, seed)


@pytest.mark.parametrize("seed", range(12))
def test_the_mean_agrees_with_the_model_under_house_rules(seed):
    game = random_round(seed, most_claims=6, house=True)
    mixed = dudo.Strategy.from_function(game, random_policy(game, seed))
    for pair in itertools.product((mixed, dudo.Strategy.uniform(game)), repeat=2):
        result = dudo.self_play(*pair, rounds=300_000, seed=seed)
        expected = RoundModel(game).expected_value(*(each.probabilities for each in pair))
        assert abs(result.mean - expected) <= 4.5 * result.stderr + 1e-5


def test_calza_counts_toward_the_claim_that_it_answers_and_is_won_when_right():
    game = dudo.Round(1, HOUSE_RULES)
    exact = dudo.Strategy.from_function(game, lambda _, history: {"calza" if history else "2x5": 1})
    result = dudo.self_play(exact, rounds=900_000, seed=1)
    assert result.challenged["2x5"] == 900_000
    assert result.wins[1] == pytest.approx(100_000, abs=1500)


def test_five_dice_with_a_pass():
    game = dudo.Round(5, payoffs=[[-0.2, -0.4, -0.5, -0.8, -1], [0.1, 0.3, 0.6, 0.7, 1]])
    for opener, responder in pairs(game, 1, floor=14, branching=8, most_nodes=1500):
        assert_agrees(opener, responder, 1_000_000, 1)


@pytest.mark.parametrize(
    "rules", [dudo.Rules.preset("perudo", faces=12), dataclasses.replace(HOUSE_RULES, faces=12)]
)
def test_the_uniform_strategy_in_the_largest_round(rules):
    uniform = dudo.Strategy.uniform(dudo.Round((10, 4), rules))
    assert_agrees(uniform, uniform, 1_000_000, 1)


def test_hands_are_dealt_by_their_odds():
    game = dudo.Round((3, 1), dudo.Rules(faces=3))
    hands = list(map(tuple, game.hands(0).tolist()))

    def name_the_hand(hand, history):
        return {"dudo" if history else game.claims[hands.index(hand)]: 1}

    rounds = 2_000_000
    result = dudo.self_play(dudo.Strategy.from_function(game, name_the_hand), rounds=rounds, seed=1)
    for claim, odds in zip(game.claims, game.hand_probabilities(0), strict=False):
        assert abs(result.challenged[claim] - odds * rounds) < 4.5 * math.sqrt(odds * rounds)


def test_the_standard_error_is_the_spread_over_seeds():
    uniform = dudo.Strategy.uniform(dudo.Round())
    results = [dudo.self_play(uniform, rounds=4096, seed=seed) for seed in range(1000)]
    spread = statistics.stdev(result.mean for result in results)
    assert spread == pytest.approx(results[0].stderr, rel=0.1)


@pytest.mark.parametrize(
    "game", [dudo.Round(1, "perudo"), dudo.Round((5, 4)), dudo.Round(3, HOUSE_RULES)]
)
def test_a_seed_gives_the_same_rounds_everywhere(game, instruction_set):
    for pair in pairs(game, 2, floor=3):
        _core.use_instruction_set("baseline")
        expected = dudo.self_play(*pair, rounds=400_001, seed=7, threads=1)
        _core.use_instruction_set(instruction_set)
        assert dudo.self_play(*pair, rounds=400_001, seed=7, threads=3) == expected
        assert dudo.self_play(*pair, rounds=400_001, seed=8).wins != expected.wins


def test_a_result_names_its_seed_and_pickles():
    uniform = dudo.Strategy.uniform(dudo.Round())
    result = dudo.self_play(uniform, rounds=1000)
    assert dudo.self_play(uniform, rounds=1000, seed=result.seed) == result
    assert pickle.loads(pickle.dumps(result)) == result
    assert dudo.self_play(uniform, rounds=1).stderr == math.inf


def test_progress_can_stop_a_long_run():
    def stop(done, rounds):
        assert 0 < done < rounds == 10**15
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dudo.self_play(dudo.Strategy.uniform(dudo.Round()), rounds=10**15, progress=stop)


@pytest.mark.parametrize(
    "options", [{"rounds": 0}, {"threads": 0}, {"seed": -1}, {"rounds": 2**70}]
)
def test_bad_options(options):
    with pytest.raises(dudo.InputError, match=next(iter(options))):
        dudo.self_play(dudo.Strategy.uniform(dudo.Round()), **options)


@pytest.mark.parametrize(
    ("name", "words"), [("baseline", "baseline"), ("mmx", "InputError: DUDO_SIMD is 'mmx'")]
)
def test_the_environment_chooses_the_instruction_set(name, words):
    command = [sys.executable, "-c", "import dudo; print(dudo.instruction_set())"]
    run = subprocess.run(
        command, env=os.environ | {"DUDO_SIMD": name}, capture_output=True, text=True
    )
    assert words in (run.stderr if run.returncode else run.stdout)
    assert (run.returncode == 0) == (name == "baseline")
