import contextlib
import itertools
import math
import pickle

import numpy as np
import pytest

import dudo
from models.round import RoundModel, random_policy, random_round
from models.trees import random_strategy

SMALL = dudo.Round(1, dudo.Rules(faces=3))


def infosets(game):
    model = RoundModel(game)
    return [(hand, past) for past in model.histories() for hand in model.hands[len(past) % 2]]


@pytest.mark.parametrize("seed", range(15))
def test_a_function_is_kept_at_every_information_set(seed):
    game = random_round(seed, most_claims=8)
    function = random_policy(game, seed)
    strategy = dudo.Strategy.from_function(game, function)
    for infoset in infosets(game):
        assert strategy.probabilities(*infoset) == pytest.approx(function(*infoset))


@pytest.mark.parametrize(
    ("mix", "error", "words"),
    [
        ({"1x2": 0.5}, dudo.InputError, "hand 1 at the opening, the probabilities add up to 0.5"),
        ({"dudo": 1}, dudo.InputError, "dudo is not legal"),
        ({"1x2": 1}, dudo.InputError, "after 1x2 1x3, 1x2 is not legal"),
        ({"1x2": 2, "1x3": -1}, dudo.InputError, "1x3 has the probability -1"),
        ({"1x2": math.nan}, dudo.InputError, "nan"),
        ({"1x2": math.inf}, dudo.InputError, "inf"),
        ({"9x9": 1}, dudo.InputError, "not an action"),
        ({"1x2": "1"}, TypeError, "for a probability"),
        (None, TypeError, "return a dict"),
    ],
)
def test_a_bad_function_is_named_with_the_position(mix, error, words):
    with pytest.raises(error, match=words):
        dudo.Strategy.from_function(SMALL, lambda hand, history: mix)


def test_a_functions_own_error_passes_through():
    with pytest.raises(ZeroDivisionError):
        dudo.Strategy.from_function(SMALL, lambda hand, history: 1 / 0)


def test_a_function_for_a_large_round_is_refused_unasked():
    with pytest.raises(dudo.TooLargeError, match="an audit bounds"):
        dudo.Strategy.from_function(dudo.Round(5), pytest.fail)


@pytest.mark.parametrize("seed", range(15))
def test_arrays_and_pickles_lose_nothing(seed, tmp_path):
    game = random_round(seed, most_claims=8)
    for strategy in (random_strategy(game, seed), dudo.Strategy.uniform(game)):
        assert pickle.loads(pickle.dumps(strategy)) == strategy
        np.savez(tmp_path / "arrays.npz", **strategy.to_arrays())
        with np.load(tmp_path / "arrays.npz") as arrays:
            assert dudo.Strategy.from_arrays(game, arrays) == strategy

        tables = strategy.to_arrays(dense=True)
        rebuilt = dudo.Strategy.from_arrays(game, tables)
        for hand, history in infosets(game)[::7]:
            mix = strategy.probabilities(hand, history)
            row = tables[("opener", "responder")[len(history) % 2]][
                game.infoset_index(hand, history)
            ]
            assert {game.action(at): row[at] for at in np.flatnonzero(row)} == mix
            assert rebuilt.probabilities(hand, history) == pytest.approx(mix)


def test_strategies_that_differ_are_unequal():
    assert random_strategy(SMALL, 1) != random_strategy(SMALL, 2) != dudo.Strategy.uniform(SMALL)


def test_arrays_of_another_game_are_refused():
    arrays = random_strategy(dudo.Round(1), 1).to_arrays()
    with pytest.raises(dudo.InputError, match="other rules"):
        dudo.Strategy.from_arrays(dudo.Round(1, "liars-dice"), arrays)
    with pytest.raises(dudo.InputError, match="lacks 'opener_parent'"):
        dudo.Strategy.from_arrays(SMALL, {})
    with pytest.raises(dudo.InputError, match="shape"):
        dudo.Strategy.from_arrays(SMALL, {"opener": np.ones((2, 2)), "responder": np.ones((2, 2))})
    with pytest.raises(dudo.TooLargeError, match="sparse"):
        dudo.Strategy.uniform(dudo.Round(5)).to_arrays(dense=True)


@pytest.mark.parametrize("packed", [False, True])
def test_damaged_arrays_are_refused_or_are_a_sound_strategy(packed):
    rng, model, accepted = np.random.default_rng(1), RoundModel(SMALL), 0
    strategies = [random_strategy(SMALL, seed) for seed in range(7)]
    sound = [strategy._pack() if packed else strategy.to_arrays() for strategy in strategies]
    for trial in range(400):
        arrays = sound[trial % 7]
        name = rng.choice([name for name in arrays if name != "game"])
        array = arrays[name].copy()
        if array.size and trial % 4:
            values = [-2, -1, 0, 1, 2, 3, 5, 6, 255, 2**15 - 1, 2**32 - 1]
            array.flat[rng.integers(array.size)] = np.array(rng.choice(values)).astype(array.dtype)
        else:
            array = np.resize(array, max(0, array.size + rng.choice([-1, 1, -99])))
        read = dudo.Strategy._unpack if packed else dudo.Strategy.from_arrays
        with contextlib.suppress(ValueError):
            damaged = read(SMALL, arrays | {name: array})
            accepted += 1
            expected = model.exploitability(damaged.probabilities)
            assert dudo.exploitability(damaged) == pytest.approx(expected)
            assert sum(dudo.self_play(damaged, rounds=100).wins) == 100
    assert 10 < accepted < 200


def test_reach_multiplies_the_players_own_claims():
    game = random_round(3)
    strategy = random_strategy(game, 3, branching=9)
    for hand, history in infosets(game):
        own = range(len(history) % 2, len(history), 2)
        chances = (strategy.probabilities(hand, history[:at]).get(history[at], 0) for at in own)
        assert strategy.reach(hand, history) == pytest.approx(math.prod(chances))


@pytest.mark.parametrize("uniform", [False, True])
def test_reach_answers_for_the_player_that_is_named(uniform):
    game = dudo.Round((2, 1), dudo.Rules(faces=2))
    strategy = dudo.Strategy.uniform(game) if uniform else random_strategy(game, 1, floor=2)
    for history, player in itertools.product(RoundModel(game).histories(), (0, 1)):
        for hand in game.hands(player).tolist():
            own = range(player, len(history), 2)
            chances = (strategy.probabilities(hand, history[:at]).get(history[at], 0) for at in own)
            assert strategy.reach(hand, history, player) == pytest.approx(math.prod(chances))
    for hand, history, player in [
        ("1", "1x2", 0),
        ("11", "", 1),
        ("1", "2x2 1x2", 1),
        ("1", "", 2),
    ]:
        with pytest.raises(dudo.InputError):
            strategy.reach(hand, history, player=player)


@pytest.mark.parametrize("seed", range(10))
def test_a_batched_policy_sees_the_legal_actions(seed):
    game = random_round(seed)
    strategy = dudo.Strategy.from_policy(
        game, lambda batch: batch.action_mask / batch.action_mask.sum(1, keepdims=True, dtype="f4")
    )
    expected = dudo.Strategy.uniform(game).to_arrays(dense=True)
    for name in ("opener", "responder"):
        assert np.allclose(strategy.to_arrays(dense=True)[name], expected[name])


def test_a_batched_policy_sees_what_the_environment_shows():
    game, rng = dudo.Round((2, 1), dudo.Rules.preset("perudo", faces=3)), np.random.default_rng(1)
    shown = set()

    def uniform(batch):
        shown.update(map(bytes, np.hstack([batch.observation, batch.action_mask])))
        return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)

    dudo.Strategy.from_policy(game, uniform)
    assert len(shown) == game.num_infosets(0) + game.num_infosets(1)
    games = dudo.VectorEnv(game, num_envs=200, seed=1)
    step = games.reset()
    for _ in range(6):
        assert set(map(bytes, np.hstack([step.observation, step.action_mask]))) <= shown
        step = games.step(np.argmax(rng.random(step.action_mask.shape) * step.action_mask, axis=1))


@pytest.mark.parametrize("seed", range(5))
def test_realization_plans_keep_the_play(seed):
    game = random_round(seed)
    strategy = random_strategy(game, seed)
    rebuilt = dudo.Strategy.from_realization(game, *strategy.to_realization())
    for infoset in infosets(game):
        if strategy.reach(*infoset) > 0:
            assert rebuilt.probabilities(*infoset) == pytest.approx(
                strategy.probabilities(*infoset)
            )
