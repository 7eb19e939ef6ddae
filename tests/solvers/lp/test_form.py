"""The sequence form, the public tree and realization plans."""

import pickle

import highspy
import numpy as np
import pytest

import dudo
from dudo import _core
from dudo._game.sizes import num_histories
from models.round import RoundModel, random_policy, random_round
from models.trees import random_multiway_round, random_strategy

from_realization, to_realization = dudo.Strategy.from_realization, dudo.Strategy.to_realization


def model_plan(game, policy, player):
    """A realization plan straight from its definition."""
    tree, plan = game.tree(), [1.0]
    for node in range(1, len(tree)):
        history = tree.history(node)
        actions = history if history[-1] == "calza" else (*history, "dudo")
        for hand in map(tuple, game.hands(player).tolist()):
            turns = range(player, len(actions), 2)
            plan.append(np.prod([policy(hand, actions[:t]).get(actions[t], 0) for t in turns]))
    return np.array(plan)


def test_sizes_of_the_endgame():
    form = dudo.sequence_form(dudo.Round(1))
    assert len(form.game.claims) == 12
    assert form.payoff.shape == (24_571, 24_571)
    assert form.payoff.nnz == 147_420
    assert form.scale == 36
    for player in (0, 1):
        assert form.constraints(player)[0].shape == (1 + 12_288, 24_571)
        assert form.lp(player).matrix.shape == (36_860, 36_860)


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_the_tree_holds_every_history_with_its_showdowns(seed, house):
    game = random_round(seed, most_claims=8, house=house)
    tree, model = game.tree(), RoundModel(game)
    histories = [tree.history(node) for node in range(len(tree))]
    assert sorted(each for each in histories if "calza" not in each) == sorted(model.histories())
    assert num_histories(game) == len(tree) - 1
    for node, history in enumerate(histories):
        children = range(tree.first_child[node], tree.first_child[node + 1])
        legal = [] if "calza" in history else model.legal_actions(history)
        moves = [action for action in legal if action != "dudo"]
        assert [game.action(tree.action[child]) for child in children] == moves
        assert tree.player[node] == len(history) % 2
    for node in range(1, len(tree), 7):
        end = (histories[node][:-1], "calza") if "calza" in histories[node] else (histories[node],)
        table = [[model.payoff(a, b, *end) for b in model.hands[1]] for a in model.hands[0]]
        assert tree.showdowns()[1 - tree.player[node], tree.ending[node]].tolist() == table
    assert house or np.array_equal(tree.ending, tree.rung)


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_plans_obey_the_constraints_and_give_the_expected_value(seed, house):
    game = random_round(seed, most_claims=6, house=house)
    policy, form = random_policy(game, seed), dudo.sequence_form(game)
    x, y = (model_plan(game, policy, player) for player in (0, 1))
    expected = RoundModel(game).expected_value(policy, policy)
    assert x @ form.payoff @ y / form.scale == pytest.approx(expected)
    payoff, opener, opener_rhs, responder, responder_rhs = form.to_scipy()
    assert x @ payoff @ y / form.scale == pytest.approx(expected)
    assert opener @ x == pytest.approx(opener_rhs)
    assert responder @ y == pytest.approx(responder_rhs)

    strategy = from_realization(game, x, y)
    for player, (plan, again) in enumerate(zip((x, y), to_realization(strategy), strict=True)):
        assert again == pytest.approx(plan)
        assert model_plan(game, strategy.probabilities, player) == pytest.approx(plan)


def test_plans_of_the_uniform_strategy_and_of_a_tree_with_a_floor():
    game = dudo.Round(1, dudo.Rules(faces=3))
    uniform = dudo.Strategy.uniform(game)
    passing = _core.Tree(
        np.array([-1, -1, 3], np.int16),
        np.array([1, 2, 3, 3], np.uint32),
        np.array([0, 0, 0, 3], np.uint32),
        np.arange(3, dtype=np.uint32),
        np.ones(3),
        floor=2,
    )
    with_floor = dudo.Strategy._from_trees(game, uniform._native.tree(0), passing)
    for strategy in (uniform, with_floor):
        for player, plan in enumerate(to_realization(strategy)):
            assert plan == pytest.approx(model_plan(game, strategy.probabilities, player))


@pytest.mark.parametrize("seed", range(3))
def test_plans_of_a_tree_with_several_passes(seed):
    game = dudo.Round(1, dudo.Rules(faces=3, order="strict", wild_claims="cancel"))
    strategy = random_strategy(game, seed, floor=3)
    assert to_realization(strategy)[1] == pytest.approx(model_plan(game, strategy.probabilities, 1))


@pytest.mark.parametrize(
    "game",
    [
        *(random_round(seed, most_claims=6, house=True) for seed in range(8)),
        *(random_multiway_round(seed) for seed in (0, 1, 4, 5, 8, 9)),
    ],
)
def test_the_tree_maps_the_index_to_the_order_of_the_sequence_form(game):
    tree, model, policy = game.tree(), RoundModel(game), random_policy(game, 1)
    histories = [tree.history(node) for node in range(len(tree))]
    for player in range(game.players):
        hands, turns = list(model.hands[player]), {player, (player + 1) % game.players}
        in_order = [(hand, past) for past in histories for hand in hands]
        rows = [each for each in in_order if len(each[1]) % game.players == player]
        indices = [-1, *(-1 if "calza" in row[1] else game.infoset_index(*row) for row in rows)]
        assert tree.infoset_indices(player).tolist() == indices
        assert [indices[row] for row in tree.infoset_rows(player)] == list(
            range(game.num_infosets(player))
        )

        plan, table = [1.0], np.full((game.num_infosets(player), game.num_actions), -1)
        for hand, history in in_order[len(hands) :]:
            if len(history) % game.players not in turns:
                continue
            moves = history if "calza" in history else (*history, "dudo")
            own = range(player, len(moves), game.players)
            if own and own[-1] >= len(history) - 1:
                index = game.infoset_index(hand, moves[: own[-1]])
                table[index, game.action_id(moves[own[-1]])] = len(plan)
            plan.append(np.prod([policy(hand, moves[:t]).get(moves[t], 0) for t in own]))
        assert np.array_equal(tree.sequences(player), table)
        matrix, rhs = tree.constraints(player)
        assert matrix @ plan == pytest.approx(rhs)
        assert matrix.nnz == len(plan) + len(rows)


def test_highs_solves_each_players_lp_to_an_equilibrium():
    game = dudo.Round((2, 1), dudo.Rules(faces=3))
    form, plans = pickle.loads(pickle.dumps(dudo.sequence_form(game))), []
    for player in (0, 1):
        highs = highspy.Highs()
        highs.silent()
        highs.passModel(form.lp(player).to_highs())
        highs.run()
        assert highs.getObjectiveValue() == pytest.approx(4 / 27)
        plans.append(highs.getSolution().col_value[: form.payoff.shape[player]])
    assert dudo.exploitability(from_realization(game, *plans)) < 1e-9


def test_bad_plans_are_refused():
    game = dudo.Round(1, dudo.Rules(faces=2))
    x, y = to_realization(dudo.Strategy.uniform(game))
    for bad, message in [(x[1:], "shape"), (2 * x, "row 0"), (-x, r"x\[0\]"), (x * np.nan, "nan")]:
        with pytest.raises(dudo.InputError, match=message):
            from_realization(game, bad, y)
    with pytest.raises(TypeError, match="y must be"):
        from_realization(game, x, "plan")


@pytest.mark.parametrize("game", [dudo.Round(5), dudo.Round(10, dudo.Rules(faces=12))], ids=repr)
def test_large_rounds_are_refused_with_their_size(game):
    uniform = dudo.Strategy.uniform(game)
    for call in (game.tree, lambda: dudo.sequence_form(game), lambda: to_realization(uniform)):
        with pytest.raises(dudo.TooLargeError, match=r"about \d+\^\d+"):
            call()
