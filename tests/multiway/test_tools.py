"""The tree, tables, values of actions and self-play for three to six, against the plain models."""

import itertools
import math
import pickle

import numpy as np
import pytest

import dudo
from models.audit import deals
from models.round import RoundModel, random_policy
from models.rules import CALLS, split, wild_face
from models.trees import random_multiway_round, random_multiway_strategy

GAME = dudo.Round((1, 2, 1), dudo.Rules(faces=2, calza=True))


def payoff(game, seat, deal, history, call):
    quantity, face = split(history[-1])
    count = sum(die in (face, wild_face(game.rules, history)) for hand in deal for die in hand)
    right = count == quantity if call == "calza" else count < quantity
    return -1 if seat == (len(history) - right) % game.players else 1 / (game.players - 1)


def action_value(strategy, seat, odds, history, action):
    """`odds` weighs the deals, in all of which the seat has one hand."""
    game = strategy.game
    if action in CALLS:
        return sum(p * payoff(game, seat, deal, history, action) for deal, p in odds.items())
    history = (*history, action)
    if (mover := len(history) % game.players) == seat:
        legal = game.legal_actions(history)
        return max(action_value(strategy, seat, odds, history, each) for each in legal)
    parts = {}
    for deal, p in odds.items():
        for each, share in strategy.probabilities(deal[mover], history).items():
            parts.setdefault(each, {})[deal] = p * share
    return sum(action_value(strategy, seat, part, history, each) for each, part in parts.items())


@pytest.mark.parametrize("seed", range(8))
def test_the_tree_holds_every_history_with_each_seats_showdowns(seed):
    game = random_multiway_round(seed)
    tree, model = game.tree(), RoundModel(game)
    histories = [tree.history(node) for node in range(len(tree))]
    assert sorted(each for each in histories if "calza" not in each) == sorted(model.histories())
    assert tree.player.tolist() == [len(each) % game.players for each in histories]
    for seat in range(game.players):
        showdowns = tree.showdowns(seat)
        for node in range(1 + seat, len(tree), 1 + len(tree) // 20):
            moves = histories[node] if "calza" in histories[node] else (*histories[node], "dudo")
            dealt = itertools.product(*model.hands)
            expected = [payoff(game, seat, deal, moves[:-1], moves[-1]) for deal in dealt]
            assert showdowns[tree.player[node] - 1, tree.ending[node]].ravel().tolist() == expected


@pytest.mark.parametrize("seed", range(10))
def test_action_values_are_those_of_the_model(seed):
    game = random_multiway_round(seed)
    strategy, history = random_multiway_strategy(game, seed, branching=4), ()
    odds = deals(game.rules.faces, game.dice)
    for turn in itertools.count():
        seat = turn % game.players
        others = [at for at in range(game.players) if at != seat]
        hand = tuple(game.hands(seat)[-1].tolist())
        weights = {
            deal: p * math.prod(strategy.reach(deal[at], history, at) for at in others)
            for deal, p in odds.items()
            if deal[seat] == hand
        }
        expected = np.full(game.num_actions, np.nan)
        for action in game.legal_actions(history):
            value = action_value(strategy, seat, weights, history, action)
            expected[game.action_id(action)] = value / sum(weights.values())
        assert strategy.action_values(history)[-1] == pytest.approx(expected, nan_ok=True)
        claims = [each for each in game.legal_actions(history) if each not in CALLS]
        made = [each for each in claims if strategy.reach(None, (*history, each), seat).any()]
        if not made:
            break
        history = (*history, made[0])
    best = np.nanmax(strategy.action_values(), axis=1) @ game.hand_probabilities(0)
    assert best == pytest.approx(dudo.best_response(strategy, 0).value)


def lowest_opening(_hand, history):
    return {"dudo" if history else GAME.legal_actions()[0]: 1}


def test_action_values_need_the_others_claims_but_not_ones_own():
    strategy = dudo.MultiwayStrategy.from_function(GAME, lowest_opening)
    with pytest.raises(dudo.InputError, match="seat 0 has no range"):
        strategy.action_values(GAME.claims[1:2])
    with pytest.raises(dudo.InputError, match="seat 1 has no range"):
        strategy.action_values(GAME.claims[1:4])


@pytest.mark.parametrize("seed", range(16))
def test_self_play_meets_the_expected_values(seed):
    game = random_multiway_round(seed, most_claims=14)
    seated = [random_multiway_strategy(game, seed + 50 * at) for at in range(game.players)]
    strategies = seated if seed % 3 else seated[:1]
    result = dudo.self_play(*strategies, rounds=100_000, seed=seed)
    for seat, (mean, stderr) in enumerate(zip(result.means, result.stderrs, strict=True)):
        assert abs(mean - dudo.expected_value(*strategies, player=seat)) <= 4.5 * stderr + 1e-4
        lost = 1 - result.wins[seat] / result.rounds
        assert mean == pytest.approx((1 - lost) / (game.players - 1) - lost)
    assert (result.mean, result.stderr) == (result.means[0], result.stderrs[0])
    assert sum(result.challenged.values()) == result.rounds


def test_self_play_is_the_same_on_any_threads():
    strategy = dudo.MultiwayStrategy.from_function(GAME, random_policy(GAME, 1))
    one, three = (dudo.self_play(strategy, rounds=70_001, seed=1, threads=n) for n in (1, 3))
    assert pickle.loads(pickle.dumps(one)) == three != dudo.self_play(strategy, rounds=70_001)


@pytest.mark.parametrize("seed", [0, 1, 4, 5])
def test_a_function_and_dense_tables_give_the_strategy(seed):
    game = random_multiway_round(seed)
    policy = random_policy(game, seed)
    strategy = dudo.MultiwayStrategy.from_function(game, policy)
    tables = strategy.to_arrays(dense=True)
    for seat in range(game.players):
        for index in range(0, game.num_infosets(seat), 3):
            row = tables[f"seat{seat}"][index]
            mix = {game.action(at): row[at] for at in np.flatnonzero(row)}
            assert mix == pytest.approx(policy(*game.infoset(seat, index)))
    assert dudo.MultiwayStrategy.from_arrays(game, tables) == strategy


def test_a_batched_policy_sees_what_an_environment_shows():
    env, rows = dudo.VectorEnv(GAME, 50, seed=1), {}

    def policy(batch):
        indices = GAME.infoset_index(batch.hands, batch.histories).tolist()
        for index, *seen in zip(indices, batch.observation, batch.action_mask, strict=True):
            rows[batch.player, index] = seen
        return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)

    dudo.MultiwayStrategy.from_policy(GAME, policy)
    state = env.reset()
    for _ in range(5):
        for at in range(50):
            view = env.view(at)
            observation, mask = rows[view.seat, GAME.infoset_index(view.hand, view.history)]
            assert np.array_equal(observation, state.observation[at])
            assert np.array_equal(mask, state.action_mask[at])
        state = env.step(state.action_mask.argmax(axis=1))


def test_bad_tables_are_refused_by_name():
    tables = dudo.MultiwayStrategy.from_function(GAME, lowest_opening).to_arrays(dense=True)
    for bad, words in [
        (tables["seat2"][1:], "'seat2' has the shape"),
        (tables["seat2"] / 2, r"with the hand 1 after .* add up to 0\.5, not 1"),
    ]:
        with pytest.raises(dudo.InputError, match=words):
            dudo.MultiwayStrategy.from_arrays(GAME, tables | {"seat2": bad})
    with pytest.raises(dudo.TooLargeError):
        dudo.MultiwayStrategy.from_function(dudo.Round((2, 2, 2)), lowest_opening)
    with pytest.raises(dudo.InputError, match="two players, not of 3"):
        dudo.sequence_form(GAME)
