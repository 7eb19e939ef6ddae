import math
import random

import numpy as np
import pytest

import dudo
from models.round import RoundModel, random_policy
from models.subgame import action_values, random_subgame


def strategies(game, seed):
    yield dudo.Strategy.from_function(game, random_policy(game, seed))
    yield dudo.Strategy.uniform(game)
    yield dudo.Strategy.from_bot(game, "basic")


def plain_reach(policy, hand, history, player, start):
    turns = [turn for turn in range(len(start), len(history)) if turn % 2 == player]
    return math.prod(policy(hand, history[:turn]).get(history[turn], 0) for turn in turns)


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_reach_ranges_and_values_are_those_of_a_plain_walk(seed, whole):
    spot = random_subgame(seed)
    game, model = spot.game, RoundModel(spot.game)
    spot = dudo.Subgame(game) if whole else spot
    histories = [spot.history, *random.Random(seed).choices([*model.histories(spot.history)], k=4)]
    for strategy in (each.for_game(spot) for each in strategies(game, seed)):
        policy = strategy.probabilities
        for history in histories:
            player = 1 - len(history) % 2
            reach = [
                plain_reach(policy, h, history, player, spot.history) for h in model.hands[player]
            ]
            odds = spot.ranges[player] * reach
            assert strategy.reach(None, history, player) == pytest.approx((odds > 0) * reach)
            if not odds.any():
                with pytest.raises(dudo.InputError, match="with no hand"):
                    strategy.range(player, history)
                with pytest.raises(dudo.InputError, match="with no hand"):
                    strategy.action_values(history)
                continue
            assert strategy.range(player, history) == pytest.approx(odds / odds.sum())
            expected = np.full((len(model.hands[1 - player]), game.num_actions), np.nan)
            for action, values in action_values(game, policy, history, odds / odds.sum()).items():
                expected[:, game.action_id(action)] = values
            np.testing.assert_allclose(strategy.action_values(history), expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_any_strategy_is_measured_in_a_subgame(seed):
    spot = random_subgame(seed)
    mover, sign = spot.player, 1 - 2 * spot.player
    for strategy in (each.for_game(spot) for each in strategies(spot.game, seed)):
        values = action_values(
            spot.game, strategy.probabilities, spot.history, spot.ranges[1 - mover]
        )
        best = spot.ranges[mover] @ np.max(list(values.values()), axis=0)
        responses = [dudo.best_response(strategy, player) for player in (0, 1)]
        assert responses[mover].value == pytest.approx(best)
        assert sign * dudo.expected_value(responses[mover].strategy) == pytest.approx(best)
        mean = sum(response.value for response in responses) / 2
        assert dudo.exploitability(strategy) == pytest.approx(mean)
        written_out = dudo.Strategy.from_function(
            spot.game, strategy.for_game(spot.game).probabilities
        )
        assert dudo.expected_value(strategy) == pytest.approx(
            dudo.expected_value(written_out.for_game(spot))
        )


@pytest.mark.parametrize("differs", ["nowhere", "deep down", "in a challenge"])
def test_openings_share_their_values_only_if_they_are_answered_alike(differs):
    game = dudo.Round(1, dudo.Rules(faces=4))
    later, twins = random_policy(game, 1), ("1x2", "1x3")

    def policy(hand, history):
        if len(history) == 1 and history[0] in twins:
            return {"dudo" if differs == "in a challenge" and hand == (2,) else "1x4": 1}
        if history and history[0] in twins and not (differs == "deep down" and history[2:]):
            return later(hand, history[1:])
        return later(hand, history)

    values = dudo.Strategy.from_function(game, policy).action_values()
    for action, expected in action_values(game, policy, (), game.hand_probabilities(1)).items():
        assert values[:, game.action_id(action)] == pytest.approx(expected)
    first, second = (values[:, game.action_id(claim)] for claim in twins)
    assert np.allclose(first, second) == (differs == "nowhere")


def test_five_dice_each_are_read_for_all_hands_at_once():
    solution = dudo.presolved().round((5, 5))
    game, strategy = solution.game, solution.strategy
    best = np.nanmax(strategy.action_values(), axis=1)
    assert best @ game.hand_probabilities(0) == pytest.approx(dudo.best_response(strategy, 0).value)
    # An opening below the floor, which the responder's tree answers at its pass.
    raises = [strategy.reach(None, ["1x2", claim], 1) for claim in game.claims[1:]]
    assert np.sum(raises, axis=0) == pytest.approx(1)
    some = game.hands(0)[[200, 7]]
    assert strategy.reach(some, ["3x6"], 0).tolist() == [
        strategy.reach(h, ["3x6"], 0) for h in some
    ]
    values = dudo.Strategy.uniform(dudo.Round(5)).action_values(["1x6"])
    assert values[game.hand_index(1, "66666"), game.action_id("dudo")] == pytest.approx(-1)
