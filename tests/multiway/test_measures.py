"""Stored strategies for three to six players, against the plain model."""

import pickle
import random

import numpy as np
import pytest

import dudo
from models.audit import round_value
from models.multiway import agent_of, values_and_gains
from models.rules import split
from models.trees import random_multiway_round, random_multiway_strategy

GAME = dudo.Round((1, 2, 1), dudo.Rules(faces=3))


def strategy_for(seed):
    return random_multiway_strategy(random_multiway_round(seed), seed, branching=4, most_nodes=150)


def proved(strategy):
    zeros = (0.0,) * strategy.game.players
    return dudo.MultiwaySolution(
        strategy=strategy, values=zeros, gains=zeros, converged=True
    ).verify()


@pytest.mark.parametrize("seed", range(24))
def test_values_and_gains_are_those_of_the_model(seed):
    strategy = strategy_for(seed)
    values, gains = values_and_gains(strategy)
    found = proved(strategy)
    assert found.values == pytest.approx(values, abs=1e-12)
    assert all(0 < ours - plain < 1e-9 for ours, plain in zip(found.gains, gains, strict=True))
    assert dudo.exploitability(strategy) == found.exploitability
    assert found.exploitability == pytest.approx(np.mean(gains), abs=1e-9)
    assert found.converged == (max(gains) < 1e-9)


@pytest.mark.parametrize("seed", range(32, 44))
def test_a_best_response_earns_the_most_that_a_seat_can_on_its_turns(seed):
    strategy = strategy_for(seed)
    game, seat = strategy.game, seed // 4 % strategy.game.players
    response = dudo.best_response(strategy, seat)
    assert response.value == pytest.approx(round_value(game, seat, agent_of(strategy)), abs=1e-12)
    assert dudo.expected_value(response.strategy, player=seat) == pytest.approx(response.value)


def test_calza_out_of_turn_counts_toward_a_gain_but_is_no_part_of_a_response():
    # The opener claims 1x1 blindly, and the next seat raises to 1x2, 1x4 or 1x6, bluffing half of
    # the time. With a one, the last seat does best to call 1x1 exact before that.
    game = dudo.Round((1, 1, 1), dudo.Rules(wild=None, calza=True, calza_anyone=True))
    opening, *raises = map(game.action_id, ["1x1", "1x2", "1x4", "1x6"])
    trees = [
        ([-1, 0], [-1, opening], [1] * 6),
        ([-1, 0, 1, 1, 1], [-1, opening, *raises], [2, 2, 3, 3, 4, 4]),
        ([-1], [-1], []),
    ]
    arrays = {}
    for seat, (parent, action, node) in enumerate(trees):
        tree = {"parent": parent, "action": action, "node": node, "hand": range(len(node))}
        tree["probability"] = [1.0] * len(node)
        arrays |= {f"seat{seat}_{name}": list(column) for name, column in tree.items()}
    strategy = dudo.MultiwayStrategy.from_arrays(game, arrays)
    found, audited = proved(strategy), dudo.audit(game, strategy)
    in_turn = [dudo.best_response(strategy, seat).value - found.values[seat] for seat in range(3)]
    assert found.gains == pytest.approx(values_and_gains(strategy)[1], abs=1e-9)
    assert found.exploitability > np.mean(in_turn) + 1e-3
    assert (audited.lower, audited.upper) == pytest.approx((np.mean(in_turn), found.exploitability))
    assert not audited.exact


def test_each_seat_can_play_its_own_strategy():
    seated = [random_multiway_strategy(GAME, seed) for seed in range(3)]
    agents = list(map(agent_of, seated))

    def agent(seen):
        return agents[seen.seat](seen)

    for seat in range(3):
        expected = round_value(GAME, seat, agent, agent)
        assert dudo.expected_value(*seated, player=seat) == pytest.approx(expected)


def test_an_audit_is_exact_and_its_exploiter_earns_it():
    strategy = random_multiway_strategy(GAME, 5, branching=5)
    values, gains = values_and_gains(strategy)
    result = dudo.audit(GAME, strategy)
    assert result.exact
    assert result.queries == 0
    assert result.lower <= np.mean(gains) <= result.upper < result.lower + 1e-9

    def exploiter(seen):
        hands = [seen.hand if seat == seen.seat else (1,) * n for seat, n in enumerate(GAME.dice)]
        table = dudo.Table(
            dudo.Match(GAME.dice, rules=GAME.rules), hands=hands, history=seen.history
        )
        return result.exploiter.probabilities(table.view(seen.seat))

    for seat in range(3):
        lower, upper = result.gains[seat]
        assert lower <= gains[seat] <= upper
        earned = round_value(GAME, seat, agent_of(strategy), exploiter)
        assert earned == pytest.approx(values[seat] + gains[seat])
        assert result.best_responses[seat] == pytest.approx((earned, earned))


def test_it_plays_its_round_as_it_is_measured():
    strategy = random_multiway_strategy(GAME, 6, branching=5)
    env = dudo.VectorEnv(GAME, 4000, seed=1, opponents=[strategy, strategy])
    state, earned, playing = env.reset(), np.zeros(4000), np.ones(4000, dtype=bool)
    lowest = GAME.legal_actions()[0]
    while playing.any():
        dudo_id = GAME.action_id("dudo")
        state = env.step(np.where(state.action_mask[:, dudo_id], dudo_id, GAME.action_id(lowest)))
        earned += playing * state.rewards[:, 0]
        playing &= ~state.terminated

    def own(seen):
        return {"dudo" if seen.history else lowest: 1}

    assert earned.mean() == pytest.approx(round_value(GAME, 0, agent_of(strategy), own), abs=0.05)


def sampled_payoff(strategy, seat, rounds):
    """Under perudo, where ones are wild and a lone round has no palifico."""
    game, rng, losses = strategy.game, random.Random(1), 0
    for _ in range(rounds):
        hands, history = [rng.choices(range(1, 7), k=dice) for dice in game.dice], []
        while True:
            mover = len(history) % game.players
            mix = strategy.probabilities(hands[mover], history)
            [action] = rng.choices(list(mix), list(mix.values()))
            if action == "dudo":
                break
            history.append(action)
        quantity, face = split(history[-1])
        holds = sum(die in (1, face) for hand in hands for die in hand) >= quantity
        losses += seat == (mover if holds else (mover - 1) % game.players)
    return (1 - losses / rounds * game.players) / (game.players - 1)


def test_a_response_earns_its_value_in_play_at_a_table_too_large_for_the_model():
    table = dudo.solve(dudo.Round((5, 4, 5, 5), "perudo"), iterations=24)
    seat = int(np.argmax(table.gains))
    response = dudo.best_response(table.strategy, seat)
    assert response.value == pytest.approx(table.values[seat] + table.gains[seat])
    assert table.gains[seat] > 0.15
    for strategy, value in (
        (table.strategy, table.values[seat]),
        (response.strategy, response.value),
    ):
        assert sampled_payoff(strategy, seat, 3000) == pytest.approx(value, abs=0.05)


def test_batches_reach_and_ranges_follow_from_single_answers():
    strategy = dudo.solve(GAME, iterations=50).strategy
    opening = next(iter(strategy.probabilities((2,))))
    hands = GAME.hands(1)
    table = strategy.probabilities(hands, np.tile([GAME.action_id(opening), -1], (len(hands), 1)))
    mixes = [strategy.probabilities(hand, [opening]) for hand in hands]
    for row, mix in zip(table, mixes, strict=True):
        assert {GAME.action(at): row[at] for at in np.flatnonzero(row)} == mix
    answer = next(action for mix in mixes for action in mix if action != "dudo")
    chances = np.array([mix.get(answer, 0) for mix in mixes])
    assert strategy.reach(None, [opening, answer], 1) == pytest.approx(chances)
    assert strategy.reach((2,), [opening, answer]) == 1
    weights = chances * GAME.hand_probabilities(1)
    assert strategy.range(1, [opening, answer]) == pytest.approx(weights / weights.sum())


def test_arrays_and_pickles_lose_nothing():
    strategy = random_multiway_strategy(GAME, 7)
    assert dudo.MultiwayStrategy.from_arrays(GAME, strategy.to_arrays()) == strategy
    assert {pickle.loads(pickle.dumps(strategy)), strategy} == {strategy}
    assert strategy != random_multiway_strategy(GAME, 8)


@pytest.mark.parametrize("measure", [dudo.exploitability, dudo.expected_value])
def test_a_solution_in_place_of_its_strategy_is_told_so(measure):
    with pytest.raises(TypeError, match=r"the \.strategy of the MultiwaySolution"):
        measure(dudo.solve(GAME, iterations=1))


OTHER = dudo.Round((1, 1, 1), GAME.rules)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: dudo.best_response(s, 3), "player must be from 0 to 2"),
        (lambda s: dudo.expected_value(s, s), "one for each of the 3 seats, not 2"),
        (lambda s: dudo.expected_value(s, s, random_multiway_strategy(OTHER, 0)), "cannot play"),
        (lambda s: dudo.audit(OTHER, s), "cannot play"),
        (lambda s: dudo.audit(s.game, dudo.Strategy.uniform(dudo.Round(1))), "cannot play"),
        (lambda s: dudo.simulate([s] * 3, rules=GAME.rules, dice=GAME.dice), "one round alone"),
        (lambda s: dudo.tournament([s, "belief"], rules=GAME.rules, dice=1), "one round alone"),
        (lambda s: type(s).from_arrays(dudo.Round(1), {}), "takes Strategy.from_arrays"),
        (lambda s: s.probabilities((1, 2)), "the hand has 2 dice, but this player holds 1"),
        (lambda s: s.probabilities((1,), ["2x2", "1x2"]), "1x2"),
        (lambda s: s.probabilities(np.array([[9]]), np.array([[-1]])), "a die shows 1 to 3"),
        (lambda s: s.probabilities(np.array([[1]]), np.array([[-1], [-1]])), "2 histories"),
        (lambda s: type(s).from_arrays(OTHER, s.to_arrays()), "the arrays are for"),
        (lambda s: type(s).from_arrays(GAME, s.to_arrays() | {"seat2_uniform": 1}), "off their"),
        (lambda s: type(s).from_arrays(GAME, s.to_arrays() | {"seat0_floor": 1}), "floor"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(dudo.InputError, match=message):
        call(random_multiway_strategy(GAME, 0))
